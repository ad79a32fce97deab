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
from hadronize.core.language import tr
from hadronize.core.rules import Event, Rules, S
from hadronize.core.wording import listed, nearest
from hadronize.mods.declaration import Card, Hook, LoadedMod, memory_json
from hadronize.mods.events import DECK, DISCARD, HAND, IN_PLAY, OWN_DECK, OWN_DISCARD, Place
from hadronize.mods.extras import EXTRAS_EVENTS, MAX_CARDS, Catalog, Extras
from hadronize.mods.secrets import FACE_DOWN, TO_ALL, Secrets

HOW_TO_DEAL = "Give one with context.draw(seat), in start or in another hook."
HOW_TO_CLOSE = "Answer it in before(event, state), or declare a turn_start."
MAX_DECLARED = MAX_LINE - 100_000  # The rest of a start line needs room too, or the save would not open.


extras_of: Callable[[Any], Extras] = attrgetter("extras")


def card_moves(mod_infos: Sequence[ModInfo]) -> dict[str, int]:
    return {
        face.name: move for move, face in enumerate((face for info in mod_infos for face in info.cards), FIRST_CARD)
    }


def catalog_of(mod_infos: Sequence[ModInfo], *, is_extended: bool) -> Catalog:
    cards = sorted((face.name, face.copies) for info in mod_infos for face in info.cards)
    return Catalog(tuple(cards), tuple(sorted(badge.name for info in mod_infos for badge in info.badges)), is_extended)


