"""What a game may tell a search, beyond its rules."""

from typing import Generic

from hadronize.core.evaluator import Chances
from hadronize.core.rules import Rules, S

LONGEST_PLAYOUT = 200  # Turns.
GRAIN = 1 << 20  # Chances are multiples of 1 / GRAIN, so that no machine's rounding can break a tie differently.


class Estimator(Generic[S]):
    """This base class knows nothing of a game, so a search plays each position out at random. A draw is shared."""

    steps = 1000  # The search's usual budget. It should take 0.1 s or less.
    turns = 1  # The most turns that a search tree may span, the current one included.
    playout = LONGEST_PLAYOUT  # The turns that are played on from a leaf, for what `chances` cannot see.
    error = 0.0  # How far the search may be wrong about the gap between two moves, however long it samples.

    def __init__(self, rules: Rules[S]) -> None:
        self.rules = rules

    def chances(self, state: S) -> Chances:
        """Each seat's chance to win an unfinished game. It ignores this turn's draw, which a search samples."""
        seats = len(self.rules.scores(state))
        return (1 / seats,) * seats

    def exact(self, state: S, steps: int) -> Chances | None:
        """The true chances, if the state and its siblings can all be solved in about that many steps."""
        return None

    def quick_move(self, state: S) -> int | None:
        """A pick for a playout, never a card or an answer. With None, the playout picks at random."""
        return None
