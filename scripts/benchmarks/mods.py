"""Compare speed under cards with another build's, and under high energy with the standard rules', in one run.

    python scripts/dev.py run scripts/benchmarks/mods.py PYTHON

PYTHON is an interpreter that has 1.1.0 installed.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable

from timing import command, report

# Prints the seconds that a step takes, over whole games of random moves. Both builds take the same steps.
STEPS = """
import random, sys, time, hadronize
games, rules = eval(sys.argv[1])
match, rng, seconds, steps = hadronize.new_match(2, seed=1, **rules), random.Random(1), 0, 0
model = match.model
for _ in range(games):
    state = match.state
    while not model.over(state):
        move, started = rng.choice(model.moves(state)), time.perf_counter()
        state = model.step(state, move, rng)
        seconds, steps = seconds + time.perf_counter() - started, steps + 1
print(seconds / steps)
"""
HIGH_ENERGY = {"beam": 3, "scoring": "pairs", "target": 25}


def step(python: str, games: int, **rules: object) -> float:
    return float(
        subprocess.run([python, "-P", "-c", STEPS, repr((games, rules))], capture_output=True, check=True).stdout
    )


def arena(python: str, games: int, *words: str) -> float:
    return command(python, "-P", "-m", "hadronize", "arena", "ev", "ev", "-n", games, "-s", 1, "-j", 1, *words)


def ratio(above: Callable[[], float], below: Callable[[], float]) -> float:
    return statistics.median(above() / below() for _ in range(5))


def main(other: str) -> int:
    own, bosons = sys.executable, {"mods": ["bosons"]}
    with tempfile.TemporaryDirectory() as os.environ["HADRONIZE_HOME"]:
        steps = ratio(lambda: step(other, 500, **bosons), lambda: step(own, 500, **bosons))
        games = ratio(lambda: arena(other, 600, "--mod", "bosons"), lambda: arena(own, 600, "--mod", "bosons"))
        high_steps = ratio(lambda: step(own, 3000, settings=HIGH_ENERGY), lambda: step(own, 3000))
        high_games = ratio(lambda: arena(own, 400_000, "--preset", "high-energy"), lambda: arena(own, 400_000))
    met = [
        report("A step of the model under bosons, times as fast", steps, least=3),
        report("An arena of two ev under bosons, times as fast", games, least=3),
        report("A step under high energy, over a standard one", high_steps, most=2),
        report("An arena's game under high energy, over a standard one", high_games, most=3),
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
