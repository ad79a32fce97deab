"""The evaluator's network in plain Python, for where there is no NumPy, as in a browser."""

import pkgutil
from collections.abc import Sequence

from hadronize.core.packed import PackedNetwork

SCORES = COUNTS = 10  # Nine quarks already win when they hadronize, so more change nothing.

Position = tuple[Sequence[tuple[int, ...]], Sequence[int]]  # Chambers and scores.


def weights(seats: int) -> bytes:
    """The file that scripts/evaluator/train.py wrote. In a browser it is inside a zip file, so it has no path."""
    return pkgutil.get_data(__name__, f"weights/{seats}-players.bin") or b""


def rows(place: int, score: int, chamber: Sequence[int]) -> list[int]:
    """For each flavor, the learned vector that stands for one seat's holding. The mover is in place 0."""
    start = (place * SCORES + score) * COUNTS
    return [start + min(count, COUNTS - 1) for count in chamber]


class PlainNetwork(PackedNetwork):
    def __init__(self, data: bytes) -> None:
        super().__init__(data, SCORES * COUNTS)

    def logits_each(self, positions: Sequence[Position], seats: Sequence[int]) -> list[list[float]]:
        """`seats` are in order from the mover on, and so are each position's logits."""
        return [
            self._logits([rows(place, scores[seat], chambers[seat]) for place, seat in enumerate(seats)])
            for chambers, scores in positions
        ]

    def _logits(self, by_seat: list[list[int]]) -> list[float]:
        table = self.table
        flavors = (sum(map(table.rows.__getitem__, flavor)) for flavor in zip(*by_seat, strict=True))
        return self.layers(table.unpack(sum(map(table.magnitudes, flavors))))
