"""Check that intervals hold a true rate near 0 or near 1, in every kind of line-up.

The first entrant's games are decided by a coin, so its true rate is known. For luck-adjusted rates, a real bot
that rarely tries to score plays real games, and its true rate comes from one long run.
"""

import argparse
import sys

import numpy as np

from hadronize import Context, State, run_arena
from hadronize.arena.batch import Batch
from hadronize.arena.plan import Plan
from hadronize.arena.tally import Tally
from hadronize.core.table import Table
from hadronize.games import DEFAULT

# Entrants, seats and games: shared deals first, and then deals of their own.
FIELDS = [(2, 2, 100), (2, 4, 200), (3, 3, 150), (4, 2, 400), (6, 2, 300), (6, 4, 150), (12, 4, 1000), (30, 6, 600)]
RATES = 0.002, 0.01, 0.02, 0.05, 0.95, 0.98, 0.99, 0.998
LEAST = 0.9  # Near an edge, coverage moves in steps, so Wilson's own interval dips to about this.


def coin_coverage(entrants: int, seats: int, games: int, rate: float, trials: int) -> float:
    plan, random = Plan(Table(DEFAULT, seed=1), ["ev"] * entrants, seats, games), np.random.default_rng(1)
    seating = np.array([plan.seating(number) for number in range(plan.games)])
    seat, present, held = (seating == 0).argmax(axis=1), (seating == 0).any(axis=1), 0
    for _ in range(trials):
        others = (seat + random.integers(present, seats)) % seats
        winners = np.where(present & (random.random(len(seat)) < rate), seat, others)
        (tally := Tally(plan)).add(Batch(0, seating, winners, np.ones(len(seat))))
        low, high = tally.plain.interval(0)
        held += low <= rate <= high
    return held / trials


def idler(state: State, context: Context) -> int:
    return state.active if context.random.random() < 0.25 else 1 - state.active


def quitter(state: State, context: Context) -> int:
    """It forfeits most games at once, which leaves little luck to subtract."""
    return state.active if context.timeline[1:] or context.random.random() < 0.03 else -1


def adjusted_coverage(bot: object, rivals: int, trials: int) -> tuple[float, float]:
    rules = {"seats": 2, "jobs": 1, "keep_going": True}
    rate = run_arena([bot, "ev"], games=20_000, seed=0, **rules).entrants[0].win_rate
    held = 0
    for seed in range(1, trials + 1):
        report = run_arena([bot, *["ev"] * rivals], games=30 * (rivals + 1), seed=seed, luck_adjusted=True, **rules)
        low, high = report.entrants[0].luck_adjusted.ci95
        held += low <= rate <= high
    return rate, held / trials


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=1000)
    trials, found = parser.parse_args().trials, []
    print("entrants  seats  games" + "".join(f"{rate:8.1%}" for rate in RATES))
    for field in FIELDS:
        found += (row := [coin_coverage(*field, rate, trials) for rate in RATES])
        print("{:8}{:7}{:7}".format(*field) + "".join(f"{share:8.1%}" for share in row), flush=True)
    for bot in (idler, quitter):
        for rivals in (1, 3):
            rate, share = adjusted_coverage(bot, rivals, trials // 10)
            print(f"Luck-adjusted, {bot.__name__} among {rivals + 1}: {share:.1%} at a rate of {rate:.1%}", flush=True)
            found.append(share)
    return int(min(found) < LEAST)


if __name__ == "__main__":
    sys.exit(main())
