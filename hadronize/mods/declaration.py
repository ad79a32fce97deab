"""What a mod declares, and the mod once it is loaded.

Each part is checked as it is made, so that an error names the line in the mod's file.
"""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum
from functools import cached_property, partial
from typing import Any, SupportsInt

from hadronize.core import diagram
from hadronize.core.cards import COLORS, BadgeInfo, CardInfo, ModInfo
from hadronize.core.game import Setting, Settings
from hadronize.core.names import printable
from hadronize.core.numbers import number_in
from hadronize.core.text import cell_len
from hadronize.core.wording import brief, listed
from hadronize.mods.events import DECK, DISCARD, HAND, IN_PLAY
from hadronize.mods.extras import MAX_CARDS
from hadronize.mods.secrets import TO_ALL, TO_SEAT

MAX_MEMORY = 10_000  # Characters of JSON. It is in every line of the record.
MAX_BADGES = 20  # Kinds of badge, in one mod.
SEAT_COUNTS = range(1, 7)


def memory_json(memory: object) -> str:
    """A mod's memory as JSON. Raises ValueError if it would not read back the same, or is too large."""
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
    """A card is played before its holder's pick, unless it answers an event of the class in `before` or `after`.

    A `lasting` card is always played before the pick. It then stays in play, and answers each such event by itself.
    """

    name: str
    text: str
    effect: Callable[..., object]  # Takes the event or None, the state, the context, and any of the numbers.
    _: KW_ONLY
    count: int = 1
    before: type | None = None
    after: type | None = None
    when: Callable[..., object] | None = None  # Like `effect`, but takes the holder's seat in place of the context.
    lasting: bool = False
    numbers: Mapping[str, int] = field(default_factory=dict, hash=False)
    color: str = ""
    symbol: str = ""
    picture: str = ""
    back: str = ""  # What the others see of it in a secret zone, if it must be told from the deck's cards.

    def __post_init__(self) -> None:
        check_card_name(self.name)
        check_text(self.text, "a card's text")
        number_in(self.count, range(MAX_CARDS + 1), "a count of cards")
        if not callable(self.effect) or not (self.when is None or callable(self.when)):
            raise ValueError("a card's effect and its when are functions")
        triggers = [each for each in (self.before, self.after) if each is not None]
        if triggers[1:] or not all(map(_is_event, triggers)):
            raise ValueError("a card has before or after, or neither, and that is an event's class")
        if not isinstance(self.numbers, Mapping) or not all(str(name).isidentifier() for name in self.numbers):
            raise ValueError("a card's numbers are a dict, whose keys can name arguments")
        check_look(*self.face.look)
        if self.back:
            check_name(self.back, "a card's back")

    def variant(self, name: str, numbers: Mapping[str, int], *, count: int = 0) -> "Card":
        """The same card under another name, with some of its numbers changed. The deck has `count` of it."""
        for key in numbers.keys() - self.numbers.keys():
            raise ValueError(f"the card {self.name} has no number {brief(key)}")
        return replace(self, name=name, numbers={**self.numbers, **numbers}, count=count)

    @cached_property
    def face(self) -> CardInfo:
        text = re.sub(r"\{(\w+)\}", lambda found: str(self.numbers.get(found[1], found[0])), self.text)
        text, answers = check_text(text, "a card's text"), bool(self.before or self.after) and not self.lasting
        look = self.color, self.symbol, self.picture
        return CardInfo(self.name, text, int(self.count), answers, bool(self.lasting), *look, self.back)

    @cached_property
    def with_numbers(self) -> tuple["Hook", "Hook | None"]:
        """The card's `effect` and `when`, each bound to those of the `numbers` that it has arguments for."""

        def given(function: Hook) -> Hook:
            from inspect import signature

            wanted = signature(function).parameters
            return partial(function, **{key: number for key, number in self.numbers.items() if key in wanted})

        return (given(self.effect), self.when and given(self.when)) if self.numbers else (self.effect, self.when)


