"""The rules for a mod's names and texts."""

import re

from hadronize.core.names import printable
from hadronize.core.wording import brief

MAX_TEXT = 200  # Characters.
NAME = re.compile(r"[a-z][a-z0-9_-]{0,19}")


def check_text(value: object, what: str) -> str:
    """It as one line that is safe to show."""
    if not isinstance(value, str) or not 0 < len(text := printable(" ".join(value.split()))) <= MAX_TEXT:
        raise ValueError(f"{what} is a text of 1 to {MAX_TEXT} characters, not {brief(value)}")
    return text


def check_name(value: object, what: str) -> str:
    if not isinstance(value, str) or not NAME.fullmatch(value):
        raise ValueError(f"{brief(value)} cannot name {what}. Use a small letter, then up to 19 more, digits, - or _")
    return value
