"""What the coach has found in a game, kept so that it is searched only once. It is a cache: any file here may go."""

from contextlib import suppress
from typing import Any

from hadronize.core import record
from hadronize.core.advice import Advice, Basis
from hadronize.core.chance import derive
from hadronize.core.language import tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.rules import Json
from hadronize.store.home import damaged, read_json, write_file

VERSION = 1  # Raise it whenever the search or an estimate changes, so that games are searched afresh.


def _name(match: ReadOnlyMatch) -> str:
    """The review's file. It depends on the rules and the moves, and not on the save or the players' names."""
    table, moves = match.table, [(step.move, step.chance) for step in match.steps]
    key = VERSION, table.game.name, sorted(table.settings.items()), table.mods, match.opening_chance, moves
    return f"reviews/{derive(key) % 2**96:024x}.json"


def keep_review(match: ReadOnlyMatch, advice: list[Advice]) -> None:
    """`advice` is for the game's first decisions, or for all."""
    decisions = [
        {
            "best": each.best,
            "basis": each.basis,
            "moves": [
                [move, row, each.noise.get(move, 0), each.lines.get(move, ())] for move, row in each.chances.items()
            ],
        }
        for each in advice
    ]
    write_file(_name(match), record.encode({"decisions": decisions}).encode())


def read_review(match: ReadOnlyMatch) -> list[Advice]:
    if (kept := read_json(name := _name(match))) is None:
        return []
    states = [match.opening, *(step.state for step in match.steps)]
    with suppress(ValueError, TypeError, KeyError, OverflowError):
        return [_read_advice(match, state, each) for state, each in zip(states, kept["decisions"], strict=False)]
    damaged(name, tr("it is not a review of that game"))
    return []


def _read_advice(match: ReadOnlyMatch, state: Any, kept: Json) -> Advice:
    legal, moves = list(match.rules.moves(state)), kept["moves"]
    chances = {int(move): tuple(map(float, row)) for move, row, _, _ in moves}
    is_whole = all(len(row) == len(match.players) and all(0 <= each <= 1 for each in row) for row in chances.values())
    if list(chances) != legal or not is_whole or match.rules.over(state):
        raise ValueError
    noise = {int(move): float(each) for move, _, each, _ in moves}
    lines = {int(move): tuple(map(int, line)) for move, _, _, line in moves}
    best = legal[legal.index(kept["best"])]
    return Advice(match.rules.seat(state), chances, best, Basis(kept["basis"]), noise, lines)
