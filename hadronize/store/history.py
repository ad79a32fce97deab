"""A summary of each save. Summaries are kept in an index, which is only a cache."""

import gzip
import json
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.match import Match
from hadronize.folder import home
from hadronize.store import saves
from hadronize.store.home import write_file
from hadronize.store.reader import RecordFile, Warn

INDEX = "index-2.json.gz"  # Its checksum catches any damage. Raise the number when a summary's fields change.
CHECKPOINT = 5  # Seconds between writes of the index, while many saves are being read.


class Summary(NamedTuple):
    file: str  # The save's path within the user's folder.
    date: str
    game: str
    names: list[str]
    kinds: list[str]
    yours: list[int]  # The seats of the people who played here.
    scores: list[int]
    reason: str | None  # How the game ended. None while it is unfinished.
    winner: int | None
    turns: int
    helped: bool
    house_rules: list[str]
    # These are for a finished game in which one seat was yours, under rules that the coach knows.
    accuracy: float | None = None
    luck: float | None = None
    puzzles: list[int] = []  # The turns on which you missed a clearly best move.

    @property
    def path(self) -> Path:
        return home() / self.file


Judge = Callable[[Summary, Match], Summary]  # Adds the coach's figures to a summary.


def summaries(judge: Judge, warn: Warn, progress: Warn) -> list[Summary]:
    """Each save's summary, newest first. Only saves that the index lacks are read. A long wait goes to `progress`."""
    known = _read_index()
    stamps = {
        f"{folder}/{entry.name}": f"{status.st_mtime_ns} {status.st_size}"
        for folder, entry, status in saves.scan(saves.OWN, saves.JOINED)
        if status.st_size
    }
    index = {file: entry for file, entry in known.items() if entry[0] == stamps.get(file)}
    changed, due = len(index) != len(known), time.monotonic() + CHECKPOINT
    try:
        for file in sorted(stamps.keys() - index.keys()):
            try:
                index[file], changed = [stamps[file], judge(*_summarize(file))], True
            except (BadInput, OSError) as error:  # Not indexed, since mending a save need not change its stamp.
                # Translators: {fault} is a sentence that names a damaged save, and says what is wrong with it.
                warn(tr("Skipped {fault}", fault=error))
            if time.monotonic() > due:
                told = N_("Reading your games, which is needed only once: {done:,} of {total:,}.")
                progress(tr(told, done=len(index), total=len(stamps)))
                _write_index(index)
                due = time.monotonic() + CHECKPOINT
    finally:
        if changed:
            _write_index(index)

    found = [Summary(*summary) for _, summary in index.values()]
    return sorted(found, key=lambda summary: (summary.date, index[summary.file][0]), reverse=True)


def _summarize(name: str) -> tuple[Summary, Match]:
    saved, date = RecordFile(path := home() / name).last_record(), saves.date_of(path)
    table, match, result = saved.table, saved.match, saved.match.result
    yours = saved.people if name.startswith(saves.OWN) or saved.you is not None else ()
    summary = Summary(
        name,
        date,
        table.game.name,
        [player.name for player in table.players],
        [player.kind for player in table.players],
        list(yours),
        list(match.rules.scores(match.state)),
        result.reason if result else None,
        result.winner if result else None,
        len(match.timeline),
        bool(match.undos) or any(turn.hinted for turn in match.timeline),
        table.house_rules,
    )
    return summary, match


def _read_index() -> dict[str, list[Any]]:
    """By save: a stamp of its time and size, and its summary."""
    try:
        index: dict[str, list[Any]] = json.loads(gzip.decompress((home() / INDEX).read_bytes()))
    except (OSError, EOFError, ValueError, zlib.error):
        return {}
    return index


def _write_index(index: dict[str, list[Any]]) -> None:
    write_file(INDEX, gzip.compress(json.dumps(index).encode(), 1))
