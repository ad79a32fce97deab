"""Measure how often a move that the coach's search calls a mistake is in truth the best, and exit 1 at 5% or more.

Every legal move of each position is judged, at the coach's budget, and compared with its exact value.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import hadronize
from hadronize.coach.advising import BUDGET_FACTOR
from hadronize.coach.review import GRADES, grade
from hadronize.core.estimator import Estimator
from hadronize.games.black_hole.endgame import WIN, Endgame, margins_of
from hadronize.games.black_hole.estimator import BlackHoleEstimator
from hadronize.search.trial import finish
from hadronize.search.weighing import Weighing

SOLVED = Path(__file__).parents[2] / "tests/fixtures/solved-positions.jsonl"
MOST_FALSE = 0.05
PLAYERS = ("rng", "bot", "search:100")  # The bots whose games Black Hole's endgames come from.
EMPTY_CELLS = {"ordered": range(7, 14), "shuffled": range(6, 9)}  # As many as can be solved in some seconds.


class Unsolved(BlackHoleEstimator):
    """Black Hole's estimator without its solver, as it is earlier in a game."""

    def exact(self, state: Any, steps: int) -> None:
        return None


def tally(estimator: Estimator[Any], state: Any, truth: dict[int, float], seed: int) -> Counter[str]:
    advice = finish(Weighing(estimator, state, BUDGET_FACTOR * estimator.steps, Random(seed), thorough=True).advice())
    assert advice
    counts = Counter(positions=1)
    for move, value in truth.items():
        is_called, loss = bool(grade(advice.loss(move), 2)), max(truth.values()) - value
        is_bad = loss >= GRADES["very bad"]
        counts.update(called=is_called, false=is_called and not loss, bad=is_bad, found=is_bad and is_called)
    return counts


def endgame(tokens: str, seed: int) -> Counter[str]:
    random = Random(seed)
    match = hadronize.play(random.choices(PLAYERS, k=2), game="black-hole", seed=seed, settings={"tokens": tokens})
    cells = random.choice(EMPTY_CELLS[tokens])
    state, solver, truth = (
        next(each for each in match.states if len(each.empty) == cells),
        Endgame(tokens != "ordered"),
        {},
    )
    for move in state.empty:
        after = match.model.step(state, move, random)
        result = solver.result(margins_of(after), after.hands[after.active], after.hands[state.active])
        truth[move] = (1 - result / WIN) / 2
    return tally(Unsolved(match.rules), state, truth, seed)


def solved(line: str) -> Counter[str]:
    """With no network, the search has only random playouts, as in a game that supplies no estimator."""
    known = json.loads(line)
    flavors = tuple(map(hadronize.Flavor, known["superposition"]))
    state = hadronize.State(tuple(map(tuple, known["chambers"])), tuple(known["scores"]), flavors)
    return tally(Estimator(hadronize.new_match(2, seed=1).rules), state, dict(enumerate(known["win"])), len(line))


def report(name: str, judge: Callable[[Any], Counter[str]], positions: Iterable[Any]) -> bool:
    with ProcessPoolExecutor() as pool:
        total = sum(pool.map(judge, positions), Counter[str]())
    share = total["false"] / max(1, total["called"])
    print(
        f"{name}, {total['positions']} positions: {total['false']} of {total['called']} moves called mistakes were best"
        f" ({share:.1%}). It called {total['found']} of {total['bad']} very bad moves mistakes.",
        flush=True,
    )
    return total["called"] > 0 and share < MOST_FALSE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--endgames", type=int, default=200, help="for each order of the tokens")
    parser.add_argument("--solved", type=Path, default=SOLVED, help="positions, as scripts/evaluator/solve.py writes")
    args = parser.parse_args()
    passed = [report(f"Black Hole, {each}", partial(endgame, each), range(args.endgames)) for each in EMPTY_CELLS]
    passed.append(report("Hadronize, no network", solved, args.solved.read_text(encoding="utf-8").splitlines()))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
