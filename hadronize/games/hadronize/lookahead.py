"""The evaluator one turn ahead, for many positions at once: the expert's moves, and luck."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from hadronize.games.hadronize.array_network import Array, estimate_many
from hadronize.games.hadronize.state import TARGET, TURN_LIMIT, State

TRIOS = np.array(list(combinations(range(6), 3)))


class Positions(NamedTuple):
    """Arrays with a row for each position. In all of them, seat 0 is the one to move."""

    chambers: Array  # By seat and flavor.
    scores: Array
    flavors: Array  # The superposition.


def observe(
    chambers: Array, scores: Array, observers: Array, flavors: Array, mover: Array | int, *, pairs: bool = False
) -> None:
    """`State.after`, in place, for a row of each array."""
    rows = np.arange(len(scores))
    held = chambers[rows, observers, flavors]
    chambers[rows, observers, flavors] = held == 0
    moved, own = held + (held > 0), observers == mover
    scores[rows, mover] += (pairs_worth(moved) if pairs else moved) * own
    chambers[rows, mover, flavors] += moved * ~own


def pairs_worth(counts: Array) -> Array:
    """Each hadron's points under pairs. Counts are capped above any target, so that the points fit the arrays."""
    points: Array = (counts := np.minimum(counts, 100)) * (counts - 1) // 2
    return points


def outcomes(positions: Positions, flavors: Array, last_turn: Array | bool = False) -> Array:
    """Everyone's chances afterward, by position, observer, each of the position's `flavors`, and seat."""
    count, seats = positions.scores.shape
    each = seats * flavors.shape[1]
    chambers, scores = positions.chambers.repeat(each, axis=0), positions.scores.repeat(each, axis=0)
    observers = np.tile(np.arange(seats).repeat(flavors.shape[1]), count)
    observe(chambers, scores, observers, np.tile(flavors, seats).ravel(), 0)

    chances = (scores >= TARGET).astype(float)
    going_on = (scores[:, 0] < TARGET) & ~np.broadcast_to(last_turn, count).repeat(each)
    next_up = np.roll(np.arange(seats), -1)
    estimates = estimate_many(chambers[going_on][:, next_up], scores[going_on][:, next_up])
    chances[going_on] = np.roll(estimates, 1, axis=1)
    return chances.reshape(count, seats, -1, seats)


def _mean_of_three(chances: Array, axis: int) -> Array:
    """The mean along an axis of three. They are added in order, so that ties fall as they do for one position."""
    first, second, third = np.moveaxis(chances, axis, 0)
    mean: Array = (first + second + third) / 3
    return mean


def mover_chances(positions: Positions, *, last_turn: Array | bool = False) -> Array:
    """The mover's chance by position and observer."""
    return _mean_of_three(outcomes(positions, positions.flavors, last_turn)[..., 0], 2)


def turn_luck(positions: Positions, observers: Array, collapsed: Array, last_turn: Array | bool) -> tuple[Array, Array]:
    """By position and seat: the luck of the superposition, and that of the collapse."""
    rows = np.arange(len(observers))
    ahead = outcomes(positions, np.broadcast_to(np.arange(6), (len(rows), 6)), last_turn)
    dealt = _mean_of_three(ahead[rows[:, None], :, positions.flavors], 1)  # By position, observer and seat.
    possible = _mean_of_three(ahead[:, :, TRIOS], 3)  # By position, observer, superposition and seat.
    under_best_play = np.take_along_axis(possible, possible[..., :1].argmax(axis=1, keepdims=True), axis=1)[:, 0]
    got = dealt[rows, dealt[..., 0].argmax(axis=1)]
    return got - under_best_play.mean(axis=1), ahead[rows, observers, collapsed] - dealt[rows, observers]


def game_luck(states: Sequence[State], moves: Sequence[int]) -> list[float]:
    last, seats = states[-1], len(states[0].scores)
    forfeited = max(last.scores) < TARGET and last.turn <= TURN_LIMIT  # Then its last quark was seen too.
    seen = states if forfeited else states[:-1]
    # The flavor that a quark collapsed to is the one whose count changed in the observer's chamber.
    collapsed = [
        next(flavor for flavor in before.superposition if before.chambers[move][flavor] != after.chambers[move][flavor])
        for before, move, after in zip(states, moves, states[1:], strict=False)
    ]
    active, rows = np.array([state.active for state in seen]), np.arange(len(seen))[:, None]
    around = (active[:, None] + np.arange(seats)) % seats
    positions = Positions(
        np.array([state.chambers for state in seen])[rows, around],
        np.array([state.scores for state in seen])[rows, around],
        np.array([state.superposition for state in seen]),
    )
    observers, flavors = (np.array([*each, 0][: len(seen)]) for each in (moves, collapsed))
    last_turn = np.array([state.turn == TURN_LIMIT for state in seen])
    dealt, collapse = turn_luck(positions, (observers - active) % seats, flavors, last_turn)
    collapse[len(moves) :] = 0
    by_seat = (dealt + collapse)[rows, (np.arange(seats) - active[:, None]) % seats]
    luck: list[float] = by_seat.cumsum(axis=0)[-1].tolist()
    return luck
