"""Measure `search` against the other stock bots, in the arena, and exit 1 if it misses a target."""

import argparse
import sys
from random import Random
from statistics import fmean

import hadronize
from hadronize.games import DEFAULT
from hadronize.search.trial import finish
from hadronize.search.weighing import Weighing

HIGH_ENERGY, CARDS = (
    {"settings": DEFAULT.presets[name].settings, "mods": DEFAULT.presets[name].mods}
    for name in ("high-energy", "cards")
)
TABLES = {  # The rules, the rivals, the games against each, and the least share of the points.
    "high-energy": (HIGH_ENERGY, ("expert", "bot"), 10_000, 0.55),
    "cards": (CARDS, ("expert", "bot"), 200, 0.55),
    "bosons": ({"mods": ["bosons"]}, ("expert",), 1000, 0.53),
    "black-hole": ({"game": "black-hole"}, ("bot",), 100, 0.6),
    "shuffled": ({"game": "black-hole", "settings": {"tokens": "shuffled"}}, ("bot",), 100, 0.5),
}


def meets_target(name: str, share: float) -> bool:
    rules, rivals, games, target = TABLES[name]
    rates = []
    for rival in rivals:
        report = hadronize.run_arena(["search", rival], games=2 * round(share * games / 2), seed=1, **rules)
        assert report.elo
        # Elo counts a draw as half a point.
        rate, low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in (report.elo.difference, *report.elo.ci95))
        print(f"{name}: {rate:.1%} ({low:.1%} to {high:.1%}) of {report.games} games against {rival}", flush=True)
        rates.append(rate)
    return min(rates) >= target


def given_up(seed: int) -> float:
    """The chance that `expert` gives up in one game of high energy, as the search sees it."""
    match = hadronize.play(["expert", "search"][:: 1 if seed % 2 else -1], seed=seed, **HIGH_ENERGY)
    estimator, total = DEFAULT.make_estimator(match.rules), 0.0
    for state, turn in zip(match.states, match.timeline, strict=False):
        if match.players[turn.seat].kind == "expert":
            advice = finish(Weighing(estimator, state, estimator.steps, Random(seed), thorough=True).advice())
            assert advice
            total += advice.chance(advice.best) - advice.chance(turn.move)
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--share", type=float, default=1, help="of the usual numbers of games")
    args = parser.parse_args()
    passed = [meets_target(name, args.share) for name in args.tables]
    if "high-energy" in args.tables:
        print(f"high-energy: expert gives up {fmean(map(given_up, range(round(400 * args.share)))):.1%} a game")
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
