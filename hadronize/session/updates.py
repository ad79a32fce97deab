"""What a session reports, in the order that it happened."""

from collections.abc import Sequence
from dataclasses import dataclass

from hadronize.core.errors import HadronizeError
from hadronize.core.match import Match, Turn
from hadronize.core.rules import Json
from hadronize.core.table import Table


class Update:
    """The base of them all."""


@dataclass(frozen=True)
class RoomOpened(Update):
    title: str
    addresses: Sequence[str]
    again: bool


@dataclass(frozen=True)
class Started(Update):
    """A game is to be shown, as it stands. `people` are the seats that are played at this front end."""

    match: Match
    people: tuple[int, ...]


@dataclass(frozen=True)
class Written(Update):
    """A line of the record. It is already saved."""

    line: Json


@dataclass(frozen=True)
class Thinking(Update):
    """The next poll runs a user's bot, for who knows how long."""


@dataclass(frozen=True)
class Played(Update):
    turn: Turn
    hurry: bool = False  # More turns are waiting to be shown.


@dataclass(frozen=True)
class Undone(Update):
    pass


@dataclass(frozen=True)
class Hinted(Update):
    """The coach's figures for the current state may now be shown."""


@dataclass(frozen=True)
class TutorStopped(Update):
    loss: float


@dataclass(frozen=True)
class Declined(Update):
    """Why what was just asked for cannot be done."""

    text: str


@dataclass(frozen=True)
class Notice(Update):
    text: str


@dataclass(frozen=True)
class Ended(Update):
    table: Table  # With the seed, if a host had withheld it.


@dataclass(frozen=True)
class Failed(Update):
    error: HadronizeError


@dataclass(frozen=True)
class Closed(Update):
    """The last update."""
