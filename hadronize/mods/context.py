"""What a hook or a card is handed besides the event and the state."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple, TypeVar, overload

from hadronize.core.cards import FIRST_CARD, Question
from hadronize.core.numbers import number_in
from hadronize.core.rules import Event, Said
from hadronize.core.wording import brief
from hadronize.mods.declaration import LoadedMod, check_text
from hadronize.mods.events import DECK, DISCARD, HAND, OWN_DECK, OWN_DISCARD, Moved, Played, Revealed
from hadronize.mods.extras import new
from hadronize.mods.mod_set import extras_of
from hadronize.mods.turn import OpenTurn

T = TypeVar("T")

UNDECLARED = 'that needs a declaration in its file, such as MOD = Mod("what it does")'
MOST_RESHUFFLED = 60  # Cards. Each is one of the turn's events.
FIRST: Any = object()


class _Fields(NamedTuple):
    start: Any  # The state in which the turn began.
    events: tuple[Event, ...]  # The events of this turn that have taken effect.
    below: Callable[[int], int]


class ModContext(_Fields):
    """What a hook or a card can use. It must unpack to three fields, so all else is a property or a method."""

    _turn: OpenTurn[Any]
    _mod: LoadedMod
    _played: Played | None = None
    _waiting: Event = None

    @property
    def state(self) -> Any:
        """The current state, after the events that have been yielded."""
        return self._turn.state

    @property
    def seat(self) -> int:
        """The seat that played this card. In a hook, the active seat."""
        seat: int = self._played.seat if self._played else self.start.active
        return seat

    @property
    def settings(self) -> Mapping[str, Any]:
        return self._turn.mod_set.settings

    @property
    def memory(self) -> dict[str, Any]:
        return self._declared().memory(self._mod)

    def name(self, seat: int) -> str:
        """What stands for a player's name in a question, or in what a mod says."""
        return f"{{{self._check_seat(seat)}}}"

    @overload
    def ask(self, seat: int, text: str, options: Mapping[str, T], default: T = ...) -> T: ...  # type: ignore[overload-overlap]
    @overload
    def ask(self, seat: int, text: str, options: Iterable[str], default: str = ...) -> str: ...
    def ask(self, seat: int, text: str, options: Iterable[str], default: Any = FIRST) -> Any:
        """The value of the option that the seat picks. A question with one option is not asked."""
        question, values = self._question(seat, text, options, default)
        return values[self._turn.ask(question)]

    def ask_sealed(self, seats: Iterable[int], text: str, options: Any, default: Any = FIRST) -> dict[int, Any]:
        """Each seat's answer. No answer is seen until all are in. `options` may be a function of the seat."""
        turn = self._declared()
        if not (self._mod.declared and self._mod.declared.sealed):
            raise ValueError("a sealed question needs a declaration, such as Mod(..., sealed=True)")
        asked = [
            self._question(seat, text, options(seat) if callable(options) else options, default)
            for seat in dict.fromkeys(seats)
        ]
        answers = [(question, values, turn.ask(question)) for question, values in asked]
        turn.events += [Revealed(each.seat, each.text, each.options[answer]) for each, _, answer in answers]
        return {question.seat: values[answer] for question, values, answer in answers}

    def _question(self, seat: int, text: str, options: Iterable[str], default: Any) -> tuple[Question, list[Any]]:
        """The checked question, and the value of each option."""
        self._declared()
        if type(options) is dict and len(options) <= FIRST_CARD:
            labels, values = tuple(options), [*options.values()]
        else:
            labels = () if isinstance(options, str) else tuple(dict.fromkeys(islice(options, FIRST_CARD + 1)))
            values = [options[label] for label in labels] if isinstance(options, Mapping) else list(labels)
        if not 0 < len(labels) <= FIRST_CARD:
            raise ValueError(f"a question has a list or a dict of 1 to {FIRST_CARD} options")
        if default is not FIRST and default not in values:
            raise ValueError(f"the default, {brief(default)}, is not among the values of the options")
        question = (
            self._check_seat(seat),
            *_checked_words(text if isinstance(text, str) else check_text(text, "a question"), labels),
            0 if default is FIRST else values.index(default),
            self._played and self._played.card,
            self._waiting,
        )
        return new(Question, question), values

    def draw(self, seat: int) -> Moved | None:
        """The event that gives a seat a random card: from its deck, or failing that, from its discard pile."""
        turn = self._declared()
        extras, seat = extras_of(turn.state), self._check_seat(seat)
        deck, discard = ((OWN_DECK, seat), (OWN_DISCARD, seat)) if seat in turn.mod_set.decks else (DECK, DISCARD)
        if HAND in turn.mod_set.secret_zones and not extras.cards(deck):  # All would see which card left the pile.
            for card in extras.cards(discard)[:MOST_RESHUFFLED]:
                turn.apply(Moved(card, discard, deck), is_seen=False)
            extras = extras_of(turn.state)
        for zone in (deck, discard):
            if cards := extras.cards(zone):
                return Moved(cards[self.below(len(cards))], zone, (HAND, seat))
        return None

    def say(self, text: str) -> None:
        """Tell the players something, in the log and over the table."""
        self._turn.say(Said(self._played.card if self._played else self._mod.name, check_text(text, "what a mod says")))

    def _declared(self) -> OpenTurn[Any]:
        if not self._mod.declared:
            raise ValueError(UNDECLARED)
        return self._turn

    def _check_seat(self, seat: int) -> int:
        seats = self._turn.mod_set.seats(self.start)
        return seat if type(seat) is int and 0 <= seat < seats else number_in(seat, range(seats), "a seat")


@lru_cache(maxsize=4096)  # A search asks the same questions over and over.
def _checked_words(text: str, labels: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    return check_text(text, "a question"), tuple([check_text(label, "an option's label") for label in labels])


def make_context(turn: OpenTurn[Any], mod: LoadedMod, played: Played | None, waiting: Event) -> ModContext:
    """The context for a hook, or for a card that was `played`. Its questions name the `waiting` event."""
    happened = turn.happened
    if not mod.declared:
        happened = tuple([event for event in happened if isinstance(event, turn.mod_set.effects.own_events)])
    context = new(ModContext, (turn.start, happened, turn.below))
    context._turn, context._mod = turn, mod
    if played or waiting:
        context._played, context._waiting = played, waiting
    return context
