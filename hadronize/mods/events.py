"""The events that mods bring to any game."""

from typing import Any, NamedTuple

from hadronize.core.rules import Said

Place = str | tuple[str, int]  # A shared zone's name, or that of a seat's zone with the seat.
DECK, HAND, DISCARD = "deck", "hand", "discard"
IN_PLAY, OWN_DECK, OWN_DISCARD = "in-play", "own-deck", "own-discard"  # Each seat's zones, where they are needed.
ACTIONS = ("replaced", "cancelled", "answered")


class Played(NamedTuple):
    """A card goes from a hand to the discard pile. Unless it is cancelled, it then takes effect."""

    seat: int
    card: str


class Moved(NamedTuple):
    """A card goes from one zone to another. None is outside the game."""

    card: str
    from_: Place | None
    to: Place | None


class Badged(NamedTuple):
    """A badge on a seat, or on one of its piles, now has this count. At 0 it is gone."""

    name: str
    seat: int
    count: int  # type: ignore[assignment]
    flavor: Any = None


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


class Revealed(NamedTuple):
    """A note: every seat has answered a sealed question, and this was one seat's answer."""

    seat: int
    question: str
    answer: str


NOTES = (Modded, Picked, Answered, Revealed, Said)  # No hook sees them, and no mod gives them.
