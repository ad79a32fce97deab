"""Reading a typed line as a move."""

from typing import Any

from hadronize.core.errors import BadInput
from hadronize.core.names import fold
from hadronize.core.wording import brief, listed
from hadronize.games.view import View

WORDS = {
    "?": "help",
    "help": "help",
    "h": "hint",
    "hint": "hint",
    "u": "undo",
    "undo": "undo",
    "q": "quit",
    "quit": "quit",
}


def read_move(line: str, view: View[Any], state: Any) -> int | str:
    """A move, or a command's word."""
    typed = fold(line)
    if typed.isascii() and typed.isdigit():
        typed = typed.lstrip("0") or "0"
    if typed in (spellings := view.spellings(state)):
        return spellings[typed]
    if typed in WORDS:
        return WORDS[typed]
    starts = [move for word, move in view.abbreviable(state).items() if word.startswith(typed)]
    if typed == "settings" and not starts:
        return typed
    if not typed:
        raise BadInput("Type a move, ? for the rules, or q to quit.")
    if len(starts) > 1:
        raise BadInput(
            f"{brief(line)} could be {listed(view.move_name(state, move) for move in starts)}. Type more of it."
        )
    if not starts or typed.isdigit():
        raise BadInput(f"{brief(line)} is not a move here. Type a move, ? for the rules, or q to quit.")
    return starts[0]
