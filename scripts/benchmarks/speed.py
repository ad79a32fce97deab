"""Measure speed as ratios within one run, and exit 1 if a target is missed.

    python scripts/dev.py run scripts/benchmarks/speed.py [--ruler COMMAND] [--memory]

The ruler is any command that prints games a second. Without one, the measures that need it are left out.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import BOT_GAME, command, model_step, report, seconds, write_ev

import hadronize
from hadronize.bots.program import split_command
from hadronize.games.black_hole.bots import two_moves_ahead
from hadronize.games.hadronize.expert import expert

HADRONIZE = [sys.executable, "-m", "hadronize"]
HIGH_ENERGY = {"beam": 3, "scoring": "pairs", "target": 25}
# The peak of the command and its workers, asked of a fresh process so that no earlier child counts.
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def arena(first: str, games: int, jobs: int, *flags: str) -> float:
    """Games a second, start-up included."""
    return games / command(*HADRONIZE, "arena", first, "ev", "-n", games, "-s", 1, "-j", jobs, "--json", *flags)


def ruler(words: list[str], copies: int) -> float:
    running = [subprocess.Popen(words, stdout=subprocess.PIPE) for _ in range(copies)]
    return sum(float(each.communicate()[0]) for each in running)


def move_times(choose: Callable[..., int], seats: int, games: int, **rules: object) -> list[float]:
    times = []

    def timed(state: object, context: hadronize.Context) -> int:
        started = time.process_time()
        move = choose(state, context)
        times.append(time.process_time() - started)
        return move

    for seed in range(1, games + 1):
        hadronize.play([timed] * seats, seed=seed, **rules)
    return times


def step_over_turn(game: str) -> float:
    """Turns a second through `model.step`, over those of `play` with a bot that does as little."""
    matches = [hadronize.play(["rng", "rng"], seed=seed, game=game) for seed in range(300)]
    rng = random.Random(1)

    def step() -> None:
        for match in matches:
            model = match.model
            for state, turn in zip(match.states, match.timeline, strict=False):
                model.step(state, turn.move, rng)

    def play() -> None:
        for match in matches:
            moves = iter([turn.move for turn in match.timeline])
            hadronize.play([lambda state, moves=moves: next(moves)] * 2, seed=match.seed, game=game)

    return seconds(play) / seconds(step)


def vector_over_turns() -> float:
    """A learner's steps a second in the vector environment, over any agent's in the PettingZoo one."""
    import numpy as np

    from hadronize import rl

    env, envs = rl.env(), rl.vector_env(4096)
    actions, steps = np.random.default_rng(1).integers(2, size=(200, 4096)), [0, 0]

    def turns() -> None:
        for seed in range(1000):
            env.reset(seed=seed)
            for _ in env.agent_iter():
                env.step(None if env.last()[2] else steps[0] // 3 % 2)
                steps[0] += 1

    def vector() -> None:
        envs.reset(seed=1)
        for row in actions:
            steps[1] += len(row) - int(envs.step(row)[2].sum())  # The step after an ending only deals.

    return seconds(turns) / seconds(vector) * steps[1] / steps[0]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--ruler", metavar="COMMAND", type=split_command)
    parser.add_argument("--memory", action="store_true", help="also compare 10,000,000 games with 1,000,000 (POSIX)")
    parser.add_argument("--games", type=int, default=30_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    games, many, met = options.games, 100 * options.games, []  # Stock bots need more, to outlast start-up.

    def median(ratio: Callable[[], float], rounds: int = options.rounds) -> float:
        return statistics.median(ratio() for _ in range(rounds))

    game = (*HADRONIZE, *BOT_GAME)
    start_up = median(lambda: command(*game) / command(sys.executable, "-c", "import typer, rich.console"), 21)
    met.append(report("A three-bot game / importing typer and rich.console", start_up, most=1.8))
    if words := options.ruler:
        met.append(
            report("Arena on one job / the ruler", median(lambda: arena("ev", many, 1) / ruler(words, 1)), least=0.4)
        )
        gain = median(lambda: arena("ev", 2 * many, 2) / arena("ev", many, 1) / (ruler(words, 2) / ruler(words, 1)))
        met.append(report("Gain from two jobs / gain from two rulers", gain, least=0.85))
    with tempfile.TemporaryDirectory() as folder:
        own, kept = write_ev(Path(folder)), Path(folder, "game.jsonl")
        if words:
            share = median(lambda: arena(str(own), games, 1) / ruler(words, 1))
            met.append(report("ev from a file, timed, on one job / the ruler", share, least=0.2))
        command(*HADRONIZE, "-s", 1, "-p", "a:rng", "-p", "b:bot", "--record", kept)
        met.append(
            report("Seconds to review a two-player game", median(lambda: command(*HADRONIZE, "review", kept)), most=1)
        )
    six = statistics.mean(move_times(lambda state, _: expert(state), 6, 20))
    met.append(report("Milliseconds for expert's move with six players, mean", 1000 * six, most=5))
    hole = max(move_times(two_moves_ahead, 2, 100, game="black-hole", settings={"tokens": "shuffled"}))
    met.append(report("Seconds for Black Hole's slowest move in 100 shuffled games", hole, most=0.5))
    for name in ("hadronize", "black-hole", "dreidel"):
        met.append(
            report(f"The model's step / a turn of play, in {name}", median(partial(step_over_turn, name)), least=1)
        )
    step = partial(model_step, sys.executable, 3000)
    high_step = median(lambda: step(settings=HIGH_ENERGY) / step())
    met.append(report("The time of a step under high energy / a standard one", high_step, most=2))
    high_game = median(lambda: arena("ev", 400_000, 1) / arena("ev", 400_000, 1, "--preset", "high-energy"))
    met.append(report("The time of an arena's game under high energy / a standard one", high_game, most=3))
    met.append(report("Steps a second, the vector environment / PettingZoo's", median(vector_over_turns), least=20))
    if options.memory:
        run = [sys.executable, "-c", PEAK, *HADRONIZE, "arena", "ev", "ev", "-s", "1", "-n"]
        small, large = (int(subprocess.check_output([*run, count])) for count in ("1000000", "10000000"))
        met.append(report("Peak memory, 10,000,000 games / 1,000,000", large / small, most=1.1))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
