"""Paths, and the tracks that things leave along them.

A point is a complex number, in pixels: a cell is one wide and two high. Progress runs from 0 to 1.
"""

import cmath
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The page shares the timing, and must not load Rich.
    from hadronize.draw.canvas import Canvas
    from hadronize.draw.palette import Color

Path = Callable[[float], complex]


def phase(progress: float, start: float, end: float) -> float:
    """The progress, from 0 to 1, of the part of a movement that runs from `start` to `end`."""
    return max(0.0, min(1.0, (progress - start) / (end - start)))


def ease(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def ease_out(progress: float) -> float:
    return 1 - (1 - progress) ** 2


def arc(start: complex, end: complex, bend: complex) -> Path:
    """A curve that is pushed aside by `bend` at its middle."""
    return lambda along: start + (end - start) * along + bend * 4 * along * (1 - along)


def spiral(start: complex, center: complex, turns: float) -> Path:
    return lambda along: center + (start - center) * (1 - along) * cmath.exp(1j * cmath.tau * turns * along)


def curl(start: complex, end: complex, turns: float) -> Path:
    """A charged particle's flight: it bends ever more as it slows."""
    rate = complex(-1.6, cmath.tau * turns)
    return lambda along: start + (end - start) * (cmath.exp(rate * along) - 1) / (cmath.exp(rate) - 1)


def track(canvas: "Canvas", path: Path, head: float, color: "Color", *, tail: float = 1, strength: float = 1) -> None:
    """Dots along a path up to `head`, which fade out over the `tail` behind it."""
    if strength < 0.15:
        return
    start = max(0.0, head - tail)
    marks = [path(start + (head - start) * step / 6) for step in range(7)]
    count = int(1.5 * sum(abs(marks[step + 1] - marks[step]) for step in range(6)))
    for step in range(count):
        along = start + (head - start) * step / count
        freshness = 1 - (head - along) / tail
        canvas.dot(path(along), canvas.palette.fade(color, strength * (0.3 + 0.7 * round(freshness * 4) / 4)))


def burst(canvas: "Canvas", center: complex, radius: float, progress: float, color: "Color", rays: int) -> None:
    """Sparks that fly out and die."""
    for ray in range(rays):
        end = center + cmath.rect(radius * (1 if ray % 2 else 0.7), cmath.tau * (ray + 0.3) / rays)
        track(canvas, arc(center, end, 0), ease_out(progress), color, tail=0.45, strength=1 - progress**3)
