"""What a game's rules must do, and the values that they work on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from enum import Enum
from itertools import repeat
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol

from hadronize.core.cards import Foreseen, ModInfo, Question
from hadronize.core.chance import Chance
from hadronize.core.errors import IllegalMove
from hadronize.core.language import tr
from hadronize.core.numbers import plain_int
from hadronize.core.wording import brief, listed

Event = Any  # A named tuple. Its class's name, in lower case, is its name in the record.
Json = dict[str, Any]


class GameState(Protocol):
    """A position in any game: an immutable named tuple."""

    @property
    def turn(self) -> int: ...

    @property
    def active(self) -> int: ...


if TYPE_CHECKING:
    # The default keeps a bare `Match` a valid annotation. `typing` has defaults only from Python 3.13.
    from typing_extensions import TypeVar

    S = TypeVar("S", bound=GameState, default=Any)
else:
    from typing import TypeVar

    S = TypeVar("S", bound=GameState)


class Rules(ABC, Generic[S]):
    """Pure functions of a state. An instance holds the game's settings and nothing else."""

    mod_infos: Sequence[ModInfo] = ()  # One for each mod.
    doubts: Sequence[str] = ()  # Warnings for the author of a mod or a game, about likely mistakes.
    needs: Sequence[Any] = ()  # A `Need` for each package or game's file that the rules come from.
    _doubts_reported = 0
    asks = False  # Whether a turn can hold more than one decision.
    record_version = 1  # The earliest version of the record that can hold these games.
    is_loaded = True  # If not, the code of the mods or the game is not run, and a record can only be followed.
    has_secrets = False  # If so, nobody is given the whole match until its end. See `mods/secrets.py`.
    secret_zones: Mapping[str, str] = {}
    viewer: int | None = None  # The viewer's seat, if the rules follow only what one viewer has seen.
    reads_order = False  # Whether the order within a `trio` can change more than how a state is written.

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.settings = settings

    def new_doubts(self) -> Sequence[str]:
        """The doubts that have not been reported yet. Play can add more."""
        reported, self._doubts_reported = self._doubts_reported, len(self.doubts)
        return self.doubts[reported:]

    def why_not_seats(self, count: int) -> str:
        """Why the mods do not allow that many players. Empty if they do."""
        return ""

    @abstractmethod
    def start(self, seats: int, chance: Chance) -> S: ...

    def begin_at(self, state: S, chance: Chance) -> S:
        """The first state of a game that starts from a position."""
        return state

    @abstractmethod
    def moves(self, state: S) -> Sequence[int]:
        """The legal moves of the seat that is to decide."""

    def question(self, state: S) -> Question | None:
        return None

    def seat(self, state: S) -> int:
        """The seat that is to decide."""
        return question.seat if (question := self.question(state)) else state.active

    def hands(self, state: S) -> Sequence[Sequence[str]]:
        """Each seat's cards. Empty in a game that has none."""
        return ()

    def playable(self, state: S) -> Mapping[str, int]:
        """The cards that can be played before the pick, and the move for each."""
        return {}

    def foresee(self, state: S, move: int) -> Foreseen:
        """What a card or an answer is sure to do. It stops before any draw, so it gives nothing away."""
        return Foreseen()

    def worlds(self, state: S, uniform: Callable[[], float]) -> Iterator[S]:
        """Endless whole states that fit what the viewer of this state knows. Raises ModError if none is found."""
        return repeat(state)

    def check_move(self, state: S, move: Any) -> int:
        """The move as a plain int. Raises IllegalMove."""
        if self.over(state):
            raise IllegalMove(tr("The game is over, so {move} cannot be played.", move=brief(move)))
        moves, number = self.moves(state), move if type(move) is int else plain_int(move)
        if type(number) is int and number in moves:
            return number
        raise IllegalMove(
            tr("{move} is not a legal move. The moves are {moves}.", move=brief(move), moves=listed(moves, "and"))
        )

    @abstractmethod
    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        """The state after a legal move, and what happened on the way."""

    def advance(self, state: S, move: int, chance: Chance) -> S:
        """The same state as `play` gives. A game may override this to skip making the events."""
        return self.play(state, move, chance)[0]

    def without_mods(self, state: S, move: int, chance: Chance) -> S | None:
        """What the pick would lead to if no mod or card did anything. None if there are no mods."""
        return None

    @abstractmethod
    def over(self, state: S) -> bool: ...

    @abstractmethod
    def winner(self, state: S) -> int | None:
        """The seat that won a finished game, or None for a draw."""

    @abstractmethod
    def scores(self, state: S) -> tuple[int, ...]: ...

    def following(self, line: Json) -> AbstractContextManager[None]:
        """A context in which to play that line of a record. Only a `RecordFollower` needs the line."""
        return nullcontext()

    def canonical(self, state: S) -> S:
        """The state in its standard form, so that equivalent states are equal."""
        return state

    def position(self, state: S) -> S:
        """A state that a program has made, in its plain form. Raises ValueError or TypeError if it cannot be."""
        return state

    def settings_in(self, state: S) -> Mapping[str, Any]:
        """The settings that a state carries."""
        return {}

    def describe(self, state: S) -> Any:
        """The state as the record and programs see it."""
        return as_json(state)


class RecordFollower(Rules[S]):
    """Rules whose code is not run. They take each turn from the record's line for it, which `following` gives them."""

    is_loaded = False
    _line: Json | None = None

    @contextmanager
    def following(self, line: Json) -> Iterator[None]:
        self._line = line
        try:
            yield
        finally:
            self._line = None

    @staticmethod
    def _spend_draws(line: Json, chance: Chance) -> None:
        """Accept the line's draws as they are, since only the missing code knows what each was for."""
        for _ in line["chance"]:
            chance.below(2**32)


def as_json(value: Any) -> Any:
    if type(value) is int:  # Most values are, and every turn's line is made here.
        return value
    if isinstance(value, Enum):
        return value._name_.lower()
    if hasattr(value, "_fields"):
        return {key.rstrip("_"): as_json(item) for key, item in zip(value._fields, value, strict=True)}
    return [as_json(item) for item in value] if isinstance(value, tuple) else value


class Said(NamedTuple):
    """A note among a turn's events: what a mod or a card has told the players."""

    mod: str
    text: str


def event_name(event: Event) -> str:
    return type(event).__name__.lower()
