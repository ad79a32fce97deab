"""The one rule for players' names, and the guard for any other outside text."""

import unicodedata
from collections.abc import Iterable

from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.text import cell_len
from hadronize.core.wording import brief

NAMES = ("You", "Bohr", "Curie", "Dirac", "Fermi", "Meitner", "Noether")  # For seats that nobody has named.
MAX_CELLS = 20
MAX_CHARACTERS = 200  # Combining marks take no cells, so the width alone sets no limit.
DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def translate_you(name: str) -> str:
    """A player's name as it is shown. Only "You", which is stored in English, is translated."""
    return tr("You") if name == NAMES[0] else name


def is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in DIRECTION_OVERRIDES


def has_control(path: str) -> bool:
    """Whether a path has a control character. A byte that is not UTF-8 is allowed, and is shown as an escape."""
    return any(is_control(char) and not "\udc80" <= char <= "\udcff" for char in path)


def printable(text: str) -> str:
    """The text with every control character but the newline spelled out, so a terminal only shows it."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(ascii(char)[1:-1] if char != "\n" and is_control(char) else char for char in text)


def one_line(text: str, most: int) -> str:
    """The text as one printable line, cut to at most that many characters."""
    return printable(" ".join(text.split()))[:most].rstrip()


def fold(text: str) -> str:
    """The form in which names and typed moves are compared."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFC", text).casefold())


def parse_name(text: str, taken: Iterable[str] = ()) -> str:
    name = text.strip()
    if len(name) > MAX_CHARACTERS or cell_len(name) > MAX_CELLS:
        problem = N_(
            "The name {name} is too long. Use at most {most} letters; an emoji or a wide character counts as two."
        )
    elif any(map(is_control, name)):
        problem = N_("The name {name} has a control character in it. Use visible characters.")
    elif all(unicodedata.category(char)[0] in "MZ" or unicodedata.category(char) == "Cf" for char in name):
        problem = N_("The name {name} is empty. Use at least one visible character.")
    elif ":" in name:
        problem = N_("The name {name} has a colon in it. Leave the colon out.")
    elif name.isdigit():
        problem = N_("The name {name} is only digits, which reads as a seat number. Add a letter.")
    elif fold(name) in map(fold, taken):
        problem = N_("The name {name} is taken. Give each player a different name.")
    else:
        return name
    raise BadInput(tr(problem, name=brief(name), most=MAX_CELLS))
