"""What bots and mods print would spoil the board, so it waits in a file."""

import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import BinaryIO

from hadronize.terminal.streams import warn

KEPT = 4000  # Bytes.


class Prints:
    def __init__(self) -> None:
        self._text: io.TextIOWrapper[BinaryIO] | None = None

    @contextmanager
    def diverted(self) -> Iterator[None]:
        if self._text is None:
            self._text = io.TextIOWrapper(tempfile.TemporaryFile("a+b"), "utf-8", "replace", line_buffering=True)  # noqa: SIM115
        # With nothing to read, a stray input() or breakpoint() fails, where it would wait unseen.
        stdin, sys.stdin = sys.stdin, io.StringIO()
        try:
            with redirect_stdout(self._text), redirect_stderr(self._text):
                yield
        finally:
            sys.stdin = stdin

    def show(self) -> None:
        if self._text is None:
            return
        self._text.flush()
        file = self._text.buffer
        if size := file.seek(0, os.SEEK_END):
            file.seek(max(0, size - KEPT))
            warn("Printed during the game" + (", the last part:" if size > KEPT else ":"))
            warn(file.read().decode("utf-8", "replace").replace("\r\n", "\n").expandtabs().rstrip())
            file.truncate(0)
