"""The rules as one search uses them: its steps are counted, and every move gets the same luck."""

from collections import defaultdict
from collections.abc import Generator
from math import fsum
from random import Random
from typing import Generic, TypeVar

from hadronize.core.chance import Chance
from hadronize.core.errors import ModError
from hadronize.core.estimator import Estimator
from hadronize.core.evaluator import Chances
from hadronize.core.rules import Rules, S

SAMPLES = 3  # Samples of a step that draws. They spread evenly over its first draw, so a draw from three is exact.
FAILURE_STEPS = 50  # The steps that a failure counts for. A mod that goes on without end takes long to stop.
SLICE = 100  # Steps between two pauses.

Key = tuple[int, ...]
T = TypeVar("T")
Work = Generator[None, None, T]  # A computation that yields often, so that its caller can attend to keys.


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result


class Luck(Chance):
    """One step's draws. Draws with the same key fall alike, so that two moves are compared on the same luck."""

    __slots__ = ("_key", "_numbers", "_sample", "draws", "is_exact")

    def __init__(self, numbers: defaultdict[Key, float], key: Key, sample: int | None = None) -> None:
        self._numbers, self._key, self._sample = numbers, key, sample
        self.draws = 0
        self.is_exact = True  # Whether the samples between them cover every way that the draws can fall.

    def below(self, n: int) -> int:
        self.draws += 1
        if self.draws == 1 and self._sample is not None:
            self.is_exact = SAMPLES % n == 0
            return min(n - 1, int((self._sample + self._numbers[self._key]) * n / SAMPLES))
        self.is_exact = False
        return int(self._numbers[*self._key, self._sample or 0, self.draws] * n)

    def trio(self, n: int) -> tuple[int, ...]:
        """A trio is for the next turn, which an estimate leaves out, so it is not counted in `draws`."""
        left, number = list(range(n)), int(self._numbers[*self._key[:2], -1] * n * (n - 1) * (n - 2))
        return left.pop(number % n), left.pop(number // n % (n - 1)), left[number // n // (n - 1)]


class Trial(Generic[S]):
    def __init__(self, estimator: Estimator[S], random: Random) -> None:
        self.estimator, self.rules, self.steps = estimator, estimator.rules, 0
        self.numbers: defaultdict[Key, float] = defaultdict(random.random)
        self._next_pause = SLICE

    def pause(self) -> tuple[None, ...]:
        """What a search yields from: one pause if it is due, or else nothing."""
        if self.steps < self._next_pause:
            return ()
        self._next_pause = self.steps + SLICE
        return (None,)

    def step(self, state: S, move: int, luck: Luck) -> S:
        """Raises ModError if a mod fails, or is not loaded."""
        self.steps += 1
        try:
            return self.rules.advance(state, move, luck)
        except ModError:
            self.steps += FAILURE_STEPS
            raise

    def chances(self, state: S) -> Chances:
        return final_chances(self.rules, state) if self.rules.over(state) else self.estimator.chances(state)


def final_chances(rules: Rules[S], state: S) -> Chances:
    """Each seat's share of a finished game. A draw is shared equally."""
    winner, seats = rules.winner(state), len(rules.scores(state))
    return (1 / seats,) * seats if winner is None else tuple([float(seat == winner) for seat in range(seats)])


def average(rows: list[Chances]) -> Chances:
    """Each seat's mean. It uses `fsum`, since `sum` rounds differently in different versions of Python."""
    return rows[0] if len(rows) == 1 else tuple([fsum(column) / len(rows) for column in zip(*rows, strict=True)])