@dataclass(frozen=True)
class Mod:
    """A mod's declaration, which its file names MOD."""

    about: str | Callable[[Settings], str]
    _: KW_ONLY
    settings: Mapping[str, Setting] = field(default_factory=dict)
    memory: dict[str, Any] = field(default_factory=dict)
    cards: Sequence[Card] = ()
    zones: Sequence[str] = ()  # Shared zones, besides the deck and the discard pile.
    seat_zones: Sequence[str] = ()  # Each seat's own zones, besides the hand.
    hears: Sequence[type] | None = None  # The only events that `before` and `after` are called for.
    turn_start: Callable[[Any, Any], object] | None = None  # Takes the state and the context.
    seats: Collection[int] | None = None  # The numbers of players that it allows.
    badges: Mapping[str, Sequence[str]] = field(default_factory=dict)  # By name, each unit's singular and plural.
    decks: Mapping[int, Sequence[str]] = field(default_factory=dict)  # By seat, the cards of a deck of its own.
    # By zone, "seat" if only its own seat sees it, or "all" if it is secret to all.
    secret: Mapping[str, str] | Callable[[Settings], Mapping[str, str]] = field(default_factory=dict)
    sealed: bool = False  # Whether it asks sealed questions.

    def __post_init__(self) -> None:
        memory_json(self.memory)
        for key, setting in self.settings.items():
            check_setting(key, setting)
        if not all(isinstance(each, list | tuple) for each in (self.cards, self.zones, self.seat_zones)):
            raise ValueError("cards, zones and seat_zones are lists")
        if not all(isinstance(card, Card) for card in self.cards):
            raise ValueError("each of the cards is a Card")
        if self.hears is not None and not (isinstance(self.hears, list | tuple) and all(map(_is_event, self.hears))):
            raise ValueError("hears is a list of events' classes")
        for zone in (*self.zones, *self.seat_zones):
            if check_name(zone, "a zone") in (DECK, HAND, DISCARD):
                raise ValueError(f"the zone {zone} is there already")
        if self.turn_start is not None and not callable(self.turn_start):
            raise ValueError("turn_start is a function of the state and the context")
        if self.seats is not None and not _is_some_of(self.seats, SEAT_COUNTS):
            raise ValueError("seats is a list or a range of numbers of players, such as [2, 4]")
        if not isinstance(self.badges, Mapping) or len(self.badges) > MAX_BADGES:
            raise ValueError(f'badges is a dict of up to {MAX_BADGES}, such as {{"shield": ("turn", "turns")}}')
        for name, units in self.badges.items():
            check_badge(name, units)
        decks = self.decks.values() if isinstance(self.decks, Mapping) else [None]
        if not all(isinstance(deck, list | tuple) and all(map(check_card_name, deck)) for deck in decks):
            raise ValueError("decks is a dict from seats to lists of cards' names")
        for seat in self.decks:
            number_in(seat, range(SEAT_COUNTS[-1]), "a seat")
        self.about_under({})
        self.secret_under({})

    def about_under(self, settings: Settings) -> str:
        return check_text(self._under(self.about, settings), "what a mod is about")

    def secret_under(self, settings: Settings) -> Mapping[str, str]:
        return check_secret(self._under(self.secret, settings))

    def _under(self, value: Any, settings: Settings) -> Any:
        """The value, or if it is a function, its result for this mod's own settings."""
        own = {key: settings.get(key, setting.default) for key, setting in self.settings.items()}
        return value(own) if callable(value) else value

    @property
    def is_extended(self) -> bool:
        """Whether the mod needs record version 3, apart from how its cards look."""
        cards = any(card.lasting or not card.count or "+" in card.name for card in self.cards)
        return bool(cards or self.turn_start or self.badges or self.decks)


