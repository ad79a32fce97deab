"""Proven bounds on the two-player game, by backward induction.

Every turn adds one quark, so no position repeats. A position is both scores and a *board*: the six
flavors' pairs of counts, in no order. Positions with more quarks in the chambers than a limit get
the bounds [0, 1], and the arithmetic is in integers rounded outward, so every bound is a true one.
The draw after turn 300 is ignored.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit, prange

FLAVORS = 6
TARGET = 10
MAX_QUARKS = 30  # A count has five bits in a board's key, and a turn adds a quark.
CERTAIN = 1 << 30
ME, OPPONENT = 0, 1

# The cell of each pair of scores. Pairs with the same sum are solved together, so they lie together.
_SCORES = sorted(np.ndindex(TARGET, TARGET), key=sum)
CELLS = np.array([_SCORES.index(scores) for scores in np.ndindex(TARGET, TARGET)]).reshape(TARGET, TARGET)


@njit(inline="always")
def observe(mine: int, theirs: int, observer: int) -> tuple[int, int, int]:
    """The mover's and the opponent's counts of a flavor after it collapses, and the points scored."""
    if observer == ME:
        return (0, theirs, mine + 1) if mine else (1, theirs, 0)
    return (mine + theirs + 1, 0, 0) if theirs else (mine, 1, 0)


@njit(inline="always")
def counts(key: int, flavor: int) -> tuple[int, int]:
    return key >> 10 * flavor + 5 & 31, key >> 10 * flavor & 31


@njit(inline="always")
def board_key(pairs: np.ndarray) -> int:
    """One integer for a board, whatever the order of its pairs, each given as 32 * mine + theirs."""
    key = 0
    for flavor in range(FLAVORS):
        rank = 0
        for other in range(FLAVORS):
            rank += pairs[other] < pairs[flavor] + (other < flavor)
        key |= pairs[flavor] << 10 * rank
    return key


@njit
def with_one_more_quark(keys: np.ndarray) -> np.ndarray:
    grown = np.empty((len(keys), FLAVORS, 2), np.int64)
    pairs = np.empty(FLAVORS, np.int64)
    for board, key in enumerate(keys):
        for flavor in range(FLAVORS):
            pairs[flavor] = key >> 10 * flavor & 1023
        for flavor in range(FLAVORS):
            for seat, quark in enumerate((32, 1)):
                pairs[flavor] += quark
                grown[board, flavor, seat] = board_key(pairs)
                pairs[flavor] -= quark
    return grown


@njit(parallel=True)
def link(keys: np.ndarray, starts: np.ndarray, quarks: int, successors: np.ndarray) -> None:
    """For the boards of this many quarks, find the board that each outcome hands to the opponent."""
    for board in prange(starts[quarks], starts[quarks + 1]):
        pairs = np.empty(FLAVORS, np.int64)
        for flavor in range(FLAVORS):
            mine, theirs = counts(keys[board], flavor)
            pairs[flavor] = 32 * theirs + mine
        for flavor in range(FLAVORS):
            before = pairs[flavor]
            for observer in range(2):
                mine, theirs, points = observe(before & 31, before >> 5, observer)
                pairs[flavor] = 32 * theirs + mine
                left = quarks + 1 - points
                found = len(keys)
                if left + 1 < len(starts):
                    start, stop = starts[left], starts[left + 1]
                    found = start + np.searchsorted(keys[start:stop], board_key(pairs))
                successors[board, observer, flavor] = found
            pairs[flavor] = before


@njit(inline="always")
def best_total(kept: Sequence[int], given: Sequence[int]) -> int:
    """The sum, over the 20 superpositions, of the three outcomes of the better choice."""
    total = 0
    for a in range(FLAVORS):
        for b in range(a):
            for c in range(b):
                total += max(kept[a] + kept[b] + kept[c], given[a] + given[b] + given[c])
    return total


@njit(parallel=True)
def back_up(
    bounds: np.ndarray, keys: np.ndarray, successors: np.ndarray, start: int, stop: int, score_sum: int
) -> None:
    """Bound the positions with these boards and this sum of scores, from their successors' bounds."""
    chunk = 256
    for first in prange((stop - start + chunk - 1) // chunk):
        outcomes = np.empty((2, 2, FLAVORS), np.int64)  # By bound, observer and flavor.
        for board in range(start + first * chunk, min(start + (first + 1) * chunk, stop)):
            for my_score in range(max(0, score_sum - TARGET + 1), min(score_sum + 1, TARGET)):
                their_score = score_sum - my_score
                for observer in range(2):
                    for flavor in range(FLAVORS):
                        mine, theirs = counts(keys[board], flavor)
                        score = my_score + observe(mine, theirs, observer)[2]
                        low = high = CERTAIN
                        if score < TARGET:
                            successor, cell = successors[board, observer, flavor], CELLS[their_score, score]
                            low -= bounds[successor, cell, 1]
                            high -= bounds[successor, cell, 0]
                        outcomes[0, observer, flavor] = low
                        outcomes[1, observer, flavor] = high
                cell = CELLS[my_score, their_score]
                bounds[board, cell, 0] = best_total(outcomes[0, ME], outcomes[0, OPPONENT]) // 60
                bounds[board, cell, 1] = (best_total(outcomes[1, ME], outcomes[1, OPPONENT]) + 59) // 60


class Solution:
    """Bounds on every position with at most `limit` quarks in the chambers."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        levels = [np.zeros(1, np.int64)]
        for _ in range(limit):
            grown = np.sort(with_one_more_quark(levels[-1]), axis=None)
            levels.append(grown[np.diff(grown, prepend=-1) > 0])
        self.keys = np.concatenate(levels)
        self.starts = np.cumsum([0, *map(len, levels)])
        self.positions = len(self.keys) * CELLS.size

        successors = np.empty((len(self.keys), 2, FLAVORS), np.int32)
        for quarks in range(limit + 1):
            link(self.keys, self.starts, quarks, successors)

        # The extra board at the end stands for all those over the limit.
        self.bounds = np.empty((len(self.keys) + 1, CELLS.size, 2), np.int32)
        self.bounds[-1] = 0, CERTAIN
        # A turn raises the sum of the scores, or else adds a quark to the chambers.
        for score_sum in reversed(range(2 * TARGET - 1)):
            for quarks in reversed(range(limit + 1)):
                back_up(self.bounds, self.keys, successors, *self.starts[quarks : quarks + 2], score_sum)

    def chance(self, chambers: Sequence[Sequence[int]], scores: Sequence[int]) -> tuple[float, float]:
        """Bounds on the chance that the first seat wins, when its superposition is about to be drawn."""
        if scores[OPPONENT] >= TARGET:
            return 0.0, 0.0
        quarks = sum(map(sum, chambers))
        if quarks > self.limit:
            return 0.0, 1.0
        key = board_key(np.array([32 * mine + theirs for mine, theirs in zip(*chambers, strict=True)]))
        start, stop = self.starts[quarks : quarks + 2]
        board = start + np.searchsorted(self.keys[start:stop], key)
        low, high = self.bounds[board, CELLS[scores[ME], scores[OPPONENT]]].tolist()
        return low / CERTAIN, high / CERTAIN
