"""Time `stats` and `history` with 5,000 saves against 50, once the index has been made.

python scripts/dev.py run scripts/benchmarks/history.py
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

from timing import command, report

import hadronize
from hadronize.core import record
from hadronize.core.table import HUMAN, Player

FEW, MANY = 50, 5000


def fill(home: Path, count: int) -> None:
    (home / "saves").mkdir(parents=True)
    for seed in range(count):
        match = hadronize.play(["charm", "ev"], seed=seed)
        match.table = match.table._replace(players=(Player("You", HUMAN), Player("Bohr", "ev")))
        name = f"2026-01-{1 + seed % 28:02}_12-00-{seed % 60:02}_{seed:08x}.jsonl"
        (home / "saves" / name).write_text(record.text(record.lines(match)))


def seconds(home: Path, *words: str) -> float:
    os.environ["HADRONIZE_HOME"] = str(home)
    return command(sys.executable, "-m", "hadronize", *words)


def main() -> int:
    met = []
    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder, "few"), Path(folder, "many")
        for home, count in ((few, FEW), (many, MANY)):
            fill(home, count)
            print(f"The first run, with {count:,} saves: {seconds(home, 'stats'):.1f} s", flush=True)
        for words in (("stats",), ("stats", "--json"), ("history",), ("history", "--json")):
            ratio = statistics.median(seconds(many, *words) / seconds(few, *words) for _ in range(11))
            met.append(report(f"{' '.join(words)}: {MANY:,} saves / {FEW}", ratio, most=2))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
