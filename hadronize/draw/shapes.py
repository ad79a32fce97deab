"""Round things, lit from the top left."""

import cmath
import math
from collections.abc import Callable
from functools import cache, lru_cache

from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.palette import Color, Depth, Palette

LIGHT_SOURCE = complex(-0.35, -0.4)
SAMPLES = [complex(x, y) / 4 + 0.125 + 0.125j for x in range(4) for y in range(4)]


class Sprite:
    def __init__(self, width: int, height: int, pixels: list[tuple[int, int, Color, float]]) -> None:
        """A pixel is its x, y, color and opacity."""
        self._width, self._height, self._pixels = width, height, pixels
        self._patches: dict[tuple[Color, int], Canvas] = {}

    def stamp(self, canvas: Canvas, center: complex) -> None:
        left, top = math.floor(center.real - self._width / 2 + 0.5), math.floor(center.imag - self._height / 2 + 0.5)
        box = Box(left, top >> 1, self._width, (self._height + 1 + (top & 1)) // 2)
        if (paper := canvas.blank_paper(box)) is None:
            self._draw(canvas, left, top)
            return
        # On blank paper a sprite always comes out the same, and copying cells is many times faster than mixing pixels.
        if (patch := self._patches.get((paper, top & 1))) is None:
            patch = self._patches[paper, top & 1] = Canvas(box.width, box.height, canvas.palette)
            patch.fill(patch.box, paper)
            self._draw(patch, 0, top & 1)
        canvas.paste(box.x, box.y, patch)

    def _draw(self, canvas: Canvas, left: int, top: int) -> None:
        for x, y, color, opacity in self._pixels:
            canvas.pixel(left + x, top + y, color, opacity)


@cache
def _disc(width: int, height: int, power: int) -> list[tuple[int, int, complex, float]]:
    """Each pixel that the shape touches, its place on the unit disc, and the share of it that is covered."""

    def place(point: complex) -> complex:
        return complex(2 * point.real / width - 1, 2 * point.imag / height - 1)

    def inside(point: complex) -> bool:
        return abs(point.real) ** power + abs(point.imag) ** power <= 1

    pixels = []
    for y in range(height):
        for x in range(width):
            if covered := sum(inside(place(complex(x, y) + sample)) for sample in SAMPLES) / len(SAMPLES):
                pixels.append((x, y, place(complex(x + 0.5, y + 0.5)), covered))
    return pixels


def _lit_sprite(
    palette: Palette, width: int, height: int, power: int, paint: Callable[[complex], Color], gloss: float
) -> Sprite:
    pixels: list[tuple[int, int, Color, float]] = []
    for x, y, place, covered in _disc(width, height, power):
        distance = abs(place - LIGHT_SOURCE)
        light = gloss * (0.62 * (1 - distance / 0.6) if distance < 0.6 else -0.5 * (distance - 0.6))
        if palette.depth == Depth.TRUE:
            pixels.append((x, y, palette.shade(paint(place), light), covered**1.5))
        elif covered > 0.25:  # With fewer colors, only steps that stay on the hue.
            color = palette.shade(paint(place), 0.45 if light > 0.28 else -0.2 if light < -0.2 else 0)
            pixels.append((x, y, color, 1 if covered > 0.55 else 0.18))
    return Sprite(width, height, pixels)


@lru_cache(maxsize=512)
def _solid_sprite(palette: Palette, width: int, height: int, power: int, color: Color, gloss: float) -> Sprite:
    return _lit_sprite(palette, width, height, power, lambda _: color, gloss)


def ball(canvas: Canvas, center: complex, size: int, color: Color) -> None:
    _solid_sprite(canvas.palette, size, size, 2, color, 1).stamp(canvas, center)


def counter(
    canvas: Canvas, center: complex, width: int, height: int, color: Color, *, square: bool = False, gloss: float = 0.4
) -> None:
    """A flat piece, round or with rounded corners, that can carry a number."""
    _solid_sprite(canvas.palette, width, height, 6 if square else 2, color, gloss).stamp(canvas, center)


def sector(place: complex, shares: tuple[float, ...], turn: float) -> int:
    """Which part of a pinwheel a place on the unit disc is in."""
    around = (cmath.phase(place) / cmath.tau - turn + 0.16 * abs(place)) % 1
    for index, share in enumerate(shares):
        if (around := around - share) < 0:
            return index
    return shares.index(max(shares))


@lru_cache(maxsize=64)
def _pinwheel(palette: Palette, size: int, colors: tuple[Color, ...], shares: tuple[float, ...], turn: float) -> Sprite:
    return _lit_sprite(palette, size, size, 2, lambda place: colors[sector(place, shares, turn)], 1)


def pinwheel(
    canvas: Canvas, center: complex, size: int, colors: tuple[Color, ...], shares: tuple[float, ...], turn: float
) -> None:
    """A ball of several colors, each with its share, rotated by `turn` whole turns."""
    _pinwheel(canvas.palette, size, colors, shares, turn).stamp(canvas, center)
