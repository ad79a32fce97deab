"""Single keys, read without waiting for Enter."""

import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from prompt_toolkit.input import create_input
from prompt_toolkit.keys import Keys

POLL = 0.015  # Seconds. Polling works the same on every system, and also notices a resize.
NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", "c-d": "q"}


class Keyboard:
    def __init__(self) -> None:
        self._input = create_input()
        self._pressed: deque[str] = deque()

    @contextmanager
    def raw(self) -> Iterator[None]:
        with self._input.raw_mode():
            _keep_ctrl_c()
            try:
                yield
            finally:
                self._input.read_keys()  # Or the shell would get them.

    def key(self, wait: float) -> str | None:
        """The next key, if one is pressed within that many seconds."""
        deadline = time.monotonic() + wait
        self._read()
        while not self._pressed and (left := deadline - time.monotonic()) > 0:
            time.sleep(min(POLL, left))
            self._read()
        return self._pressed.popleft() if self._pressed else None

    def put_back(self, key: str) -> None:
        self._pressed.appendleft(key)

    def drain(self) -> list[str]:
        """Take all the keys that have been pressed so far."""
        keys = []
        while key := self.key(0):
            keys.append(key)
        return keys

    def _read(self) -> None:
        # A lone Escape looks like the start of an arrow key until nothing follows it.
        for press in self._input.read_keys() or self._input.flush_keys():
            key = press.key.value if isinstance(press.key, Keys) else press.key.lower()
            if key == "c-c":
                raise KeyboardInterrupt
            self._pressed.append(NAMES.get(key, key))
        if self._input.closed:
            raise EOFError


def _keep_ctrl_c() -> None:
    """Raw mode makes Ctrl-C a mere key, which nobody would read while a bot is stuck."""
    if sys.platform == "win32":
        import ctypes

        kernel32, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        handle = ctypes.c_void_p(kernel32.GetStdHandle(-10))
        kernel32.GetConsoleMode(handle, ctypes.byref(mode))
        kernel32.SetConsoleMode(handle, mode.value | 1)
    else:
        import termios

        settings = termios.tcgetattr(0)
        settings[3] |= termios.ISIG
        termios.tcsetattr(0, termios.TCSANOW, settings)
