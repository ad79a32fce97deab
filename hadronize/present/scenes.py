"""The kinds of scene, and what a front end sends back.

A flow is a generator. It yields each scene, and is sent the viewer's reply, or None if there is none yet. To leave a
scene, the front end throws Back or Quit into the flow. So a flow never waits, and runs wherever Python does.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple, TypeVar

from hadronize.core.advice import Advice
from hadronize.core.language import N_
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.series import Series
from hadronize.core.text import Text
from hadronize.games.view import Picture, View
from hadronize.session.prompts import Command, Lobby, Prompt

T = TypeVar("T")


class Quit(Exception):
    """The viewer is leaving on purpose."""


class Back(Quit):
    """The viewer wants the question before. Where there is none, they leave."""


class CalledAway(Exception):
    """A game needs the viewer, who is in a menu."""


class Action(Enum):
    """What a viewer can ask of the presenter. A `Command` is for the session."""

    CHOOSE = "choose"  # A move, the index of a menu's choice, a list of those, or a field's text.
    REVIEW = "review"
    LOOK = "look"  # Show the position after the given number of decisions.
    WATCH = "watch"  # As LOOK, without stopping to ask about a mistake.
    FOLLOW = "follow"  # Review the given seat's play.
    NEXT_MISTAKE = "next_mistake"  # Go to the first mistake after the given number of decisions.
    REVEAL = "reveal"
    PLAY_ON = "play_on"


class Reply(NamedTuple):
    command: Command | Action
    value: Any = None


class Curve(NamedTuple):
    values: tuple[float, ...]
    role: str


class Chart(NamedTuple):
    """Later curves go over earlier ones, and the marks are on the last."""

    heading: Text
    curves: tuple[Curve, ...]
    span: tuple[float, float] = (0, 1)
    guide: float | None = None
    percent: bool = True
    marks: tuple[tuple[int, Text], ...] = ()  # Marks and ticks each have the index of their value.
    ticks: tuple[tuple[int, str], ...] = ()
    axis: str = ""  # What the ticks count.


class Bar(NamedTuple):
    label: str
    share: float
    figure: str


class Bars(NamedTuple):
    bars: tuple[Bar, ...]
    signed: bool = False  # If so, a share is from -1 to 1, and grows from the middle.


class Grid(NamedTuple):
    """Short texts in columns. The first row and the first column name the others."""

    rows: tuple[tuple[Text, ...], ...]


Block = Text | Chart | Bars | Grid


class Document(NamedTuple):
    """Something to read. Any reply closes it."""

    title: str
    blocks: tuple[Block, ...]


SHORTCUTS = "shortcuts"  # A group of choices that have keys, and that a front end shows small, without their details.


class Choice(NamedTuple):
    label: str
    detail: str = ""
    why_not: str = ""  # The reason, if it cannot be chosen here.
    key: str = ""  # A key that chooses it at once.
    group: str = ""  # An id. A gap comes between neighbors that differ in it.


class Tile(NamedTuple):
    """A choice that is drawn as a large card."""

    title: str
    lines: tuple[Text, ...]
    hue: int
    symbol: str
    picture: str  # A Feynman diagram, written as for a card.
    foot: str


class Stop(NamedTuple):
    """A place on the map of a run."""

    label: str
    state: str  # It is "won", "here" or "ahead".
    is_boss: bool
    losses: int


class Menu(NamedTuple):
    question: str
    choices: tuple[Choice, ...]
    default: int = 0
    lead: tuple[Text, ...] = ()  # Lines to show above the question.
    several: bool = False  # Whether any number of the choices may be ticked.
    problem: str = ""  # What was wrong with the last answer.
    preview: Callable[[int], Sequence[Text]] | None = None  # More about a choice, where its detail may be cut short.
    # A menu of the campaign has tiles for its first choices, or a route. The first line of its lead is then a status.
    tiles: tuple[Tile, ...] = ()
    route: tuple[Stop, ...] = ()
    foot: Text = Text()

    @property
    def is_home(self) -> bool:
        """Only the home menu stands under the title with no question."""
        return not self.question


class Field(NamedTuple):
    """A line of text. A blank one stands for the default."""

    question: str
    default: str = ""
    lead: tuple[Text, ...] = ()
    problem: str = ""
    typed: str = ""  # The answer that has that problem.
    file: bool = False  # If so, a front end without a shell has a file picked, and answers with the path of a copy.


class Change(Enum):
    """What is new in a scene of the table."""

    OPENED = "opened"
    PLAYED = "played"
    UNDONE = "undone"
    HINTED = "hinted"
    TOLD = "told"
    REPLIED = "replied"
    FINISHED = "finished"
    SHARED = "shared"
    NOTHING = "nothing"


class TableScene(NamedTuple):
    """A game or an exercise, as one viewer sees it."""

    match: ReadOnlyMatch
    view: View[Any]
    series: Series = Series()  # The tally of rematches. It counts this game once the game has finished.
    change: Change = Change.OPENED
    decisions: int = 0  # The decisions that have been shown. A guest's match may be further on.
    hurry: bool = False  # Whether more decisions are waiting to be shown.
    finished: bool = False
    advice: Advice | None = None  # The coach's figures, once they may be shown.
    title: str = ""  # Only a lesson's step or a puzzle has a title.
    told: tuple[Text, ...] = ()  # Words that stay until the next ones: an exercise's, or a hint.
    reply: tuple[Text, ...] = ()  # The answer to what the viewer has just done.
    shared: tuple[str, ...] = ()  # Lines about the result, to pass on.
    compared: tuple[Block, ...] = ()  # After a challenge, both results.
    networked: bool = False
    caption: str = ""  # The name of a daily game, or of a table of a run.
    highlights: tuple[Text, ...] = ()  # For the result card.
    seconds_left: int | None = None  # On the turn clock.
    prompt: Prompt | None = None  # What is awaited. Without one, the next scene follows at once.
    commands: Mapping[Command | Action, str] = {}  # Each command, with the reason if it is not offered.


class SeatReview(NamedTuple):
    """One player's game at a glance."""

    seat: int
    accuracy: float | None
    lines: tuple[Text, ...]
    parts: Bars
    chart: Chart
    mistakes: tuple[tuple[int, Text], ...]  # The worst first, each with the number of decisions before it.


