"""The one filter of a game with secrets: from a record's lines to those that one viewer may have.

Every scene, guest and bot of such a game is given only what follows from these lines.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, NoReturn

from hadronize.core.cards import BACK, HIDDEN, OFFER, PASS, SPECTATOR, ModInfo
from hadronize.core.rules import Json
from hadronize.mods.events import DECK, DISCARD, HAND, OWN_DECK, Place

TO_SEAT, TO_ALL = "seat", "all"  # A zone that only its own seat sees, and one that nobody does.
FACE_DOWN = (DECK, OWN_DECK)

Zones = dict[Place, tuple[str, ...]]


class Secrets(NamedTuple):
    zones: tuple[tuple[str, str], ...]  # Each by its name, with TO_SEAT or TO_ALL.
    backs: tuple[tuple[str, str], ...]  # Each card that has a back of its own, with that back.

    @classmethod
    def of(cls, zones: Mapping[str, str], mod_infos: Iterable[ModInfo]) -> "Secrets":
        backs = ((face.name, BACK + face.back) for info in mod_infos for face in info.cards if face.back)
        return cls(tuple(zones.items()), tuple(backs))

    def back(self, card: str) -> str:
        return card if card.startswith(BACK) else dict(self.backs).get(card, BACK)

    def hides(self, place: Place | None, viewer: int) -> bool:
        """Whether the viewer cannot see the cards in that place. Nobody sees one outside the game, which is None."""
        if place is None:
            return True
        zone, seat = (place, None) if isinstance(place, str) else place
        kept = dict(self.zones).get(zone)
        return kept == TO_ALL or (kept == TO_SEAT and seat != viewer)

    def move(self, zones: Zones, card: str, source: Place | None, to: Place | None) -> None:
        """Move a card in a viewer's zones. A card that was seen to enter a hand stays known while it must be there."""
        if source is not None:
            cards = list(zones[source])
            if card.startswith(BACK):  # It may have been any that was known, so one of each kind is in doubt.
                for known in dict.fromkeys(each for each in cards if self.back(each) == card):
                    cards[cards.index(known)] = card
            cards.remove(card if card in cards else self.back(card))
            zones[source] = tuple(cards)
        if to is not None:
            zones[to] += (self.back(card) if zone_of(to) in FACE_DOWN and self.hides(to, SPECTATOR) else card,)

    def hide(self, line: Json, before: Json | None, viewer: int) -> Json:
        """A start line or a decision's line, as that viewer may see it. `before` is the state of their last line."""
        state, hidden = line["state"], dict[str, object](chance=[])
        zones = read_zones(state["zones"])
        if before is None:
            seen = {place: tuple(sorted(map(self.back, cards))) for place, cards in zones.items()}
        else:
            seen, events = read_zones(before["zones"]), [self._event(event, viewer) for event in line["events"]]
            for event in events:
                if moved := card_moved(event):
                    self.move(seen, *moved)
            is_private = line["seat"] != viewer and before["question"]  # Its number would tell of the other options.
            hidden |= {"events": events, "move": 0 if is_private else line["move"]}
        zones |= {place: seen[place] for place in zones if self.hides(place, viewer)}
        own = {
            "zones": describe_zones(zones.items()),
            "playable": state["playable"] if state["active"] == viewer else {},
            "question": state["question"] and self._question(state["question"], viewer),
        }
        return line | hidden | {"state": state | own}

    def _event(self, event: Json, viewer: int) -> Json:
        if event["event"] == "moved" and all(self.hides(read_place(event[end]), viewer) for end in ("from", "to")):
            return event | {"card": self.back(event["card"])}
        if event["event"] == "answered" and event["seat"] != viewer and event["question"] != OFFER:
            return event | {"question": HIDDEN, "answer": HIDDEN}
        return event

    def _question(self, question: Json, viewer: int) -> Json:
        question = question | {"event": question["event"] and self._event(question["event"], viewer)}
        if question["seat"] == viewer:
            return question
        text, option = (OFFER, PASS) if question["text"] == OFFER else (HIDDEN, HIDDEN)
        return question | {"text": text, "options": [option], "default": 0}


class LineFilter:
    """Filters one record's lines for one viewer."""

    def __init__(self, secrets: Secrets, viewer: int) -> None:
        self._secrets, self._viewer = secrets, viewer
        self.standing: list[Json] = []  # The start line, and the decisions that have not been undone.

    def add(self, line: Json) -> Json:
        """The viewer's version of the next line. It must not be the end line, which reveals the whole record."""
        standing = self.standing
        if line["type"] == "undo":
            del standing[1 + sum(each["turn"] < line["to"] for each in standing[1:]) + line.get("keep", 0) :]
            return line
        seen = self._secrets.hide(line, standing[-1]["state"] if standing else None, self._viewer)
        standing.append(seen if standing else seen | {"seed": None, "viewer": self._viewer})
        return standing[-1]


class Peeked(BaseException):
    """A mod has looked at covered cards. It is no Exception, so that the mod does not catch it."""


class CoveredCards(tuple[str, ...]):
    """Cards that can only be counted, for finding out whether a mod's answer depends on what they are."""

    def _peek(self, *_: object) -> NoReturn:
        raise Peeked

    __iter__ = __contains__ = __getitem__ = __eq__ = __ne__ = __hash__ = __add__ = count = index = _peek


def zone_of(place: Place) -> str:
    return place if isinstance(place, str) else place[0]


def read_place(described: str | list[object] | None) -> Place | None:
    return tuple(described) if isinstance(described, list) else described  # type: ignore[return-value]


def card_moved(event: Json) -> tuple[str, Place | None, Place | None] | None:
    """The card, its source and its destination, if the event that a record describes moves one."""
    if event["event"] == "played":
        return event["card"], (HAND, event["seat"]), DISCARD
    return (event["card"], read_place(event["from"]), read_place(event["to"])) if event["event"] == "moved" else None


def read_zones(described: Json) -> Zones:
    zones: Zones = {}
    for zone, cards in described.items():
        by_seat = bool(cards) and isinstance(cards[0], list)
        zones |= {(zone, seat): tuple(each) for seat, each in enumerate(cards)} if by_seat else {zone: tuple(cards)}
    return zones


def describe_zones(zones: Iterable[tuple[Place, tuple[str, ...]]]) -> Json:
    described: Json = {}
    for place, cards in zones:
        if isinstance(place, str):
            described[place] = list(cards)
        else:
            described.setdefault(place[0], []).append(list(cards))
    return described
