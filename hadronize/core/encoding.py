"""What a game must offer to be learned: its states as numbers, and its moves as actions."""

from abc import ABC, abstractmethod
from typing import Generic

from hadronize.core.rules import S


class Encoding(ABC, Generic[S]):
    """All is as one seat sees it, so that a policy can sit anywhere."""

    @abstractmethod
    def actions(self, state: S) -> int:
        """How many there are, legal or not."""

    @abstractmethod
    def observe(self, state: S, seat: int) -> list[float]:
        """As many numbers for every state of a game. None is below zero."""

    @abstractmethod
    def highest(self, state: S) -> list[float]:
        """The most that each of those numbers can be in this game. Learners scale by it, so it should be no more."""

    def action(self, state: S, move: int) -> int:
        return move


def around(seat: int, seats: int) -> list[int]:
    """The seats in the order of play, from this one."""
    return [(seat + ahead) % seats for ahead in range(seats)]
