"""What mods keep in a state: cards in their zones, memory, and how far the turn has come."""

import json
from typing import Any, NamedTuple

from hadronize.core.cards import Question
from hadronize.core.numbers import number_in, plain_int
from hadronize.core.record import describe_event
from hadronize.core.rules import Event, Json
from hadronize.core.wording import brief
from hadronize.mods.events import DISCARD, HAND, Ended, Moved, Place, Played

new = tuple.__new__  # Makes a named tuple in half the time that its own constructor takes.


class Origin(NamedTuple):
    """Where a turn is played again from: its start, the end of its last card, or the start of a card's effect."""

    start: Any  # The state in which the turn began.
    state: Any
    events: tuple[Event, ...] = ()  # Those that led from the one to the other.
    card: Played | None = None  # The one whose effect comes next.


class TurnProgress(NamedTuple):
    """A turn that is under way. To go on, it is played again from its origin."""

    origin: Origin | None  # A record that is only followed needs none.
    script: tuple[Any, ...]
    events: int  # How many have been told.


class Extras(NamedTuple):
    zones: tuple[tuple[Place, tuple[str, ...]], ...] = ()
    memory: tuple[tuple[str, str], ...] = ()  # Each mod's name, and its memory as JSON, which can be hashed.
    ended: Ended | None = None
    playable: tuple[tuple[str, int], ...] = ()
    question: Question | None = None
    progress: TurnProgress | None = None

    def at_rest(self) -> "Extras":
        """Without what holds only for one decision."""
        return self.deciding() if self.playable or self.progress or self.question else self

    def deciding(
        self,
        playable: tuple[tuple[str, int], ...] = (),
        question: Question | None = None,
        progress: TurnProgress | None = None,
    ) -> "Extras":
        return new(Extras, (*self[:LASTING], playable, question, progress))

    def cards(self, place: Place) -> tuple[str, ...]:
        for each, cards in self.zones:
            if each == place:
                return cards
        raise ValueError(f"there is no zone {brief(place)}")

    @property
    def hands(self) -> tuple[tuple[str, ...], ...]:
        return tuple([cards for place, cards in self.zones if place[0] == HAND])

    def check(self, event: Event, seats: int) -> Event:
        """The event in its plain form. Raises ValueError if it cannot happen."""
        match event:
            case Played(seat, card):
                self.check(Moved(card, (HAND, seat), DISCARD), seats)
            case Moved(card, source, to):
                source, to = _place(source), _place(to)
                self.cards(to)
                if card not in self.cards(source):
                    raise ValueError(f"there is no {brief(card)} in {brief(source)}")
                return Moved(card, source, to)
            case Ended(winner):
                return Ended(None if winner is None else number_in(winner, range(seats), "a seat"))
        return event

    def after(self, event: Played | Moved | Ended) -> "Extras":
        if isinstance(event, Ended):
            return self.at_rest()._replace(ended=event)
        card, source, to = (event.card, (HAND, event.seat), DISCARD) if isinstance(event, Played) else event
        zones = dict(self.zones)
        cards = list(zones[source])
        cards.remove(card)
        zones[source] = tuple(cards)
        zones[to] += (card,)
        return new(Extras, (tuple(zones.items()), *self[1:LASTING], (), None, None))

    def describe(self) -> Json:
        zones: Json = {}
        for place, cards in self.zones:
            if isinstance(place, str):
                zones[place] = list(cards)
            else:
                zones.setdefault(place[0], []).append(list(cards))
        question = self.question and self.question._asdict() | {
            "options": list(self.question.options),
            "event": self.question.event and describe_event(self.question.event),
        }
        described = {"zones": zones, "memory": self.memories(), "playable": dict(self.playable), "question": question}
        return described | {"ended": self.ended._asdict()} if self.ended else described

    def memories(self) -> dict[str, Json]:
        return {mod: json.loads(text) for mod, text in self.memory}


LASTING = Extras._fields.index("playable")  # The fields before this one outlast a decision.
NO_EXTRAS = Extras()
EVENTS = (Played, Moved, Ended)  # Those that change the extras, and not the game's own position.


def _place(value: Any) -> Any:
    return tuple(map(plain_int, value)) if isinstance(value, tuple | list) else value
