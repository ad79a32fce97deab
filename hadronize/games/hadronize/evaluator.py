"""Each seat's chance to win, estimated by a small learned network (see docs/evaluator.md).

The network's numbers are fixed-point integers, held in floats that are wide enough for every sum to be exact.
So neither the order of the flavors, nor the size of a batch, nor the machine's BLAS can change a logit.
"""

import math
import struct
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_WEIGHTS = Path(__file__).with_name("weights")
_ONE = 1 << 12
_SCORES = _COUNTS = 10  # Nine quarks already win when they hadronize, so more change nothing.
_CHUNK = 512  # Positions at a time, so that the work stays in the processor's cache.

Position = tuple[Sequence[tuple[int, ...]], Sequence[int]]  # Chambers and scores.


def estimate(chambers: tuple[tuple[int, ...], ...], scores: tuple[int, ...], active: int) -> tuple[float, ...]:
    """Each seat's chance to win, with `active` about to move and its superposition not yet drawn.

    For two to six players under the standard rules, in a game that nobody has won yet.
    """
    return estimate_each([(chambers, scores)], active)[0]


def estimate_each(positions: Sequence[Position], active: int) -> list[tuple[float, ...]]:
    """The same for a few positions, at little more than the cost of one."""
    seats = len(positions[0][1])
    rows = b"".join(
        [
            _rows(place, scores[seat], chambers[seat])
            for place, seat in enumerate(_from(active, seats))
            for chambers, scores in positions
        ]
    )
    found = []
    for logits in _network(seats).logits(np.ndarray((seats, len(positions), 6), np.intp, rows)).tolist():
        highest = max(logits)
        odds = [math.exp(logit - highest) for logit in logits[-active:] + logits[:-active]]
        total = math.fsum(odds)
        found.append(tuple([share / total for share in odds]))
    return found


def estimate_many(chambers: Array, scores: Array) -> Array:
    """The same for arrays of positions, by position and seat, in each of which seat 0 is about to move."""
    seats = scores.shape[1]
    starts = (np.arange(seats) * _SCORES + scores) * _COUNTS
    rows = (starts[:, :, None] + np.minimum(chambers, _COUNTS - 1)).transpose(1, 0, 2)
    chunks = (_network(seats).logits(rows[:, first : first + _CHUNK]) for first in range(0, len(scores), _CHUNK))
    logits = np.concatenate([np.empty((0, seats)), *chunks])
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: Array = odds / odds.sum(axis=1, keepdims=True)
    return chances


@lru_cache(maxsize=1 << 14)
def _rows(place: int, score: int, chamber: tuple[int, ...]) -> bytes:
    start = (place * _SCORES + score) * _COUNTS
    return struct.pack("6n", *[start + min(count, _COUNTS - 1) for count in chamber])


@cache
def _from(active: int, seats: int) -> tuple[int, ...]:
    return tuple((active + place) % seats for place in range(seats))


class _Network:
    """The network for one table size, from a file that scripts/evaluator/train.py wrote."""

    def __init__(self, data: bytes) -> None:
        numbers = np.frombuffer(data, "<i2")
        widths = numbers[1 : 1 + numbers[0]].tolist()
        shapes = [
            (widths[-1] * _SCORES * _COUNTS, widths[0]),
            *((inputs + 1, outputs) for inputs, outputs in pairwise(widths)),
        ]
        parts = np.split(numbers[1 + len(widths) :], np.cumsum([math.prod(shape) for shape in shapes])[:-1])
        holdings, *layers = (part.reshape(shape) for part, shape in zip(parts, shapes, strict=True))

        self._holdings = holdings.astype(np.float32)  # Their sums stay far below 2**24.
        self._ones = np.ones(6, np.float32)
        *self._hidden, (weights, bias) = ((layer[:-1] / _ONE, layer[-1].astype(float)) for layer in layers)
        self._output = weights / _ONE, bias / _ONE

    def logits(self, rows: Array) -> Array:
        """`rows` picks a learned vector for each seat from the mover on, each position and each flavor."""
        flavors = self._holdings.take(rows[0], axis=0)
        for seat in range(1, len(rows)):
            flavors += self._holdings.take(rows[seat], axis=0)
        values: Array = (self._ones @ np.abs(flavors, out=flavors)).astype(float)
        for weights, bias in self._hidden:
            values = values.dot(weights)
            values += bias
            np.floor(np.maximum(values, 0.0, out=values), out=values)
        weights, bias = self._output
        logits: Array = values.dot(weights) + bias
        return logits


@cache
def _network(players: int) -> _Network:
    return _Network((_WEIGHTS / f"{players}-players.bin").read_bytes())
