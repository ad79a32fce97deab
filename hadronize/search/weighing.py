"""Weighing a decision: trees and playouts are sampled until the best move is clear, or the budget is spent."""

from collections.abc import Sequence
from math import fsum, sqrt
from random import Random
from typing import Generic

from hadronize.core.advice import Advice, Basis
from hadronize.core.errors import ModError
from hadronize.core.estimator import Estimator
from hadronize.core.evaluator import Chances
from hadronize.core.rules import S
from hadronize.search.playout import Playout
from hadronize.search.tree import WIDTH, Tree, in_order
from hadronize.search.trial import SAMPLES, Trial, Work, average

SIGNIFICANT = 2.5  # The standard errors beyond which a gap between two moves is real.
NEGLIGIBLE_GAP = 0.005  # A gap in win chance that is not worth more samples.
# The spread that is assumed of one sample, so that a few which happen to agree do not pass for certain.
TREE_SPREAD, PLAYOUT_SPREAD = 0.02, 0.2
FIRST_PLAYOUT = 1 << 20  # The first playout's number. No tree's is this high, so their luck is separate.
NEARLY_SURE = 0.995  # The highest chance that a playout's correction can lead to.


def _mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values)


def _reliability(mean: float, error: float) -> float:
    """A weight for a mean: 0 if it is lost in its noise, and near 1 if it stands far out of it."""
    return mean * mean / (mean * mean + error * error)


