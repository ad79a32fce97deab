"""Watch bots play on a 200 by 55 pseudo-terminal in true color: the frame rate, and the share of a core.

    python scripts/dev.py run scripts/benchmarks/screen.py

POSIX only.
"""

import os
import resource
import sys
import time

import pexpect
from timing import report

GAMES = {"hadronize": 6, "black-hole": 2, "dreidel": 5}
SECONDS = 20


def watch(game: str) -> tuple[float, float]:
    seats = [f"-p{name}:rng" for name in "ABCDEF"[: GAMES[game]]]
    # Frames are counted where they are made, since one that changes no row writes nothing.
    counting = (
        "import atexit, time\n"
        "from hadronize.cli import main\n"
        "from hadronize.terminal.screen.painter import Painter\n"
        "times, paint = [], Painter.paint\n"
        "Painter.paint = lambda *args: (paint(*args), times.append(time.monotonic()))\n"
        "atexit.register(lambda: print('rate', (len(times) - 1) / (times[-1] - times[0])))\n"
        "main()"
    )
    environment = os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONIOENCODING": "utf-8"}
    arguments = ["-c", counting, "--game", game, "-s", "1", "--speed", "normal", "--no-ascii", *seats]
    started, before = time.monotonic(), cpu_seconds()
    child = pexpect.spawn(sys.executable, arguments, env=environment, dimensions=(55, 200))
    last = b""
    while time.monotonic() < started + SECONDS and (data := read(child)):
        last = last[-100:] + data
    if child.isalive():
        child.sendintr()
    while data := read(child):
        last = last[-100:] + data
    child.wait()
    return float(last.rpartition(b"rate")[2]), (cpu_seconds() - before) / (time.monotonic() - started)


def read(child: pexpect.spawn) -> bytes:
    try:
        return child.read_nonblocking(1 << 20, 60)
    except pexpect.EOF:
        return b""


def cpu_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> int:
    met = []
    for game in GAMES:
        rate, share = watch(game)
        met += [report(f"{game}: frames a second", rate, least=30), report(f"{game}: share of a core", share, most=0.5)]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
