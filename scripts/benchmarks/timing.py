"""What the benchmarks share."""

import inspect
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from hadronize.games.hadronize.bots import ev

BOT_GAME = ("-s", 8, "-p", "a:bot", "-p", "b:bot", "-p", "c:bot")
# Prints the seconds that a step takes, over whole games of random moves. Every build takes the same steps.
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


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def command(*words: object) -> float:
    return seconds(lambda: subprocess.run(list(map(str, words)), capture_output=True, check=True))


def model_step(python: str, games: int, **rules: object) -> float:
    """The mean seconds of `Model.step`, in the build that this interpreter has."""
    return float(subprocess.check_output([python, "-P", "-c", STEPS, repr((games, rules))]))


def write_ev(folder: Path) -> Path:
    """Write the stock bot `ev` as a user's file."""
    path = folder / "own.py"
    path.write_text(f"from hadronize import State\n{inspect.getsource(ev)}\nchoose = ev\n")
    return path


def report(what: str, figure: float, *, least: float = 0, most: float = 0) -> bool:
    met = figure >= least if least else figure <= most
    print(
        f"{what:<62}{figure:7.2f}  {f'>= {least}' if least else f'<= {most}':<8}{'ok' if met else 'MISSED'}", flush=True
    )
    return met
