"""A stored file's lines of text, however an editor or Windows has saved them. Every stored line is read here."""

import io
import json
import os
from collections.abc import Generator
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import NamedTuple

from hadronize.core.decoding import MAX_LINE
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr

STDIN = Path("-")  # Compare with `is`, since an equal path may have been typed as ./-
PADDING = "\ufeff\x00\x1a \t\r\n"  # What editors, DOS and power cuts leave around a line.
PACKED = {
    b"\x1f\x8b": "gunzip -c",
    b"BZh": "bunzip2 -c",
    b"\xfd7zXZ": "xz -dc",
    b"\x28\xb5\x2f\xfd": "zstd -dc",
    b"PK\x03\x04": "unzip -p",
}
START = b'{"type":"start",'  # A game's first line, as we write it.
CHUNK = 1 << 20  # Bytes.


class Skipped(NamedTuple):
    """How much of a file comes before the place where reading starts."""

    offset: int
    lines: int
    games: int


TOP = Skipped(0, 0, 0)


class TextLine(NamedTuple):
    number: int
    text: str
    end: int  # The file's length up to here, in bytes.


class TextFile:
    def __init__(self, path: Path, locked: int | None = None) -> None:
        """A file that we have `locked` is read through that descriptor: on SMB, a lock bars every other."""
        self.path, self.locked = path, locked
        self.name = tr("Standard input") if path is STDIN else str(path)
        self.encoding = "utf-8"  # Known once a line has been read.

    def skip_games(self, number: int | None) -> Skipped:
        """Skip whole chunks of the games before that number, or before the last, without reading them as JSON."""
        offset = lines = games = 0
        with suppress(OSError):
            if self.path is STDIN or not self.path.is_file():  # A pipe can be read only once.
                return TOP
            with self._open() as file:
                while len(chunk := file.read(CHUNK)) == CHUNK and chunk.startswith(START):
                    end = chunk.rfind(b"\n" + START) + 1
                    more = chunk.count(b"\n" + START, 0, end) + 1
                    # If the counts differ, another program has written a start line in its own way, or it is a name.
                    if games + more >= (number or inf) or chunk.count(b'start"', 0, end) != more:
                        break
                    offset, lines, games = file.seek(offset + end), lines + chunk.count(b"\n", 0, end), games + more
        return Skipped(offset, lines, games)

    def lines(self, offset: int = 0, skipped: int = 0) -> Generator[TextLine, None, None]:
        """The lines that are not blank, from that byte on, which comes after `skipped` lines. Raises OSError."""
        with self._open() as file:
            head = file.peek(8)[:8]
            for cure in (cure for magic, cure in PACKED.items() if head.startswith(magic)):
                told = N_("{file} is compressed. Unpack it first, as in: {command}")
                raise BadInput(tr(told, file=self.name, command=f"{cure} FILE | hadronize review -"))
            # Without the BOM, the detected name has the byte order too, which adding to the file needs.
            self.encoding = encoding = json.detect_encoding(head[4:])
            if offset:
                file.seek(offset)
            text = io.TextIOWrapper(file, encoding, "surrogateescape" if encoding == "utf-8" else "replace", newline="")
            while raw := text.readline(MAX_LINE + 1):
                skipped, offset = skipped + 1, offset + len(raw.encode(encoding, "surrogateescape"))
                if line := raw if len(raw) > MAX_LINE else raw.strip(PADDING):
                    yield TextLine(skipped, line, offset)

    def _open(self) -> io.BufferedReader:
        if self.path is STDIN:
            return open(0, "rb", closefd=False)
        if self.locked is None:
            return self.path.open("rb")
        os.lseek(self.locked, 0, os.SEEK_SET)
        return open(self.locked, "rb", closefd=False)
