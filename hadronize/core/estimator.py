"""What a game may tell a search, beyond its rules."""

from typing import Generic

from hadronize.core.evaluator import Chances
from hadronize.core.rules import Rules, S

LONGEST_PLAYOUT = 200  # Turns.
GRAIN = 1 << 20  # Chances are whole numbers of these parts, so that no machine's last digit can turn a tie.


class Estimator(Generic[S]):
    """As it stands, it knows nothing, so a search plays each position out at random. A draw is shared equally."""

    steps = 1000  # The search's usual budget. It should take 0.1 s or less.
    turns = 1  # The most that a tree may span, the current one included.
    playout = LONGEST_PLAYOUT  # The turns that are played on from a leaf, for what `chances` cannot see.
    error = 0.0  # How far the search may be wrong about the gap between two moves, however long it samples.

    def __init__(self, rules: Rules[S]) -> None:
        self.rules = rules

    def chances(self, state: S) -> Chances:
        """For a game that is not over. It leaves out what was drawn for this turn, since a search only samples that."""
        seats = len(self.rules.scores(state))
        return (1 / seats,) * seats

    def exact(self, state: S, steps: int) -> Chances | None:
        """The true chances, if all the moves of the turn before can be solved in about that budget."""
        return None

    def quick_move(self, state: S) -> int | None:
        """For a playout. It is not a card or an answer. None leaves it to chance."""
        return None
