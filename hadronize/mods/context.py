"""What a hook or a card is handed besides the event and the state."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, overload

from hadronize.core.cards import FIRST_CARD, Question
from hadronize.core.numbers import number_in
from hadronize.core.rules import Event
from hadronize.core.wording import brief
from hadronize.mods.declaration import LoadedMod, check_text
from hadronize.mods.events import DECK, DISCARD, HAND, NOTES, Moved, Played
from hadronize.mods.mod_set import extras_of
from hadronize.mods.turn import OpenTurn

T = TypeVar("T")

UNDECLARED = 'that needs a declaration in its file, such as MOD = Mod("what it does")'
FIRST: Any = object()


class _Fields(NamedTuple):
    start: Any  # The state in which the turn began.
    events: tuple[Event, ...]  # The events of this turn that have taken effect.
    below: Callable[[int], int]


class ModContext(_Fields):
    """It unpacks to the three fields that it has always had."""

    _turn: OpenTurn[Any]
    _mod: LoadedMod
    _played: Played | None
    _waiting: Event

    @property
    def state(self) -> Any:
        """As it is now, after the events that have been yielded."""
        return self._turn.state

    @property
    def seat(self) -> int:
        """That of whoever played this card. In a hook, the active one."""
        seat: int = self._played.seat if self._played else self.start.active
        return seat

    @property
    def settings(self) -> Mapping[str, Any]:
        return MappingProxyType(self._turn.mod_set.rules.settings)

    @property
    def memory(self) -> dict[str, Any]:
        return self._declared().memory(self._mod)

    def name(self, seat: int) -> str:
        """What stands for a player's name in a question."""
        return f"{{{self._check_seat(seat)}}}"

    @overload
    def ask(self, seat: int, text: str, options: Mapping[str, T], default: T = ...) -> T: ...  # type: ignore[overload-overlap]
    @overload
    def ask(self, seat: int, text: str, options: Iterable[str], default: str = ...) -> str: ...
    def ask(self, seat: int, text: str, options: Iterable[str], default: Any = FIRST) -> Any:
        """The value of the option that the seat picks. A question with one option is not asked."""
        turn = self._declared()
        given = [] if isinstance(options, str) else list(dict.fromkeys(islice(options, FIRST_CARD + 1)))
        if not 0 < len(given) <= FIRST_CARD:
            raise ValueError(f"a question has a list or a dict of 1 to {FIRST_CARD} options")
        values = [options[label] for label in given] if isinstance(options, Mapping) else given
        if default is not FIRST and default not in values:
            raise ValueError(f"the default, {brief(default)}, is not among the values of the options")
        question = Question(
            self._check_seat(seat),
            check_text(text, "a question"),
            tuple(check_text(label, "an option's label") for label in given),
            0 if default is FIRST else values.index(default),
            self._played.card if self._played else None,
            self._waiting,
        )
        return values[turn.ask(question)]

    def draw(self, seat: int) -> Moved | None:
        """The event that gives a seat a random card: from the deck, or failing that, from the discard pile."""
        extras = extras_of(self._declared().state)
        for zone in (DECK, DISCARD):
            if cards := extras.cards(zone):
                return Moved(cards[self.below(len(cards))], zone, (HAND, self._check_seat(seat)))
        return None

    def _declared(self) -> OpenTurn[Any]:
        if not self._mod.declared:
            raise ValueError(UNDECLARED)
        return self._turn

    def _check_seat(self, seat: int) -> int:
        return number_in(seat, range(self._turn.mod_set.seats(self.start)), "a seat")


def make_context(turn: OpenTurn[Any], mod: LoadedMod, played: Played | None, waiting: Event) -> ModContext:
    """For a card that was `played`, or a hook. The event that is `waiting` on it goes with its questions."""

    def below(n: int) -> int:
        return turn.script.below(number_in(n, range(1, 2**32 + 1), "a number for below()"))

    if mod.declared:
        happened = tuple(event for event in turn.events if not isinstance(event, NOTES))
    else:
        happened = tuple(event for event in turn.events if isinstance(event, turn.mod_set.effects.own_events))
    context = ModContext(turn.start, happened, below)
    context._turn, context._mod, context._played, context._waiting = turn, mod, played, waiting
    return context
