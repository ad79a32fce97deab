"""Quarks as objects: balls where there is room, or else lettered tiles, or dots.

In one cell they are all of one size, so a pile never looks smaller for growing. A full cell gets a count.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from hadronize.draw.box import Box
from hadronize.draw.canvas import Canvas
from hadronize.draw.palette import BOLD, Color, Palette
from hadronize.draw.shapes import ball
from hadronize.games.hadronize.state import PAIRS, Flavor, State

DOT, TILE = 1, 3  # Sizes, in cells across. Any larger is a ball.
BALLS = (10, 8, 6, 4)
COUNTABLE = 9  # More than this are not taken in at a glance.


class Pile(NamedTuple):
    size: int
    places: tuple[complex, ...]  # Each quark's center. Quarks that do not fit share places with those that do.
    counted: bool = False  # Whether the pile shows its count, since not every quark can be seen.


def _closest(size: int) -> int:
    return max(4, size * 3 // 4)  # Balls may overlap this much, and still be counted.


def _capacity(box: Box, size: int) -> tuple[int, int]:
    """How many quarks of that size fit side by side, and how many rows of them."""
    if size == DOT:
        return min(4, box.width), 1
    if size == TILE:
        return (box.width + 1) // (TILE + 1), (box.height + 1) // 2
    return max(0, (box.width - size) // _closest(size) + 1), max(0, (2 * box.height - size) // _closest(size) + 1)


def _size(box: Box, usual: int, *, balls: bool) -> int:
    """The largest size at which a pile of the `usual` count fits, or else the smallest that is worth drawing."""
    for size in BALLS if balls else ():
        if math.prod(_capacity(box, size)) >= (usual if size > BALLS[-1] else 3):
            return size
    return TILE if math.prod(_capacity(box, TILE)) >= 2 else DOT


def usual_count(state: State) -> int:
    """How large piles commonly grow."""
    return 8 if state.scoring == PAIRS else 5


@lru_cache(maxsize=1024)
def pile(count: int, cell: Box, palette: Palette, usual: int = 5) -> Pile:
    """Lay out a pile in a cell. The cell's last row is for its label, unless it has only one."""
    box = cell.rows(0, max(1, cell.height - 1))
    size = _size(box, usual, balls=palette.pixels and palette.tints) if cell.height > 1 else DOT
    across, rows = _capacity(box, size)
    counted = count > min(across * rows, COUNTABLE)
    if counted and rows == 1 and size > TILE and 2 * box.height - size >= size // 2:
        across = (box.width - size) // (size // 2) + 1  # Every second one is lifted, so they can be twice as close.
    elif counted and rows == 1 and size > TILE:
        across = (box.width - size) // (size * 3 // 4) + 1
    shown = max(1, min(count, across * rows, COUNTABLE))
    if rows > 1:  # A heap is as square as it can be, or three in a row would look wider than two rows of two.
        across = min(across, max(math.ceil(math.sqrt(shown)), math.ceil(shown / rows)))
    return Pile(size, (_stack(shown, box, size, max(1, across)) * count)[:count], counted)


def _stack(count: int, box: Box, size: int, across: int) -> tuple[complex, ...]:
    """The quarks' centers, in centered rows from the floor up."""
    height = size if size > TILE else 2
    rows = math.ceil(count / across)
    across = math.ceil(count / rows) if rows else 1
    pitch = min(size + (size > DOT), (box.width - size) / max(1, across - 1))
    rise = 4 if size == TILE else min(height, (2 * box.height - height) // max(1, rows - 1))
    # In one crowded row, every second ball is lifted clear of its neighbors.
    lift = (
        min(size * 2 // 3, 2 * box.height - height)
        if rows == 1 and across > 1 and size > max(TILE, int(pitch) - 1)
        else 0
    )
    floor = 2 * box.bottom - 2 * max(0, (2 * box.height - (rows - 1) * rise - height - lift) // 4)
    places = []
    for index in range(count):
        row, column = divmod(index, across)
        in_row = min(across, count - row * across)
        left = box.x + (box.width - round((in_row - 1) * pitch) - size) // 2 + round(column * pitch)
        places.append(complex(left + size / 2, floor - row * rise - column % 2 * lift - height / 2))
    return tuple(places)


def draw_quark(canvas: Canvas, center: complex, size: int, flavor: Flavor, color: Color) -> None:
    x, y, letter = int(center.real), int(center.imag) // 2, flavor.word[0]
    if size > TILE:
        ball(canvas, center, size, color)
    elif size == DOT:
        canvas.put(x, y, "●", color)
    elif canvas.palette.depth:
        canvas.chip(x - 1, y, f" {letter} ", color)
    else:
        canvas.put(x - 1, y, f"({letter})", color | BOLD)


def draw_pile(
    canvas: Canvas, box: Box, flavor: Flavor, count: int, color: Color, *, coming: int, usual: int, covered: bool
) -> None:
    """Places are kept for the quarks that are `coming`. A pile that is partly `covered` by text shows its count."""
    if not count:
        return
    size, places, counted = pile(count + coming, box, canvas.palette, usual)
    if counted and box.width < len(f"●{count}"):
        # Two digits may take the column that keeps the cell apart, so there they get a block of their own.
        words = str(count) if count < 100 else "++"
        if len(words) > box.width:
            canvas.chip(box.right - len(words), box.y, words, color)
        else:
            canvas.put(box.x, box.y, words.center(box.width), color)
        return
    for center in reversed(dict.fromkeys(places[:count])):  # So that each one's dark side shows.
        draw_quark(canvas, center, size, flavor, color)
    if counted or (covered and count > 1):
        words = f"×{count}" if box.width > 4 else str(count)
        end = min(box.right, round(max(place.real for place in places) + size / 2) + len(words))
        canvas.put(
            end - len(words), int(places[0].imag) // 2, words, canvas.palette.text | BOLD, canvas.palette.background
        )
