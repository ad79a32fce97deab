"""What a game may offer for its standard rules: everyone's chances, at once and with hardly any error."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic

from hadronize.core.numbers import add_up
from hadronize.core.rules import S

Chances = tuple[float, ...]  # Each seat's chance to win, 0 to 1.


class Evaluator(ABC, Generic[S]):
    """It suits a game whose turn is a draw that all see, a choice, and a draw that settles that choice."""

    aims: tuple[str, ...]  # The kinds of move, as in "wrong steals".

    @abstractmethod
    def standing(self, state: S) -> Chances:
        """Each seat's chance to win, before this turn's first draw. They are exact once the game is over."""

    @abstractmethod
    def outcomes(self, state: S) -> Mapping[int, Sequence[Chances]]:
        """For each move, the standing after each of its equally likely outcomes."""

    @abstractmethod
    def luck(self, states: Sequence[S], moves: Sequence[int]) -> list[float]:
        """Each seat's luck after the opening: what each draw gave, less what it gives on average.

        Its mean is therefore exactly zero, however good the estimate is and however the seats play.
        `states` are the opening and the state after each move.
        """

    @abstractmethod
    def aim(self, state: S, move: int) -> str:
        """Which of the `aims` the move has."""

    def choices(self, state: S) -> dict[int, Chances]:
        """For each move, every seat's chance to win after it."""
        return {move: mean(outcomes) for move, outcomes in self.outcomes(state).items()}

    def mover_chances(self, state: S) -> dict[int, float]:
        """The mover's own chance after each move."""
        return {move: row[state.active] for move, row in self.choices(state).items()}

    def best(self, state: S) -> tuple[int, Chances]:
        return max(self.choices(state).items(), key=lambda choice: choice[1][state.active])


def mean(rows: Sequence[Chances]) -> Chances:
    return tuple(add_up(column) / len(rows) for column in zip(*rows, strict=True))
