"""What a session reports, in the order that it happened."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hadronize.campaign.run import Run
from hadronize.core.advice import Advice
from hadronize.core.errors import HadronizeError
from hadronize.core.match import Match, Turn
from hadronize.core.rules import Json
from hadronize.core.series import Series
from hadronize.core.table import Table
from hadronize.core.text import Text


class RoomOpened(NamedTuple):
    title: str
    addresses: Sequence[str]
    again: bool


class Started(NamedTuple):
    """A game is to be shown, as it stands. `people` are the seats that are played at this front end."""

    match: Match
    people: tuple[int, ...]
    series: Series
    bookmark: str = ""  # The bookmark of the game's save, if it has one.


class ExerciseSet(NamedTuple):
    """A position is to be shown as an exercise, for its active seat."""

    match: Match
    title: str


class Explained(NamedTuple):
    """Text that stays on show until the next `Explained`."""

    lines: Sequence[Text]
    advice: Advice | None = None  # The coach's figures for the position, if they go with them.


class Shared(NamedTuple):
    """Lines about the game that has just ended, for the player to pass on."""

    lines: Sequence[str]


class Written(NamedTuple):
    """A line of the record. It is already saved."""

    line: Json


class Thinking(NamedTuple):
    """A user's bot is to move. `work` may take long, and can be run on any thread. Otherwise the next poll does it."""

    work: Callable[[], None]


class Decided(NamedTuple):
    """A decision has been made."""

    turn: Turn
    number: int = 1  # The decision's number in its game, from 1.
    hurry: bool = False  # More turns are waiting to be shown.


class Undone(NamedTuple):
    to: int


class TakenBack(NamedTuple):
    card: str


class Hinted(NamedTuple):
    advice: Advice | None  # None while it is on its way.


class TutorStopped(NamedTuple):
    advice: Advice
    move: int


class Declined(NamedTuple):
    """Why what was just asked for cannot be done."""

    text: str


class Notice(NamedTuple):
    text: str


class Unveiled(NamedTuple):
    """A guest has been sent the whole of a game that had secrets, and it fits what they saw."""

    match: Match


class Earned(NamedTuple):
    """A table of the campaign has been counted. It comes just before `Finished`, with every run before and after."""

    before: Sequence[Run]
    after: Sequence[Run]


class Finished(NamedTuple):
    table: Table  # With the seed, if a host had withheld it.
    series: Series
    challenge: str = ""  # The link that the game has answered.


class Failed(NamedTuple):
    error: HadronizeError


class Closed:
    """The last update."""


Update = (
    RoomOpened
    | Started
    | ExerciseSet
    | Explained
    | Shared
    | Written
    | Thinking
    | Decided
    | Undone
    | TakenBack
    | Hinted
    | TutorStopped
    | Declined
    | Notice
    | Unveiled
    | Earned
    | Finished
    | Failed
    | Closed
)
