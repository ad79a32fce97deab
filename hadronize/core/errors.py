"""The errors that a user can meet. Each message is written to be shown as it is."""

from typing import Literal

Cause = Literal["error", "illegal", "timeout", "crash"]
CAUSES: tuple[Cause, ...] = ("error", "illegal", "timeout", "crash")


class HadronizeError(Exception):
    """The base of every error that Hadronize raises on purpose."""


class BadInput(HadronizeError, ValueError):
    """An argument, an answer or a file was refused."""


class IllegalMove(HadronizeError, ValueError):
    """The rules do not allow this move, or the game is over."""


class BotError(HadronizeError):
    """A bot raised, answered illegally, ran out of time or died."""

    def __init__(self, message: str, cause: Cause = "error") -> None:
        super().__init__(message)
        self.cause = cause


class ModError(HadronizeError):
    """A mod raised, made an impossible state or answered without end."""


class TooManyOutcomes(HadronizeError):
    """A mod's draws are too many for a model to list."""
