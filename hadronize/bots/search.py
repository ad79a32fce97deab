"""The stock bot `search`, which every game has."""

from random import Random
from typing import Any

from hadronize.bots.python import PythonBot
from hadronize.core.context import Context
from hadronize.core.game import Game
from hadronize.core.model import rules_of
from hadronize.plugins.functions import Function
from hadronize.search.tree import in_order
from hadronize.search.trial import finish
from hadronize.search.weighing import Weighing


class SearchBot(PythonBot):
    def __init__(self, game: Game, steps: int | None) -> None:
        """Without a number of steps, the search has the game's usual budget."""
        super().__init__(Function(self.decide, wants_context=True))
        self._game, self._steps = game, steps

    def decide(self, state: Any, context: Context | None) -> int:
        assert context
        rules = rules_of(context.model)
        moves, estimator = in_order(rules, state), self._game.make_estimator(rules)
        if len(moves) == 1:
            return moves[0]
        # A generator of its own, so that a user's bot which asks it keeps its own draws in step.
        random = Random(context.random.getrandbits(64))
        if advice := finish(
            Weighing(estimator, state, self._steps or estimator.steps, random, thorough=False).advice()
        ):
            return advice.best
        # A mod is not loaded here, or fails, which real play will report.
        quick = None if rules.question(state) else estimator.quick_move(state)
        return moves[0] if quick is None else quick
