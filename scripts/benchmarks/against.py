"""Hold this build's speed against the last release's, and exit 1 if any measure is more than 10% worse.

    python scripts/dev.py run scripts/benchmarks/against.py PYTHON [WORDS]

PYTHON is an interpreter that has the release installed. WORDS picks the measures whose names contain them.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from timing import BOT_GAME, command, model_step, report, write_ev

SLOWEST = 1.1  # This build's time, over the release's.
HADRONIZE = ("-P", "-m", "hadronize")
THIEF = "def choose(state): return 1 - state.active"  # Two of these never score, and so play all 300 turns.

Measure = Callable[[str], float]  # From an interpreter to the seconds that its build takes.


def hadronize(*words: object) -> Measure:
    return lambda python: command(python, *HADRONIZE, *words)


def arena(games: int, *words: object) -> Measure:
    """A whole run on one job. Both builds play the same games."""
    return hadronize("arena", *words, "-n", games, "-s", 1, "-j", 1)


def network_turn(kind: object, python: str) -> float:
    """The mean time of a turn between a host's bot and a guest's, over loopback."""
    loopback, pipe = ["--bind", "127.0.0.1", "--port", "0"], subprocess.PIPE
    hosting = [python, *HADRONIZE, "host", *loopback, "--guests", "1", "-p", f"Host:{kind}", "--json"]
    with subprocess.Popen(hosting, stdout=pipe, stderr=pipe, text=True) as host:
        address = next(found[1] for line in host.stderr if (found := re.search(r"hadronize join (\S+)", line)))
        joining = [python, *HADRONIZE, "join", address, "-p", f"Guest:{kind}", "--json"]
        with subprocess.Popen(joining, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
            times = [time.perf_counter() for _ in host.stdout]
    return (times[-1] - times[0]) / (len(times) - 2)


def pick(record: Path, python: str) -> float:
    if not record.exists():
        command(python, *HADRONIZE, "arena", "ev", "ev", "-n", 100_000, "--record", record)
    return command(python, *HADRONIZE, "replay", record, "--pick", 99_999, "--json")


def measures(folder: Path) -> dict[str, tuple[Measure, int]]:
    """Each measure by name, with its number of rounds. The short ones need more."""
    own, thief = write_ev(folder), folder / "thief.py"
    thief.write_text(THIEF)
    return {
        "A three-bot game": (hadronize(*BOT_GAME), 41),
        "A turn over loopback, with bots from files": (partial(network_turn, thief), 21),
        "An arena: ev ev": (arena(400_000, "ev", "ev"), 5),
        "An arena: expert ev": (arena(10_000, "expert", "ev"), 5),
        "An arena: ev from a file against expert": (arena(6000, own, "expert"), 5),
        "An arena: ev from a file against ev, luck-adjusted": (arena(2000, own, "ev", "--luck-adjusted"), 5),
        "An arena: ev ev, under bosons": (arena(600, "ev", "ev", "--mod", "bosons"), 5),
        "A step of the model, under bosons": (partial(model_step, games=500, mods=["bosons"]), 5),
        "Picking a game from a record of 100,000": (partial(pick, folder / "games.jsonl"), 5),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python", metavar="PYTHON")
    parser.add_argument("words", metavar="WORDS", nargs="?", default="")
    parser.add_argument("--rounds", type=int, help="for every measure, in place of its own number")
    options, met = parser.parse_args(), []
    print("This build's time, over the release's:")
    with tempfile.TemporaryDirectory() as os.environ["HADRONIZE_HOME"]:
        for name, (measure, rounds) in measures(Path(os.environ["HADRONIZE_HOME"])).items():
            if options.words in name:
                times = [(measure(options.python), measure(sys.executable)) for _ in range(options.rounds or rounds)]
                met.append(report(name, statistics.median(new / old for old, new in times), most=SLOWEST))
    return int(not all(met)) if met else parser.error(f"No measure has {options.words!r} in its name.")


if __name__ == "__main__":
    sys.exit(main())
