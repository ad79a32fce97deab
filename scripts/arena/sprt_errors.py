"""Check by simulation that the SPRT keeps its error rates, with the arena's own statistics."""

import argparse
import math
import random
import sys

from hadronize.arena.statistics import Sample, Sprt, expected_score


def trial(test: Sprt, elo: float, splits: float, pick: random.Random) -> tuple[str, int]:
    """`splits` is the share of deals that end one game each. The better the bots, the more there are."""
    sweep = expected_score(elo) - splits / 2
    deals = total = squares = 0.0
    while not (decision := test.decide(Sample(deals, total, squares))):
        roll = pick.random()
        score = 1.0 if roll < sweep else 0.5 if roll < sweep + splits else 0.0
        deals, total, squares = deals + 1, total + score, squares + score * score
    return decision, int(2 * deals)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2000)
    trials, test, pick, kept = parser.parse_args().trials, Sprt(), random.Random(1), True
    print("splits  true Elo  wrong  allowed  mean games")
    for splits in (0.5, 0.7, 0.9):
        for elo, wrong, allowed in ((test.elo0, "elo1", test.alpha), (test.elo1, "elo0", test.beta)):
            results = [trial(test, elo, splits, pick) for _ in range(trials)]
            rate = sum(decision == wrong for decision, _ in results) / trials
            kept &= rate <= allowed + 2 * math.sqrt(allowed * (1 - allowed) / trials)
            print(
                f"{splits:6.0%}{elo:10.0f}{rate:7.1%}{allowed:9.0%}{sum(games for _, games in results) / trials:12.0f}"
            )
    return int(not kept)


if __name__ == "__main__":
    sys.exit(main())
