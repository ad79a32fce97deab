"""All the mods of one game, and what their declarations come to together."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from operator import attrgetter
from types import MappingProxyType
from typing import Any, Generic, NamedTuple

from hadronize.core.cards import FIRST_CARD, ModInfo
from hadronize.core.decoding import MAX_LINE
from hadronize.core.effects import Effects
from hadronize.core.errors import BadInput
from hadronize.core.rules import Event, Rules, S
from hadronize.mods.declaration import MAX_CARDS, Card, Hook, LoadedMod, frozen
from hadronize.mods.events import DECK, DISCARD, HAND, Place
from hadronize.mods.extras import EVENTS, Extras

MAX_DECLARED = MAX_LINE - 100_000  # The rest of a start line needs room too, or the save would not open.


extras_of: Callable[[Any], Extras] = attrgetter("extras")


def card_moves(mod_infos: Sequence[ModInfo]) -> dict[str, int]:
    return {
        face.name: move for move, face in enumerate((face for info in mod_infos for face in info.cards), FIRST_CARD)
    }


class Listeners(NamedTuple):
    """What may answer one class of event, before it or after it."""

    hooks: list[tuple[LoadedMod, Hook]]
    cards: set[str]


class ModSet(Generic[S]):
    def __init__(self, rules: Rules[S], effects: Effects[S], mods: Sequence[LoadedMod]) -> None:
        self.rules, self.effects, self.mods = rules, effects, mods
        self._declared = {mod: mod.declared for mod in mods if mod.declared}
        self.declares = bool(self._declared)
        self.watch: Callable[[LoadedMod | None], None] | None = None  # Called when a mod's code starts and stops.
        self._shared = list(dict.fromkeys(zone for each in self._declared.values() for zone in each.zones))
        self._seated = list(dict.fromkeys(zone for each in self._declared.values() for zone in each.seat_zones))

        cards = [(mod, card) for mod, each in self._declared.items() for card in each.cards]
        _refuse_twice("card", [card.name for _, card in cards])
        _refuse_twice("mod", [mod.name for mod in self._declared])
        _refuse_twice("zone", self._shared + self._seated)
        if sum(card.count for _, card in cards) > MAX_CARDS:
            raise BadInput(f"The mods have more than {MAX_CARDS} cards between them.")
        if len(json.dumps([mod.info for mod in mods])) > MAX_DECLARED:
            raise BadInput(f"The mods' cards take over {MAX_DECLARED:,} characters in a record. Shorten their texts.")
        self.cards: dict[str, tuple[LoadedMod, Card]] = {card.name: (mod, card) for mod, card in cards}
        self.names = list(self.cards)
        self.before_pick = {card.name for _, card in cards if not (card.before or card.after)}
        self.before: Callable[[type], Listeners | None] = cache(partial(self._listeners, "before"))
        self.after: Callable[[type], Listeners | None] = cache(partial(self._listeners, "after"))
        self.heard = cache(lambda kind: bool(self.before(kind) or self.after(kind)))
        self.settings = MappingProxyType(rules.settings)
        self.moves = card_moves([mod.info for mod in mods])

    def __reduce__(self) -> tuple[Any, ...]:
        return ModSet, (self.rules, self.effects, self.mods)

    def _listeners(self, timing: str, kind: type) -> Listeners | None:
        hooks = [(mod, hook) for mod in self.mods if (hook := getattr(mod, timing)) and self._hears(mod, kind)]
        cards = {name for name, (_, card) in self.cards.items() if getattr(card, timing) is kind}
        return Listeners(hooks, cards) if hooks or cards else None

    def _hears(self, mod: LoadedMod, kind: type) -> bool:
        if not mod.declared:
            return kind in self.effects.own_events
        return mod.declared.hears is None or kind in mod.declared.hears

    def first_extras(self, seats: int) -> Extras:
        """All the cards are in the deck."""
        zones: dict[Place, tuple[str, ...]] = {}
        if self.cards:
            zones[DECK] = tuple(name for name, (_, card) in self.cards.items() for _ in range(card.count))
            zones |= dict.fromkeys((DISCARD, *self._shared), ())
            zones |= {(zone, seat): () for zone in (HAND, *self._seated) for seat in range(seats)}
        memory = tuple((mod.name, frozen(each.memory)) for mod, each in self._declared.items())
        return Extras(tuple(zones.items()), memory)

    def seats(self, state: S) -> int:
        return len(self.rules.scores(state))

    def check(self, state: S, event: object) -> Event:
        """The event in its plain form. Raises ValueError if it cannot happen."""
        if isinstance(event, EVENTS):
            return extras_of(state).check(event, self.seats(state))
        return self.effects.check(state, event)

    def apply(self, state: S, event: Event) -> S:
        if type(event) in EVENTS:
            return self.effects.attach(state, extras_of(state).after(event))
        return self.effects.apply(state, event)

    def decided(self, state: S) -> bool:
        """Whether the game would be over if the turn were."""
        return bool(extras_of(state).ended) or self.rules.over(state)


def _refuse_twice(what: str, names: list[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise BadInput(f"The mods have two {what}s named {name}. Rename one.")
