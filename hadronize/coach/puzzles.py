"""Positions with one clearly best move, found in seeded play."""

import math
from collections import deque
from random import Random
from typing import Any, NamedTuple

from hadronize.coach.review import scaled
from hadronize.core.chance import derive
from hadronize.core.match import Match
from hadronize.core.table import Table

LEAST_LEAD = 0.03  # The win chance by which the best move must beat the next, with two players.
POOL_SIZE = 12  # The puzzles that are kept ready in each category, to find one of the right difficulty.


class Category(NamedTuple):
    own: bool  # Whether the best move is the mover's own seat.
    obvious: bool  # Whether the normal bot finds it.


# Every ten puzzles have these categories, shuffled, so that no habit does better than a coin.
MIX = (*[Category(True, True)] * 4, Category(True, False), Category(False, True), *[Category(False, False)] * 4)


class Puzzle(NamedTuple):
    state: Any
    chances: dict[int, float]  # The mover's chance after each move.
    best: int
    category: Category
    rating: int


def as_puzzle(table: Table, state: Any, chances: dict[int, float]) -> Puzzle | None:
    """The position as a puzzle. None unless the best move clearly leads."""
    best, second, *_ = sorted(chances, key=lambda move: -chances[move])
    clearness = (chances[best] - chances[second]) / scaled(LEAST_LEAD, len(table.players))
    if clearness < 1:
        return None
    category = Category(best == state.active, table.game.normal_bot.choose(state) == best)
    # The closer the call, the harder. It is harder again if the obvious move is wrong.
    rating = max(600, (1400 if category.obvious else 1800) - round(300 * math.log2(clearness)))
    return Puzzle(state, chances, best, category, rating)


class Puzzles:
    """An endless supply of puzzles, which the seed fixes. The first seat is always the one to move."""

    def __init__(self, table: Table, seed: int) -> None:
        self._table, self._evaluator, self._rules = table, table.evaluator(), table.unmodded_rules()
        self._play, self._shuffle = (Random(derive(use, seed)) for use in ("puzzles", "mix"))
        self._pools: dict[Category, deque[Puzzle]] = {category: deque(maxlen=POOL_SIZE) for category in MIX}
        self._categories: list[Category] = []

    def take(self, rating: float | None = None) -> Puzzle:
        """The next puzzle. Given a rating, it is the nearest to that rating among the puzzles that are ready."""
        self._categories = self._categories or self._shuffle.sample(MIX, len(MIX))
        pool = self._pools[self._categories.pop()]
        while not pool:
            self._search_a_game()
        puzzle = pool[0] if rating is None else min(pool, key=lambda each: abs(each.rating - rating))
        pool.remove(puzzle)
        if rating is not None and len(pool) == POOL_SIZE - 1:  # Or unsuitable puzzles would fill the pool.
            pool.remove(max(pool, key=lambda each: abs(each.rating - rating)))
        return puzzle

    def prepare(self) -> None:
        """Search one more game, if any pool is not full. Call it when there is time to spare."""
        if any(len(pool) < POOL_SIZE for pool in self._pools.values()):
            self._search_a_game()

    def _search_a_game(self) -> None:
        table, pick = self._table, self._play
        match = Match(table._replace(seed=pick.getrandbits(32)), self._rules)
        normal = table.game.normal_bot
        found: dict[Category, list[Puzzle]] = {}
        while not match.result:
            state = match.state
            if state.active == 0 and (puzzle := as_puzzle(table, state, self._evaluator.mover_chances(state))):
                found.setdefault(puzzle.category, []).append(puzzle)
            # Loose play leads to more varied positions than good play does.
            match.advance(normal.choose(state) if pick.random() < 0.7 else pick.choice(self._rules.moves(state)))
        for category, puzzles in found.items():
            if len(self._pools[category]) < POOL_SIZE:
                self._pools[category].append(pick.choice(puzzles))
