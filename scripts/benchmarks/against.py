"""Compare this build's speed with another's, such as the last release's, in one run.

    python scripts/dev.py run scripts/benchmarks/against.py PYTHON

PYTHON is an interpreter that has the other build installed.
"""

import inspect
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from timing import command, report

from hadronize.games.hadronize.bots import ev

BOT_GAME = ("-s", 8, "-p", "a:bot", "-p", "b:bot", "-p", "c:bot")
THIEF = "def choose(state): return 1 - state.active"  # Two of these never score, and so play all 300 turns.


def start_up(python: str) -> float:
    return command(python, "-P", "-m", "hadronize", *BOT_GAME)


def network_turn(python: str) -> float:
    """Seconds a turn, between a host's bot and a guest's, over loopback."""
    thief = Path(os.environ["HADRONIZE_HOME"], "thief.py")
    thief.write_text(THIEF)
    hadronize, pipe = [python, "-P", "-m", "hadronize"], subprocess.PIPE
    loopback = ["--bind", "127.0.0.1", "--port", "0"]
    hosting = [*hadronize, "host", *loopback, "--guests", "1", "-p", f"Host:{thief}", "--json"]
    with subprocess.Popen(hosting, stdout=pipe, stderr=pipe, text=True) as host:
        address = next(found[1] for line in host.stderr if (found := re.search(r"hadronize join (\S+)", line)))
        joining = [*hadronize, "join", address, "-p", f"Guest:{thief}", "--json"]
        with subprocess.Popen(joining, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
            times = [time.perf_counter() for _ in host.stdout]
    return (times[-1] - times[0]) / (len(times) - 2)


def own_bot() -> Path:
    path = Path(os.environ["HADRONIZE_HOME"], "own.py")
    path.write_text(f"from hadronize import State\n{inspect.getsource(ev)}\nchoose = ev\n")
    return path


def arena(games: int, *words: object) -> Callable[[str], float]:
    """A whole run on one job. Both builds play the same games."""
    return lambda python: command(python, "-P", "-m", "hadronize", "arena", *words, "-n", games, "-s", 1, "-j", 1)


def pick(python: str) -> float:
    kept = Path(os.environ["HADRONIZE_HOME"], "games.jsonl")
    if not kept.exists():
        command(python, "-P", "-m", "hadronize", "arena", "ev", "ev", "-n", 100_000, "--record", kept)
    return command(python, "-P", "-m", "hadronize", "replay", kept, "--pick", 99_999, "--json")


def main(other: str) -> int:
    def speed_up(seconds: Callable[[str], float], rounds: int = 3) -> float:
        return statistics.median(seconds(other) / seconds(sys.executable) for _ in range(rounds))

    with tempfile.TemporaryDirectory() as os.environ["HADRONIZE_HOME"]:
        met = [
            report("A three-bot game, times as fast", speed_up(start_up, 41), least=1),
            report("300 bot turns over loopback, times as fast", speed_up(network_turn), least=4),
            report("ev ev", speed_up(arena(400_000, "ev", "ev")), least=12),
            report("expert ev", speed_up(arena(10_000, "expert", "ev")), least=15),
            report("A bot from a file against expert", speed_up(arena(6000, own_bot(), "expert")), least=4),
            report(
                "The same against ev, luck-adjusted",
                speed_up(arena(2000, own_bot(), "ev", "--luck-adjusted")),
                least=8,
            ),
            report("Picking a game from a record of 100,000", speed_up(pick), least=10),
        ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
