"""Measure how much `--luck-adjusted` cuts the variance, and whether it agrees with the plain rate."""

import argparse

import hadronize

Z = 1.96


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=["expert", "ev"])
    parser.add_argument("--games", type=int, default=5000)
    options = parser.parse_args()
    plain = hadronize.run_arena(options.kinds, games=options.games, seed=1, luck_adjusted=True).entrants[0]
    independent = plain.win_rate * (1 - plain.win_rate) / plain.games
    for name, rate in (("plain", plain), ("luck-adjusted", plain.luck_adjusted)):
        low, high = rate.ci95
        cut = independent / ((high - low) / (2 * Z)) ** 2
        print(
            f"{name:<14}{rate.win_rate:.2%} ({low:.2%} to {high:.2%}), variance {cut:.1f} times below independent games"
        )


if __name__ == "__main__":
    main()
