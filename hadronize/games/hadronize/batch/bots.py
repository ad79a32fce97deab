"""The stock bots again, each choosing for many games. A property test holds them to those in `../bots.py`."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from hadronize.core.chance import MASK
from hadronize.games.hadronize import high_energy
from hadronize.games.hadronize.array_network import Array
from hadronize.games.hadronize.batch.deals import below
from hadronize.games.hadronize.lookahead import Positions, mover_chances, pairs_worth
from hadronize.games.hadronize.state import (
    FLAVORS,
    PAIRS,
    PER_QUARK,
    TARGET,
    TURN_LIMIT,
    Energy,
    Flavor,
    State,
    extend,
)


class States(NamedTuple):
    """Games in which the same seat is to move."""

    chambers: Array
    scores: Array
    beam: Array
    last_observers: Array
    turns: Array
    active: int
    target: int
    turn_limit: int
    scoring: str

    @property
    def flavors(self) -> Array:
        return self.beam[:, 0]

    @property
    def is_high_energy(self) -> bool:
        return self.beam.shape[1] > 1 or self.scoring == PAIRS

    def only(self, rows: Array) -> "States":
        chambers, scores, beam, last_observers, turns = (array.take(rows, axis=0) for array in self[:5])
        return States(chambers, scores, beam, last_observers, turns, *self[5:])

    def each(self) -> Iterator[State]:
        for chambers, scores, beam, _, turn in zip(*(array.tolist() for array in self[:5]), strict=True):
            first, *waiting = (tuple(FLAVORS[flavor] for flavor in flavors) for flavors in beam)
            fields = tuple(map(tuple, chambers)), tuple(scores), first, self.active, turn, self.target, self.turn_limit
            yield extend(fields, Energy(tuple(waiting), self.scoring))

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
    """For each number of that many bits: the factor and the addend by which " NUMBER" changes a djb2 hash."""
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


def _high_energy_ev(states: States) -> Array:
    """`high_energy.ev` for many games. Games are the last axis, along which NumPy is fastest."""
    (count, seats), active = states.scores.shape, states.active
    held, needs = states.chambers.transpose(1, 2, 0).copy(), states.target - states.scores.T.copy()
    sizes = np.arange(1, 2 * int(held.max()) + 3)
    # By the size of a pile, what one more quark would score with it.
    points = pairs_worth(sizes) if states.scoring == PAIRS else sizes * (sizes > 1)
    points = np.minimum(points, states.target).astype(np.int16)
    piles, singles = np.minimum(points.take(held), needs[:, None]), np.minimum(points[1], needs)
    own, need, gains = held[active], needs[active], np.empty_like(held)
    for seat in range(seats):
        if seat == active:
            scored = piles[seat] + np.int16(2 * high_energy.WINNING) * (piles[seat] == need)
            gains[seat] = (seats - 1) * (scored + singles[seat] * (own == 0))
        else:
            stolen = (seats - 1) * (np.minimum(points.take(own + held[seat] + 1), need) - piles[active]) + piles[seat]
            gains[seat] = (stolen + singles[seat]) * (held[seat] > 0) - singles[seat]
    cells = (states.beam * count).transpose(1, 2, 0) + np.arange(count)
    best, most = np.zeros(count, np.int64), np.full(count, np.iinfo(np.int16).min, np.int16)
    for quark, flavors in enumerate(cells):
        for seat in range(seats):
            first, second, third = gains[seat].take(flavors)
            value = first + second + third
            best[value > most] = PER_QUARK * quark + seat
            np.maximum(most, value, out=most)
    return best


def ev(states: States) -> Array:
    if states.is_high_energy:
        return _high_energy_ev(states)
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
    if states.is_high_energy:  # It looks too far ahead for a second copy to be worth keeping.
        return np.array([high_energy.expert(state) for state in states.each()], np.int64)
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
    return np.where(first, rng(states), states.last_observers) if first.any() else states.last_observers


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
    """Each game's move. `movers` gives the index, in `kinds`, of each game's bot."""
    if len(kinds) == 1:
        return BOTS[kinds[0]](states)
    moves = np.zeros(len(movers), np.int64)
    for index, kind in enumerate(kinds):
        if len(rows := np.flatnonzero(movers == index)):
            moves[rows] = BOTS[kind](states.only(rows))
    return moves
