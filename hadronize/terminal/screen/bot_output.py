"""What bots and mods print would spoil the board, so it waits. It goes down a pipe, which a full disk cannot stop."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from threading import Event, Thread
from typing import TextIO

from hadronize.core.language import tr
from hadronize.terminal.streams import warn

KEPT = 4000  # Bytes.
MARK = b"\xff"  # It is in no UTF-8. Once it has come through, so has all that was printed before it.


class BotOutput:
    def __init__(self) -> None:
        self._pipe: TextIO | None = None
        self._tail = b""
        self._caught_up = Event()

    @contextmanager
    def diverted(self) -> Iterator[None]:
        if self._pipe is None:
            reading, writing = os.pipe()
            self._pipe = os.fdopen(writing, "w", 1, "utf-8", "replace")
            Thread(target=self._read, args=(reading,), daemon=True).start()
        # With nothing to read, a stray input() or breakpoint() fails, where it would wait unseen.
        stdin, sys.stdin = sys.stdin, io.StringIO()
        try:
            with redirect_stdout(self._pipe), redirect_stderr(self._pipe):
                yield
        finally:
            sys.stdin = stdin

    def show(self) -> None:
        if self._pipe is None:
            return
        self._caught_up.clear()
        self._pipe.flush()
        os.write(self._pipe.fileno(), MARK)
        self._caught_up.wait()
        printed, self._tail = self._tail, b""
        if printed:
            warn(tr("Printed during the game, the last part:" if len(printed) > KEPT else "Printed during the game:"))
            warn(printed[-KEPT:].decode("utf-8", "replace").replace("\r\n", "\n").expandtabs().rstrip())

    def _read(self, pipe: int) -> None:
        while chunk := os.read(pipe, 65536):
            self._tail = (self._tail + chunk.replace(MARK, b""))[-KEPT - 1 :]
            if MARK in chunk:
                self._caught_up.set()