def _is_some_of(numbers: object, allowed: range) -> bool:
    is_list = isinstance(numbers, list | tuple | set | range) and numbers
    return bool(is_list) and all(type(each) is int and each in allowed for each in numbers)  # type: ignore[attr-defined]


def check_secret(zones: object) -> Mapping[str, str]:
    if not isinstance(zones, Mapping) or not all(kept in (TO_SEAT, TO_ALL) for kept in zones.values()):
        raise ValueError(f'secret is a dict from zones to "{TO_SEAT}" or "{TO_ALL}", such as {{"hand": "{TO_SEAT}"}}')
    for zone in zones:
        if check_name(zone, "a zone") in (DISCARD, IN_PLAY):
            raise ValueError(f"the zone {zone} cannot be secret, since its cards are played in the open")
    return zones


def check_badge(name: object, units: object) -> BadgeInfo:
    if not isinstance(units, list | tuple) or len(units) not in (0, 2):
        raise ValueError(f'the badge {name} needs what it counts, such as ("turn", "turns"), or () for nothing')
    return BadgeInfo(check_name(name, "a badge"), tuple(check_text(unit, "a badge's unit", 20) for unit in units))


def check_look(color: object, symbol: object, picture: object) -> None:
    if color not in ("", *COLORS):
        raise ValueError(f"{brief(color)} is not a card's color. Use {listed(COLORS)}")
    if not isinstance(symbol, str) or not symbol.isprintable() or len(symbol) > 2 or cell_len(symbol) > 2:
        raise ValueError(f"a card's symbol is one or two characters, not {brief(symbol)}")
    if not isinstance(picture, str) or len(picture) > MAX_TEXT or (picture and not diagram.FORM.fullmatch(picture)):
        raise ValueError(f'{brief(picture)} is not a picture. Join points with - ~ @ : or o, as in "00-35-09 35~95"')


def check_setting(key: str, setting: Setting) -> None:
    if "-" in check_name(key, "a setting") or not isinstance(setting, Setting):
        raise ValueError(f"{key} needs a Setting(default, allowed, about), and a name without a -")
    check_text(setting.about, "what a setting is about")
    allowed = setting.allowed
    if isinstance(allowed, range):
        sound = bool(allowed) and allowed.step == 1 and allowed[0] >= 0 and allowed[-1] < 10**9
        sound = sound and isinstance(setting.default, SupportsInt)  # Or `in` would try each number of the range.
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
    # Wraps a function to run with its file's modules in place. None for a bundled mod, which is trusted to repeat.
    bound: Callable[[Callable[..., Any]], Callable[..., Any]] | None = None
    doubts: tuple[str, ...] = ()  # Warnings about likely mistakes in its file.
    may_deal: bool = True  # False if its hooks surely move no card.

    @property
    def name(self) -> str:
        return self.info.mod

    def __reduce__(self) -> tuple[Any, ...]:
        return self.reload  # Hooks cannot be pickled, so a pickled match loads its mods again.


MAX_TEXT = 200  # Characters.
NAME = re.compile(r"[a-z][a-z0-9_-]{0,19}")


def check_text(value: object, what: str, most: int = MAX_TEXT) -> str:
    """The value as one line that is safe to show. Raises ValueError if it is not text of a fitting length."""
    if not isinstance(value, str) or not 0 < len(text := printable(" ".join(value.split()))) <= most:
        raise ValueError(f"{what} is a text of 1 to {most} characters, not {brief(value)}")
    return text


def check_card_name(value: object) -> str:
    """An upgraded card's name may end in + or ++."""
    check_name(value.removesuffix("+").removesuffix("+") if isinstance(value, str) else value, "a card")
    return str(value)


def check_name(value: object, what: str) -> str:
    if not isinstance(value, str) or not NAME.fullmatch(value):
        raise ValueError(f"{brief(value)} cannot name {what}. Use a small letter, then up to 19 more, digits, - or _")
    return value
