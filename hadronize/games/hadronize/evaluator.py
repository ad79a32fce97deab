"""Each seat's chance to win, estimated by a small learned network (see docs/evaluator.md)."""

import math
import sys
from collections.abc import Callable, Sequence
from functools import cache

from hadronize.games.hadronize.network import PlainNetwork, Position, weights


def estimate(chambers: tuple[tuple[int, ...], ...], scores: tuple[int, ...], active: int) -> tuple[float, ...]:
    """Each seat's chance to win, with `active` about to move and its superposition not yet drawn.

    For two to six players under the standard rules, in a game that nobody has won yet.
    """
    return estimate_each([(chambers, scores)], active)[0]


def estimate_each(positions: Sequence[Position], active: int) -> list[tuple[float, ...]]:
    """`estimate` for several positions, at little more than the cost of one."""
    seats = len(positions[0][1])
    found = []
    for logits in _network(seats)(positions, _seats_from(active, seats)):
        highest = max(logits)
        odds = [math.exp(logit - highest) for logit in logits[-active:] + logits[:-active]]
        total = math.fsum(odds)
        found.append(tuple([share / total for share in odds]))
    return found


@cache
def _seats_from(active: int, seats: int) -> tuple[int, ...]:
    return tuple((active + place) % seats for place in range(seats))


@cache
def _network(seats: int) -> Callable[[Sequence[Position], Sequence[int]], list[list[float]]]:
    if sys.platform == "emscripten":  # NumPy would double what a browser must fetch.
        return PlainNetwork(weights(seats)).logits_each
    from hadronize.games.hadronize.array_network import array_network

    return array_network(seats).logits_each
