"""Black Hole's estimator for the search: a network's chances, and the endgame solved exactly."""

import math

from hadronize.core.estimator import GRAIN, Estimator
from hadronize.core.evaluator import Chances
from hadronize.core.rules import Rules
from hadronize.games.black_hole.endgame import WIN, Endgame, margins_of
from hadronize.games.black_hole.network import lead
from hadronize.games.black_hole.rules import BlackHoleState

MOST_CERTAINTY = 0.99  # The network's average result is scaled by this, so that only a solved win is certain.
# For ordered and for shuffled tokens: the budget from which a position of that many empty cells is solved.
SOLVED_FROM = ({7: 0, 8: 200, 9: 1000, 10: 8000}, {6: 0, 7: 1000})


class BlackHoleEstimator(Estimator[BlackHoleState]):
    steps, turns, playout = 2000, 8, 0
    error = 0.55  # A position is in truth won, drawn or lost, so moves that look far apart are often as good.

    def __init__(self, rules: Rules[BlackHoleState]) -> None:
        super().__init__(rules)
        if rules.settings["tokens"] == "shuffled":  # A step then costs more, and the true chances are less sharp.
            self.steps, self.error = 1500, 0.35

    def chances(self, state: BlackHoleState) -> Chances:
        return _by_seat(state, round(GRAIN * MOST_CERTAINTY * math.tanh(lead(state) / 2)) / GRAIN)

    def exact(self, state: BlackHoleState, steps: int) -> Chances | None:
        margins = margins_of(state)
        if len(margins) > max(cells for cells, least in SOLVED_FROM[state.shuffled].items() if steps >= least):
            return None
        result = Endgame(state.shuffled).result(margins, state.hands[state.active], state.hands[1 - state.active])
        return _by_seat(state, result / WIN)


def _by_seat(state: BlackHoleState, result: float) -> Chances:
    """Each seat's chance, from the mover's average result, which is between -1 and 1."""
    chances = (1 + result) / 2, (1 - result) / 2
    return chances[::-1] if state.active else chances
