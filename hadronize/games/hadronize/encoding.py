"""Hadronize as numbers. Action 0 is to observe the quark oneself, and action k picks the player k seats on.

With a beam, the actions for its second quark follow those for its first, and so on.
"""

from collections.abc import Iterator
from itertools import product

from hadronize.core.cards import BACK, FIRST_CARD
from hadronize.core.encoding import Encoding, around
from hadronize.games.hadronize.state import FLAVORS, MOST_OPENING, PER_QUARK, State
from hadronize.mods.extras import BADGE_COUNTS, NO_EXTRAS
from hadronize.mods.secrets import TO_SEAT

MOST_COPIES = 10  # Of one card in one place, where mods make new copies.


class HadronizeEncoding(Encoding[State]):
    def actions(self, state: State) -> int:
        if state.extras is NO_EXTRAS:
            return len(state.scores) * len(state.beam)
        return FIRST_CARD + len(state.extras.catalog.cards)

    def observe(self, state: State, seat: int) -> list[float]:
        """The chambers, the points that each seat still needs, and a 1 for each possible flavor of each quark."""
        seats = around(seat, len(state.scores))
        most = _most_quarks(len(seats), state.turn_limit)
        return [
            *(min(count, most) for each in seats for count in state.chambers[each]),
            *(max(0, state.target - state.scores[each]) for each in seats),
            *(flavor in flavors for flavors in state.beam for flavor in FLAVORS),
            *([] if state.extras is NO_EXTRAS else (min(seen, most) for seen, most in _extras(state, seats))),
        ]

    def highest(self, state: State) -> list[float]:
        seats = len(state.scores)
        plain = plain_highest(seats, state.target, state.turn_limit, len(state.beam))
        return plain if state.extras is NO_EXTRAS else [*plain, *(most for _, most in _extras(state, around(0, seats)))]

    def action(self, state: State, move: int) -> int:
        if state.question or move >= FIRST_CARD:
            return move
        (quark, observer), seats = divmod(move, PER_QUARK), len(state.scores)
        return quark * seats + (observer - state.active) % seats


def plain_highest(seats: int, target: int, turn_limit: int, beam: int) -> list[float]:
    return [*[_most_quarks(seats, turn_limit)] * (6 * seats), *[target] * seats, *[1] * (6 * beam)]


def _most_quarks(seats: int, turn_limit: int) -> int:
    """All the quarks of the longest game. Only a mod can add more, and then a pile is observed as this large."""
    return seats * MOST_OPENING + turn_limit


def _extras(state: State, seats: list[int]) -> Iterator[tuple[int, int]]:
    """What mods add to an observation: each number, and its upper bound."""
    extras, question = state.extras, state.question
    catalog = extras.catalog
    cards = {kind: max(copies, MOST_COPIES * catalog.is_extended) for kind, copies in catalog.cards}
    yield from ((state.cards("hand", seat).count(kind), most) for seat in seats for kind, most in cards.items())
    yield from ((seat == state.active, 1) for seat in seats)
    yield question is not None, 1
    yield from ((question is not None and question.card == kind, 1) for kind in cards)
    if not catalog.is_extended:
        return
    yield from ((extras.in_play(seat).count(kind), most) for seat in seats for kind, most in cards.items())
    options = question.options if question else ()
    yield from ((options.index(kind) + 1 if kind in options else 0, FIRST_CARD) for kind in cards)
    for seat, name, flavor in product(seats, catalog.badges, (None, *FLAVORS)):
        yield state.badge(name, seat, flavor), BADGE_COUNTS[-1]
    for seat, (zone, kept) in product(seats, catalog.secrets.zones if catalog.secrets else ()):
        if kept == TO_SEAT and extras.zones:
            held = state.cards(zone, seat)
            yield sum(card.startswith(BACK) for card in held), MOST_COPIES
            yield from ((held.count(kind), most) for kind, most in cards.items() if zone != "hand")
