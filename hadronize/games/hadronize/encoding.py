"""Hadronize as numbers. Action 0 is to observe the quark oneself, and action k picks the player k seats on.

With a beam, the actions for its second quark follow those for its first, and so on.
"""

from hadronize.core.cards import FIRST_CARD
from hadronize.core.encoding import Encoding, around
from hadronize.games.hadronize.state import FLAVORS, MOST_OPENING, PER_QUARK, State
from hadronize.mods.extras import NO_EXTRAS


class HadronizeEncoding(Encoding[State]):
    def actions(self, state: State) -> int:
        return len(state.scores) * len(state.beam) if state.extras is NO_EXTRAS else FIRST_CARD + len(_kinds(state))

    def observe(self, state: State, seat: int) -> list[float]:
        """The chambers, the points that each seat still needs, and a 1 for each possible flavor of each quark."""
        seats = around(seat, len(state.scores))
        most = _most_quarks(len(seats), state.turn_limit)
        return [
            *(min(count, most) for each in seats for count in state.chambers[each]),
            *(max(0, state.target - state.scores[each]) for each in seats),
            *(flavor in flavors for flavors in state.beam for flavor in FLAVORS),
            *([] if state.extras is NO_EXTRAS else _extras(state, seats)),
        ]

    def highest(self, state: State) -> list[float]:
        seats = len(state.scores)
        plain = plain_highest(seats, state.target, state.turn_limit, len(state.beam))
        if state.extras is NO_EXTRAS:
            return plain
        cards = [card for _, cards in state.extras.zones for card in cards]
        copies = [cards.count(kind) for kind in _kinds(state)]
        return [*plain, *copies * seats, *[1] * (seats + 1 + len(copies))]

    def action(self, state: State, move: int) -> int:
        if state.question or move >= FIRST_CARD:
            return move
        (quark, observer), seats = divmod(move, PER_QUARK), len(state.scores)
        return quark * seats + (observer - state.active) % seats


def plain_highest(seats: int, target: int, turn_limit: int, beam: int) -> list[float]:
    return [*[_most_quarks(seats, turn_limit)] * (6 * seats), *[target] * seats, *[1] * (6 * beam)]


def _most_quarks(seats: int, turn_limit: int) -> int:
    """All that the longest game brings. Only a mod can add more, and then a pile is seen as this large."""
    return seats * MOST_OPENING + turn_limit


def _kinds(state: State) -> list[str]:
    return sorted({card for _, cards in state.extras.zones for card in cards})


def _extras(state: State, seats: list[int]) -> list[float]:
    """Each hand's cards, a 1 for the active seat, a 1 for a question, and a 1 for the card that asks it."""
    kinds, question = _kinds(state), state.question
    return [
        *(state.cards("hand", seat).count(kind) for seat in seats for kind in kinds),
        *(seat == state.active for seat in seats),
        question is not None,
        *(question is not None and question.card == kind for kind in kinds),
    ]
