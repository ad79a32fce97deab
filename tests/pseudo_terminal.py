"""A terminal in memory: the command runs on a pseudo-terminal, and pyte keeps what it would show."""

import copy
import os
import select
import termios
import time

import pyte

from tests.forking import launch
from tests.helpers import PATIENCE

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


class Screen(pyte.Screen):
    """pyte has no alternate screen of its own."""

    under = None

    def set_mode(self, *modes, **options):
        if 1049 in modes:
            self.under = copy.deepcopy(dict(self.buffer)), copy.copy(self.cursor)
            self.erase_in_display(2)
        super().set_mode(*modes, **options)

    def reset_mode(self, *modes, **options):
        if 1049 in modes and self.under:
            self.buffer.clear()
            self.buffer.update(self.under[0])
            self.cursor, self.under = self.under[1], None
        super().reset_mode(*modes, **options)


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=None, beside=(), **options):
        """Those `beside` it are read while it is waited on, or a command would stop when its terminal is full."""
        self._beside = beside
        self.screen = Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self._line, theirs = os.openpty()
        termios.tcsetwinsize(self._line, size[::-1])
        self.process = launch(
            arguments, [theirs] * 3, {"TERM": "xterm-256color", "COLORTERM": ""} | (env or {}), **options
        )
        os.close(theirs)
        self.screen.write_process_input = self.press

    @property
    def text(self):
        """Quicker than pyte's own `display`, which measures every character."""
        rows, columns = (self.screen.buffer[y] for y in range(self.screen.lines)), range(self.screen.columns)
        return "\n".join("".join([row[x].data if x in row else " " for x in columns]).rstrip() for row in rows)

    def _pump(self, wait=0.03):
        """Take in all that has been written. False once the command has ended."""
        try:
            while select.select([self._line], [], [], wait)[0]:
                if not (data := os.read(self._line, 65536)):
                    return False
                self.raw += data
                self._stream.feed(data)
        except OSError:  # So Linux tells of the end.
            return False
        return True

    def expect(self, *wanted):
        """The screen, once it shows any of these and no frame is half written."""
        deadline = time.monotonic() + PATIENCE
        while True:
            for other in self._beside:
                if other is not self:
                    other._pump(0)
            alive = self._pump()
            if 2026 not in self.modes() and any(map(self.text.__contains__, wanted)):
                return self.text
            assert alive and time.monotonic() < deadline, f"{wanted} never showed in:\n{self.text}"

    def press(self, keys, *wanted):
        os.write(self._line, keys.encode())
        return self.expect(*wanted) if wanted else None

    def play_out(self, seats=2):
        """Press 1 at every turn of a game of Hadronize that you begin. The last screen."""
        turn = 1
        while "t table" not in self.text:
            turn += seats
            self.press("1", f"turn {turn} ", "t table")
            self.expect("Who observes it?", "t table")
        return self.text

    def find(self, words):
        """The column and row where these words are."""
        return next((line.index(words), y) for y, line in enumerate(self.screen.display) if words in line)

    def mouse(self, button, x, y, final="M"):
        self.press(f"\x1b[<{button};{x + 1};{y + 1}{final}")

    def click(self, words):
        for final in "Mm":
            self.mouse(0, *self.find(words), final)

    def choose(self, *labels):
        """Click each, once it shows."""
        for label in labels:
            self.expect(label)
            self.click(label)

    def modes(self):
        """The private modes that are set, by number."""
        return {mode >> 5 for mode in self.screen.mode if mode >= 32}

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.screen.erase_in_display(2)
        termios.tcsetwinsize(self._line, (height, width))

    def wait(self, code=0):
        """The last screen, once the command has ended and given the terminal back."""
        deadline = time.monotonic() + PATIENCE
        while self._pump():
            assert time.monotonic() < deadline, self.text
        modes = termios.tcgetattr(self._line)[3]
        assert modes & termios.ECHO and modes & termios.ICANON
        assert self.screen.under is None and not self.screen.cursor.hidden
        assert not self.modes() & {1000, 1003, 1004, 1006, 2004, 2026} and 7 in self.modes()
        assert self.process.wait() == code, self.text
        assert b"Traceback" not in self.raw
        return self.text

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._line)
