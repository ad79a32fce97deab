"""The kinds of entry that the campaign's content is written as."""

from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import cache
from pkgutil import resolve_name
from typing import Any, NamedTuple

from hadronize.campaign.run import IMPROVED
from hadronize.core.language import N_
from hadronize.mods.declaration import Card

MOD = N_("campaign")  # Translators: in a list of the rules that a game was played under.
POWER = "power"  # With a dash and a number, it is the piece that scores that much each turn.


class Family(NamedTuple):
    name: str
    heading: str
    color: str


class Timing(IntEnum):
    """When an upgrade fires, among those that answer the same event. So a bonus is always multiplied."""

    ADDS = 0
    MULTIPLIES = 1
    FOLLOWS = 2


class Piece(NamedTuple):
    """An upgrade, a card for a deck, or a boss's rule."""

    card: Card
    improved: Mapping[str, int]  # The numbers of its better variant.
    family: Family | None = None  # Only an upgrade has one.
    worth: float = 0  # To a bot that picks. scripts/campaign.py measures it.
    order: Timing = Timing.ADDS
    brings: str = ""  # Another piece, without which it would do nothing.
    badge: str = ""  # One that it keeps count with.
    unlock: int = 0  # The tables that must have been won, over all runs, before it is offered.


class Remarks(NamedTuple):
    """What a rival says, in its quotation marks."""

    greeting: str
    boast: str  # On its own big hadron,
    dismay: str  # and on yours.
    won: str
    lost: str


class Rival(NamedTuple):
    name: str
    key: str  # That in lower case, which names its card and its kind.
    style: str  # How it plays, in words,
    choose: Callable[[Any, Any], int]  # and as a bot.
    color: str
    symbol: str
    emblem: str  # As a card's picture.
    lines: Remarks
    upgrade: str  # It has this one in the higher tiers.
    rule: Piece | None = None  # A boss has one.
    habit: str = ""  # Its style more briefly, where it shares a table. A boss never does.

    @property
    def kind(self) -> str:
        return f"rival:{self.key}"


class Content(NamedTuple):
    families: tuple[Family, ...]
    upgrades: Mapping[str, Piece]
    deck: Mapping[str, Piece]  # The cards that are played from a hand.
    rivals: Mapping[str, Rival]
    cards: Mapping[str, Card]  # Every piece's, and its better variant's, and each rival's own.

    def piece(self, name: str) -> Piece:
        plain = name.removesuffix(IMPROVED)
        return self.upgrades.get(plain) or self.deck[plain]


@cache
def content() -> Content:
    """It is loaded by name, as any mod is."""
    found: Content = resolve_name(f"hadronize.bundled_mods.{MOD}:CONTENT")
    return found
