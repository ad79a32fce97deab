"""The whole window: taken over, drawn in place, and given back however we leave."""

import os
import signal
import sys
import time
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from types import FrameType
from typing import NamedTuple

from hadronize.core.language import tr
from hadronize.draw.canvas import Canvas, Target
from hadronize.draw.palette import Depth, Palette
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.input.decoder import Key, Mouse
from hadronize.terminal.input.guard import MashGuard
from hadronize.terminal.input.keyboard import Keyboard
from hadronize.terminal.screen.bot_output import BotOutput
from hadronize.terminal.screen.painter import Painter

Painting = Callable[[Canvas], object]

PASTE_MODE, WRAP_MODE = (2004,), (7,)
MOUSE_MODES = (1000, 1003, 1006, 1004)  # Buttons, movement, wide coordinates, and the window's focus.
RESIZE_CHECK = 0.1  # Seconds.


class Pointed(NamedTuple):
    """The mouse is on one of the picture's numbered targets. A click on any other comes as its key."""

    target: int
    clicked: bool

    @property
    def name(self) -> str:
        return "click" if self.clicked else "move"


Event = Key | Pointed


class Display:
    def __init__(self, appearance: Appearance) -> None:
        self.appearance = appearance
        self.console = appearance.console(sys.stdout)
        self.palette = appearance.palette(self.console)
        self.keyboard, self.bot_output = Keyboard(), BotOutput()
        self.guard = MashGuard()  # It outlasts any one screen, as mashing does.
        self.taken = False
        self.stale = False  # Any thread may set this to have the picture made again.
        self._painter = Painter(self.console)
        self._picture: Painting = lambda canvas: None
        self._screen, self._input = ExitStack(), ExitStack()
        self._mouse_on = self._painting = self._suspend_due = False
        self._pressed: tuple[Target | None, Mouse] | None = None

    @property
    def size(self) -> tuple[int, int]:
        """The size comes from the terminal itself, since COLUMNS and LINES do not follow a resize."""
        width, height = 0, 0
        with suppress(OSError):
            width, height = os.get_terminal_size(self.console.file.fileno())
        return (width or 80) - self.console.legacy_windows, height or 24

    def take(self) -> None:
        if self.taken:
            return
        self.keyboard.wait_for_foreground()
        self.taken, self._painter.shown = True, None
        if suspend := getattr(signal, "SIGTSTP", None):
            self._screen.callback(signal.signal, suspend, signal.signal(suspend, self._suspend))
        self._screen.callback(self.console.set_alt_screen, False)
        if not self.console.set_alt_screen(True):  # An older Windows console has only the one screen.
            self._screen.callback(self._wipe)
        self._take_input()

    def release(self) -> None:
        self.taken = False
        with suppress(OSError), self._screen:  # The terminal may have gone.
            self._input.close()

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Leave the picture up, but let another reader have the keyboard and the cursor."""
        self._input.close()
        try:
            yield
        finally:
            self._painter.shown = None
            self._take_input()

    def restyle(self) -> None:
        """Follow a change of the appearance."""
        self.palette, self.stale = self.appearance.palette(self.console), True

    def move_to_row(self, y: int) -> None:
        self.console.control(self._painter.to_row(y))

    def use_mouse(self, wanted: bool) -> None:
        if wanted != self._mouse_on:
            self._mouse_on = wanted
            self._set_modes(MOUSE_MODES, wanted)

    def forget_press(self) -> None:
        """A button that went down on the last picture clicks nothing on the next."""
        self._pressed = None

    def draw(self, picture: Painting) -> None:
        self._picture, self.stale = picture, False
        canvas = Canvas(*self.size, self.palette)
        picture(canvas)
        self._painting = True
        try:
            self._painter.paint(canvas)
        finally:
            self._painting = False
        if self._suspend_due:
            self.suspend()

    def event(self, wait: float, *, mouse: bool = True) -> Event | None:
        """The next event within that many seconds. Meanwhile, the picture follows the window's size."""
        self.use_mouse(mouse and self.appearance.options["mouse"] == "on")
        deadline = time.monotonic() + wait
        while True:
            shown = self._painter.shown
            if self.stale or not shown or (shown.width, shown.height) != self.size:
                self.draw(self._picture)
            left = deadline - time.monotonic()
            raw = self.keyboard.event(max(0, min(left, RESIZE_CHECK)))
            if isinstance(raw, Key) and raw.name == "repaint":
                self._painter.shown = None
            elif event := self._aimed(raw) if isinstance(raw, Mouse) else raw:
                return event
            elif raw is None and left <= RESIZE_CHECK:
                return None

    def _aimed(self, mouse: Mouse) -> Event | None:
        """A click is a press and a release on one spot of one target."""
        shown = self._painter.shown
        target = shown.target_at(mouse.x, mouse.y) if shown and self._mouse_on else None
        clicked = False
        if mouse.action == "release" and self._pressed:
            pressed, start = self._pressed
            clicked = target == pressed and abs(mouse.x - start.x) <= 2 and abs(mouse.y - start.y) <= 1
        if mouse.action != "move":
            self._pressed = (target, mouse) if mouse.action == "press" else None
        if isinstance(target, str):
            return Key(target, by_mouse=True) if clicked else None
        return Pointed(target, clicked) if target is not None else None

    def _wipe(self) -> None:
        self._painter.paint(Canvas(*self.size, Palette(Depth.NONE)))
        self.move_to_row(0)

    def _take_input(self) -> None:
        restore = self._input
        restore.enter_context(self.keyboard.raw())
        restore.callback(self.console.show_cursor, True)
        restore.callback(self._set_modes, WRAP_MODE, True)
        restore.callback(self._set_modes, PASTE_MODE, False)
        restore.callback(self.use_mouse, False)
        self.console.show_cursor(False)
        self._set_modes(WRAP_MODE, False)  # A character that is drawn wider than we count must not push a row down.
        self._set_modes(PASTE_MODE, True)
        restore.enter_context(self.bot_output.diverted())

    def _set_modes(self, modes: tuple[int, ...], on: bool) -> None:
        if not self.console.legacy_windows:
            self.console.file.write("".join(f"\x1b[?{mode}{'h' if on else 'l'}" for mode in modes))
            self.console.file.flush()

    def copy(self, lines: Sequence[str]) -> str:
        """Ask the terminal to put the lines on the clipboard. A terminal never says whether it has."""
        self.console.file.write(f"\x1b]52;c;{b64encode(chr(10).join(lines).encode()).decode()}\a")
        self.console.file.flush()
        return tr("Copied, if your terminal allows it. The lines also stay when you leave.")

    def suspend(self) -> None:
        if sys.platform != "win32":
            self._suspend(signal.SIGTSTP, None)

    def _suspend(self, number: int, frame: FrameType | None) -> None:
        """Ctrl-Z. In the middle of a write, it waits for the end of it."""
        self._suspend_due = self._painting
        if not self._painting:
            self.release()
            os.kill(os.getpid(), number)
            self.take()
