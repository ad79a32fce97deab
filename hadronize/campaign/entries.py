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
    """When an upgrade fires, among those that answer the same event. Bonuses come first, so they are multiplied."""

    ADDS = 0
    MULTIPLIES = 1
    FOLLOWS = 2


class Piece(NamedTuple):
    """An upgrade, a card for a deck, or a boss's rule."""

    card: Card
    improved: Mapping[str, int]  # The numbers of its better variant.
    family: Family | None = None  # Only an upgrade has one.
    worth: float = 0  # Its value to a bot that picks rewards. scripts/campaign.py measures it.
    order: Timing = Timing.ADDS
    brings: str = ""  # Another piece, without which it would do nothing.
    badge: str = ""  # The badge that it keeps count with.
    unlock: int = 0  # The tables that must have been won, over all runs, before it is offered.


class Remarks(NamedTuple):
    """What a rival says, in its quotation marks."""

    greeting: str
    boast: str  # On its own big hadron.
    dismay: str  # On your big hadron.
    won: str
    lost: str


class Rival(NamedTuple):
    name: str
    key: str  # The name in lower case, which also names its card and its kind.
    style: str  # How it plays, in words.
    choose: Callable[[Any, Any], int]  # Its bot.
    color: str
    symbol: str
    emblem: str  # Its card's picture.
    lines: Remarks
    upgrade: str  # The upgrade that it has from tier 3 on.
    rule: Piece | None = None  # Only a boss has a rule.
    habit: str = ""  # A shorter `style`, for a table with several rivals. A boss is always alone.

    @property
    def kind(self) -> str:
        return f"rival:{self.key}"


class Content(NamedTuple):
    families: tuple[Family, ...]
    upgrades: Mapping[str, Piece]
    deck: Mapping[str, Piece]  # The cards that are played from a hand.
    rivals: Mapping[str, Rival]
    cards: Mapping[str, Card]  # The card of every piece, of every better variant, and of every rival.

    def piece(self, name: str) -> Piece:
        plain = name.removesuffix(IMPROVED)
        return self.upgrades.get(plain) or self.deck[plain]


@cache
def content() -> Content:
    """The campaign's pieces and rivals. They are a bundled mod, in a higher layer, and so are loaded by name."""
    found: Content = resolve_name(f"hadronize.bundled_mods.{MOD}:CONTENT")
    return found
