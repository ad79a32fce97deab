"""Endings that the seat to move can win by force. scripts/problems.py finds them."""

from random import Random
from typing import Any

from hadronize.core.chance import Recorded
from hadronize.core.game import Problem
from hadronize.core.language import N_
from hadronize.games.black_hole.rules import PLACES, BlackHoleRules


def read(stored: list[Any], random: Random) -> Problem:
    """A problem from its filled cells, in the order of play. The triangle is turned or flipped at random."""
    rules, (first, second, _) = BlackHoleRules({"tokens": "ordered"}), random.sample(range(3), 3)
    state = rules.start(2, Recorded(()))
    for row, column in (PLACES[cell] for cell in stored):
        sides = row, column, 5 - row - column  # How far the cell is from each side.
        state = rules.advance(state, PLACES.index((sides[first], sides[second])), Recorded(()))
    return Problem(
        state, N_("Win this ending against the best defense."), N_("Only one first move does."), this_turn=False
    )
