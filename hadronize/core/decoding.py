"""Reading JSON that came from a file or the network, and so may be anything."""

import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, TypeVar

from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.rules import Json
from hadronize.core.wording import brief

T = TypeVar("T")

MAX_LINE = 1_000_000  # Characters. A six-player turn has about 900.
MAX_NESTING = 32  # A real line has 4.
STRINGS = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
WORDS = {bool: "true or false", int: "a whole number", str: "text", list: "a list", dict: "an object"}


class NotJson(BadInput):
    """A line is not JSON at all. It has its own class, since a last line that was cut short is forgiven."""


def decode(text: str) -> Json:
    """One line's JSON object. Raises BadInput if the line is anything else, too long or too deeply nested."""
    if len(text) > MAX_LINE:
        raise BadInput(f"it is longer than the limit of {MAX_LINE:,} characters")
    if text.count("[") + text.count("{") > MAX_NESTING and max(_depths(text), default=0) > MAX_NESTING:
        raise BadInput(f"it nests deeper than the limit of {MAX_NESTING} levels")
    try:
        line = json.loads(text)
    except ValueError as error:
        if getattr(error, "msg", "") == "Extra data" and text.startswith("{"):
            raise BadInput("it has more text after its JSON object") from None
        raise NotJson(tr("it is not JSON")) from None
    if not isinstance(line, dict):
        raise BadInput(tr("it is not a JSON object"))
    return line


def is_cut_short(text: str) -> bool:
    """Whether a line that is not JSON opens an object and never closes it, as when its writer was stopped."""
    return text.startswith(("{", "\ufffd")) and all(_depths(text))


def _depths(text: str) -> Iterator[int]:
    """How deep the line nests after each of its brackets."""
    return accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", STRINGS.sub("", text)))


def field(line: Any, key: str, kind: type[T]) -> T:
    """The value of a key, which must be of exactly that type. Raises BadInput."""
    if not isinstance(line, dict) or key not in line:
        raise BadInput(f'it has no "{key}"')
    value = line[key]
    if type(value) is not kind:
        raise BadInput(f'its "{key}" is {brief(value)}, not {WORDS[kind]}')
    return value


def check_version(version: int, latest: int) -> None:
    if version > latest:
        message = N_("it has format version {version}, which is newer than this program. Upgrade Hadronize")
        raise BadInput(tr(message, version=version))


def agree(wanted: Any, found: Any, where: str = "") -> None:
    """Check that the JSON that was `found` holds all that is `wanted`. It may have other keys too."""
    # Nearly every line is the very same. `==` alone would take true or 1.0 for 1.
    if wanted != found or repr(wanted) != repr(found):
        _compare(wanted, found, where)


def _compare(wanted: Any, found: Any, where: str) -> None:
    if isinstance(wanted, dict) and isinstance(found, dict):
        for key, value in wanted.items():
            if key not in found:
                raise BadInput(f'it has no "{where}{key}"')
            _compare(value, found[key], f"{where}{key}.")
    elif isinstance(wanted, list) and isinstance(found, list) and len(wanted) == len(found):
        for index, (value, other) in enumerate(zip(wanted, found, strict=True)):
            _compare(value, other, f"{where}{index}.")
    elif type(wanted) is not type(found) or wanted != found:
        raise BadInput(f'its "{where[:-1]}" is {brief(found)}, but the rules give {brief(wanted)}')
