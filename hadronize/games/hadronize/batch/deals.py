"""mulberry32 for many games. It is a counter and a hash, so each game gets the draws that it gets alone."""

import numpy as np

from hadronize.core.chance import STEP
from hadronize.games.hadronize.array_network import Array
from hadronize.games.hadronize.state import PER_QUARK


def below(counters: Array, n: int | Array) -> Array:
    """Advance each counter, and draw with it."""
    counters += np.uint32(STEP)
    t = (counters ^ counters >> 15) * (counters | 1)
    t ^= t + (t ^ t >> 7) * (t | 61)
    draws: Array = (t ^ t >> 14).astype(np.int64) * n >> 32
    return draws


def superpositions(counters: Array) -> Array:
    """Three different flavors for each counter, in the order drawn."""
    flavors = [below(counters, 6)]
    for _ in range(2):
        drawn = below(counters, 6)
        again = np.flatnonzero((drawn == flavors[0]) | (drawn == flavors[-1]))
        while len(again):
            behind = counters[again]
            drawn[again] = redrawn = below(behind, 6)
            counters[again] = behind
            again = again[(redrawn == flavors[0][again]) | (redrawn == flavors[-1][again])]
        flavors.append(drawn)
    return np.stack(flavors, axis=1)


def openings(counters: Array, seats: int, each: int) -> Array:
    """The chambers, by deal, seat and flavor."""
    rows, chambers = np.arange(len(counters)), np.zeros((len(counters), seats, 6), np.int16)
    for quark in range(seats * each):
        chambers[rows, quark // each, superpositions(counters)[rows, below(counters, 3)]] += 1
    return chambers


def beams(counters: Array, size: int) -> Array:
    """The first quarks on offer, by deal, place in the beam and flavor."""
    return np.stack([superpositions(counters) for _ in range(size)], axis=1)


def take_quark(beam: Array, moves: Array) -> tuple[Array, Array]:
    """The flavors of the quark that each move takes, and its observer."""
    if beam.shape[1] == 1:
        return beam[:, 0], moves
    quarks = moves // PER_QUARK
    return beam.reshape(-1, 3).take(np.arange(len(moves)) * beam.shape[1] + quarks, axis=0), moves - PER_QUARK * quarks


def refilled(beam: Array, moves: Array, fresh: Array) -> Array:
    """Each game's next beam: the quarks that its move left waiting, and then the new one."""
    if beam.shape[1] == 1:
        return fresh[:, None]
    size, quarks = beam.shape[1], moves // PER_QUARK
    rows = np.stack([np.arange(place, size * len(moves), size) + (place >= quarks) for place in range(size)], axis=1)
    after = beam.reshape(-1, 3).take(rows, axis=0, mode="clip")
    after[:, -1] = fresh
    return after


def distinct(values: Array) -> tuple[Array, Array]:
    """Each run of equal values once, and which run each value is in. The games of one deal share their draws."""
    first = np.concatenate([[True], values[1:] != values[:-1]])
    return values[first], first.cumsum() - 1
