"""A playing card: a frame in its color, a symbol, a small diagram and its words."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hadronize.core.diagram import STRETCH, strokes
from hadronize.core.text import Text, cell_len, fit
from hadronize.draw.box import Box
from hadronize.draw.canvas import HEAVY, ROUND, Canvas
from hadronize.draw.palette import BOLD, Color
from hadronize.draw.wrapping import within, wrapped


class CardFace(NamedTuple):
    name: str
    text: Text
    hue: int
    symbol: str
    picture: str


def symbol_for(canvas: Canvas, face: CardFace) -> str:
    if canvas.palette.ascii_only and not face.symbol.isascii():
        return fit(face.name, 2).rstrip().capitalize()
    return face.symbol


def draw_card(
    canvas: Canvas, box: Box, face: CardFace, *, key: str = "", foot: Text | None = None, strength: int = 2
) -> None:
    """`strength` is 0 for another player's card, 1 if it is held, 2 if it is playable, and 3 if it is pointed at."""
    ink = _draw_frame(canvas, box, face, key, foot, strength)
    if box.height >= 3:
        _draw_inside(canvas, box.inset(1, 1), face, ink, strength)


def draw_tall_card(
    canvas: Canvas, box: Box, face: CardFace, lines: Sequence[Text], *, key: str, foot: Text, strength: int
) -> None:
    """A card with its diagram above the lines, as large as they leave room for."""
    ink, room = _draw_frame(canvas, box, face, key, foot, strength), box.inset(2, 1)
    if len(text := wrapped(lines, room.width)) > room.height:
        text = wrapped([line for line in lines if line], room.width)
    rows = min(room.height - len(text) - 1, room.width // 3, 7)
    rows = rows if rows >= 2 else -1
    room = room.centered(room.width, rows + 1 + len(text))
    if rows > 0:
        _draw_diagram(canvas, room.rows(0, rows).centered(3 * rows + 1, rows), face.picture, ink)
    canvas.write_lines(room.rows(rows + 1, room.height - rows - 1), text, "center")


def _draw_frame(canvas: Canvas, box: Box, face: CardFace, key: str, foot: Text | None, strength: int) -> Color:
    """Returns the card's ink."""
    palette = canvas.palette
    hue = palette.hues[face.hue]
    ink = hue if strength else palette.dim(hue)
    canvas.fill(box, palette.background)
    if strength and palette.tints:
        canvas.fill(box.inset(1, 1), palette.tint(hue, (0.07, 0.13, 0.24)[strength - 1]))
    canvas.frame(box, ink if strength else palette.line, HEAVY if strength == 3 else ROUND)

    title, symbol = box.rows(0).inset(1), f" {symbol_for(canvas, face)} "
    if title.width - cell_len(symbol) < cell_len(face.name) + 2 <= title.width:  # The whole name says more.
        symbol = ""
    x = canvas.chip(title.x, title.y, symbol, hue) if strength else canvas.put(title.x, title.y, symbol, ink | BOLD)
    name = Text(f" {face.name} ").cut(max(1, title.right - x)).plain
    canvas.put(x, title.y, name, ink | BOLD if strength else palette.faint)
    if box.height < 3:
        return ink
    bottom = box.rows(-1).inset(1)
    if foot:
        canvas.write(
            bottom.columns(4 * bool(key), bottom.width - 4 * bool(key)), Text.assemble(" ", foot, " "), "right"
        )
    if key:
        canvas.write(bottom, Text(f" {key} ", "cursor"))
    return ink


def _draw_inside(canvas: Canvas, box: Box, face: CardFace, ink: Color, strength: int) -> None:
    """The diagram is as wide as the words leave room for."""
    text = face.text if strength else Text(face.text.plain, "faint")
    for width in (*range(min(3 * box.height, box.width - 10), 4, -1), 0):
        room = box.columns(width + 1, box.width - width - 1 - (width > 7)) if width else box.inset(box.width > 20)
        if len(wrapped([text], room.width)) <= box.height:
            break
    lines = within(text, room.width, box.height)
    canvas.write_lines(room.centered(room.width, len(lines)), lines, "left" if width else "center")
    if width and box.height > 1:
        _draw_diagram(canvas, box.columns(0, width + (width < 7)), face.picture, ink)


def _draw_diagram(canvas: Canvas, box: Box, picture: str, ink: Color) -> None:
    corner, across, down = complex(box.x + 0.75, 2 * box.y + 0.3), (box.width - 1.5) / STRETCH, 2 * box.height - 0.6
    for stroke in strokes(picture):
        points = [corner + complex(point.real * across, min(1, max(0, point.imag)) * down) for point in stroke]
        for start, end in pairwise(points):
            steps = 1 + int(2 * max(abs((end - start).real), abs((end - start).imag)))
            for step in range(steps + 1):
                canvas.dot(start + (end - start) * step / steps, ink)
