"""The evaluator's network in NumPy, which is faster, and can take thousands of positions at once.

Its fixed-point numbers are held in floats that are wide enough for every sum to be exact. So neither the order of the
flavors, nor the size of a batch, nor the machine's BLAS can make a logit differ from `PlainNetwork`'s.
"""

import math
import struct
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hadronize.core.packed import ONE
from hadronize.games.hadronize import network
from hadronize.games.hadronize.network import COUNTS, SCORES, Position

Array = NDArray[Any]

_CHUNK = 512  # Positions at a time, so that the work stays in the processor's cache.


def estimate_many(chambers: Array, scores: Array) -> Array:
    """Each seat's chance to win, by position and seat. In every position, seat 0 is about to move."""
    seats = scores.shape[1]
    starts = (np.arange(seats) * SCORES + scores) * COUNTS
    rows = (starts[:, :, None] + np.minimum(chambers, COUNTS - 1)).transpose(1, 0, 2)
    chunks = (array_network(seats).logits(rows[:, first : first + _CHUNK]) for first in range(0, len(scores), _CHUNK))
    logits = np.concatenate([np.empty((0, seats)), *chunks])
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    chances: Array = odds / odds.sum(axis=1, keepdims=True)
    return chances


@lru_cache(maxsize=1 << 14)
def _packed_rows(place: int, score: int, chamber: tuple[int, ...]) -> bytes:
    return struct.pack("6n", *network.rows(place, score, chamber))


class ArrayNetwork:
    def __init__(self, data: bytes) -> None:
        numbers = np.frombuffer(data, "<i2")
        widths = numbers[1 : 1 + numbers[0]].tolist()
        shapes = [
            (widths[-1] * SCORES * COUNTS, widths[0]),
            *((inputs + 1, outputs) for inputs, outputs in pairwise(widths)),
        ]
        parts = np.split(numbers[1 + len(widths) :], np.cumsum([math.prod(shape) for shape in shapes])[:-1])
        holdings, *layers = (part.reshape(shape) for part, shape in zip(parts, shapes, strict=True))

        self._holdings = holdings.astype(np.float32)  # Their sums stay far below 2**24.
        self._ones = np.ones(6, np.float32)
        *self._hidden, (weights, bias) = ((layer[:-1] / ONE, layer[-1].astype(float)) for layer in layers)
        self._output = weights / ONE, bias / ONE

    def logits_each(self, positions: Sequence[Position], seats: Sequence[int]) -> list[list[float]]:
        """The same logits as `PlainNetwork.logits_each` gives."""
        picked = b"".join(
            [
                _packed_rows(place, scores[seat], chambers[seat])
                for place, seat in enumerate(seats)
                for chambers, scores in positions
            ]
        )
        found: list[list[float]] = self.logits(np.ndarray((len(seats), len(positions), 6), np.intp, picked)).tolist()
        return found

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
def array_network(seats: int) -> ArrayNetwork:
    return ArrayNetwork(network.weights(seats))
