"""The estimator for an author's game. It learns what a lead is worth from a few games at random."""

import math
from contextlib import suppress
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from hadronize.core.chance import Mulberry32
from hadronize.core.errors import ModError, TooManyOutcomes
from hadronize.core.estimator import GRAIN, LONGEST_PLAYOUT, Estimator
from hadronize.core.evaluator import Chances
from hadronize.core.model import Sampled
from hadronize.core.rules import Rules
from hadronize.mods.script import NoChance, WouldDraw

TRIAL_STEPS = 4000
SHORT_GAME, SHORT_PLAYOUT = 40, 6  # Turns. A longer game is not played out, if its scores tell who is ahead.
SLOPES = [0, *(sign * 2 ** (power / 2) for power in range(-20, 3) for sign in (1, -1))]


class Fit(NamedTuple):
    slope: float  # What a point adds to a seat's log-odds.
    turns: float  # The mean length of a game.
    has_luck: bool  # Whether any move drew chance.


class PlainEstimator(Estimator[Any]):
    steps, turns, error = 4000, 3, 0.08

    def __init__(self, rules: Rules[Any]) -> None:
        super().__init__(rules)
        self._solved: dict[Any, Chances] = {}
        self._tried = 0

    def exact(self, state: Any, steps: int) -> Chances | None:
        """The true chances in a game with no luck, once few enough positions are left."""
        with suppress(WouldDraw, TooManyOutcomes, ModError, RecursionError):
            return None if _fit(self.rules, len(state.scores)).has_luck else self._solve(state, 2 * steps)
        return None

    def _solve(self, state: Any, most: int) -> Chances:
        if state not in self._solved:
            self._tried += 1
            if self._tried > most:
                raise TooManyOutcomes
            rules, seats = self.rules, range(len(state.scores))
            afters = [self._solve(rules.advance(state, move, NoChance()), most) for move in rules.moves(state)]
            winner = None if afters else rules.winner(state)
            result = tuple(1 / len(seats) if winner is None else float(seat == winner) for seat in seats)
            self._solved[state] = max(afters, key=lambda chances: chances[state.active], default=result)
        return self._solved[state]

    def chances(self, state: Any) -> Chances:
        slope, turns, _ = _fit(self.rules, len(state.scores))
        # Only a state says how many seats there are, and a search asks for chances before it plays out.
        self.playout = SHORT_PLAYOUT if slope and turns > SHORT_GAME else LONGEST_PLAYOUT
        return tuple([min(GRAIN - 1, max(1, round(GRAIN * each))) / GRAIN for each in _shares(slope, state.scores)])


def _shares(slope: float, scores: tuple[int, ...]) -> list[float]:
    best = max(slope * score for score in scores)
    odds = [math.exp(slope * score - best) for score in scores]
    return [each / math.fsum(odds) for each in odds]


@lru_cache(maxsize=16)
def _fit(rules: Rules[Any], seats: int) -> Fit:
    random, steps, games, samples = Random(0), 0, 0, []
    chance, luck = Sampled(random.random), Mulberry32(0, {})  # The moves' own draws are counted.
    with suppress(ModError):  # Play will report it.
        while rules.is_loaded and steps < TRIAL_STEPS and games < 50:
            states = [rules.start(seats, chance)]
            while moves := rules.moves(states[-1]):
                states.append(rules.advance(states[-1], moves[chance.below(len(moves))], luck))
            steps, games = steps + len(states), games + 1
            if (winner := rules.winner(states[-1])) is not None:
                samples += [(state.scores, winner) for state in states[: -1 : max(1, len(states) // 10)]]

    def likelihood(slope: float) -> float:
        return round(math.fsum(math.log(1e-3 + _shares(slope, scores)[winner]) for scores, winner in samples), 6)

    return Fit(max(SLOPES, key=likelihood), steps / max(1, games), bool(luck.drawn))
