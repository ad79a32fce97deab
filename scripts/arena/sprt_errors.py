"""Check that the SPRT keeps its error rates, and exit 1 if it does not.

For plain scores the rates are computed, by following the chance of every count of lost, split and won deals.
For luck-adjusted scores they are simulated, from a seed.
"""

import argparse
import math
import random
import sys
from collections.abc import Callable
from functools import partial

import numpy as np

from hadronize.arena.batch import play_batch
from hadronize.arena.plan import Plan
from hadronize.arena.sprt import Sprt
from hadronize.arena.statistics import Sample
from hadronize.core.table import Table
from hadronize.games import DEFAULT

TESTS = Sprt(), Sprt(0, 50), Sprt(0, 100), Sprt(0, 200), Sprt(-200, 200), Sprt(-50, 0, alpha=0.01, beta=0.2)
SPLITS = 0.5, 0.7, 0.9, 0.99
# The test takes luck-adjusted scores as normal. Those of a lopsided match are skewed, which adds to its errors.
SKEWED_EXCESS = 0.015
UNDECIDED = 1e-4  # The computation ends when no more than this chance is left.

Outcome = tuple[float, float, float]  # The chance of a pass, the chance of a fail, and the mean number of deals.


def llr(test: Sprt, lost: np.ndarray, split: np.ndarray, won: np.ndarray) -> np.ndarray:
    """`Sprt.llr` for arrays of counts. With only three scores, its equation is a quadratic."""
    middle = sum(test.means) / 2
    lost, won = lost + 1 - middle, won + middle

    def log_likelihood(mean: float) -> np.ndarray:
        a, b, c = -mean, 0.5 - mean, 1 - mean
        square = (lost + split + won) * (a * b * c)
        linear = lost * (a * (b + c)) + split * (b * (a + c)) + won * (c * (a + b))
        constant = lost * a + split * b + won * c
        x = 2 * constant / (np.sqrt(linear**2 - 4 * square * constant) - linear)
        return -(lost * np.log1p(x * a) + split * np.log1p(x * b) + won * np.log1p(x * c))

    return log_likelihood(test.means[1]) - log_likelihood(test.means[0])


def plain_outcome(splits: float, test: Sprt, mean: float) -> Outcome:
    """`splits` is the share of deals that end one game each, of the most that the mean allows."""
    split, (lowest, highest) = splits * 2 * min(mean, 1 - mean), test.thresholds
    # The chance of each undecided state, by deals lost and by deals won less deals lost, counted from the corner.
    chances, corner = np.ones((1, 1)), np.zeros(2, int)
    deals, passes, fails, mean_deals = 0, 0.0, 0.0, 0.0
    while (undecided := chances.sum()) > UNDECIDED:
        deals, mean_deals, corner = deals + 1, mean_deals + undecided, corner - (0, 1)
        after = np.zeros(np.add(chances.shape, (1, 2)))
        after[1:, :-2] += chances * (1 - mean - split / 2)
        after[:-1, 1:-1] += chances * split
        after[:-1, 2:] += chances * (mean - split / 2)
        rows, columns = np.nonzero(after > 1e-12)
        lost, reached = rows + corner[0], after[rows, columns]
        won = lost + columns + corner[1]
        ratios = llr(test, lost, deals - lost - won, won)
        assert abs(ratios[0] - test.llr([lost[0], 0, deals - lost[0] - won[0], 0, won[0]])) < 1e-6
        passes, fails = passes + reached[ratios >= highest].sum(), fails + reached[ratios <= lowest].sum()
        if not (going_on := (lowest < ratios) & (ratios < highest)).any():
            break
        cells = np.array([rows[going_on], columns[going_on]])
        chances, first = np.zeros(np.ptp(cells, axis=1) + 1), cells.min(axis=1)
        chances[*(cells - first[:, None])], corner = reached[going_on], corner + first
    return passes, fails, mean_deals


def adjusted_noise(*kinds: str) -> list[float]:
    """The luck-adjusted scores of real deals between two bots, less their mean."""
    batch = play_batch(Plan(Table(DEFAULT, seed=1), kinds, 2, luck_adjusted=True), range(4000))
    rates = (batch.winners[:, None] == (0, 1)) - batch.luck
    scores = rates[batch.seating == 0].reshape(-1, 2).mean(axis=1)
    return (scores - scores.mean()).tolist()


def adjusted_outcome(noise: list[float], trials: int, test: Sprt, mean: float) -> Outcome:
    pick, passes, all_deals = random.Random(1), 0, 0
    for _ in range(trials):
        deals, total, squares = 0, 0.0, 0.0
        while not (decision := test.decide(test.smooth_llr(Sample(deals, total, squares)))):
            score = mean + pick.choice(noise)
            deals, total, squares = deals + 1, total + score, squares + score * score
        passes, all_deals = passes + (decision == "elo1"), all_deals + deals
    return passes / trials, 1 - passes / trials, all_deals / trials


def check(
    scores: str, outcome: Callable[[Sprt, float], Outcome], test: Sprt, trials: float = math.inf, excess: float = 0
) -> bool:
    """Print a row. A rate that was simulated may be two standard errors above its limit."""
    (passes, _, low_deals), (_, fails, high_deals) = (outcome(test, mean) for mean in test.means)
    terms = f"{test.elo0:5g}{test.elo1:5g}{test.alpha:6g}{test.beta:6g}"
    print(f"{scores:<16}{terms}{passes:14.2%}{low_deals:7.0f}{fails:14.2%}{high_deals:7.0f}", flush=True)
    limits = (limit + excess + 2 * math.sqrt(limit * (1 - limit) / trials) for limit in (test.alpha, test.beta))
    return all(rate <= limit for rate, limit in zip((passes, fails), limits, strict=True))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=4000, help="for each luck-adjusted rate")
    trials = parser.parse_args().trials
    print(f"{'':<16} elo0 elo1 alpha  beta  false passes  deals   false fails  deals")
    kept = [check(f"{splits:.0%} splits", partial(plain_outcome, splits), test) for splits in SPLITS for test in TESTS]
    adjusted = partial(adjusted_outcome, adjusted_noise("expert", "ev"), trials)
    kept += [check("luck-adjusted", adjusted, test, trials) for test in (Sprt(0, 10), *TESTS)]
    for kinds in (("ev", "rng"), ("kingslayer", "ev")):
        kept.append(
            check("skewed", partial(adjusted_outcome, adjusted_noise(*kinds), trials), Sprt(), trials, SKEWED_EXCESS)
        )
    return int(not all(kept))


if __name__ == "__main__":
    sys.exit(main())
