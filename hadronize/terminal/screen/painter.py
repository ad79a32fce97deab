"""Putting a canvas on a terminal, by writing only the rows that changed."""

from rich.console import Console
from rich.control import Control
from rich.segment import Segment, Segments

from hadronize.draw.canvas import Canvas

# A terminal that knows these shows all that comes between them at once.
BEGIN_FRAME, END_FRAME = "\x1b[?2026h", "\x1b[?2026l"


class Painter:
    def __init__(self, console: Console) -> None:
        self._console = console
        self.shown: Canvas | None = None  # Set it to None to have every row written again.

    def to_row(self, y: int) -> Control:
        # In an older Windows console, Rich counts from 1, and ignores a move to 0.
        first = int(self._console.legacy_windows)
        return Control.move_to(first, first + y)

    def paint(self, canvas: Canvas) -> None:
        shown, self.shown = self.shown, canvas
        alike = shown and (shown.box, shown.palette) == (canvas.box, canvas.palette)
        segments: list[Segment] = []
        for y, row in enumerate(canvas.rows):
            if not (shown and alike and shown.rows[y] == row):
                segments += [self.to_row(y).segment, *canvas.segments(y)]
        if segments and not self._console.legacy_windows:
            segments = [Segment(BEGIN_FRAME), *segments, Segment(END_FRAME)]
        if segments:
            self._console.print(Segments(segments), crop=False)
