"""The rules for a bot to think with. They are given the bot's own chance, and never the deal's."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, permutations
from typing import TYPE_CHECKING, Generic

from hadronize.core.chance import Chance
from hadronize.core.errors import TooManyOutcomes
from hadronize.core.rules import Rules, S

if TYPE_CHECKING:
    from random import Random

MAX_PATHS = 20_000  # Ways in which one move's draws may fall.


class Model(Generic[S]):
    """A game's rules, under the settings and mods in force."""

    __slots__ = ("_rules",)

    def __init__(self, rules: Rules[S]) -> None:
        self._rules = rules

    def seat(self, state: S) -> int:
        """The seat that is to decide: the active one, unless a mod has a question for another."""
        return self._rules.seat(state)

    def moves(self, state: S) -> tuple[int, ...]:
        """The legal moves. There are none once the game is over."""
        return () if self._rules.over(state) else tuple(self._rules.moves(state))

    def deal(self, state: S, rng: "Random") -> S:
        """A whole state that fits what the seat knows, with secrets drawn from `rng`. Without secrets, the state."""
        return next(self._rules.worlds(state, rng.random))

    def step(self, state: S, move: int, rng: "Random") -> S:
        """The state after the move, with chance drawn from `rng`."""
        rules = self._rules
        move = rules.check_move(state, move)
        return rules.advance(self.deal(state, rng) if rules.has_secrets else state, move, Sampled(rng.random))

    def outcomes(self, state: S, move: int) -> list[tuple[float, S]]:
        """A (probability, state) for each state that the move can lead to. Raises TooManyOutcomes."""
        rules = self._rules
        move, paths = rules.check_move(state, move), Paths(ordered=rules.reads_order)
        found: dict[S, float] = {}
        while True:
            after = rules.canonical(rules.advance(state, move, paths))
            found[after] = found.get(after, 0) + 1 / paths.odds
            if not paths.take_next():
                return [(probability, after) for after, probability in found.items()]

    def over(self, state: S) -> bool:
        return self._rules.over(state)

    def winner(self, state: S) -> int | None:
        """The seat that has won. None for a draw, and until the game is over."""
        return self._rules.winner(state) if self._rules.over(state) else None


def rules_of(model: Model[S]) -> Rules[S]:
    """The rules behind a model, for the package's own search, which arranges the draws itself."""
    return model._rules


class Sampled(Chance):
    """Chance from a bot's own random numbers."""

    __slots__ = ("_random",)

    def __init__(self, random: Callable[[], float]) -> None:
        self._random = random

    def below(self, n: int) -> int:
        return int(self._random() * n)


class Paths(Chance):
    """Every way that the draws can fall, one after another, as an odometer counts."""

    def __init__(self, *, ordered: bool) -> None:
        self._ordered = ordered
        self._path: list[tuple[int, int]] = []  # Each draw, and how many values it could have.
        self._depth = self._taken = 0
        self.odds = 1  # The draws so far have a probability of one in this many.

    def below(self, n: int) -> int:
        if self._depth == len(self._path):
            self._path.append((0, n))
        self._depth += 1
        self.odds *= n
        if self.odds > MAX_PATHS or self._taken >= MAX_PATHS:
            raise TooManyOutcomes(f"This move's draws can fall in over {MAX_PATHS:,} ways. Sample it with step().")
        return self._path[self._depth - 1][0]

    def trio(self, n: int) -> tuple[int, ...]:
        trios = _trios(n, self._ordered)
        return trios[self.below(len(trios))]

    def take_next(self) -> bool:
        """Start on the next path. Returns False if there is none left."""
        self._depth, self.odds = 0, 1
        self._taken += 1
        while self._path:
            value, n = self._path.pop()
            if value + 1 < n:
                self._path.append((value + 1, n))
                return True
        return False


@cache
def _trios(n: int, ordered: bool) -> list[tuple[int, ...]]:
    return list(permutations(range(n), 3) if ordered else combinations(range(n), 3))