class ReviewScene(NamedTuple):
    match: ReadOnlyMatch
    view: View[Any]
    verdict: Text
    note: str  # What the figures are, or why there are none.
    scale: str  # How the grades are scaled, at a table of more than two.
    summary: SeatReview | None
    at_summary: bool  # Whether to open on the summary.
    played: int  # The decisions before the position that is shown.
    picture: Picture
    lines: tuple[Text, ...]  # About the move that comes next.
    asking: bool  # Whether that move was a mistake, and the viewer is to find the better move.
    commands: Mapping[Command | Action, str]  # As in a scene of the table.
    advice: Advice | None = None  # For the move that comes next, unless the viewer is to find it.
    progress: str = ""  # How far the coach has got, until it has judged every decision.

    @property
    def keys(self) -> Mapping[Command | Action, str]:
        """Where a card could be the better move, its letter comes before a command's."""
        has_cards = self.asking and self.match.rules.asks
        return {command: "h" if has_cards and command is Action.REVEAL else KEYS[command] for command in self.commands}


Scene = Document | Menu | Field | Lobby | TableScene | ReviewScene
Flow = Generator[Scene, Reply | None, T]

_NAMED: tuple[tuple[Command | Action, str, str], ...] = (
    # Translators: a key's label: put a card that was just played back in the hand.
    (Command.TAKE_BACK, "esc", N_("take back")),
    # Translators: a key's label. Keep it short.
    (Command.HINT, "h", N_("hint")),
    # Translators: a key's label. Keep it short.
    (Command.UNDO, "u", N_("undo")),
    (Command.HAND_OVER, "b", N_("let a bot play")),
    # Translators: a key's label: continue.
    (Command.NEXT, "enter", N_("go on")),
    (Command.SHOW, "enter", N_("show my secrets")),
    (Command.REMATCH, "r", N_("rematch")),
    # Translators: a key's label: go over the game with the coach.
    (Action.REVIEW, "v", N_("review")),
    # Translators: a key's label: the menu of a table over the network.
    (Command.ROOM, "m", N_("room")),
    (Action.NEXT_MISTAKE, "m", N_("next mistake")),
    # Translators: a key's label: reveal the best move.
    (Action.REVEAL, "a", N_("show me")),
    (Action.PLAY_ON, "p", N_("play on from here")),
)
KEYS = {command: key for command, key, _ in _NAMED}
LABELS = {command: label for command, _, label in _NAMED}  # In English.
