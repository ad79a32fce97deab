"""Where a game's luck comes from: a seed, the operating system, or a record."""

import os
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2s
from typing import Any, TypeVar

from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.numbers import plain_int
from hadronize.core.wording import brief

T = TypeVar("T")

MAX_SEED = MASK = 0xFFFFFFFF
STEP = 0x6D2B79F5


class Chance(ABC):
    __slots__ = ()

    @abstractmethod
    def below(self, n: int) -> int:
        """A number from 0 to n - 1, each equally likely."""

    def trio(self, n: int) -> tuple[int, ...]:
        """Three different numbers below n, in the order drawn."""
        first, second = self.below(n), self.below(n)
        while second == first:
            second = self.below(n)
        third = self.below(n)
        while third == first or third == second:  # noqa: SIM109 (no tuple is built on the hottest path)
            third = self.below(n)
        return first, second, third

    def draw(self, recipe: Callable[["Chance"], T]) -> T:
        """Run a recipe that depends on nothing but its draws, so that a deal may cache its result."""
        return recipe(self)


class Deal(Chance):
    """One game's draws. Draw number i always uses random word number i, so cutting `drawn` short rewinds the deal."""

    __slots__ = ("_answers", "drawn")
    drawn: list[int]
    _answers: dict[int, Any]

    def draw(self, recipe: Callable[[Chance], T]) -> T:
        drawn = self.drawn
        start = len(drawn)
        known: tuple[object, T, list[int]] | None = self._answers.get(start)
        if known and known[0] is recipe:
            drawn += known[2]
            return known[1]
        answer = recipe(self)
        self._answers[start] = recipe, answer, drawn[start:]
        return answer


class Mulberry32(Deal):
    """The deal that a seed gives."""

    __slots__ = ("_first",)

    def __init__(self, seed: int, answers: dict[int, Any]) -> None:
        self._first, self._answers, self.drawn = seed + STEP, answers, []

    def __reduce__(self) -> tuple[Any, ...]:
        # For copies and pickles. The answers are only a cache, and their recipes cannot be pickled.
        return Mulberry32, (self._first - STEP, {}), (None, {"drawn": list(self.drawn)})

    def below(self, n: int) -> int:
        drawn = self.drawn
        t = self._first + len(drawn) * STEP & MASK  # The generator's state is only a counter.
        t = (t ^ t >> 15) * (t | 1) & MASK
        t ^= (t + (t ^ t >> 7) * (t | 61)) & MASK
        value = (t ^ t >> 14) * n >> 32
        drawn.append(value)
        return value


class Unseeded(Deal):
    """A deal from the operating system's randomness. It keeps its words, so an undo draws the same again."""

    __slots__ = ("_words",)

    def __init__(self) -> None:
        self._answers, self.drawn = {}, []
        self._words: defaultdict[int, int] = defaultdict(random_seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return Unseeded, (), (None, {"drawn": list(self.drawn), "_words": self._words.copy()})

    def below(self, n: int) -> int:
        self.drawn.append(self._words[len(self.drawn)] * n >> 32)
        return self.drawn[-1]


@lru_cache(maxsize=1)
def _shared_answers(seed: int) -> dict[int, Any]:
    # The arena plays a deal once from each seat, and those games draw the same.
    return {}


def new_deal(seed: int | None) -> Deal:
    return Unseeded() if seed is None else Mulberry32(seed, _shared_answers(seed))


class WrongDraws(BadInput):
    """A record's draws do not fit the rules. The record is at fault, even if a mod asked for the draw."""


class Recorded(Chance):
    """The draws that a record lists, given back in order."""

    def __init__(self, draws: Sequence[int]) -> None:
        self._draws = iter(draws)

    def below(self, n: int) -> int:
        value = next(self._draws, None)
        if value is None or not 0 <= value < n:
            raise WrongDraws("its chance does not fit the draws that the rules make")
        return value

    def spent(self) -> bool:
        return next(self._draws, None) is None


def random_seed() -> int:
    return int.from_bytes(os.urandom(4))


def derive(*parts: object) -> int:
    """A 256-bit number that the parts fix, but that does not give them away."""
    return int.from_bytes(blake2s(repr(parts).encode()).digest())


def parse_seed(value: object) -> int:
    value = plain_int(value)
    text = value.strip() if isinstance(value, str) else str(value) if type(value) is int else ""
    digits = text.lstrip("0") or "0"
    if text.isascii() and text.isdigit() and len(digits) <= 10 and int(digits) <= MAX_SEED:
        return int(digits)
    message = N_("{name} is not a seed. Use a whole number from 0 to {most}, such as 12345.")
    raise BadInput(tr(message, name=brief(value), most=MAX_SEED))
