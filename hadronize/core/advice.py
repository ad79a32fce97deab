"""The coach's advice on one decision."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from hadronize.core.evaluator import Chances


class Basis(StrEnum):
    EVALUATOR = "evaluator"
    SEARCH = "search"
    EXACT = "exact"


class Advice(NamedTuple):
    seat: int  # The seat that decides.
    chances: Mapping[int, Chances]  # By move, every seat's chance to win after it.
    best: int
    basis: Basis
    noise: Mapping[int, float] = {}  # How far behind the best a move can seem, and yet be as good.
    lines: Mapping[int, tuple[int, ...]] = {}  # The decisions that should follow each move, up to the next draw.
    outcomes: Mapping[int, Sequence[Chances]] = {}  # By move, as `Evaluator.outcomes` gives them.

    def chance(self, move: int) -> float:
        """The deciding seat's chance to win after the move."""
        return self.chances[move][self.seat]

    def loss(self, move: int) -> float:
        """The chance that the move gives up. A gap that is within the noise counts as none."""
        gap = self.chance(self.best) - self.chance(move)
        return gap if gap > self.noise.get(move, 0) else 0.0

    def figure(self, move: int) -> str:
        """The move's chance as a percentage to show. One from a search is marked as an estimate."""
        chance = self.chance(move)
        if self.basis is Basis.SEARCH and 0 < chance < 1:
            return f"~{min(0.99, max(0.01, chance)):.0%}"
        return f"{chance:.1%}" if self.basis is Basis.EVALUATOR else f"{chance:.0%}"

    @property
    def is_blind(self) -> bool:
        """Whether there were moves to compare, and the search could play none of them."""
        others = [move for move in self.chances if move != self.best]
        return bool(others) and all(self.noise.get(move, 0) >= 1 for move in others)

    @property
    def ranked(self) -> list[int]:
        """The moves, best first."""
        return sorted(self.chances, key=lambda move: (move != self.best, -self.chance(move)))
