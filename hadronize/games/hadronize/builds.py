"""A campaign's table as the networks can read it. What a seat's upgrades make of each pile is found by trying it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hadronize.core.chance import Chance
from hadronize.core.errors import ModError
from hadronize.core.rules import Rules
from hadronize.games.hadronize.state import FLAVORS, State, extend
from hadronize.mods.extras import Extras

PILES = range(1, 9)  # The sizes that are tried. A larger pile counts as itself.
POINTS_PER_TURN = 2.5  # On average, under the plain rules.
USUAL_PILES = range(2, 7)  # The sizes by which a seat's pace is judged.
# What these add to their holder's log-odds: a card in hand, a lasting one, and each of a badge's first few counts.
HELD, LASTING, COUNTED, MOST_COUNTED = 0.25, 0.12, 0.08, 6


class Build(NamedTuple):
    pace: float  # The seat's points, divided by the points that the plain rules would give.
    piles: list[list[int]]  # By flavor and size: the plain pile that is as good, at that pace.


class _LowestDraws(Chance):
    def below(self, n: int) -> int:
        return 0

    def trio(self, n: int) -> tuple[int, ...]:
        return 0, 1, 2


class Builds:
    def __init__(self, rules: Rules[State], state: State) -> None:
        extras = state.extras.at_rest()._replace(badges=())
        self._seats = [_build(rules, state, extras, seat) for seat in range(len(state.scores))]

    def as_plain(self, state: State) -> tuple[tuple[tuple[int, ...], ...], tuple[int, ...]]:
        """The plain position that is as good: its chambers, and the points that each seat needs."""
        chambers = [
            tuple([sizes[held] if held < len(sizes) else held for sizes, held in zip(piles, chamber, strict=True)])
            for (_, piles), chamber in zip(self._seats, state.chambers, strict=True)
        ]
        needs = zip(self._seats, state.scores, strict=True)
        return tuple(chambers), tuple([max(1, round((state.target - score) / pace)) for (pace, _), score in needs])


_known: dict[Rules[State], Builds] = {}


def builds_at(rules: Rules[State], state: State) -> Builds:
    """The seats' builds. They stay the same through a table, so the latest table's are cached."""
    if rules not in _known:
        _known.clear()
        _known[rules] = Builds(rules, state)
    return _known[rules]


def holding_logits(state: State) -> list[float]:
    extras = state.extras
    logits = [HELD * len(hand) + LASTING * len(extras.in_play(seat)) for seat, hand in enumerate(extras.hands)]
    for badge in extras.badges:
        logits[badge.seat] += COUNTED * min(badge.count, MOST_COUNTED)
    return logits or [0.0] * len(state.scores)


def _build(rules: Rules[State], state: State, extras: Extras, seat: int) -> Build:
    payoffs = [
        [_scores_after_match(rules, state, extras, seat, flavor, held)[seat] for held in PILES] for flavor in FLAVORS
    ]
    plain = len(FLAVORS) * sum(state.worth(held + 1) for held in USUAL_PILES)
    pace = max(1, sum(row[held - 1] for row in payoffs for held in USUAL_PILES) / plain)
    # What the seat scores at the start of a turn shows in the turn of the seat before.
    pace += _scores_after_match(rules, state, extras, (seat - 1) % len(state.scores), 0, 0)[seat] / POINTS_PER_TURN
    worths = tuple(state.worth(held + 1) for held in range(1, 12))
    piles = [[0, *(max(held - 1, _nearest(worths, row[held - 1] / pace)) for held in PILES)] for row in payoffs]
    return Build(pace, piles)


def _nearest(worths: Sequence[int], points: float) -> int:
    return 1 + min(range(len(worths)), key=lambda index: abs(worths[index] - points))


def _scores_after_match(
    rules: Rules[State], state: State, extras: Extras, seat: int, flavor: int, held: int
) -> Sequence[int]:
    """The scores after the seat matches that pile, while it holds one quark of each of two other flavors."""
    quark, seats = tuple(FLAVORS[(flavor + step) % 6] for step in (0, 1, 3)), range(len(state.scores))
    own = tuple(held if each == flavor else int((each - flavor) % 6 in (1, 2)) for each in FLAVORS)
    chambers = tuple(own if each == seat else (0,) * len(FLAVORS) for each in seats)
    fields = chambers, (0,) * len(seats), quark, seat, 1, state.target, state.turn_limit
    with suppress(ModError):
        return rules.advance(extend(fields, state.energy, extras), seat, _LowestDraws()).scores
    return [0] * len(seats)
