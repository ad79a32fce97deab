"""A text of any length, over the whole window."""

import sys
from collections.abc import Callable, Sequence
from typing import Protocol

from hadronize.core.language import N_
from hadronize.core.text import Text
from hadronize.draw.canvas import Canvas
from hadronize.draw.wrapping import wrapped
from hadronize.terminal.input.decoder import Key
from hadronize.terminal.screen.display import Display, Event, Painting
from hadronize.terminal.screen.keybar import BACK, draw_keys

POLL = 0.1  # Seconds between checks on a game that goes on behind a menu or a document.
WIDEST = 100


class Overlay(Protocol):
    def handle(self, event: Event) -> bool:
        """Whether it stays open."""


def run_overlay(
    display: Display, overlay: Overlay, picture: Painting, meanwhile: Callable[[], None] = lambda: None
) -> None:
    """Show the overlay until it is closed. This is for when no table is drawn behind it."""
    display.take()
    display.draw(picture)
    while (event := display.event(POLL)) is None or overlay.handle(event):
        display.draw(picture) if event else meanwhile()
    display.guard.note(event.name)


class Reading:
    def __init__(self, title: str, lines: Sequence[Text], *, from_end: bool = False) -> None:
        self.title, self._lines = title, lines
        self.status = ""  # What is going on behind it.
        self._top = sys.maxsize if from_end else 0
        self._rows, self._last = 1, 0  # The rows that are shown, and the last line that can be at the top.
        self._wrapped: tuple[int, list[Text]] = 0, []

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box, canvas.palette.background)
        canvas.targets.clear()
        canvas.write(canvas.box, Text.assemble((f" {self.title} ", "cursor"), "  ", (self.status, "bad")))
        body = canvas.box.inset(1, 2 if canvas.height >= 20 else 1).centered(WIDEST, canvas.height)
        if self._wrapped[0] != body.width:
            self._wrapped = body.width, wrapped(self._lines, body.width)
        lines = self._wrapped[1]

        self._rows, self._last = max(1, body.height), max(0, len(lines) - body.height)
        self._top = max(0, min(self._top, self._last))
        canvas.write_lines(body, lines[self._top : self._top + self._rows])
        keys = [("↑↓", N_("key::scroll"))] if self._last else []
        keys += [("space", N_("key::more"))] if self._top < self._last else []
        draw_keys(canvas, canvas.box.rows(-1), [*keys, BACK])

    def handle(self, event: Event) -> bool:
        """Whether it stays open. Any key that does not scroll closes it."""
        if not isinstance(event, Key) or event.pasted:
            return True
        steps = {"up": -1, "down": 1, "wheelup": -3, "wheeldown": 3, "pageup": -self._rows, "pagedown": self._rows}
        steps |= {"home": -self._last, "end": self._last} | ({"space": self._rows} if self._top < self._last else {})
        self._top += steps.get(event.name, 0)
        return event.name in steps
