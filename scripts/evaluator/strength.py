"""Measure the shipped evaluator: against solved positions, against `ev`, and against its own forecasts."""

import argparse
import json
import math
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean

import hadronize
from hadronize.games.hadronize.evaluator import estimate

BUCKETS = 10
Z_95 = 1.96


def report_accuracy(path: Path) -> None:
    losses, errors = [], []
    for line in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        state = hadronize.State(
            chambers=tuple(map(tuple, line["chambers"])),
            scores=tuple(line["scores"]),
            superposition=tuple(map(hadronize.Flavor, line["superposition"])),
        )
        chances, truth = hadronize.win_chances(state), line["win"]
        losses.append(max(truth) - truth[chances.index(max(chances))])
        errors += [abs(chance - true) for chance, true in zip(chances, truth, strict=True)]
    print(f"{len(losses):,} solved positions, in points of win chance:")
    print(f"  lost a move {100 * fmean(losses):.4f}, at worst {100 * max(losses):.2f}")
    print(f"  mean error {100 * fmean(errors):.3f}, at worst {100 * max(errors):.2f}", flush=True)


def beats_ev(players: int, seed: int) -> bool:
    seat = seed % players
    kinds = ["expert" if other == seat else "ev" for other in range(players)]
    return hadronize.play(kinds, seed=seed).result.winner == seat


def report_wins(players: int, wins: list[bool]) -> None:
    rate = fmean(wins)
    margin = Z_95 * math.sqrt(rate * (1 - rate) / len(wins))
    print(
        f"{players} players: wins {rate:.1%} ({rate - margin:.1%} to {rate + margin:.1%})"
        f" of {len(wins):,} games against a table of ev",
        flush=True,
    )


def forecasts(players: int, seed: int) -> list[tuple[float, bool]]:
    """Every seat's estimated chance before every turn of a game of experts, and whether that seat won."""
    match = hadronize.play(["expert"] * players, seed=seed)
    states = (match.before(turn.turn) for turn in match.timeline)
    return [
        (chance, seat == match.result.winner)
        for state in states
        for seat, chance in enumerate(estimate(state.chambers, state.scores, state.active))
    ]


def report_calibration(players: int, games: Iterable[list[tuple[float, bool]]]) -> None:
    buckets: list[dict[int, list[tuple[float, bool]]]] = [{} for _ in range(BUCKETS)]
    for game, rows in enumerate(games):
        for chance, won in rows:
            buckets[min(int(chance * BUCKETS), BUCKETS - 1)].setdefault(game, []).append((chance, won))
    print(f"{players} players in self-play:\n  forecasts   rated     won  95% margin")
    for by_game in filter(None, buckets):
        rows = [row for rows in by_game.values() for row in rows]
        rated, won = map(fmean, zip(*rows, strict=True))
        # One game's forecasts share its result, so the games are the independent samples.
        surprises = (sum(result - chance for chance, result in game) for game in by_game.values())
        margin = Z_95 * math.hypot(*surprises) / len(rows)
        print(f"  {len(rows):9,} {rated:7.1%} {won:7.1%} {margin:11.1%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path, nargs="?", help="a file of solved positions, from solve.py")
    parser.add_argument("--players", type=int, nargs="+", choices=range(2, 7), default=[3, 4, 5, 6])
    parser.add_argument("--games", type=int, default=20_000, help="against ev, at each table size; 0 skips")
    parser.add_argument("--self-play", type=int, default=2000, help="games for calibration; 0 skips")
    parser.add_argument("--seed", type=int, default=1, help="of the first game; the others count up from it")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()

    if args.positions:
        if not args.positions.is_file():
            parser.error(f"{args.positions} is not a file")
        report_accuracy(args.positions)
    with ProcessPoolExecutor(args.jobs) as executor:
        for players in args.players:
            if seeds := range(args.seed, args.seed + args.games):
                report_wins(players, list(executor.map(partial(beats_ev, players), seeds, chunksize=100)))
            if seeds := range(args.seed, args.seed + args.self_play):
                report_calibration(players, executor.map(partial(forecasts, players), seeds, chunksize=20))


if __name__ == "__main__":
    main()
