"""Time the search under each set of rules: a bot's decision, a hint, and the longest that a hint holds up the keys."""

import sys
from functools import partial
from statistics import fmean, quantiles

from timing import report, seconds

import hadronize
from hadronize.coach.advising import Study
from hadronize.coach.review import positions
from hadronize.games import DEFAULT

GAMES = 2
TABLES = {
    name: {"settings": DEFAULT.presets[name].settings, "mods": DEFAULT.presets[name].mods}
    for name in ("high-energy", "cards")
} | {
    "bosons": {"mods": ["bosons"]},
    "chain-reaction": {"mods": ["chain-reaction"]},  # The estimator does not know it, so it takes playouts.
    "black-hole": {"game": "black-hole"},
    "black-hole, shuffled": {"game": "black-hole", "settings": {"tokens": "shuffled"}},
}


def measure(name: str, rules: dict) -> list[bool]:
    matches: list[hadronize.Match] = []
    playing = seconds(
        lambda: matches.extend(hadronize.play(["search"] * 2, seed=each, **rules) for each in range(GAMES))
    )
    hints, slices = [], []
    for match in matches:
        for study in map(partial(Study, match.table, match.rules), positions(match)):
            own = []
            while not study.advice:
                own.append(seconds(study.work))
            hints.append(sum(own))
            slices.append(max(own))
    return [
        report(f"{name}: a decision's mean, in seconds", playing / len(hints), most=0.1),
        report(f"{name}: a hint's mean", fmean(hints), most=1),
        report(f"{name}: a hint's 95th percentile", quantiles(hints, n=20)[-1], most=1.5),
        report(f"{name}: a key's longest wait, likewise", quantiles(slices, n=20)[-1], most=0.1),
    ]


if __name__ == "__main__":
    sys.exit(not all([met for name, rules in TABLES.items() for met in measure(name, rules)]))  # noqa: C419
