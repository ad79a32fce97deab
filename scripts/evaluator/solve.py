"""Print proven bounds on the first player's chance in the two-player game, and write solved positions.

A solved position is a line of JSON. The mover is first in `scores` and `chambers`, and `win` is the
mover's chance under perfect play afterward: after observing the quark, and after giving it away.
"""

import argparse
import json
import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

from induction import FLAVORS, MAX_QUARKS, ME, OPPONENT, TARGET, Solution, observe

OPENING_QUARKS = 4
TOLERANCE = 0.0002  # A position counts as solved when its bounds are this close.


class Position(NamedTuple):
    scores: Sequence[int]
    chambers: Sequence[Sequence[int]]

    def after(self, observer: int, flavor: int) -> "Position":
        """The position as the next mover sees it."""
        mine, theirs = map(list, self.chambers)
        mine[flavor], theirs[flavor], points = observe(mine[flavor], theirs[flavor], observer)
        return Position((self.scores[OPPONENT], self.scores[ME] + points), (theirs, mine))


def chamber_of(quarks: Sequence[int]) -> tuple[int, ...]:
    return tuple(quarks.count(flavor) for flavor in range(FLAVORS))


def opening_bounds(solution: Solution) -> tuple[float, float]:
    deals = Counter(map(chamber_of, product(range(FLAVORS), repeat=OPENING_QUARKS)))
    low = high = 0.0
    for first, second in product(deals, repeat=2):
        likelihood = deals[first] * deals[second] / deals.total() ** 2
        bounds = solution.chance((first, second), (0, 0))
        low += likelihood * bounds[0]
        high += likelihood * bounds[1]
    return low, high


def move_bounds(solution: Solution, position: Position, superposition: Sequence[int]) -> list[tuple[float, float]]:
    """Bounds on the mover's chance, for each observer."""
    bounds = []
    for observer in (ME, OPPONENT):
        outcomes = (position.after(observer, flavor) for flavor in superposition)
        lows, highs = zip(*(solution.chance(after.chambers, after.scores) for after in outcomes), strict=True)
        bounds.append((1 - sum(highs) / 3, 1 - sum(lows) / 3))
    return bounds


def greedy_choice(position: Position, superposition: Sequence[int]) -> int:
    """The observer that gains the most quarks, weighed as the `ev` bot weighs them."""
    mine, theirs = ([chamber[flavor] for flavor in superposition] for chamber in position.chambers)
    kept = sum(1.5 * (count + 1) if count else 1 for count in mine)
    given = sum(count + 1 if count else -1 for count in theirs)
    return ME if kept >= given else OPPONENT


def solved_positions(solution: Solution, rng: random.Random) -> Iterator[dict[str, Any]]:
    """The solved positions of endless games between perfect, greedy and random players."""
    while True:
        styles = rng.choices(("perfect", "greedy", "random"), k=2)
        chambers = [chamber_of(rng.choices(range(FLAVORS), k=OPENING_QUARKS)) for _ in styles]
        position = Position((0, 0), chambers)
        while max(position.scores) < TARGET:
            superposition = rng.sample(range(FLAVORS), 3)
            bounds = move_bounds(solution, position, superposition)
            win = [(low + high) / 2 for low, high in bounds]
            if all(high - low <= TOLERANCE for low, high in bounds):
                yield {
                    **position._asdict(),
                    "superposition": superposition,
                    "win": [round(w, 4) for w in win],
                }
            choices = {
                "perfect": win.index(max(win)),
                "greedy": greedy_choice(position, superposition),
                "random": rng.randrange(2),
            }
            position = position.after(choices[styles[0]], rng.choice(superposition))
            styles.reverse()


def largest_miss(solution: Solution, path: Path) -> float:
    """How far outside the bounds any chance in a file of solved positions lies."""
    miss = 0.0
    for line in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        bounds = move_bounds(solution, Position(line["scores"], line["chambers"]), line["superposition"])
        for win, (low, high) in zip(line["win"], bounds, strict=True):
            miss = max(miss, low - win, win - high)
    return miss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--quarks",
        type=int,
        default=28,
        help="the most quarks in the chambers (28, the default, needs 10 GB of memory)",
    )
    parser.add_argument("--output", type=Path, help="write solved positions to this file")
    parser.add_argument("--positions", type=int, default=4000, help="how many to write")
    parser.add_argument("--seed", type=int, default=1, help="of the games that they come from")
    parser.add_argument("--check", type=Path, help="fail unless this file's positions agree with the bounds")
    args = parser.parse_args()
    if not 2 * OPENING_QUARKS <= args.quarks <= MAX_QUARKS:
        parser.error(f"--quarks is {args.quarks}, but must be from {2 * OPENING_QUARKS} to {MAX_QUARKS}")
    # Refuse a wrong path now, rather than after minutes of solving.
    if args.check and not args.check.is_file():
        parser.error(f"--check: {args.check} is not a file")
    if args.output and not args.output.parent.is_dir():
        parser.error(f"--output: {args.output.parent} is not a folder")

    solution = Solution(args.quarks)
    low, high = opening_bounds(solution)
    print(f"{solution.positions:,} positions with up to {args.quarks} quarks")
    # Rounded outward, so that the printed figures are bounds too.
    print(f"The first player wins {math.floor(low * 1e6) / 1e6:.4%} to {math.ceil(high * 1e6) / 1e6:.4%}")

    if args.output:
        lines = islice(solved_positions(solution, random.Random(args.seed)), args.positions)
        text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
        args.output.write_text(text, encoding="utf-8", newline="\n")
    if args.check:
        miss = largest_miss(solution, args.check)
        print(f"The chances in {args.check} lie at most {miss:.5f} outside the bounds")
        if miss > TOLERANCE:
            raise SystemExit(f"That is more than the tolerance of {TOLERANCE}.")


if __name__ == "__main__":
    main()