class Weighing(Generic[S]):
    def __init__(self, estimator: Estimator[S], state: S, steps: int, random: Random, *, thorough: bool) -> None:
        """A bot wants only the best move. A `thorough` weighing, as for the coach, gives every move the same care."""
        self._trial, self._estimator = Trial(estimator, random), estimator
        self._worlds = estimator.rules.worlds(state, random.random)  # Each tree has its own guess at any secrets.
        self._steps, self._thorough, self._seat = steps, thorough, estimator.rules.seat(state)
        self._moves = list(in_order(estimator.rules, state))
        self._values: dict[int, list[Chances]] = {move: [] for move in self._moves}  # A row from each tree.
        self._corrections: dict[int, list[Chances]] = {move: [] for move in self._moves}  # Likewise, from playouts.
        self._spread = PLAYOUT_SPREAD if estimator.playout else TREE_SPREAD

    def advice(self) -> Work[Advice | None]:
        """None if a mod fails on every move, or no guess at the secrets fits what was seen."""
        try:
            return (yield from self._advice())
        except ModError:
            return None

    def _advice(self) -> Work[Advice | None]:
        trial, first = self._trial, (yield from self._tree(0, 0))
        if not self._moves:
            return None
        if exact := (yield from self._solve(first)):
            return exact
        # Deeper trees are about WIDTH times as large. One that has draws must leave room for more like it.
        depth, before = 0, -1
        while before < trial.steps < self._steps / (WIDTH if first.is_exact else WIDTH**2):
            depth, before = depth + 1, trial.steps
            yield from self._deepen(first, depth)
        yield from self._add_sample(first, 0)
        is_exact, number = first.is_exact and not self._estimator.playout, 1
        while not is_exact and trial.steps * (1 + 0.5 / number) < self._steps and not self._is_clear():
            yield from self._add_sample((yield from self._tree(number, depth)), number)
            number += 1
        if not self._moves:
            return None
        chances = self._chances()
        best = max(self._moves, key=lambda move: chances[move][self._seat])
        noise = {
            move: self._estimator.error + (0 if is_exact else SIGNIFICANT * self._gap_error(best, move))
            for move in chances
        }
        lines = {} if trial.rules.has_secrets else {move: first.root.line(move) for move in chances}  # Of one world.
        return Advice(self._seat, chances, best, Basis.SEARCH, noise, lines)

    def _tree(self, number: int, depth: int) -> Work[Tree[S]]:
        tree = Tree(self._trial, next(self._worlds), number, self._steps)
        for move in self._moves:
            yield from tree.try_move(tree.root, move)
        self._moves = list(tree.root.values)
        for each in range(depth):
            yield from self._deepen(tree, each + 1)
        return tree

    def _deepen(self, tree: Tree[S], depth: int) -> Work[None]:
        width, done = len(self._moves) if self._thorough else 2 * WIDTH, set[int]()
        while due := [move for move in tree.root.ranked()[:width] if move not in done]:
            yield from tree.deepen_move(tree.root, due[0], depth)
            done.add(due[0])

    def _solve(self, tree: Tree[S]) -> Work[Advice | None]:
        """Exact advice, if the estimator can give it. Among equal moves, the best estimate wins: a rival may err."""
        chances = {}
        for move in tree.root.ranked():
            after = tree.root.samples[move][0].state
            if (found := self._estimator.exact(after, self._steps)) is None:
                return None
            chances[move] = found
            if found[self._seat] == 1 and not self._thorough:
                break
            yield
        best = max(chances, key=lambda move: chances[move][self._seat])
        return Advice(self._seat, dict(sorted(chances.items())), best, Basis.EXACT)

    def _add_sample(self, tree: Tree[S], number: int) -> Work[None]:
        for move in self._moves:
            self._values[move].append(tree.root.values[move])
            if self._estimator.playout:
                playouts = (Playout(self._trial, FIRST_PLAYOUT + SAMPLES * number + each) for each in range(SAMPLES))
                found = [playout.correction(tree.root.leaf(move, each)) for each, playout in enumerate(playouts)]
                self._corrections[move].append(average(found))
                yield from self._trial.pause()
        self._trial.numbers.clear()
        yield from self._trial.pause()

    def _chances(self) -> dict[int, Chances]:
        """Each move's chances, with its playouts' correction. The part that may be noise counts for less."""
        chances = {move: average(self._values[move]) for move in self._moves}
        if not self._estimator.playout:
            return chances
        shared = [average(list(rows)) for rows in zip(*(self._corrections[move] for move in self._moves), strict=True)]
        for move, estimate in chances.items():
            own = [
                row[self._seat] - common[self._seat]
                for row, common in zip(self._corrections[move], shared, strict=True)
            ]
            weight = _reliability(_mean(own), self._standard_error(own))
            parts = zip(estimate, average(self._corrections[move]), average(shared), strict=True)
            chances[move] = tuple(
                chance
                if chance in (0, 1)
                else min(NEARLY_SURE, max(1 - NEARLY_SURE, chance + weight * mine + (1 - weight) * common))
                for chance, mine, common in parts
            )
        return chances

    def _gap_error(self, best: int, move: int) -> float:
        """The standard error of the gap between two moves."""
        return self._standard_error(
            [one - other for one, other in zip(self._totals(best), self._totals(move), strict=True)]
        )

    def _totals(self, move: int) -> list[float]:
        values, corrections = self._values[move], self._corrections[move]
        return [
            row[self._seat] + (corrections[index][self._seat] if corrections else 0) for index, row in enumerate(values)
        ]

    def _standard_error(self, samples: Sequence[float]) -> float:
        mean = _mean(samples)
        return sqrt(fsum([(each - mean) * (each - mean) for each in samples]) + self._spread * self._spread) / len(
            samples
        )

    def _is_clear(self) -> bool:
        """Whether to stop sampling. It looks only when the samples have doubled, since it goes over them all."""
        count = len(self._values[self._moves[0]]) if self._moves else 0
        if not count or count & (count - 1):
            return not count
        means = {move: _mean(self._totals(move)) for move in self._moves}
        best = max(means, key=means.__getitem__)
        return all(
            SIGNIFICANT * self._gap_error(best, move)
            < NEGLIGIBLE_GAP + (means[best] - means[move]) / (4 if self._thorough else 1)
            for move in self._moves
            if move != best or self._thorough
        )
