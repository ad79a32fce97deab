"""A network for any target, scoring and beam. It sees the points that each seat still needs, and the waiting quarks."""

import pkgutil
from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache

from hadronize.core.packed import PackedNetwork
from hadronize.games.hadronize.state import PAIRS, worth

COUNTS = 12  # A larger pile counts as 11.
REACHES = 10  # No pile; the eighths of the seat's need that a pile would score; and a pile that would win.
NEEDS = (1, 2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 32, 40, 56, 72, 104)  # Needs between these blend two vectors.
BLEND = 32  # Every gap between two of those needs divides it.
ROWS = 2 * COUNTS + REACHES + 2 * len(NEEDS)  # For each seat. Counts and needs have one set for each scoring.
QUARK_WIDTH = 12  # The units that are summed once more for each waiting quark, over its three flavors.


def reach(count: int, need: int, scoring: str) -> int:
    points = worth(count + 1, scoring)
    return 0 if not count else REACHES - 1 if points >= need else 1 + 8 * points // need


class RaceNetwork(PackedNetwork):
    def __init__(self, data: bytes) -> None:
        super().__init__(data, ROWS, 2 * QUARK_WIDTH)
        self._flavor = lru_cache(maxsize=1 << 13)(self._magnitudes)  # A move changes one flavor, and leaves five.

    def logits(
        self, chambers: Sequence[Sequence[int]], needs: tuple[int, ...], waiting: Sequence[Sequence[int]], scoring: str
    ) -> list[float]:
        """The mover comes first, in the arguments and in the result."""
        flavors = [self._flavor(counts, needs, scoring) for counts in zip(*chambers, strict=True)]
        values = list(self.table.unpack(sum(flavors)))
        for first, second, third in waiting:
            values += self.table.unpack(flavors[first] + flavors[second] + flavors[third])[:QUARK_WIDTH]
        return self.layers([value // BLEND for value in values] + [0] * (QUARK_WIDTH * (2 - len(waiting))))

    def _magnitudes(self, counts: tuple[int, ...], needs: tuple[int, ...], scoring: str) -> int:
        """One flavor's packed vector, times BLEND."""
        rows, by_pairs, total = self.table.rows, scoring == PAIRS, 0
        for place, (held, need) in enumerate(zip(counts, needs, strict=True)):
            count, start, below = min(held, COUNTS - 1), place * ROWS, bisect_right(NEEDS, need) - 1
            pile = rows[start + by_pairs * COUNTS + count] + rows[start + 2 * COUNTS + reach(count, need, scoring)]
            row = start + 2 * COUNTS + REACHES + by_pairs * len(NEEDS) + below
            share = BLEND * (need - NEEDS[below]) // (NEEDS[below + 1] - NEEDS[below])
            total += BLEND * pile + (BLEND - share) * rows[row] + share * rows[row + 1]
        return self.table.magnitudes(total)


@cache
def race_network(seats: int) -> RaceNetwork:
    """The weights that scripts/evaluator/train_race.py wrote."""
    return RaceNetwork(pkgutil.get_data(__name__, f"weights/race-{seats}-players.bin") or b"")
