"""Positions in which the cards win this turn. scripts/problems.py finds them."""

from random import Random
from typing import Any

from hadronize.core.game import Problem, Settings
from hadronize.core.language import N_
from hadronize.games.hadronize.state import FLAVORS, PAIRS, Energy, State, extend

TARGET, MODS = 30, ("bosons", "particle-zoo")
# The settings of the preset `cards`, and three more by which a card is hardly ever drawn within the turn.
SETTINGS: Settings = {
    "target": TARGET,
    "scoring": PAIRS,
    "first_cards": 0,
    "hand_size": 1,
    "earning": 6,
    "most_cards": 1,
}


def read(stored: list[Any], random: Random) -> Problem:
    """A problem from its stored form, whose quark is the first three flavors. The flavors are shuffled, for variety."""
    chambers, scores, hands = stored
    order = random.sample(FLAVORS, len(FLAVORS))
    held = tuple(tuple(chamber[order.index(flavor)] for flavor in FLAVORS) for chamber in chambers)
    state = extend(State(held, tuple(scores), tuple(sorted(order[:3])), target=TARGET), Energy((), PAIRS))
    goal = N_("Win this turn, however the quark falls and whatever Bohr answers.")
    return Problem(state, goal, N_("It takes more than one card."), True, SETTINGS, MODS, hands)
