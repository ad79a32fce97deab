"""What stays in the scrollback. The terminal's background is not known there, so nothing may depend on it."""

import re
from collections.abc import Sequence

from rich.style import Style
from rich.text import Span, Text

from hadronize.draw.canvas import Canvas
from hadronize.draw.glyphs import TO_ASCII
from hadronize.draw.palette import ANYWHERE, PAPER, Depth, Palette
from hadronize.draw.text import wrapped
from hadronize.games.board import Picture
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.frame import Frame

SHAPES = re.compile("[\u2500-\u25ff\u2800-\u28ff]+")  # Lines, blocks, dots and braille.
UNSTRESSED = ("", "faint", "line")


def print_lines(display: Display, lines: Sequence[Text]) -> None:
    width = display.size[0] - 1
    for line in (piece for whole in lines for piece in ([whole] if whole.no_wrap else wrapped([whole], width))):
        shown = _in_own_ink(line, display.palette)
        if display.palette.ascii_only:
            shown.plain = shown.plain.translate(TO_ASCII)
        display.console.print(shown, soft_wrap=True)


def _in_own_ink(line: Text, palette: Palette) -> Text:
    """Only the terminal's own ink can be read on any background, so words take that, and shapes alone have colors."""
    inks = ANYWHERE._asdict() | {f"hue.{number}": hue for number, hue in enumerate(ANYWHERE.hues)}
    spans = []
    for start, end, role in ((0, len(line), line.style), *line.spans):
        if role not in UNSTRESSED:
            spans.append(Span(start, end, Style(bold=True)))
        if role in inks and palette.tints and not palette.ascii_only:
            style = palette.style(inks[str(role)], PAPER)
            spans += [Span(*shape.span(), style) for shape in SHAPES.finditer(line.plain, start, end)]
    return Text(line.plain, spans=spans)


def print_board(display: Display, frame: Frame) -> None:
    """It brings its own background. Sixteen colors have none to bring, so there it has no colors."""
    console, match = display.console, frame.match
    console.size = display.size
    palette = display.palette if display.palette.tints else Palette(Depth.NONE, ascii_only=display.palette.ascii_only)
    canvas = Canvas(min(79, display.size[0] - 1), frame.board.still_height() + 3, palette)
    frame.draw_title(canvas, canvas.box.rows(0), "game over" if match.result else "unfinished")
    frame.board.draw(canvas, canvas.box.rows(2, canvas.height - 3), Picture(match.state, match.timeline))
    console.line()
    console.print(canvas, crop=False)
