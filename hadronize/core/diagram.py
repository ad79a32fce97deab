"""A card's picture: a Feynman diagram, written as points on a grid of ten by ten and the lines between them.

In "00-35-09 35~95", each pair of digits is a point, across and then down, and the mark between two is their line.
"""

import cmath
import math
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

FORM = re.compile(r"\d\d([-~@:o]\d\d)+( \d\d([-~@:o]\d\d)+)*", re.ASCII)
STRETCH = 1.5  # A picture is this many times as wide as it is high.

Stroke = list[complex]  # Points from 0 to STRETCH across, and from 0 to 1 down.


@lru_cache(maxsize=256)
def strokes(picture: str) -> list[Stroke]:
    lines = re.findall(r"(?=(\d\d)([-~@:o])(\d\d))", picture)
    return [stroke for start, mark, end in lines for stroke in _line(_point(start), mark, _point(end))]


def _point(digits: str) -> complex:
    return complex(STRETCH * int(digits[0]), int(digits[1])) / 9


def _line(start: complex, mark: str, end: complex) -> Iterator[Stroke]:
    along = end - start
    turns = max(1, round(abs(along) / 0.42))
    aside = 0.13 * along / (abs(along) or 1)

    def curve(offset: Callable[[float], complex], steps: int) -> Stroke:
        return [start + offset(step / steps) for step in range(steps + 1)]

    if mark == "-":
        yield [start, end]
    elif mark == ":":
        parts = 4 * turns + 1
        yield from ([start + along * dash / parts, start + along * (dash + 1) / parts] for dash in range(0, parts, 2))
    elif mark == "~":
        yield curve(lambda part: along * part + 1j * aside * math.sin(math.tau * turns * part), 8 * turns)
    elif mark == "@":
        yield curve(lambda part: along * part + aside * (1 - cmath.rect(1, math.tau * turns * part)), 10 * turns)
    else:
        yield curve(lambda part: along * (1 - cmath.rect(1, math.tau * part)) / 2, 20)
