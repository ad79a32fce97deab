"""The whole window: taken over, drawn in place, and given back however we leave."""

import io
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from types import FrameType

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from hadronize.terminal.input.keyboard import Keyboard
from hadronize.terminal.screen.frame import Keys, key_line, wrapped
from hadronize.terminal.streams import warn

Picture = Callable[[int, int], list[Text]]  # The lines for a width and a height.
KEPT_PRINTS = 4000  # Bytes.


class Display:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.keyboard = Keyboard()
        self.stale = False  # Any thread may set this to have the picture made again.
        self._picture: Picture = lambda width, height: []
        self._drawn: tuple[tuple[int, int], list[Text]] | None = None
        self._taken = ExitStack()
        # What bots and mods print would spoil the board, so it waits here.
        self._print_bytes = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self._prints = io.TextIOWrapper(self._print_bytes, "utf-8", "replace", line_buffering=True)

    @contextmanager
    def diverting(self) -> Iterator[None]:
        # With nothing to read, a stray input() or breakpoint() fails, where it would wait unseen.
        stdin, sys.stdin = sys.stdin, io.StringIO()
        try:
            with redirect_stdout(self._prints), redirect_stderr(self._prints):
                yield
        finally:
            sys.stdin = stdin

    @contextmanager
    def open(self) -> Iterator[None]:
        suspend = getattr(signal, "SIGTSTP", None)
        earlier = signal.signal(suspend, self._suspend) if suspend else None
        try:
            self._take()
            with self.diverting():
                yield
        finally:
            self._taken.close()
            if suspend:
                signal.signal(suspend, earlier)
            self.show_prints()

    def _take(self) -> None:
        self._drawn = None
        self._taken.enter_context(self.keyboard.raw())
        self._live = Live(
            console=self.console,
            screen=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._taken.enter_context(self._live)

    def _suspend(self, number: int, frame: FrameType | None) -> None:
        """Ctrl-Z."""
        self._taken.close()
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)
        signal.signal(number, self._suspend)
        self._take()

    def show_prints(self) -> None:
        self._prints.flush()
        file = self._print_bytes
        if size := file.seek(0, os.SEEK_END):
            file.seek(max(0, size - KEPT_PRINTS))
            warn("Printed during the game" + (", the last part:" if size > KEPT_PRINTS else ":"))
            warn(file.read().decode("utf-8", "replace").replace("\r\n", "\n").expandtabs().rstrip())
            file.truncate(0)

    def draw(self, picture: Picture) -> None:
        self._picture, self.stale = picture, False
        width, height = size = self.console.size
        # A frame that is too tall would scroll, and one that is too wide would wrap.
        lines = [line.copy() for line in picture(width, height)[:height]]
        for line in lines:
            line.rstrip()
            line.truncate(width, overflow="ellipsis")
        if (size, lines) != self._drawn:
            self._drawn = size, lines
            self._live.update(Group(*lines), refresh=True)

    def key(self, wait: float) -> str | None:
        """The next key within that many seconds. Meanwhile, the picture follows the window's size."""
        deadline = time.monotonic() + wait
        while True:
            if self.stale or not self._drawn or self._drawn[0] != self.console.size:
                self.draw(self._picture)
            left = deadline - time.monotonic()
            if (key := self.keyboard.key(min(left, 0.1))) or left <= 0.1:
                return key

    def page(self, text: Sequence[Text], *, from_end: bool = False) -> str:
        """Show a text of any length, until a key that does not scroll. That key is returned."""
        under, top, last, rows = self._picture, sys.maxsize * from_end, 0, 1

        def picture(width: int, height: int) -> list[Text]:
            nonlocal top, last, rows
            lines, rows = wrapped(text, width, self.console), max(1, height - 1)
            last = max(0, len(lines) - rows)
            top = max(0, min(top, last))
            keys: Keys = [("↑↓", "scroll")] * bool(last) + [("space", "more")] * (top < last) + [("esc", "back")]
            shown = lines[top : top + rows]
            return [*shown, *[Text()] * (rows - len(shown)), key_line(keys, width)]

        while True:
            self.draw(picture)
            key = self.key(60)
            steps = {
                None: 0,
                "up": -1,
                "down": 1,
                "pageup": -rows,
                "pagedown": rows,
                "home": -last,
                "end": last,
            }
            if key and key not in steps and (key != " " or top >= last):
                self.draw(under)
                return key
            top += steps.get(key, rows)
