"""What a game brings to the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from hadronize.core.chance import Chance
from hadronize.core.errors import BadInput, brief, listed, nearest

if TYPE_CHECKING:
    from hadronize.core.coach import Coach
    from hadronize.core.mods import Effects

S = TypeVar("S")  # A game's state: an immutable, wholly public named tuple with `turn` and `active`.
Event = Any  # A named tuple. Its class's name, in lower case, is its name in the record.
Json = dict[str, Any]
Settings = Mapping[str, int | str]


class Rules(ABC, Generic[S]):
    """Pure functions of a state. An instance holds the game's settings and nothing else."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self.settings = settings

    @abstractmethod
    def start(self, seats: int, chance: Chance) -> S: ...

    @abstractmethod
    def moves(self, state: S) -> Sequence[int]:
        """The active seat's legal moves."""

    @abstractmethod
    def play(self, state: S, move: int, chance: Chance) -> tuple[S, tuple[Event, ...]]:
        """The state after a legal move, and what happened on the way."""

    def advance(self, state: S, move: int, chance: Chance) -> S:
        """The same state as `play` gives. A game may override this to skip making the events."""
        return self.play(state, move, chance)[0]

    @abstractmethod
    def over(self, state: S) -> bool: ...

    @abstractmethod
    def winner(self, state: S) -> int | None:
        """The seat that won a finished game, or None for a draw."""

    @abstractmethod
    def scores(self, state: S) -> tuple[int, ...]: ...

    def describe(self, state: S) -> Any:
        """The state as the record and programs see it."""
        return as_json(state)


def as_json(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.name.lower()
    if hasattr(value, "_fields"):
        return {key.rstrip("_"): as_json(item) for key, item in zip(value._fields, value, strict=True)}
    return [as_json(item) for item in value] if isinstance(value, tuple) else value


class Setting(NamedTuple):
    default: int | str
    allowed: range | tuple[str, ...]
    about: str
    presets: tuple[tuple[str, int | str], ...] = ()  # Labelled values for the set-up flow to offer.

    @property
    def limits(self) -> str:
        allowed = self.allowed
        return f"{allowed[0]} to {allowed[-1]}" if isinstance(allowed, range) else listed(allowed)

    def parse(self, key: str, value: object) -> int | str:
        text = str(value).strip().lower()
        parsed = int(text) if text.isascii() and text.isdigit() and len(text) < 10 else text
        if parsed not in self.allowed:
            raise BadInput(f"{brief(value)} does not work for {key}. Use {self.limits}.")
        return parsed


class StockBot(NamedTuple):
    choose: Callable[..., int]  # Takes the state, and the context if it wants it.
    about: str
    aliases: tuple[str, ...] = ()
    level: str = ""  # What the set-up flow calls this opponent: easy, normal or expert.


class Game(NamedTuple):
    name: str
    title: str
    about: str
    seats: range
    rules: type[Rules[Any]]
    bots: Mapping[str, StockBot]
    view: str  # "module:Class", so that Rich loads only when there is something to show.
    settings: Mapping[str, Setting] = {}
    effects: "Effects[Any] | None" = None  # Without them, the game takes no mods.
    coach: "Coach[Any] | None" = None
    # What `bots new` writes.
    starter: str = 'def choose(state, context):\n    """Return a legal move."""\n    return 0\n'

    @property
    def seat_limits(self) -> str:
        return f"{self.seats[0]} to {self.seats[-1]}" if len(self.seats) > 1 else str(self.seats[0])

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            raise BadInput(f"{self.title} takes {self.seat_limits} players, not {count}.")

    def parse_settings(self, given: Mapping[str, object]) -> Settings:
        """The settings that differ from their defaults, in the game's own order."""
        for key in given:
            if key not in self.settings:
                known = [f"{name} ({setting.limits})" for name, setting in self.settings.items()]
                raise BadInput(
                    f"{self.title} has no setting {brief(key)}.{nearest(str(key), self.settings)}"
                    f" It has {listed(known or ['none'], 'and')}."
                )
        parsed = {key: each.parse(key, given[key]) for key, each in self.settings.items() if key in given}
        return {key: value for key, value in parsed.items() if value != self.settings[key].default}
