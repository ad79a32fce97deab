"""The evaluator's network in plain Python, for where there is no NumPy, as in a browser.

Its numbers are fixed-point integers. A whole vector is packed into one int, 64 bits to an element, so one `+` adds two
vectors and one `*` scales a vector. That is several times as fast as a loop.
"""

import pkgutil
import struct
from collections.abc import Iterator, Sequence
from itertools import compress, islice, pairwise
from operator import mul

ONE = 1 << 12
SCORES = COUNTS = 10  # Nine quarks already win when they hadronize, so more change nothing.

Position = tuple[Sequence[tuple[int, ...]], Sequence[int]]  # Chambers and scores.


def weights(seats: int) -> bytes:
    """As scripts/evaluator/train.py wrote them. In a browser they are in a zip file, so they have no path."""
    return pkgutil.get_data(__name__, f"weights/{seats}-players.bin") or b""


def rows(place: int, score: int, chamber: Sequence[int]) -> list[int]:
    """For each flavor, the learned vector that stands for one seat's holding. The mover is in place 0."""
    start = (place * SCORES + score) * COUNTS
    return [start + min(count, COUNTS - 1) for count in chamber]


class _Vectors:
    """Packed vectors of one width."""

    def __init__(self, numbers: Iterator[int], count: int, width: int) -> None:
        self.rows = [sum(each << 64 * at for at, each in enumerate(islice(numbers, width))) for _ in range(count)]
        # Added to a vector, these keep each element from borrowing. They stay set unless the element is negative.
        self._top_bits = sum(1 << 64 * at + 63 for at in range(width))
        self._struct = struct.Struct(f"<{width}q")

    def relu(self, vector: int) -> int:
        vector += self._top_bits
        kept = vector & self._top_bits
        return vector & (kept - (kept >> 63))

    def unpack(self, vector: int) -> tuple[int, ...]:
        return self._struct.unpack(((vector + self._top_bits) ^ self._top_bits).to_bytes(self._struct.size, "little"))

    def weigh(self, inputs: Sequence[int]) -> int:
        """As a layer, whose last row is its bias. Most inputs are zero, and their rows are skipped."""
        total: int = sum(map(mul, filter(None, inputs), compress(self.rows, inputs)), self.rows[-1] * ONE)
        return total


class PlainNetwork:
    def __init__(self, data: bytes) -> None:
        numbers = iter(struct.unpack(f"<{len(data) // 2}h", data))
        widths = list(islice(numbers, next(numbers)))
        self._holdings = _Vectors(numbers, widths[-1] * SCORES * COUNTS, widths[0])
        *self._hidden, self._output = (_Vectors(numbers, inputs + 1, outputs) for inputs, outputs in pairwise(widths))

    def logits_each(self, positions: Sequence[Position], seats: Sequence[int]) -> list[list[float]]:
        """`seats` are in order from the mover on, and so are each position's logits."""
        return [
            self._logits([rows(place, scores[seat], chambers[seat]) for place, seat in enumerate(seats)])
            for chambers, scores in positions
        ]

    def _logits(self, by_seat: list[list[int]]) -> list[float]:
        holdings = self._holdings
        flavors = (sum(map(holdings.rows.__getitem__, flavor)) for flavor in zip(*by_seat, strict=True))
        values: Sequence[int] = holdings.unpack(sum(2 * holdings.relu(each) - each for each in flavors))  # Magnitudes.
        for layer in self._hidden:
            values = [output // ONE for output in layer.unpack(layer.relu(layer.weigh(values)))]
        return [output / ONE**2 for output in self._output.unpack(self._output.weigh(values))]
