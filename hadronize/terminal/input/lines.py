"""Lines from standard input, read so that a game can go on while one is awaited."""

import sys
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Thread
from typing import TextIO

from hadronize.core.names import printable
from hadronize.terminal.input.full_width import narrowed
from hadronize.terminal.streams import broken_for, is_terminal


class InputEnded(Exception):
    """There is nobody left to ask."""


class Lines:
    """A line is read only when one is asked for, so answers that are piped in ahead wait their turn."""

    def __init__(self, out: TextIO) -> None:
        self._out = out
        self.typed = is_terminal(sys.stdin)  # Whether a person types the lines, or they are piped in.
        self.reading = False
        self._read: SimpleQueue[str] = SimpleQueue()
        self._prompted = False  # Whether the cursor stands after a prompt.

    def prompt(self, text: str) -> None:
        self.end_prompt()
        print(broken_for(self._out, printable(text)), end=" ", file=self._out, flush=True)
        self._prompted = True

    def end_prompt(self) -> bool:
        """Move to a new line, if a prompt is still unanswered. True if one was."""
        if prompted := self._prompted:
            print(file=self._out, flush=True)
        self._prompted = False
        return prompted

    def poll(self, wait: float) -> str | None:
        """The next line, trimmed, if it comes within that many seconds. Raises InputEnded if none ever will."""
        if not self.reading:
            # A terminal is left alone until it has something, or a job in the background would be stopped.
            if self.typed and not _has_input(wait):
                return None
            if sys.platform == "win32" and not self.typed:
                import numpy  # noqa: F401  Windows hangs if NumPy's libraries load while a thread is reading a pipe.
            self.reading = True
            Thread(target=self._read_one, args=(sys.stdin,), daemon=True).start()
        try:
            line = self._read.get(timeout=wait)
        except Empty:
            return None

        self.reading = False
        answer = line.replace("\0", "").lstrip("\ufeff\ufffd").strip()
        if self._prompted and not (line and self.typed):  # No terminal echoed it, and a transcript should read whole.
            print(printable(answer[:200]), file=self._out, flush=True)
        self._prompted = False
        if not line:
            raise InputEnded
        return narrowed(answer)

    def ask(self, text: str, meanwhile: Callable[[], None] = lambda: None) -> str:
        self.prompt(text)
        while (line := self.poll(0.1)) is None:
            meanwhile()
            if not self._prompted:  # News has cut into it.
                self.prompt(text)
        return line

    def more_typed(self) -> bool:
        """Whether another line came on a terminal together with the last, as in a paste."""
        return self.typed and sys.platform != "win32" and _has_input(0)

    def discard_typing(self) -> None:
        """Drop a half-typed answer to a question that is no longer open."""
        if self.typed and sys.platform != "win32":
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def _read_one(self, stream: TextIO) -> None:
        # A thread, because Windows cannot ask whether a pipe has a line.
        try:
            self._read.put(stream.readline())
        except (OSError, ValueError):  # The terminal has gone.
            self._read.put("")


def _has_input(wait: float) -> bool:
    if sys.platform == "win32":
        import msvcrt

        time.sleep(0 if msvcrt.kbhit() else min(wait, 0.02))
        return msvcrt.kbhit()
    import select

    return bool(select.select([sys.stdin], [], [], wait)[0])
