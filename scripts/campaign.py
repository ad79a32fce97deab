"""Measure the campaign's balance over many runs, and exit 1 if it misses a target.

With --worths, it plays single tables with random builds instead, and prints what each piece is worth.
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np

from hadronize import Context, State
from hadronize.arena.statistics import Z, wilson
from hadronize.campaign import autoplay
from hadronize.campaign.entries import content
from hadronize.campaign.offers import lay_table, rewards_on_offer
from hadronize.campaign.progress import families_of
from hadronize.campaign.run import IMPROVED, STAGES, Run, TableResult
from hadronize.session.unattended import play_run, play_table

STRONG = "search:20"
SELFISH = f"{__file__}::Selfish"
ROWS = {  # The bot, its tier, whether it picks at random, and the least and the most runs that it should win.
    "tier-1": (STRONG, 1, False, 0.5, 0.7),
    "tier-2": (STRONG, 2, False, 0, 1),
    "tier-3": (STRONG, 3, False, 0, 1),
    "tier-4": (STRONG, 4, False, 0, 1),
    "tier-5": (STRONG, 5, False, 0.1, 0.25),
    "random": (STRONG, 1, True, 0, 1),
    "selfish": (SELFISH, 1, False, 0, 0.03),
}
PIECES = [*content().upgrades, *content().deck]


class Selfish:
    """A bot that always observes the quark that scores most for itself, and plays each card as soon as it can."""

    def choose(self, state: State, context: Context) -> int:
        def points(move: int) -> int:
            return sum(context.model.step(state, move, Random(seed)).scores[0] for seed in (0, 1, 9))

        return next(iter(state.playable.values()), None) or max((0, 10, 20), key=points)


def whole_run(kind: str, tier: int, at_random: bool, seed: int) -> tuple[Run, list[list[str]], int]:
    """A finished run, the rewards that it was offered, and the turns that its first seat took."""
    offers, random, turns = [], Random(seed), 0

    def choose(run: Run) -> str:
        offers.append(rewards_on_offer(run))
        return random.choice(offers[-1]) if at_random else autoplay.choose_reward(run)

    for run, match in play_run(Run(seed, tier), kind, choose):  # noqa: B007
        turns += sum(turn.seat == 0 for turn in match.timeline) if match else 0
    return run, offers, turns


def main_family(run: Run) -> str:
    (name, count), *_ = families_of(run).most_common()
    return name if count >= 3 else "mixed"


def report(row: str, seeds: range, pool: ProcessPoolExecutor) -> tuple[float, list]:
    played = list(pool.map(partial(whole_run, *ROWS[row][:3]), seeds, chunksize=5))
    runs = [run for run, _, _ in played]
    rate, tried, won = sum(run.is_won for run in runs) / len(runs), Counter(), Counter()
    for run in runs:
        for number, result in enumerate(run.results):
            stage = sum(each.won for each in run.results[:number])
            tried[stage], won[stage] = tried[stage] + 1, won[stage] + result.won
    low, high = wilson(rate, len(runs), Z)
    print(f"{row}: wins {rate:.1%} ({low:.1%} to {high:.1%}) of {len(runs)} runs")
    print("  tables won, by stage:", *(f"{won[each] / tried[each]:.0%}" for each in range(STAGES) if tried[each]))
    if winners := [(run, turns) for run, _, turns in played if run.is_won]:
        bests = sorted(run.best_turn for run, _ in winners)
        turns = sum(turns for _, turns in winners) / len(winners)
        print(f"  a won run has {turns:.0f} own turns; its best scores {bests[len(bests) // 2]}, up to {bests[-1]}")
        print("  won by builds:", dict(Counter(main_family(run) for run, _ in winners)), flush=True)
    return rate, played


def picks_vary(played: list) -> bool:
    """Whether every upgrade is sometimes taken and sometimes passed over, and each family has won."""
    offered, taken = Counter(), Counter()
    for run, offers, _ in played:
        for offer, pick in zip(offers, run.picks, strict=True):
            new = [name.removesuffix(IMPROVED) for name in offer]
            offered.update(new)
            taken[pick.removesuffix(IMPROVED)] += 1
    rates = sorted((taken[name] / offered[name], name) for name in content().upgrades if offered[name])
    print("taken when offered:", ", ".join(f"{name} {rate:.0%}" for rate, name in rates[:3] + rates[-3:]))
    families = {main_family(run) for run, _, _ in played if run.is_won} - {"mixed"}
    return rates[0][0] > 0 and rates[-1][0] < 1 and len(families) >= 4


def trial_table(seed: int) -> tuple[list[str], float]:
    """The pieces of a random build, and its lead in a duel of the fifth stage, as a share of the way to the target."""
    random = Random(seed)
    picks = tuple(name + IMPROVED * (random.random() < 0.25) for name in random.sample(PIECES, random.randrange(9)))
    run = Run(seed, 1, (), picks, (0,) * 5, (TableResult((), True, 0, 0),) * 4)
    match = play_table(lay_table(run, STRONG))
    yours, theirs = (
        min(1, (match.state.scores[seat] - start) / (match.state.target - start))
        for seat, start in enumerate(match.opening.scores)
    )
    return list(picks), yours - theirs


def worths(tables: int, pool: ProcessPoolExecutor) -> bool:
    """Fit and print each piece's worth, by least squares. Returns whether every upgrade is surely worth something."""
    samples = list(pool.map(trial_table, range(tables), chunksize=20))
    sizes = [
        {name.removesuffix(IMPROVED): 1 + autoplay.IMPROVEMENT * (IMPROVED in name) for name in picks}
        for picks, _ in samples
    ]
    rows = np.array([[each.get(name, 0) for name in PIECES] + [1] for each in sizes])
    margins = np.array([margin for _, margin in samples])
    fitted = np.linalg.lstsq(rows, margins, rcond=None)[0]
    errors = np.sqrt(np.diag(np.linalg.inv(rows.T @ rows)) * np.var(margins - rows @ fitted))
    found = sorted(zip(100 * fitted[:-1], 100 * Z * errors[:-1], PIECES, strict=True))
    print(
        ", ".join(f"{name} {worth:.0f}" for worth, _, name in found), f"(each ± {max(each[1] for each in found):.0f})"
    )
    return all(worth > error for worth, error, name in found if name in content().upgrades)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="of the first run")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=["tier-1", "tier-5", "random", "selfish"])
    parser.add_argument("--worths", type=int, metavar="TABLES")
    args = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        if args.worths:
            sys.exit(not worths(args.worths, pool))
        found = {row: report(row, range(args.seed, args.seed + args.runs), pool) for row in args.rows}
    passed = [ROWS[row][3] <= rate <= ROWS[row][4] for row, (rate, _) in found.items()]
    if "tier-1" in found:
        passed += [picks_vary(found["tier-1"][1]), found.get("random", (0,))[0] <= found["tier-1"][0] / 2]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
