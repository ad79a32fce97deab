"""The terminal's input, read without waiting for Enter."""

import os
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from hadronize.terminal.input.decoder import BURST_GAP, Characters, Decoder, Key, Mouse


class Keyboard:
    def __init__(self) -> None:
        self._source = _Source()
        self._decoder = Decoder()
        self._events: deque[Key | Mouse] = deque()

    @contextmanager
    def raw(self) -> Iterator[None]:
        """Ctrl-C stays a signal, since nobody would read it as a key while a bot is stuck."""
        with self._source.raw():
            yield

    def wait_for_foreground(self) -> None:
        """A job in the background stops here, before it has touched the shell's screen or read the shell's modes."""
        if sys.platform != "win32":
            termios.tcdrain(sys.stdin)

    def event(self, wait: float) -> Key | Mouse | None:
        """The next event, if there is one within that many seconds."""
        deadline = time.monotonic() + wait
        while not self._events:
            self._read(max(0, min(deadline - time.monotonic(), BURST_GAP if self._decoder.undecided else wait)))
            if time.monotonic() >= deadline:
                break
        return self._events.popleft() if self._events else None

    def settle(self) -> None:
        """Read all that has been pressed so far, even a key that has only just come."""
        self._read(0)
        if self._decoder.undecided:
            self._read(BURST_GAP)

    def _read(self, wait: float) -> None:
        text = self._source.read(wait)
        now = time.monotonic()
        self._decoder.feed(text, now)
        self._events += self._decoder.events(now)


if sys.platform == "win32":
    import ctypes

    from prompt_toolkit.input import create_input
    from prompt_toolkit.keys import Keys

    from hadronize.terminal.input.decoder import SEQUENCES

    class _Source:
        """prompt_toolkit reads the console, and its keys are turned back into what a terminal would send."""

        def __init__(self) -> None:
            self._input = create_input()
            self._sequences = {name: f"\x1b{sequence}" for sequence, name in SEQUENCES.items() if name.isalpha()}

        @contextmanager
        def raw(self) -> Iterator[None]:
            with self._input.raw_mode():
                kernel32, mode = ctypes.windll.kernel32, ctypes.c_ulong()
                handle = ctypes.c_void_p(kernel32.GetStdHandle(-10))
                kernel32.GetConsoleMode(handle, ctypes.byref(mode))
                kernel32.SetConsoleMode(handle, mode.value | 1)  # ENABLE_PROCESSED_INPUT, for Ctrl-C.
                try:
                    yield
                finally:
                    self._input.read_keys()  # Or the shell would get them.

        def read(self, wait: float) -> str:
            if not (presses := [*self._input.read_keys(), *self._input.flush_keys()]):
                time.sleep(min(wait, 0.015))
            text = ""
            for press in presses:
                if press.key == Keys.ControlC:
                    raise KeyboardInterrupt
                if press.key == Keys.BracketedPaste:
                    text += "\x1b[200~\x1b[201~"
                elif press.key != Keys.WindowsMouseEvent:
                    # An older console names an arrow, and gives no text for it.
                    text += press.data.strip("\0") or (self._sequences.get(press.key, "") if len(presses) == 1 else "")
            return text

else:
    import select
    import termios

    class _Source:
        def __init__(self) -> None:
            self._descriptor = sys.stdin.fileno()
            self._text = Characters(sys.stdin.encoding)

        @contextmanager
        def raw(self) -> Iterator[None]:
            earlier, modes = termios.tcgetattr(self._descriptor), termios.tcgetattr(self._descriptor)
            modes[0] &= ~(termios.IXON | termios.ICRNL)  # Ctrl-S would freeze the screen.
            modes[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
            modes[6][termios.VMIN], modes[6][termios.VTIME] = 1, 0
            termios.tcsetattr(self._descriptor, termios.TCSANOW, modes)
            try:
                yield
            finally:
                with suppress(termios.error):  # The terminal may have gone.
                    termios.tcsetattr(self._descriptor, termios.TCSAFLUSH, earlier)  # Or the shell gets the rest.

        def read(self, wait: float) -> str:
            if not select.select([self._descriptor], [], [], wait)[0]:
                return ""
            with suppress(OSError):
                if data := os.read(self._descriptor, 65536):
                    return self._text.read(data)
            raise EOFError
