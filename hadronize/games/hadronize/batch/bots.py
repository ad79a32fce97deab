"""The stock bots again, each choosing for many games. A property test holds them to those in `../bots.py`."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from hadronize.core.chance import MASK
from hadronize.games.hadronize.array_network import Array
from hadronize.games.hadronize.batch.deals import below
from hadronize.games.hadronize.lookahead import Positions, mover_chances
from hadronize.games.hadronize.state import TARGET, TURN_LIMIT, Flavor


class States(NamedTuple):
    """Games in which the same seat is to move."""

    chambers: Array
    scores: Array
    flavors: Array
    last_moves: Array
    turns: Array
    active: int
    target: int
    turn_limit: int

    def only(self, rows: Array) -> "States":
        chambers, scores, flavors, last_moves, turns = (array.take(rows, axis=0) for array in self[:5])
        return States(chambers, scores, flavors, last_moves, turns, *self[5:])

    def from_mover(self) -> Positions:
        return Positions(
            np.roll(self.chambers, -self.active, axis=1), np.roll(self.scores, -self.active, axis=1), self.flavors
        )


def _djb2(text: str, start: int) -> int:
    for byte in text.encode():
        start = (start * 33 + byte) & MASK
    return start


@cache
def _hash_steps(bits: int) -> tuple[Array, Array]:
    """What a space and each number of so many bits multiply the hash by, and then add to it."""
    texts = [f" {number}" for number in range(1 << bits)]
    return np.array([33 ** len(text) & MASK for text in texts], np.uint32), np.array(
        [_djb2(text, 0) for text in texts], np.uint32
    )


@cache
def _first_hashes(bits: int, active: int) -> Array:
    return np.array([_djb2(f"{turn} {active}", 5381) for turn in range(1 << bits)], np.uint32)


def _any_of(allowed: Array, states: States) -> Array:
    """One of the seats that are allowed, by the hash of the state."""
    numbers = np.hstack([states.flavors, states.scores, states.chambers.reshape(len(allowed), -1)])
    times, plus = _hash_steps(int(numbers.max()).bit_length())
    hashes = _first_hashes(int(states.turns.max()).bit_length(), states.active)[states.turns]
    for column in numbers.T:
        hashes = hashes * times[column] + plus[column]
    chosen: Array = (allowed.cumsum(axis=1) > below(hashes, allowed.sum(axis=1))[:, None]).argmax(axis=1)
    return chosen


def _leader(amounts: Array, states: States) -> Array:
    leaders = amounts == amounts.max(axis=1, keepdims=True)
    return np.where(leaders[:, states.active], states.active, _any_of(leaders, states))


def rng(states: States) -> Array:
    return _any_of(np.ones(states.scores.shape, bool), states)


def ev(states: States) -> Array:
    count, seats = states.scores.shape
    sizes = np.arange(1, int(states.chambers.max()) + 2)
    scored, stolen = sizes / 2, sizes / 3
    scored[0], stolen[0] = 1 / 3, -1 / 3
    flat, cells = states.chambers.ravel(), states.flavors.T + np.arange(count) * (6 * seats)
    best, most = np.zeros(count, np.int64), np.full(count, -2.0)
    for seat in range(seats):
        first, second, third = (scored if seat == states.active else stolen).take(flat.take(cells + 6 * seat))
        value = first + second + third
        best[value > most] = seat
        np.maximum(most, value, out=most)
    return best


def expert(states: States) -> Array:
    positions, standard = states.from_mover(), (states.target, states.turn_limit) == (TARGET, TURN_LIMIT)
    positions = positions._replace(scores=np.maximum(0, positions.scores + TARGET - states.target))
    chances = mover_chances(positions, last_turn=standard & (states.turns == TURN_LIMIT))
    best: Array = np.roll(chances, states.active, axis=1).argmax(axis=1)
    return best


def charm(states: States) -> Array:
    possible = (states.flavors == Flavor.CHARM).any(axis=1)
    return np.where(possible, _leader(states.chambers[:, :, Flavor.CHARM], states), states.active)


def mimic(states: States) -> Array:
    first = states.turns == 1
    return np.where(first, rng(states), states.last_moves) if first.any() else states.last_moves


BOTS: dict[str, Callable[[States], Array]] = {
    "rng": rng,
    "ev": ev,
    "expert": expert,
    "kingslayer": lambda states: _leader(states.scores, states),
    "charm": charm,
    "mimic": mimic,
    "dogpile": lambda states: np.zeros(len(states.scores), np.int64),
}


def moves_of(states: States, kinds: Sequence[str], movers: Array) -> Array:
    """Each game's move, by the one of the kinds that `movers` picks."""
    if len(kinds) == 1:
        return BOTS[kinds[0]](states)
    moves = np.zeros(len(movers), np.int64)
    for index, kind in enumerate(kinds):
        if len(rows := np.flatnonzero(movers == index)):
            moves[rows] = BOTS[kind](states.only(rows))
    return moves
