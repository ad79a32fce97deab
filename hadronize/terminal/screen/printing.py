"""What stays in the scrollback. The terminal's background is not known there, so nothing may depend on it."""

import re
from collections.abc import Iterator, Sequence

from rich.style import Style
from rich.text import Text as RichText

from hadronize.core.language import tr
from hadronize.core.text import Text
from hadronize.draw.canvas import Canvas
from hadronize.draw.glyphs import TO_ASCII
from hadronize.draw.palette import ANYWHERE, PAPER, Depth, Palette
from hadronize.draw.wrapping import wrapped
from hadronize.games.view import Picture
from hadronize.terminal.screen.display import Display
from hadronize.terminal.screen.frame import Frame

SHAPES = re.compile("([\u2500-\u25ff\u2800-\u28ff]+)")  # Lines, blocks, dots and braille.
UNSTRESSED = ("", "faint", "line", "copy")
INKS = ANYWHERE._asdict() | {f"hue.{number}": hue for number, hue in enumerate(ANYWHERE.hues)}


def print_lines(display: Display, lines: Sequence[Text]) -> None:
    for line in lines:
        to_copy = any(role == "copy" for _, role in line.spans)
        for piece in [line] if to_copy else wrapped([line], display.size[0] - 1):
            display.console.print(RichText.assemble(*_in_own_ink(piece, display.palette)), soft_wrap=True)


def _in_own_ink(line: Text, palette: Palette) -> Iterator[tuple[str, Style]]:
    """Only the terminal's own ink can be read on any background, so words take that, and shapes alone have colors."""
    for words, role in line.spans:
        weight = Style(bold=role not in UNSTRESSED or None)
        for index, part in enumerate(SHAPES.split(words.translate(TO_ASCII) if palette.ascii_only else words)):
            yield (
                part,
                weight + palette.style(INKS[role], PAPER) if index % 2 and role in INKS and palette.tints else weight,
            )


def print_board(display: Display, frame: Frame) -> None:
    """The board paints its own background. With sixteen colors it cannot, so there it has no colors at all."""
    console, match = display.console, frame.match
    console.size = display.size
    palette = display.palette if display.palette.tints else Palette(Depth.NONE, ascii_only=display.palette.ascii_only)
    canvas = Canvas(min(79, display.size[0] - 1), frame.board.still_height() + 3, palette)
    frame.draw_title(canvas, canvas.box.rows(0), tr("title::game over" if match.result else "title::unfinished"))
    frame.board.draw(canvas, canvas.box.rows(2, canvas.height - 3), Picture(match.state, match.timeline))
    console.line()
    console.print(canvas, crop=False)
