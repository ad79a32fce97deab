"""Cards, questions and badges as plain data, for code that shows them without running a mod."""

from typing import Any, NamedTuple

FIRST_CARD = 100  # The move that plays the first kind of card. Picks and answers are below it.
OFFER, PASS = "Play a card?", "Pass"  # The ids, in a record, of the offer to answer with a card, and of a pass.
BACK = "?"  # What stands for a card that its viewer may not know. The name of its back follows, if it has its own.
HIDDEN = "?"  # What stands for another seat's question, and for its answer, in a game with secrets.
SPECTATOR = -1  # The viewer who has no seat.
COLORS = ("red", "blue", "yellow", "pink", "green", "violet")  # The palette's hues, in order.


class Question(NamedTuple):
    """A mod's question, whose answer is the index of an option. In its words, {0} is the name of seat 0."""

    seat: int
    text: str
    options: tuple[str, ...]
    default: int
    card: str | None = None  # The card that is asking.
    event: Any = None  # The event that waits on the answer.


class CardInfo(NamedTuple):
    """What is printed on a card."""

    name: str
    text: str
    copies: int
    answers: bool  # Whether it is played in answer to an event, and not before a pick.
    lasting: bool = False
    color: str = ""
    symbol: str = ""
    picture: str = ""  # See `diagram.py`.
    back: str = ""

    @property
    def look(self) -> tuple[str, str, str]:
        return self.color, self.symbol, self.picture


class BadgeInfo(NamedTuple):
    name: str
    units: tuple[str, ...]  # What it counts, in the singular and the plural. Empty if it counts nothing.


class ModInfo(NamedTuple):
    """A mod's description, and the settings, cards and badges that it declares."""

    mod: str
    about: str
    settings: tuple[str, ...] = ()
    cards: tuple[CardInfo, ...] = ()
    badges: tuple[BadgeInfo, ...] = ()


class Foreseen(NamedTuple):
    """What a move is sure to do, up to the first draw or the next decision."""

    events: tuple[Any, ...] = ()
    question: Question | None = None
    draws: bool = False
