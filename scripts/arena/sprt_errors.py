"""Check by seeded simulation that the SPRT keeps its error rates, and needs no more deals than it should."""

import argparse
import math
import random
import statistics
import sys
from collections.abc import Callable
from functools import partial

from hadronize.arena.batch import play_batch
from hadronize.arena.plan import Plan
from hadronize.arena.sprt import Sprt
from hadronize.arena.statistics import Sample, expected_score
from hadronize.core.table import Table
from hadronize.games import DEFAULT

PICK = random.Random(1)


def plain_trial(splits: float, test: Sprt, mean: float) -> tuple[str, int]:
    """`splits` is the share of deals that end one game each, of the most that the mean allows."""
    split = splits * 2 * min(mean, 1 - mean)
    counts = [0] * 5
    while not (decision := test.decide(test.llr(counts))):
        roll = PICK.random()
        counts[2 if roll < split else 4 if roll < mean + split / 2 else 0] += 1
    return decision, sum(counts)


def adjusted_noise() -> list[float]:
    """Real luck-adjusted scores of deals, less their mean."""
    batch = play_batch(Plan(Table(DEFAULT, seed=1), ["expert", "ev"], 2, luck_adjusted=True), range(4000))
    rates = (batch.winners[:, None] == (0, 1)) - batch.luck
    scores = rates[batch.seating == 0].reshape(-1, 2).mean(axis=1)
    return list(scores - scores.mean())


def adjusted_trial(noise: list[float], test: Sprt, mean: float) -> tuple[str, int]:
    deals, total, squares = 0, 0.0, 0.0
    while not (decision := test.decide(test.smooth_llr(Sample(deals, total, squares)))):
        score = mean + PICK.choice(noise)
        deals, total, squares = deals + 1, total + score, squares + score * score
    return decision, deals


def check(what: str, trial: Callable[[Sprt, float], tuple[str, int]], test: Sprt, trials: int) -> bool:
    row, kept = f"{what:<16}{test.elo0:5g}{test.elo1:5g}", True
    for elo, wrong, allowed in ((test.elo0, "elo1", test.alpha), (test.elo1, "elo0", test.beta)):
        results = [trial(test, expected_score(elo)) for _ in range(trials)]
        rate = sum(decision == wrong for decision, _ in results) / trials
        kept &= rate <= allowed + 2 * math.sqrt(allowed * (1 - allowed) / trials)
        row += f"{rate:14.1%}{statistics.mean(deals for _, deals in results):7.0f}"
    print(row, flush=True)
    return kept


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2000)
    trials, noise = parser.parse_args().trials, adjusted_noise()
    kinds = {f"{splits:.0%} splits": partial(plain_trial, splits) for splits in (0.5, 0.7, 0.9)}
    kinds["luck-adjusted"] = partial(adjusted_trial, noise)
    print(f"{'':<16} elo0 elo1  false passes  deals   false fails  deals")
    tests = Sprt(), Sprt(0, 50), Sprt(0, 100), Sprt(0, 200), Sprt(-200, 200)
    kept = [check(what, trial, test, trials) for what, trial in kinds.items() for test in tests]
    fewest = 0.9 * math.log(19) * 2 * statistics.variance(noise) / (expected_score(20) - 0.5) ** 2
    print(f"Wald's mean for luck-adjusted deals, at 0 and 20 with a known variance: {fewest:.0f}")
    return int(not all(kept))


if __name__ == "__main__":
    sys.exit(main())
