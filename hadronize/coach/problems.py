"""Puzzles with a forced line of several decisions, from a game's stock of them."""

import json
import pkgutil
from collections.abc import Container
from functools import cache
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from hadronize.core.chance import derive
from hadronize.core.game import Game, Problem

NEAREST = 5  # A problem is chosen at random among this many that are nearest to the rating.


class StoredProblem(NamedTuple):
    rating: int
    stored: list[Any]  # The position, as its game's `read` takes it.

    @property
    def name(self) -> str:
        """An id that stays the same however the puzzle is turned, so that it counts only once."""
        return f"{derive(self.stored) % 2**64:016x}"


@cache
def stock(module: str) -> list[StoredProblem]:
    """A game's stored problems. `module` is its `Game.problems`, and their file lies beside that module."""
    return [
        StoredProblem(*json.loads(line)) for line in (pkgutil.get_data(module, "problems.jsonl") or b"").splitlines()
    ]


class Problems:
    """An endless supply of a game's problems, which the seed fixes."""

    def __init__(self, game: Game, seed: int) -> None:
        self._module, self._random = game.problems, Random(derive("problems", seed))
        self._left: list[StoredProblem] = []

    def take(self, rating: float | None = None, seen: Container[str] = ()) -> tuple[StoredProblem, Problem]:
        """The next problem, near the rating if one is given. Problems whose names are in `seen` come last."""
        self._left = self._left or self._random.sample(every := stock(self._module), len(every))
        fresh = [each for each in self._left if each.name not in seen] or self._left
        taken = fresh[0]
        if rating is not None:
            taken = self._random.choice(sorted(fresh, key=lambda each: abs(each.rating - rating))[:NEAREST])
        self._left.remove(taken)
        return taken, import_module(self._module).read(taken.stored, self._random)
