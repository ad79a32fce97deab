"""What the benchmarks share."""

import subprocess
import time
from collections.abc import Callable


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def command(*words: object) -> float:
    return seconds(lambda: subprocess.run(list(map(str, words)), capture_output=True, check=True))


def report(what: str, figure: float, *, least: float = 0, most: float = 0) -> bool:
    met = figure >= least if least else figure <= most
    print(
        f"{what:<62}{figure:7.2f}  {f'>= {least}' if least else f'<= {most}':<8}{'ok' if met else 'MISSED'}", flush=True
    )
    return met