class Listeners(NamedTuple):
    """What may answer one class of event, before it or after it."""

    hooks: list[tuple[LoadedMod, Hook]]
    lasting: set[str]  # The cards that answer it from in play.
    cards: set[str]  # The cards that answer it from a hand.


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
        _refuse_twice("badge", [name for each in self._declared.values() for name in each.badges])
        decks = [(seat, tuple(deck)) for each in self._declared.values() for seat, deck in each.decks.items()]
        self.decks = {seat: tuple(name for at, deck in decks if at == seat for name in deck) for seat, _ in decks}
        if sum(card.count for _, card in cards) + sum(map(len, self.decks.values())) > MAX_CARDS:
            raise BadInput(f"The mods have more than {MAX_CARDS} cards between them.")
        if len(json.dumps([mod.info for mod in mods])) + 60 * len(cards) > MAX_DECLARED:
            raise BadInput(f"The mods' cards take over {MAX_DECLARED:,} characters in a record. Shorten their texts.")
        self.cards: dict[str, tuple[LoadedMod, Card]] = {card.name: (mod, card) for mod, card in cards}
        self.names = list(self.cards)
        for name in (name for deck in self.decks.values() for name in deck if name not in self.cards):
            raise BadInput(f"A mod's deck has a card {name}, and no mod has that card.{nearest(name, self.cards)}")
        self.before_pick = {card.name for _, card in cards if not card.face.answers}
        lasting = [card for _, card in cards if card.lasting]
        self._own_zones = [IN_PLAY] * bool(lasting) + [OWN_DECK, OWN_DISCARD] * bool(self.decks)
        self.openers = [(mod, each.turn_start) for mod, each in self._declared.items() if each.turn_start]
        self.opening_cards = {card.name for card in lasting if card.after is effects.closing}
        self.opens = bool(self.openers or self.opening_cards)  # Whether anything acts at the start of a turn.
        self.secret_zones = self._secret_zones()
        self.has_secrets = bool(self.secret_zones) or any(each.sealed for each in self._declared.values())
        self.is_extended = self.has_secrets or any(each.is_extended for each in self._declared.values())
        self.before: Callable[[type], Listeners | None] = cache(partial(self._listeners, "before"))
        self.after: Callable[[type], Listeners | None] = cache(partial(self._listeners, "after"))
        self.is_heard = cache(lambda kind: bool(self.before(kind) or self.after(kind)))
        self.settings = MappingProxyType(rules.settings)
        self.moves = card_moves([mod.info for mod in mods])

    def __reduce__(self) -> tuple[Any, ...]:
        return ModSet, (self.rules, self.effects, self.mods)

    def _secret_zones(self) -> dict[str, str]:
        """By zone, who it is kept for. With any secret, the decks are face down, or they would show each draw."""
        secret: dict[str, str] = {}
        shared, seated = [DECK, *self._shared], [HAND, *self._seated, *self._own_zones]
        for mod, each in self._declared.items():
            try:
                zones = each.secret_under(self.rules.settings)
            except Exception as error:
                raise BadInput(f"The mod {mod.name} cannot say what is secret: {error}.") from None
            for zone, kept in zones.items():
                if zone not in shared + seated:
                    known = nearest(zone, shared + seated)
                    raise BadInput(f"The mod {mod.name} makes {zone} secret, and no mod has that zone.{known}")
                if zone in shared and kept != TO_ALL:
                    raise BadInput(f'The mod {mod.name} keeps {zone} for its seat, but it has none. Use "{TO_ALL}".')
                secret[zone] = TO_ALL if secret.get(zone) == TO_ALL else kept
        decks = (zone for zone in FACE_DOWN if secret and zone in shared + seated)
        return dict.fromkeys(decks, TO_ALL) | secret

    def _listeners(self, timing: str, kind: type) -> Listeners | None:
        hooks = [(mod, hook) for mod in self.mods if (hook := getattr(mod, timing)) and self._hears(mod, kind)]
        cards = [card for _, card in self.cards.values() if getattr(card, timing) is kind]
        held, lasting = ({card.name for card in cards if bool(card.lasting) == each} for each in (False, True))
        return Listeners(hooks, lasting, held) if hooks or cards else None

    def why_not_seats(self, count: int) -> str:
        for mod, each in self._declared.items():
            if each.seats is not None and count not in each.seats:
                seats = listed(sorted(set(each.seats)))
                return tr("The mod {name} takes {seats} players, not {count}.", name=mod.name, seats=seats, count=count)
        return ""

    def doubts(self) -> list[str]:
        found, closing = [doubt for mod in self.mods for doubt in mod.doubts], self.effects.closing
        for mod, each in self._declared.items():
            # A mod that has `before` too may hear the closing event for that hook, and other events for `after`.
            if mod.after and each.hears and closing in each.hears and (not mod.before or set(each.hears) == {closing}):
                found.append(f"{mod.name}: after is never called for {closing.__name__}. {HOW_TO_CLOSE}")
        if self.cards and not any(mod.may_deal for mod in self.mods):
            return [*found, f"No mod deals cards, so {listed(self.names[:8], 'and')} can never be dealt. {HOW_TO_DEAL}"]
        unplayable = (name for name, (_, card) in self.cards.items() if card.after is closing and not card.lasting)
        return found + [
            f"The card {name} can never be played: no card answers after {closing.__name__}." for name in unplayable
        ]

    def _hears(self, mod: LoadedMod, kind: type) -> bool:
        if not mod.declared:
            return kind in self.effects.own_events
        return mod.declared.hears is None or kind in mod.declared.hears

    def first_extras(self, seats: int) -> Extras:
        """The extras before the deal, with all the cards in the decks."""
        zones: dict[Place, tuple[str, ...]] = {}
        if self.cards:
            zones[DECK] = tuple(name for name, (_, card) in self.cards.items() for _ in range(card.count))
            zones |= dict.fromkeys((DISCARD, *self._shared), ())
            zones |= {(zone, seat): () for zone in (HAND, *self._seated, *self._own_zones) for seat in range(seats)}
            zones |= {(OWN_DECK, seat): deck for seat, deck in self.decks.items() if seat < seats}
        memory = tuple((mod.name, memory_json(each.memory)) for mod, each in self._declared.items())
        catalog = catalog_of(infos := [mod.info for mod in self.mods], is_extended=self.is_extended)
        if self.has_secrets:
            catalog = catalog._replace(secrets=Secrets.of(self.secret_zones, infos))
        return Extras(tuple(zones.items()), memory, catalog=catalog)

    def seats(self, state: S) -> int:
        return len(self.rules.scores(state))

    def check(self, state: S, event: object) -> Event:
        """The event in its plain form. Raises ValueError if it cannot happen."""
        if isinstance(event, EXTRAS_EVENTS):
            return extras_of(state).check(event, self.seats(state), self.effects.check_pile)
        return self.effects.check(state, event)

    def apply(self, state: S, event: Event) -> S:
        if type(event) in EXTRAS_EVENTS:
            return self.effects.attach(state, extras_of(state).after(event))
        return self.effects.apply(state, event)

    def decided(self, state: S) -> bool:
        """Whether the game will be over when this turn ends."""
        return bool(extras_of(state).ended) or self.rules.over(state)


def _refuse_twice(what: str, names: list[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise BadInput(f"The mods have two {what}s named {name}. Rename one.")
