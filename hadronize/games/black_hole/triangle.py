"""Where the cells are, how the cursor moves over them, and how a cell, a token and the hole look at each size."""

import cmath
from typing import NamedTuple

from hadronize.core.language import tr
from hadronize.core.text import cell_len
from hadronize.draw.box import Box
from hadronize.draw.canvas import HEAVY, Canvas
from hadronize.draw.font import draw_letters
from hadronize.draw.motion import spiral, track
from hadronize.draw.palette import BLACK, BOLD, Color
from hadronize.draw.shapes import counter
from hadronize.games.black_hole.rules import PLACES
from hadronize.games.view import Picture

HAND_WIDTH = 14  # Columns that a player's tokens need, beside the triangle.
# A cell's width and height, and the columns and rows from one cell to the next.
SIZES = (
    (15, 7, 16, 8), (15, 7, 16, 7), (11, 5, 12, 6), (11, 5, 12, 5), (7, 3, 10, 4), (7, 3, 8, 3),
    (5, 1, 6, 2), (4, 1, 4, 2), (5, 1, 6, 1), (4, 1, 4, 1),
)  # fmt: skip


class Triangle(NamedTuple):
    box: Box
    cells: tuple[Box, ...]
    hands: list[Box]
    down: int  # The rows from one cell to the next.


def lay_out(box: Box) -> Triangle:
    for width, height, across, down in SIZES:
        size = 5 * across + width, 5 * down + height
        corner = (box.width - size[0]) // 2 + 3 * across // 2 - 3  # The room beside the three lowest rows.
        in_corners = down > 1 and corner >= HAND_WIDTH
        if size[0] + (2 if in_corners else HAND_WIDTH + 1) <= box.width and size[1] <= box.height:
            break
    own = (box if in_corners else box.columns(0, box.width - HAND_WIDTH)).centered(*size)
    cells = (
        Box(own.x + column * across + row * across // 2, own.y + row * down, width, height) for row, column in PLACES
    )

    if in_corners:
        side, top = min(corner, 22), own.y + 3 * down + (height > 1)
        hands = [Box(box.x + corner - side + 1, top, side, 5), Box(box.right - corner - 1, top, side, 5)]
    else:
        hands = [
            Box(own.right + 1, own.y + place * (own.height // 2), HAND_WIDTH - 1, own.height // 2) for place in (0, 1)
        ]
    return Triangle(own, tuple(cells), hands, down)


def _write_in(canvas: Canvas, cell: Box, text: str, ink: Color, paper: Color | None = None) -> None:
    canvas.put(cell.x + (cell.width - cell_len(text) + 1) // 2, cell.y + cell.height // 2, text, ink, paper)


def draw_empty(canvas: Canvas, cell: Box, number: int, color: Color | None, *, cursor: bool = False) -> None:
    """Draw an empty cell. Only the cell under the cursor and its neighbors are given a `color`."""
    palette, text = canvas.palette, f"›{number}‹" if cursor else str(number)
    paper = (
        palette.fade(palette.line, 0.55)
        if color is None
        else palette.dim(color)
        if cursor
        else palette.tint(color, 0.28)
    )
    if not palette.tints or palette.ascii_only:
        if cell.height > 1:
            canvas.frame(cell, palette.line if color is None else color)
        if cursor:
            _write_in(canvas, cell, text, palette.background | BOLD, palette.accent)
        else:
            _write_in(canvas, cell, text, palette.faint if color is None else color)
        return
    if cell.height > 1:
        counter(canvas, cell.center, cell.width, 2 * cell.height, paper, gloss=0)
    elif cell.width > 4 or cursor:
        canvas.fill(cell, paper)
    _write_in(canvas, cell, text, palette.text | BOLD if cursor else palette.faint)


def draw_token(canvas: Canvas, cell: Box, marked: str, color: Color) -> None:
    """`marked` is the token's value in square or round brackets, and the token takes that shape."""
    palette, square = canvas.palette, marked[0] == "["
    ink = palette.ink_on(color) | BOLD
    if cell.height == 1 or not palette.pixels:
        if cell.width > 4 and (square or palette.depth):
            canvas.fill(cell, color)
            _write_in(canvas, cell, marked, ink)
        else:
            canvas.fill(cell, palette.background)
            if cell.height > 1:
                canvas.frame(cell, color | BOLD, HEAVY)
            _write_in(canvas, cell, marked, color | BOLD)
        return
    counter(canvas, cell.center, cell.width, 2 * cell.height, color, square=square)
    if cell.height >= 5:
        draw_letters(canvas, cell.center, marked[1:-1], [ink & ~BOLD])
    else:
        _write_in(canvas, cell, marked, ink)


def draw_hole(canvas: Canvas, cell: Box, reach: float, turn: float) -> None:
    """Draw the black hole, with arms that wind in from `reach` pixels away."""
    palette = canvas.palette
    if cell.height == 1 or not palette.pixels or not palette.tints:
        canvas.fill(cell, palette.background)
        if cell.height > 1:
            canvas.frame(cell, palette.gold, "******")
        word = tr("HOLE")  # Translators: on the black hole's cell, which may be only 4 columns wide.
        _write_in(
            canvas,
            cell,
            word if cell_len(word) <= cell.width else "****",
            palette.ink_on(palette.gold) | BOLD,
            palette.gold,
        )
    else:
        counter(canvas, cell.center, cell.width + 4, 2 * cell.height + 4, palette.fade(palette.bad, 0.5), gloss=0)
        counter(canvas, cell.center, cell.width + 2, 2 * cell.height + 2, palette.gold, gloss=1)
        counter(canvas, cell.center, cell.width, 2 * cell.height, BLACK, gloss=0)
    for arm in range(5):
        path = spiral(cell.center + cmath.rect(reach, cmath.tau * (arm / 5 + turn)), cell.center, 0.6)
        track(canvas, path, 0.7, palette.gold, tail=0.7)


def _across(cell: int) -> float:
    row, column = PLACES[cell]
    return column + row / 2


def _toward(cursor: int, empty: tuple[int, ...], key: str) -> int:
    if key in ("left", "right", "tab"):
        return empty[(empty.index(cursor) + (-1 if key == "left" else 1)) % len(empty)]
    row, step = PLACES[cursor][0], 1 if key == "down" else -1
    # Each row is shifted by half a cell, so lean left and right by turns to keep straight.
    aim = _across(cursor) + (-0.1 if row % 2 else 0.1)
    ahead = [cell for cell in empty if (PLACES[cell][0] - row) * step > 0]
    return min(ahead, key=lambda cell: abs(PLACES[cell][0] - row) + abs(_across(cell) - aim), default=cursor)


def typed_cell(picture: Picture) -> int | None:
    """The cell whose number has been typed, if there is such a cell."""
    return int(picture.typed) - 1 if picture.typed and 1 <= int(picture.typed) <= len(PLACES) else None


def move_cursor(picture: Picture, key: str) -> Picture | int | None:
    """Black Hole's `Board.press`. The cursor rests only on empty cells."""
    empty, cursor = picture.state.empty, picture.cursor
    assert cursor is not None
    if key.isascii() and key.isdigit():
        picture = picture._replace(typed=picture.typed + key if len(picture.typed) == 1 else key)
        return picture._replace(cursor=typed_cell(picture)) if typed_cell(picture) in empty else picture
    if key == "enter":
        return cursor if not picture.typed or typed_cell(picture) == cursor else picture._replace(typed="")
    if key in ("left", "right", "tab", "up", "down"):
        return picture._replace(cursor=_toward(cursor, empty, key), typed="")
    return picture._replace(typed="") if key == "backspace" else None
