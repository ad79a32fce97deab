"""The race network in trainable form.

A position is an int8 array with a row for each seat, the mover first: six counts, then the points that it needs. One
more row holds the two waiting quarks, each as a bit for each flavor, and whether scoring is by pairs.
"""

import numpy as np
from network import FLAVORS, Network, block_diagonal
from numba import njit

from hadronize.games.hadronize.race_network import COUNTS, NEEDS, QUARK_WIDTH, REACHES

NEED = 6  # The column after the counts.
BY_PAIRS = 2  # A column of the last row.
MOST_NEED = NEEDS[-1]
FIRST_NEED = 2 * COUNTS + REACHES  # The first row of the needs. Training has a row for every one of them.


def row_features() -> np.ndarray:
    """A row's vector is the sum of a step for each value below its own, so rare values learn from common ones."""
    needs, knots = np.arange(1, MOST_NEED + 1)[:, None], np.array(NEEDS)
    ramps = np.hstack([np.ones((MOST_NEED, 1)), np.clip((needs - knots[:-1]) / np.diff(knots), 0, 1)])
    return block_diagonal([np.tri(COUNTS), np.tri(COUNTS), np.tri(REACHES), ramps, ramps]) / 2


@njit(inline="always")
def points(count: int, by_pairs: int) -> int:
    """What a pile scores with one more quark."""
    return (count + 1) * count // 2 if by_pairs else count + 1


@njit(inline="always")
def rows(position: np.ndarray, seat: int, flavor: int) -> tuple[int, int, int]:
    count, need, by_pairs = position[seat, flavor], position[seat, NEED], position[-1, BY_PAIRS]
    scored = points(count, by_pairs)
    reach = 0 if not count else REACHES - 1 if scored >= need else 1 + 8 * scored // need
    return by_pairs * COUNTS + count, 2 * COUNTS + reach, FIRST_NEED + by_pairs * MOST_NEED + need - 1


@njit(fastmath=True, inline="always")
def sum_holdings(holdings: np.ndarray, position: np.ndarray, flavor: int, total: np.ndarray) -> None:
    for unit in range(len(total)):
        total[unit] = 0
    for seat in range(len(holdings)):
        count, reach, need = rows(position, seat, flavor)
        first, second, third = np.uint64(count), np.uint64(reach), np.uint64(need)
        for unit in range(len(total)):
            total[unit] += holdings[seat, first, unit] + holdings[seat, second, unit] + holdings[seat, third, unit]


@njit(fastmath=True)
def pool(holdings: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """The flavors' magnitudes, summed over all six, and then over each waiting quark's three."""
    width = holdings.shape[2]
    pooled = np.zeros((len(positions), width + 2 * QUARK_WIDTH), np.float32)
    total = np.empty(width, np.float32)
    for index in range(len(positions)):
        for flavor in range(FLAVORS):
            sum_holdings(holdings, positions[index], flavor, total)
            for unit in range(width):
                pooled[index, unit] += abs(total[unit])
            for quark in range(2):
                if positions[index, -1, quark] >> flavor & 1:
                    for unit in range(QUARK_WIDTH):
                        pooled[index, np.uint64(width + quark * QUARK_WIDTH + unit)] += abs(total[unit])
    return pooled


@njit(fastmath=True)
def pool_gradient(holdings: np.ndarray, positions: np.ndarray, error: np.ndarray) -> np.ndarray:
    gradient, width = np.zeros_like(holdings), holdings.shape[2]
    total, share = np.empty(width, np.float32), np.empty(width, np.float32)
    for index in range(len(positions)):
        position = positions[index]
        for flavor in range(FLAVORS):
            sum_holdings(holdings, position, flavor, total)
            for unit in range(width):
                share[unit] = error[index, unit]
            for quark in range(2):
                if position[-1, quark] >> flavor & 1:
                    for unit in range(QUARK_WIDTH):
                        share[unit] += error[index, width + quark * QUARK_WIDTH + unit]
            for unit in range(width):
                share[unit] *= np.float32(1 if total[unit] > 0 else -1)
            for seat in range(len(holdings)):
                for row in rows(position, seat, flavor):
                    for unit in range(width):
                        gradient[seat, np.uint64(row), unit] += share[unit]
    return gradient


class RaceNetwork(Network):
    features = row_features()
    more_inputs = 2 * QUARK_WIDTH
    pool, pool_gradient = staticmethod(pool), staticmethod(pool_gradient)

    def shipped_holdings(self) -> np.ndarray:
        """The table without the rows of the needs that are blends of two others."""
        knots = [FIRST_NEED + by_pairs * MOST_NEED + need - 1 for by_pairs in (0, 1) for need in NEEDS]
        return self.holdings()[:, [*range(FIRST_NEED), *knots]]
