"""What a session is waiting for, and what the people at the front end may do meanwhile."""

from enum import Enum
from typing import NamedTuple

from hadronize.core.language import tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.names import NAMES
from hadronize.core.text import Text, You


class Command(Enum):
    """A session that offers one has a method for it, named by an underscore and its value."""

    START = "start"
    HINT = "hint"
    UNDO = "undo"
    TAKE_BACK = "take_back"
    HAND_OVER = "hand_over"
    REMATCH = "rematch"
    GO_ON = "go_on"
    NEXT = "next"  # From a finished table of a run.
    ROOM = "room"  # The presenter answers it, with the room's menu.
    SHOW = "show"  # The presenter answers it, by lifting a curtain.


class Lobby(NamedTuple):
    text: str
    commands: tuple[Command, ...] = ()
    automatic: bool = True  # Whether the game starts without being told to.
    lines: tuple[Text, ...] = ()  # Who is here, and what they will play.


class Decision(NamedTuple):
    """A person here must pick one of the moves."""

    turn: int
    seat: int
    moves: tuple[int, ...]
    commands: tuple[Command, ...] = ()
    earlier: int = 0  # Decisions that this turn has had already.

    @classmethod
    def at(cls, match: ReadOnlyMatch, commands: tuple[Command, ...] = (), *, takes_back: bool = True) -> "Decision":
        commands = (Command.TAKE_BACK, *commands) if takes_back and match.card_to_take_back else commands
        return cls(match.state.turn, match.seat, tuple(match.rules.moves(match.state)), commands, len(match.open_steps))


class Waiting(NamedTuple):
    """Someone elsewhere must act."""

    text: str
    commands: tuple[Command, ...] = ()


class GameOver(NamedTuple):
    text: str = ""
    commands: tuple[Command, ...] = ()
    branches: bool = False  # Whether the session can play on from one of its turns.


class Pause(NamedTuple):
    """There is something to read before the next exercise."""

    text: str  # What comes next.
    commands: tuple[Command, ...] = (Command.GO_ON,)


class Curtain(NamedTuple):
    """A person here is to decide, and the others must look away first. It comes before their `Decision`."""

    seat: int
    name: str
    decisions: int  # How many decisions the game has had.
    commands: tuple[Command, ...] = (Command.SHOW,)

    @property
    def text(self) -> str:
        return tr("Only {player} may look now.", player=You(tr("You")) if self.name == NAMES[0] else self.name)


Prompt = Lobby | Decision | Waiting | GameOver | Pause | Curtain
