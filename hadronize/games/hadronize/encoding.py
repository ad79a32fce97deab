"""Hadronize as numbers. Action 0 is to observe the quark oneself, and action k picks the player k seats on."""

from hadronize.core.cards import FIRST_CARD
from hadronize.core.encoding import Encoding, around
from hadronize.games.hadronize.state import FLAVORS, MOST_OPENING, State
from hadronize.mods.extras import NO_EXTRAS


class HadronizeEncoding(Encoding[State]):
    def actions(self, state: State) -> int:
        return len(state.scores) if state.extras is NO_EXTRAS else FIRST_CARD + len(_kinds(state))

    def observe(self, state: State, seat: int) -> list[float]:
        """The chambers, the points that each seat still needs, and a 1 for each possible flavor."""
        seats = around(seat, len(state.scores))
        most = _most_quarks(len(seats), state.turn_limit)
        return [
            *(min(count, most) for each in seats for count in state.chambers[each]),
            *(max(0, state.target - state.scores[each]) for each in seats),
            *(flavor in state.superposition for flavor in FLAVORS),
            *([] if state.extras is NO_EXTRAS else _extras(state, seats)),
        ]

    def highest(self, state: State) -> list[float]:
        seats = len(state.scores)
        plain = plain_highest(seats, state.target, state.turn_limit)
        if state.extras is NO_EXTRAS:
            return plain
        cards = [card for _, cards in state.extras.zones for card in cards]
        copies = [cards.count(kind) for kind in _kinds(state)]
        return [*plain, *copies * seats, *[1] * (seats + 1 + len(copies))]

    def action(self, state: State, move: int) -> int:
        return move if state.question or move >= FIRST_CARD else (move - state.active) % len(state.scores)


def plain_highest(seats: int, target: int, turn_limit: int) -> list[float]:
    return [*[_most_quarks(seats, turn_limit)] * (6 * seats), *[target] * seats, *[1] * 6]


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
