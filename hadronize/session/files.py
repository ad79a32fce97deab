"""The files that a table's games are written to: a save for each, and any file that the user named."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path

from hadronize.core import record
from hadronize.core.language import tr
from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.shell import command, file_word
from hadronize.store.notes import Notes, write_notes
from hadronize.store.reader import RecordFile, Warn
from hadronize.store.saves import deleted_place, new_save, open_save
from hadronize.store.writer import RecordWriter


class GameFiles:
    def __init__(self, warn: Warn, record_path: Path | None = None) -> None:
        self._warn, self._record_path = warn, record_path
        self.save: RecordWriter | None = None
        self.record: RecordWriter | None = None
        self.new_save: Callable[[Warn], RecordWriter | None] = new_save
        self._games = 0

    def begin(self, lines: Sequence[Json], *, saved: bool) -> None:
        """Write a game that no file holds yet."""
        if self._record_path and not self.record:
            self.record = RecordWriter.create(self._record_path, self._warn)
        if self.record:
            self.record.write(*lines)
        self.go_on(lines, saved=saved)

    def go_on(self, lines: Sequence[Json], *, saved: bool) -> None:
        """Go on with a game whose lines `save` and `record` already hold, if they are set."""
        self._games += 1
        if saved and not self.save and (save := self.new_save(self._warn)):
            self.save = save
            save.write(*lines)

    def write(self, line: Json) -> None:
        for file in filter(None, (self.save, self.record)):
            file.write(line)

    def how_to_resume(self) -> str:
        # Resuming a named file keeps the save in step too, but only a file of one game is added to.
        if self.record and self.record.whole and self._games == 1:
            named = [file_word(self.record.path)]
        elif self.save and self.save.whole:
            named = []
        else:
            return ""
        return tr("The game is saved. To go on: {command}", command=command("resume", *named))

    def close_save(self) -> None:
        if self.save:
            self.save.close()
        self.save = None

    def close(self) -> None:
        self.close_save()
        if self.record:
            self.record.close()


def claim(path: Path, match: Match, notes: Notes, warn: Warn) -> bool:
    """Make the one save of a game that may be begun only once, unless it is there. False if there can be none."""
    start = record.start_line(match)
    if not os.path.lexists(path):
        with suppress(OSError):  # Deleting an unfinished game gives no second try.
            deleted_place(path).rename(path)
    if _holds_more(RecordFile(path), start):
        return True
    if not (save := open_save(path, "a+", warn)):
        return False
    with closing(save):
        if not _holds_more(RecordFile(path, locked=save.fileno()), start):  # Another window may have been first.
            write_notes(path, notes)
            save.continue_at(0, "utf-8")
            save.write(start)
        return save.whole


def _holds_more(file: RecordFile, start: Json) -> bool:
    """Whether the file holds anything but a part of the start line, which is what a kill may leave."""
    try:
        held = "".join(line.text for line in islice(file.lines(), 2))
    except OSError:
        return os.path.lexists(file.path)
    return not record.encode(start)[:-1].startswith(held)
