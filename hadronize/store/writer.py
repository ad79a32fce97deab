"""Writing a record to a file, a line at a time, while no other game can."""

import errno
import os
from io import FileIO
from pathlib import Path

from hadronize.core import record
from hadronize.core.errors import BadInput, os_reason
from hadronize.core.language import N_, tr
from hadronize.core.rules import Json
from hadronize.store.home import lock
from hadronize.store.reader import Warn


class CannotWrite(BadInput):
    """A file that is there to be read, but not to be added to."""


class RecordWriter:
    def __init__(self, path: Path, mode: str, warn: Warn) -> None:
        self.path, self.warn = path, warn
        self.encoding = "utf-8"
        self.syncs = True  # Whether `write` waits until the disk has the lines. If not, only a power cut can lose them.
        self._file = FileIO(path, mode)
        self._unwritten = bytearray()
        self._warned = False
        if not lock(self._file):
            self._file.close()
            told = N_("{file} is open in another game, here or in a tab of 'hadronize web'. Leave that one first.")
            raise BadInput(tr(told, file=path))

    @classmethod
    def create(cls, path: Path, warn: Warn) -> "RecordWriter":
        refuse_existing(path)
        try:
            return cls(path, "x+", warn)
        except OSError as error:
            told = N_("Cannot write {file}: {reason}. Name a file in a writable folder.")
            raise BadInput(tr(told, file=path, reason=os_reason(error))) from None

    @classmethod
    def reopen(cls, path: Path, warn: Warn) -> "RecordWriter":
        try:
            return cls(path, "r+", warn)
        except OSError as error:
            raise CannotWrite(tr("Cannot write {file}: {reason}.", file=path, reason=os_reason(error))) from None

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
        """Whether the file holds every line that has been written."""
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
            if self.syncs:
                self.sync()
        except OSError as error:
            if not self._warned:
                self._warned = True
                told = N_("The disk did not confirm {file}: {reason}. A power cut may lose turns.")
                unsure = tr(told, file=self.path, reason=os_reason(error))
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
    return tr("Cannot save to {file}: {reason}. Play goes on without saving.", file=path, reason=os_reason(error))


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise BadInput(tr("{file} already exists, and is never overwritten. Name a new file.", file=path))
