"""What a game must offer to take mods."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic

from hadronize.core.chance import Chance
from hadronize.core.rules import Event, Json, S


class Effects(ABC, Generic[S]):
    """A game's turn as separate events. Without mods, they must give just what `Rules.play` does."""

    bundled: Mapping[str, str]  # The names of the mods that come with the game, and what each does.
    # The mods that are built from an argument, as in campaign:vault. Each one's label covers its table's settings too.
    made: tuple[str, ...] = ()
    closing: type  # The event that ends every turn.
    own_events: tuple[type, ...]  # The events that the rules make. A mod without a declaration knows no others.

    def prepare(self, move: int) -> Iterable[Event]:
        """The events of a move that come before any draw. No mod sees them."""
        return ()

    @abstractmethod
    def begin(self, state: S, move: int, chance: Chance) -> Event: ...

    @abstractmethod
    def react(self, state: S, event: Event) -> Iterable[Event]:
        """The events with which the rules answer one that has taken effect."""

    @abstractmethod
    def close(self, state: S, chance: Chance) -> Event: ...

    @abstractmethod
    def opened(self, state: S) -> Event:
        """The closing event that led to this state. A lasting card is given it at the start of the turn."""

    def quiet_turn(self, state: S, move: int, chance: Chance, heard: Callable[[type], bool]) -> S | list[int]:
        """The state after a pick, made directly, if none of its events is `heard`. Otherwise, the draws so far."""
        return []

    @abstractmethod
    def check(self, state: S, event: object) -> Event:
        """The event in its plain form. Raises ValueError if it cannot happen in this state."""

    @abstractmethod
    def check_pile(self, value: object) -> Any:
        """The name of a pile, from a mod's value or a record's. Raises ValueError if there is no such pile."""

    @abstractmethod
    def apply(self, state: S, event: Event) -> S:
        """The state after the event. An event that is not the game's own changes nothing."""

    @abstractmethod
    def attach(self, state: S, extras: Any) -> S:
        """The same position, carrying what mods keep as its `extras`."""

    @abstractmethod
    def read_state(self, described: Json) -> S:
        """The position that a record describes, without the extras. Raises as `read` does."""

    @abstractmethod
    def read(self, described: Json) -> Event:
        """The event that a record describes. Raises ValueError, KeyError or TypeError if there is none."""
