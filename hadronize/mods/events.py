"""The events that mods bring to any game."""

from typing import NamedTuple

Place = str | tuple[str, int]  # A shared zone's name, or that of a seat's zone with the seat.
DECK, HAND, DISCARD = "deck", "hand", "discard"
ACTIONS = ("replaced", "cancelled", "answered")


class Played(NamedTuple):
    """A card goes from a hand to the discard pile. Unless it is cancelled, it then takes effect."""

    seat: int
    card: str


class Moved(NamedTuple):
    """A card goes from one zone to another."""

    card: str
    from_: Place
    to: Place


class Ended(NamedTuple):
    """The game is over at the end of this turn, whatever the scores."""

    winner: int | None


class Modded(NamedTuple):
    """A note among a turn's events: this mod or card replaced, cancelled or answered an event of that name."""

    mod: str
    action: str
    subject: str


class Picked(NamedTuple):
    """A note: the active seat has made its move."""

    move: int


class Answered(NamedTuple):
    """A note: a seat has answered a question."""

    seat: int
    question: str
    answer: str


NOTES = (Modded, Picked, Answered)  # No hook sees them, and no mod gives them.
