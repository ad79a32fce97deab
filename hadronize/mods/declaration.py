"""What a mod declares, and the mod once it is loaded. Each part is checked as it is made, so a slip has its line."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from typing import Any

from hadronize.core.cards import CardInfo, ModInfo
from hadronize.core.game import Setting
from hadronize.core.names import printable
from hadronize.core.numbers import number_in
from hadronize.core.wording import brief
from hadronize.mods.events import DECK, DISCARD, HAND

MAX_MEMORY = 10_000  # Characters of JSON. It is in every line of the record.
MAX_CARDS = 500  # In all, for the same reason.


def frozen(memory: object) -> str:
    """A mod's memory as JSON."""
    try:
        text = json.dumps(memory, allow_nan=False)
        faithful = isinstance(memory, dict) and json.loads(text) == memory
    except (TypeError, ValueError, RecursionError):
        faithful = False
    if not faithful:
        raise ValueError(f"memory holds numbers, text, lists, and dicts with text for keys, not {brief(memory)}")
    if len(text) > MAX_MEMORY or (text.count("[") + text.count("{") > 16 and _depth(memory) > 16):
        raise ValueError(f"memory takes at most {MAX_MEMORY:,} characters as JSON, nested 16 deep")
    return text


def _depth(value: object) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return 0 if inner is None else 1 + max(map(_depth, inner), default=0)


def _is_event(kind: object) -> bool:
    return isinstance(kind, type) and hasattr(kind, "_fields")


@dataclass(frozen=True)
class Card:
    """It is played before its holder's pick, unless it answers an event of the class in `before` or `after`."""

    name: str
    text: str
    effect: Callable[[Any, Any, Any], object]  # Takes the event or None, the state, and the context.
    _: KW_ONLY
    count: int = 1
    before: type | None = None
    after: type | None = None
    when: Callable[[Any, Any, int], object] | None = None  # Takes the event or None, the state, and the holder's seat.

    def __post_init__(self) -> None:
        check_name(self.name, "a card")
        check_text(self.text, "a card's text")
        number_in(self.count, range(1, MAX_CARDS + 1), "a count of cards")
        if not callable(self.effect) or not (self.when is None or callable(self.when)):
            raise ValueError("a card's effect and its when are functions")
        triggers = [each for each in (self.before, self.after) if each is not None]
        if triggers[1:] or not all(map(_is_event, triggers)):
            raise ValueError("a card has before or after, or neither, and that is an event's class")

    @property
    def face(self) -> CardInfo:
        return CardInfo(
            self.name, check_text(self.text, "a card's text"), int(self.count), bool(self.before or self.after)
        )


@dataclass(frozen=True)
class Mod:
    """Set as MOD in a mod's file."""

    about: str
    _: KW_ONLY
    settings: Mapping[str, Setting] = field(default_factory=dict)
    memory: dict[str, Any] = field(default_factory=dict)
    cards: Sequence[Card] = ()
    zones: Sequence[str] = ()  # Shared ones, besides the deck and the discard pile.
    seat_zones: Sequence[str] = ()  # Besides the hand.
    hears: Sequence[type] | None = None  # The only events that `before` and `after` are called for.

    def __post_init__(self) -> None:
        check_text(self.about, "what a mod is about")
        frozen(self.memory)
        for key, setting in self.settings.items():
            _check_setting(key, setting)
        if not all(isinstance(each, list | tuple) for each in (self.cards, self.zones, self.seat_zones)):
            raise ValueError("cards, zones and seat_zones are lists")
        if not all(isinstance(card, Card) for card in self.cards):
            raise ValueError("each of the cards is a Card")
        if self.hears is not None and not (isinstance(self.hears, list | tuple) and all(map(_is_event, self.hears))):
            raise ValueError("hears is a list of events' classes")
        for zone in (*self.zones, *self.seat_zones):
            if check_name(zone, "a zone") in (DECK, HAND, DISCARD):
                raise ValueError(f"the zone {zone} is there already")


def _check_setting(key: str, setting: Setting) -> None:
    if "-" in check_name(key, "a setting") or not isinstance(setting, Setting):
        raise ValueError(f"{key} needs a Setting(default, allowed, about), and a name without a -")
    check_text(setting.about, "what a setting is about")
    allowed = setting.allowed
    if isinstance(allowed, range):
        sound = bool(allowed) and allowed.step == 1 and allowed[0] >= 0 and allowed[-1] < 10**9
    else:
        sound = isinstance(allowed, tuple | list) and all(check_name(word, "a value") for word in allowed)
    if not sound or isinstance(setting.default, bool) or setting.default not in allowed:
        raise ValueError(f"{key} allows a range from 0 up, or some words, and its default is one of them")


Hook = Callable[..., object]  # Takes an event, unless it is `start`; the state; and the context.


class Cancel(Enum):
    CANCEL = "cancel"


CANCEL = Cancel.CANCEL


@dataclass(eq=False)
class LoadedMod:
    info: ModInfo
    declared: Mod | None
    before: Hook | None
    after: Hook | None
    start: Hook | None
    reload: tuple[Callable[..., "LoadedMod"], tuple[Any, ...]]
    bound: Callable[[Callable[..., Any]], Callable[..., Any]] | None = None  # Has code run with its file's modules.

    @property
    def name(self) -> str:
        return self.info.mod

    def __reduce__(self) -> tuple[Any, ...]:
        return self.reload  # Hooks cannot be pickled, so a pickled match loads its mods again.


MAX_TEXT = 200  # Characters.
NAME = re.compile(r"[a-z][a-z0-9_-]{0,19}")


def check_text(value: object, what: str) -> str:
    """It as one line that is safe to show."""
    if not isinstance(value, str) or not 0 < len(text := printable(" ".join(value.split()))) <= MAX_TEXT:
        raise ValueError(f"{what} is a text of 1 to {MAX_TEXT} characters, not {brief(value)}")
    return text


def check_name(value: object, what: str) -> str:
    if not isinstance(value, str) or not NAME.fullmatch(value):
        raise ValueError(f"{brief(value)} cannot name {what}. Use a small letter, then up to 19 more, digits, - or _")
    return value
