"""Writing a record to a file, a line at a time, while no other game can."""

import errno
import os
from io import FileIO
from pathlib import Path

from hadronize.core import record
from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.store.home import lock
from hadronize.store.reader import Warn


class CannotWrite(BadInput):
    """A file that is there to be read, but not to be added to."""


class RecordWriter:
    def __init__(self, path: Path, mode: str, warn: Warn) -> None:
        self.path, self.warn = path, warn
        self.encoding = "utf-8"
        self._file = FileIO(path, mode)
        self._unwritten = bytearray()
        self._warned = False
        if not lock(self._file):
            self._file.close()
            raise BadInput(
                f"{path} is open in another game, here or in a tab of 'hadronize web'. Leave that one first."
            )

    @classmethod
    def create(cls, path: Path, warn: Warn) -> "RecordWriter":
        refuse_existing(path)
        try:
            return cls(path, "x+", warn)
        except OSError as error:
            raise BadInput(f"Cannot write {path}: {error.strerror}. Name a file in a writable folder.") from None

    @classmethod
    def reopen(cls, path: Path, warn: Warn) -> "RecordWriter":
        try:
            return cls(path, "r+", warn)
        except OSError as error:
            raise CannotWrite(f"Cannot write {path}: {error.strerror}.") from None

    def continue_at(self, length: int, encoding: str) -> None:
        """Go on after the last good line, in the file's own encoding."""
        self.encoding = encoding
        newline = "\n".encode(encoding)
        self._file.truncate(length)
        self._file.seek(max(0, length - len(newline)))
        if self._file.read() not in (b"", newline):
            self._unwritten += newline

    @property
    def whole(self) -> bool:
        return not self._unwritten

    @property
    def size(self) -> int:
        return self._file.tell()

    def content(self) -> bytes:
        self._file.seek(0)
        return self._file.readall()

    def fileno(self) -> int:
        return self._file.fileno()

    def write(self, *lines: Json) -> None:
        """Never raises: a game goes on without its disk, and the file catches up if room comes back."""
        try:
            self.write_text(record.text(lines))
            self.sync()
        except OSError as error:
            if not self._warned:
                self._warned = True
                unsure = f"The disk did not confirm {self.path}: {error.strerror}. A power cut may lose turns."
                self.warn(unsure if self.whole else cannot_save(self.path, error))

    def write_text(self, text: str) -> None:
        self._unwritten += text.encode(self.encoding)
        while self._unwritten:
            del self._unwritten[: self._file.write(self._unwritten)]

    def sync(self) -> None:
        try:
            os.fsync(self._file.fileno())
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Some file systems have no fsync.
                raise

    def close(self) -> None:
        self._file.close()


def cannot_save(path: Path, error: OSError) -> str:
    return f"Cannot save to {path}: {error.strerror}. Play goes on without saving."


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise BadInput(f"{path} already exists, and is never overwritten. Name a new file.")
