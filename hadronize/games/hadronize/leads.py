"""A rough count of how far each seat is ahead, by which the stock bots judge cards and answers."""

from collections.abc import Sequence
from functools import cache, lru_cache

from hadronize.core.numbers import add_up
from hadronize.games.hadronize.state import PAIRS, State, worth

# What things are worth, in points.
QUARK, WINNING_FLAVOR, WIN = 0.5, 1.0, 24.0
HAND = (0.0, 0.45, 0.6)  # By the hand's size. A full hand draws nothing, so its last card is cheap.
IN_PLAY = 2.5  # A lasting card, whatever it does. A look to the end of one turn cannot tell.
PAIRS_SCALE = 2  # Under pairs, points come that much faster, so a card or a threat is worth that many times more.

Leads = Sequence[float]  # By seat: how far it is ahead of the others.


def leads(state: State) -> Leads:
    if (best := max(state.scores)) >= state.target:
        return ending(state, state.scores.index(best))
    return _leads_from(_worths(state, _card_worths(state)))


def ending(state: State, winner: int | None) -> Leads:
    win = WIN + 2 * state.target if state.scoring == PAIRS else WIN
    return [0 if winner is None else win if seat == winner else -win for seat in range(len(state.scores))]


def after_pick(state: State) -> Leads:
    """The mean leads after the active seat's best pick by the plain rules. Only what a pick changes is recounted."""
    chambers, scores, _, active, _, target, _ = state
    cards, scoring, rivals = _card_worths(state), state.scoring, len(scores) - 1
    worths, own, own_need = _worths(state, cards), chambers[active], target - scores[active]
    own_piles, won = _piles(own, own_need, scoring), ending(state, active)
    most, best = float("-inf"), list[list[float] | None]()
    for flavors in state.beam:
        for observer, chamber in enumerate(chambers):
            need, base = target - scores[observer], scores[observer] + cards[observer]
            piles, outcomes, own_leads = _piles(chamber, need, scoring), list[list[float] | None](), []
            for flavor in flavors:
                after, held = worths.copy(), chamber[flavor]
                if not held:
                    after[observer] = base + (piles + _pile(1, need, scoring))
                elif observer != active:
                    after[observer] = base + (piles - _pile(held, need, scoring))
                    grown = _pile(own[flavor] + held + 1, own_need, scoring) - _pile(own[flavor], own_need, scoring)
                    after[active] = scores[active] + cards[active] + (own_piles + grown)
                elif (points := worth(held + 1, scoring)) < need:
                    left = _piles(chamber, need - points, scoring) - _pile(held, need - points, scoring)
                    after[active] = scores[active] + points + cards[active] + left
                else:
                    outcomes.append(None)
                    own_leads.append(won[active])
                    continue
                outcomes.append(after)
                own_leads.append(after[active] - (add_up(after) - after[active]) / rivals)
            if (mean := add_up(own_leads) / 3) > most:
                most, best = mean, outcomes
    return [add_up(each) / 3 for each in zip(*[_leads_from(after) if after else won for after in best], strict=True)]


def _leads_from(worths: list[float]) -> Leads:
    total, rivals = add_up(worths), len(worths) - 1
    return [each - (total - each) / rivals for each in worths]


def _worths(state: State, cards: Sequence[float]) -> list[float]:
    chambers, target, scoring = state.chambers, state.target, state.scoring
    return [
        score + cards[seat] + _piles(chambers[seat], target - score, scoring) for seat, score in enumerate(state.scores)
    ]


def _card_worths(state: State) -> list[float]:
    scoring, extras = state.scoring, state.extras
    hands = [_hand(len(hand), scoring) for hand in extras.hands] or [0] * len(state.scores)
    if not extras.catalog.is_extended:
        return hands
    return [hand + IN_PLAY * len(extras.in_play(seat)) for seat, hand in enumerate(hands)]


@cache
def _hand(size: int, scoring: str) -> float:
    return (PAIRS_SCALE if scoring == PAIRS else 1) * (HAND[min(size, 2)] + 0.1 * max(0, size - 2))


@lru_cache(maxsize=1 << 14)
def _piles(chamber: tuple[int, ...], need: int, scoring: str) -> float:
    return add_up([_pile(held, need, scoring) for held in chamber])


@lru_cache(maxsize=1 << 12)
def _pile(held: int, need: int, scoring: str) -> float:
    """A pile's worth to a seat that needs that many points. It is a whole number of halves, so sums are exact."""
    points = worth(held + 1, scoring)
    if scoring == PAIRS:
        return QUARK * min(points, need) + PAIRS_SCALE * WINNING_FLAVOR * (points >= need)
    return QUARK * held + WINNING_FLAVOR * (points >= need) if held else 0
