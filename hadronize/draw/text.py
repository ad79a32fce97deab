"""Fitting styled text to a width."""

from collections.abc import Iterable
from functools import cache

from rich.console import Console
from rich.text import Text


@cache
def _console() -> Console:
    return Console()  # Text.wrap wants one, and uses it only to justify.


def wrapped(lines: Iterable[Text], width: int, lead: str = "") -> list[Text]:
    """The lines broken to the width. Only the first piece gets the lead; the rest line up under it."""
    pieces: list[Text] = []
    room = max(8, width - len(lead))
    for line in lines:
        for piece in line.wrap(_console(), room) if line.cell_len > room or "\n" in line.plain else [line]:
            pieces.append(Text.assemble((" " * len(lead) if pieces else lead, "faint"), piece))
            pieces[-1].rstrip()
    return pieces


def first_fitting(width: int, *options: Text) -> Text:
    """The first that fits, or else the last."""
    return next((option for option in options if option.cell_len <= width), options[-1])
