"""Check over many seeds that a large field's intervals hold the true rate 95 times in 100, and are no wider.

The true rates come from one long run. Width is the interval's, over what the rates' spread between seeds calls for.
"""

import argparse
import sys
from itertools import cycle, islice

import numpy as np

from hadronize import run_arena
from hadronize.arena.plan import Plan
from hadronize.arena.run import Arena
from hadronize.core.table import Table
from hadronize.games import DEFAULT

KINDS = "ev", "rng", "kingslayer", "charm", "dogpile", "mimic"
FIELDS = [(3, 2, 150), (5, 3, 300), (8, 2, 1000), (12, 4, 1000), (20, 6, 1000), (50, 2, 2000), (50, 4, 1000)]


def measure(entrants: int, seats: int, games: int, trials: int, *, adjusted: bool) -> bool:
    kinds = list(islice(cycle(KINDS), entrants))
    long_run = Arena(Plan(Table(DEFAULT, seed=0), kinds, seats, 150 * games, own_deals=True))
    long_run.run(jobs=1)
    truth = np.array([entrant.win_rate for entrant in long_run.report().entrants])
    reports = (
        run_arena(kinds, seats=seats, games=games, seed=seed, jobs=1, luck_adjusted=adjusted)
        for seed in range(1, trials + 1)
    )
    found = [[entrant.luck_adjusted or entrant for entrant in report.entrants] for report in reports]
    rates, lows, highs = np.array([[(each.win_rate, *each.ci95) for each in row] for row in found]).transpose(2, 0, 1)
    covered = ((lows <= truth) & (truth <= highs)).mean()
    width = (highs - lows).mean() / (2 * 1.96 * rates.std(axis=0).mean())
    print(f"{entrants:8}{seats:7}{games:7}{covered:9.1%}{width:7.2f}{'  luck-adjusted' * adjusted}", flush=True)
    return bool(0.93 <= covered <= 0.98 and width <= 1.25)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=150)
    trials = parser.parse_args().trials
    print("entrants  seats  games  covered  width")
    kept = [measure(*field, trials, adjusted=False) for field in FIELDS]
    kept.append(measure(12, 2, 400, trials // 2, adjusted=True))
    return int(not all(kept))


if __name__ == "__main__":
    sys.exit(main())
