"""What a game must offer to be learned: its states as numbers, and its moves as actions."""

from abc import ABC, abstractmethod
from typing import Generic

from hadronize.core.rules import S


class Encoding(ABC, Generic[S]):
    """Everything is encoded from one seat's point of view, so that a policy can play any seat."""

    @abstractmethod
    def actions(self, state: S) -> int:
        """The number of actions, legal or not."""

    @abstractmethod
    def observe(self, state: S, seat: int) -> list[float]:
        """The state as numbers, of which none is negative. Every state of a game gives equally many."""

    @abstractmethod
    def highest(self, state: S) -> list[float]:
        """The upper bound of each observed number in this game. Learners scale by it, so it should be tight."""

    def action(self, state: S, move: int) -> int:
        return move


def around(seat: int, seats: int) -> list[int]:
    """The seats in the order of play, from this one."""
    return [(seat + ahead) % seats for ahead in range(seats)]
