"""Hadronize's estimator for the search: a network's chances, adjusted by what the cards are worth."""

import math
from functools import lru_cache

from hadronize.core.estimator import GRAIN, Estimator
from hadronize.core.evaluator import Chances
from hadronize.core.rules import Rules
from hadronize.games.hadronize.bots import ev
from hadronize.games.hadronize.builds import builds_at, holding_logits
from hadronize.games.hadronize.card_worth import KNOWN_MODS, card_logits, known_names
from hadronize.games.hadronize.evaluator import estimate
from hadronize.games.hadronize.race_network import race_network
from hadronize.games.hadronize.state import STANDARD, TARGET, State

PLAYOUT = 8  # Turns: enough for a shield of three to wear off.
MOST_NEED = 100  # A seat that needs more points counts as needing this many.


class HadronizeEstimator(Estimator[State]):
    def __init__(self, rules: Rules[State]) -> None:
        super().__init__(rules)
        is_known = all(info.mod in KNOWN_MODS for info in rules.mod_infos)
        self.playout, self._known = 0 if is_known else PLAYOUT, known_names(rules)
        self.error = 0.025 if rules.mod_infos else 0.015
        self._has_builds = [info.mod for info in rules.mod_infos] == ["campaign"]
        if self._has_builds:
            self.playout, self.error = 0, 0.05

    def chances(self, state: State) -> Chances:
        if (best := max(state.scores)) >= state.target:  # A mod may yet have something to say in this turn.
            return tuple([float(seat == state.scores.index(best)) for seat in range(len(state.scores))])
        if self._has_builds:
            odds, logits = _race_odds(state, *builds_at(self.rules, state).as_plain(state)), holding_logits(state)
        else:
            odds, logits = table_odds(state), card_logits(state, self._known) if self._known else []
        if logits:
            odds = [each * math.exp(logit) for each, logit in zip(odds, logits, strict=True)]
        total = math.fsum(odds)
        return tuple([min(GRAIN - 1, max(1, round(GRAIN * each / total))) / GRAIN for each in odds])

    def quick_move(self, state: State) -> int:
        return ev(state)


def table_odds(state: State) -> list[float]:
    """Each seat's chance without any cards, up to a common factor. The newest quark is left out."""
    needs = tuple([state.target - score for score in state.scores])
    if state.energy is STANDARD and state.target <= TARGET:
        return _standard(state.chambers, needs, state.active)
    return _race_odds(state, state.chambers, needs)


def _race_odds(state: State, chambers: tuple[tuple[int, ...], ...], needs: tuple[int, ...]) -> list[float]:
    return _race(
        chambers,
        tuple([min(MOST_NEED, need) for need in needs]),
        state.active,
        tuple(sorted(map(_sorted_quark, state.beam[:-1]))),
        state.scoring,
    )


def _sorted_quark(quark: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(quark))


@lru_cache(maxsize=4096)
def _standard(chambers: tuple[tuple[int, ...], ...], needs: tuple[int, ...], active: int) -> list[float]:
    return list(estimate(chambers, tuple([TARGET - need for need in needs]), active))


@lru_cache(maxsize=4096)
def _race(
    chambers: tuple[tuple[int, ...], ...],
    needs: tuple[int, ...],
    active: int,
    waiting: tuple[tuple[int, ...], ...],
    scoring: str,
) -> list[float]:
    network = race_network(len(needs))
    logits = network.logits(chambers[active:] + chambers[:active], needs[active:] + needs[:active], waiting, scoring)
    highest = max(logits)
    return [math.exp(logit - highest) for logit in logits[-active:] + logits[:-active]]
