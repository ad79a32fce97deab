"""Small networks in plain Python, exact on any machine, and in a browser, which has no NumPy.

Their numbers are fixed-point integers. A whole vector is packed into one int, 64 bits to an element, so one `+` adds
two vectors and one `*` scales a vector. That is several times as fast as a loop.
"""

import struct
from collections.abc import Iterator, Sequence
from itertools import compress, islice, pairwise
from operator import mul

ONE = 1 << 12


class Vectors:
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

    def magnitudes(self, vector: int) -> int:
        return 2 * self.relu(vector) - vector

    def unpack(self, vector: int) -> tuple[int, ...]:
        return self._struct.unpack(((vector + self._top_bits) ^ self._top_bits).to_bytes(self._struct.size, "little"))

    def weigh(self, inputs: Sequence[int]) -> int:
        """Apply the rows as a layer, with the last as its bias. Most inputs are zero, and their rows are skipped."""
        total: int = sum(map(mul, filter(None, inputs), compress(self.rows, inputs)), self.rows[-1] * ONE)
        return total


class PackedNetwork:
    """A table of learned vectors, of which a position picks some, and then layers that end in a logit for each seat."""

    def __init__(self, data: bytes, rows_a_seat: int, more_inputs: int = 0) -> None:
        """`data` is as scripts/evaluator/network.py exports it. The first layer may be wider than the table."""
        numbers = iter(struct.unpack(f"<{len(data) // 2}h", data))
        width, *widths = islice(numbers, next(numbers))
        self.table = Vectors(numbers, widths[-1] * rows_a_seat, width)
        shapes = pairwise([width + more_inputs, *widths])
        *self._hidden, self._output = (Vectors(numbers, inputs + 1, outputs) for inputs, outputs in shapes)

    def layers(self, values: Sequence[int]) -> list[float]:
        for layer in self._hidden:
            values = [output // ONE for output in layer.unpack(layer.relu(layer.weigh(values)))]
        return [output / ONE**2 for output in self._output.unpack(self._output.weigh(values))]
