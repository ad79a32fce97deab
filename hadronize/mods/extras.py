"""What mods keep in a state: cards in their zones, memory, and how far the turn has come."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple, cast

from hadronize.core.cards import Question
from hadronize.core.numbers import number_in, plain_int
from hadronize.core.record import describe_event
from hadronize.core.rules import Event, Json, Said, as_json
from hadronize.core.wording import brief
from hadronize.mods.events import DISCARD, HAND, IN_PLAY, Badged, Ended, Moved, Place, Played
from hadronize.mods.secrets import Secrets, describe_zones

MAX_CARDS = 500  # In one game, since every line of the record lists them.
BADGE_COUNTS = range(100)

new = tuple.__new__  # Makes a named tuple in half the time that its own constructor takes.


DEAL, OPEN = "deal", "open"  # The parts of a game before a pick: the mods' `start`, and each turn's `turn_start`.


class Origin(NamedTuple):
    """Where a turn is played again from: its start, the end of its last card, or the start of a card's effect."""

    start: Any  # The state in which the turn began.
    state: Any
    events: tuple[Event, ...] = ()  # The events that led from `start` to `state`.
    due: Played | str | None = None  # What comes next: that card's effect, DEAL or OPEN. Otherwise, a move.


class TurnProgress(NamedTuple):
    """An unfinished turn. To go on, it is played again from its origin, by its script."""

    origin: Origin | None  # None when a record is only followed.
    script: tuple[Any, ...]
    events: int  # How many of the turn's events have been reported already.


class Catalog(NamedTuple):
    """The cards and badges that a game can have, whether or not any is in play yet."""

    cards: tuple[tuple[str, int], ...] = ()  # Each card's name, and its copies at the start.
    badges: tuple[str, ...] = ()
    is_extended: bool = False  # Whether a mod declares anything that came with record version 3.
    secrets: Secrets | None = None
    viewer: int | None = None  # If the state is only what one viewer knows of the game, their seat.


class Extras(NamedTuple):
    zones: tuple[tuple[Place, tuple[str, ...]], ...] = ()
    memory: tuple[tuple[str, str], ...] = ()  # Each mod's name, and its memory as JSON, which can be hashed.
    ended: Ended | None = None
    badges: tuple[Badged, ...] = ()
    catalog: Catalog = Catalog()
    playable: tuple[tuple[str, int], ...] = ()
    question: Question | None = None
    progress: TurnProgress | None = None
    said: tuple[Said, ...] = ()  # What mods said before the first decision, when no turn can hold it.

    def at_rest(self) -> "Extras":
        """The extras without the fields that hold only for one decision."""
        return self.deciding() if self.playable or self.progress or self.said else self

    def deciding(
        self,
        playable: tuple[tuple[str, int], ...] = (),
        question: Question | None = None,
        progress: TurnProgress | None = None,
    ) -> "Extras":
        """The extras with these fields for the next decision."""
        return new(Extras, (*self[:KEPT_FIELDS], playable, question, progress, ()))

    def cards(self, place: Place) -> tuple[str, ...]:
        for each, cards in self.zones:
            if each == place:
                return cards
        raise ValueError(f"there is no zone {brief(place)}")

    @property
    def hands(self) -> tuple[tuple[str, ...], ...]:
        return tuple([cards for place, cards in self.zones if place[0] == HAND])

    def in_play(self, seat: int) -> tuple[str, ...]:
        """The seat's lasting cards, in the order that they were played."""
        return dict(self.zones).get((IN_PLAY, seat), ()) if self.catalog.is_extended else ()

    def badge(self, name: str, seat: int, flavor: Any = None) -> int:
        if name not in self.catalog.badges:
            raise ValueError(f"no mod has declared a badge {brief(name)}")
        return next((each.count for each in self.badges if each == (name, seat, each.count, flavor)), 0)

    def check(self, event: Event, seats: int, check_pile: Callable[[object], Any]) -> Event:
        """The event in its plain form. Raises ValueError if it cannot happen."""
        match event:
            case Moved(card, source, to):
                return self._check_moved(card, _place(source), _place(to))
            case Played(seat, card):
                self._check_moved(card, (HAND, seat), DISCARD)
            case Ended(winner):
                return Ended(None if winner is None else number_in(winner, range(seats), "a seat"))
            case Badged(name, seat, count, flavor):
                self.badge(name, seat)
                seat, count = number_in(seat, range(seats), "a seat"), number_in(count, BADGE_COUNTS, "a badge's count")
                return Badged(name, seat, count, None if flavor is None else check_pile(flavor))
        return event

    def _check_moved(self, card: str, source: Place | None, to: Place | None) -> Moved:
        if to is not None or source is None:
            self.cards(cast(Place, to))
        secrets = None if self.catalog.viewer is None else self.catalog.secrets
        if secrets and (source is None or secrets.back(card) in map(secrets.back, self.cards(source))):
            return Moved(card, source, to)  # For all that the viewer knows, it is there.
        if source is not None and card not in self.cards(source):
            raise ValueError(f"there is no {brief(card)} in {brief(source)}")
        if source is None and not any(card == name for name, _ in self.catalog.cards):
            raise ValueError(f"no mod has a card {brief(card)}")
        if source is None and sum(len(cards) for _, cards in self.zones) >= MAX_CARDS:
            raise ValueError(f"a game has at most {MAX_CARDS} cards")
        return Moved(card, source, to)

    def after(self, event: Played | Moved | Ended | Badged) -> "Extras":
        if isinstance(event, (Ended, Badged)):
            return self.at_rest()._replace(ended=event) if isinstance(event, Ended) else self._badged(event)
        card, source, to = (event.card, (HAND, event.seat), DISCARD) if isinstance(event, Played) else event
        zones = dict(self.zones)
        if self.catalog.viewer is not None and self.catalog.secrets:
            self.catalog.secrets.move(zones, card, source, to)
        else:
            if source is not None:
                cards = list(zones[source])
                cards.remove(card)
                zones[source] = tuple(cards)
            if to is not None:
                zones[to] += (card,)
        return new(Extras, (tuple(zones.items()), *self[1:KEPT_FIELDS], (), None, None, ()))

    def _badged(self, badge: Badged) -> "Extras":
        """The extras with that badge set. Badges are sorted, so that equal positions compare equal."""
        badges = [each for each in self.badges if each._replace(count=badge.count) != badge]
        badges += [badge] * bool(badge.count)
        badges.sort(key=lambda each: (each.name, each.seat, str(each.flavor)))
        return self.at_rest()._replace(badges=tuple(badges))

    def describe(self) -> Json:
        zones = describe_zones(self.zones)
        question = self.question and self.question._asdict() | {
            "options": list(self.question.options),
            "event": self.question.event and describe_event(self.question.event),
        }
        described = {"zones": zones, "memory": self.memories(), "playable": dict(self.playable), "question": question}
        rare = {"ended": self.ended, "badges": self.badges, "said": self.said}
        return described | {key: as_json(value) for key, value in rare.items() if value}

    def memories(self) -> dict[str, Json]:
        return {mod: json.loads(text) for mod, text in self.memory}


KEPT_FIELDS = Extras._fields.index("playable")  # The fields before this one outlast a decision.
NO_EXTRAS = Extras()
EXTRAS_EVENTS = (Played, Moved, Ended, Badged)  # These change the extras, and not the game's own position.


def _place(value: Any) -> Any:
    return tuple(map(plain_int, value)) if isinstance(value, tuple | list) else value
