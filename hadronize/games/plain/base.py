"""What the author of a game writes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from hadronize.core.game import Setting


class BaseGame(ABC):
    """Subclass it. Your docstring's first line says what the game is, and the rest are its rules.

    A state is a NamedTuple with `turn`, `active` and `scores`. In any text, {0} stands for the name of seat 0.
    """

    seats: range = range(2, 3)
    settings: Mapping[str, Setting] = {}

    @abstractmethod
    def start(self, seats: int, settings: Mapping[str, Any], below: Callable[[int], int]) -> Any:
        """The first state. `below(n)` draws one of 0 to n - 1."""

    @abstractmethod
    def moves(self, state: Any) -> Sequence[str] | Mapping[int, str]:
        """The name of each legal move, by its number from 0 to 99. There are none once the game is over."""

    @abstractmethod
    def play(self, state: Any, move: int, below: Callable[[int], int]) -> tuple[Any, str]:
        """The next state, and a sentence that says what happened. `turn` is counted for you."""

    @abstractmethod
    def winner(self, state: Any) -> int | None:
        """The seat that has won a game that is over, or None for a draw."""

    def describe(self, state: Any) -> Iterable[str]:
        """The position in a few lines, besides the scores."""
        shown = (field for field in state._fields if field not in ("turn", "active", "scores"))
        return [f"{field.replace('_', ' ').capitalize()}: {getattr(state, field)}" for field in shown]
