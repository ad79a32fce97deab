"""Each seat's chance to win, estimated by a small learned network (see docs/evaluator.md).

The network runs on fixed-point integers, with a whole vector packed into one Python int, 64 bits
to an element. One `+` then adds two vectors and one `*` scales a vector, several times faster than
a loop over floats. Integer sums are also exact, so the order of the flavors cannot change a result.
"""

import math
import struct
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress, islice, pairwise
from operator import mul
from pathlib import Path

_WEIGHTS = Path(__file__).with_name("weights")
_FRACTION_BITS = 12
_ONE = 1 << _FRACTION_BITS
_SCORES = 10
_COUNTS = 10


def estimate(chambers: tuple[tuple[int, ...], ...], scores: tuple[int, ...], active: int) -> tuple[float, ...]:
    """Each seat's chance to win, with `active` about to move and its superposition not yet drawn.

    For two to six players under the standard rules, in a game that nobody has won yet.
    """
    chances = _network(len(scores)).chances(chambers[active:] + chambers[:active], scores[active:] + scores[:active])
    return chances[-active:] + chances[:-active]


class _Packing:
    """Operations on packed vectors of one width."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._struct = struct.Struct(f"<{width}Q")
        # Adding this makes every element positive, so that none borrows from its neighbor, and
        # leaves an element's top bit set unless it was negative.
        self.offset = sum(1 << 64 * index + 63 for index in range(width))

    def read(self, numbers: Iterator[int], count: int) -> list[int]:
        """The next `count` vectors from `numbers`."""
        return [
            sum(number << 64 * index for index, number in enumerate(islice(numbers, self._width))) for _ in range(count)
        ]

    def relu(self, vector: int) -> int:
        """The vector with its negative elements set to zero."""
        vector += self.offset
        top_bits = vector & self.offset
        return vector & (top_bits - (top_bits >> 63))

    def unpack(self, vector: int) -> tuple[int, ...]:
        """The elements of a vector that has no negative ones."""
        return self._struct.unpack(vector.to_bytes(self._struct.size, "little"))


class _Layer:
    def __init__(self, numbers: Iterator[int], inputs: int, outputs: int) -> None:
        self.packing = _Packing(outputs)
        *self._rows, bias = self.packing.read(numbers, inputs + 1)
        self._bias = bias * _ONE

    def apply(self, inputs: Sequence[int]) -> int:
        """The packed outputs, which have twice the fraction bits of the inputs."""
        # Most inputs are zero after a ReLU, and skipping them saves their rows.
        total: int = sum(map(mul, filter(None, inputs), compress(self._rows, inputs)), self._bias)
        return total


class _Network:
    """The network for one table size, from a file that scripts/evaluator/train.py wrote."""

    def __init__(self, data: bytes) -> None:
        numbers = iter(struct.unpack(f"<{len(data) // 2}h", data))
        widths = list(islice(numbers, next(numbers)))
        self._packing = _Packing(widths[0])
        self._holdings = [
            [self._packing.read(numbers, _COUNTS) for _score in range(_SCORES)] for _seat in range(widths[-1])
        ]
        *self._hidden, self._output = (_Layer(numbers, *shape) for shape in pairwise(widths))

    def chances(self, chambers: Sequence[Sequence[int]], scores: Sequence[int]) -> tuple[float, ...]:
        """Each seat's chance to win, where seat 0 is about to move."""
        holdings = [by_score[score] for by_score, score in zip(self._holdings, scores, strict=True)]
        pooled = 0
        for counts in zip(*chambers, strict=True):
            flavor = 0
            for by_count, count in zip(holdings, counts, strict=True):
                # Nine quarks already win when they hadronize, so more change nothing.
                flavor += by_count[count if count < _COUNTS else -1]
            pooled += 2 * self._packing.relu(flavor) - flavor  # The absolute values.

        values: Sequence[int] = self._packing.unpack(pooled)
        for layer in self._hidden:
            outputs = layer.packing.unpack(layer.packing.relu(layer.apply(values)))
            values = [output >> _FRACTION_BITS for output in outputs]

        # The offset is the same for every seat, so the softmax cancels it.
        packing = self._output.packing
        logits = packing.unpack(self._output.apply(values) + packing.offset)
        highest = max(logits)
        odds = [math.exp((logit - highest) / _ONE**2) for logit in logits]
        total = math.fsum(odds)
        return tuple(share / total for share in odds)


@cache
def _network(players: int) -> _Network:
    return _Network((_WEIGHTS / f"{players}-players.bin").read_bytes())
