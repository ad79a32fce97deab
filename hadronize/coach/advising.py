"""The coach's advice on one decision, under the rules in force."""

from random import Random
from typing import Any

from hadronize.core import record
from hadronize.core.advice import Advice, Basis
from hadronize.core.language import tr
from hadronize.core.match import ReadOnlyMatch
from hadronize.core.rules import Rules
from hadronize.core.table import Table
from hadronize.core.wording import sentences
from hadronize.search.tree import in_order
from hadronize.search.trial import Work
from hadronize.search.weighing import Weighing

BUDGET_FACTOR = 4  # The coach's budget, as a multiple of that of the bot `search`.


def why_no_coach(match: ReadOnlyMatch) -> str:
    """Why the match has no coach. Empty if it has one."""
    if not match.table.game.has_choices:
        return match.table.game.why_no_coach
    if match.is_veiled:
        return tr("A game with secrets has no review until it is over.")
    if not match.rules.is_loaded:
        if any(need.package for need in match.table.needs):
            hows = (need.how_to_get for need in match.table.needs)
            return sentences(tr("The coach must run this game's code."), *hows)
        return tr(
            "The coach must run this game's file. If you trust it, add --trust to hadronize review."
            if match.table.game.file
            else "The coach must run this game's mod file. If you trust it, add --trust to hadronize review."
        )
    return ""


def evaluated(table: Table, state: Any) -> Advice:
    """The advice of the table's evaluator, which needs no search."""
    evaluator = table.evaluator()
    best, _ = evaluator.best(state)
    return Advice(state.active, evaluator.choices(state), best, Basis.EVALUATOR, outcomes=evaluator.outcomes(state))


def advise(table: Table, rules: Rules[Any], state: Any, steps: int | None = None) -> Work[Advice]:
    """Advice that the position alone fixes, so that a hint, the tutor and the review agree, and none knows the deal."""
    if table.has_evaluator:
        return evaluated(table, state)
    estimator, random = table.game.make_estimator(rules), Random(record.digest(rules, state))
    steps = steps or BUDGET_FACTOR * estimator.steps
    advice = yield from Weighing(estimator, state, steps, random, thorough=True).advice()
    if advice is None:
        first = in_order(rules, state)[0]
        advice = Advice(rules.seat(state), {first: estimator.chances(state)}, first, Basis.SEARCH)
    # A move on which a mod has failed is not advised. Nothing is known of it, so it is never called a mistake.
    nothing = (0.0,) * len(rules.scores(state))
    return advice._replace(
        chances={move: advice.chances.get(move, nothing) for move in rules.moves(state)},
        noise={move: advice.noise.get(move, 0.0) if move in advice.chances else 1.0 for move in rules.moves(state)},
    )


class Study:
    """Advice that is worked out a slice at a time."""

    def __init__(self, table: Table, rules: Rules[Any], state: Any) -> None:
        self.state, self._work = state, advise(table, rules, state)
        self.advice: Advice | None = None

    def work(self) -> None:
        try:
            next(self._work)
        except StopIteration as done:
            self.advice = done.value

    def finish(self) -> Advice:
        while self.advice is None:
            self.work()
        return self.advice
