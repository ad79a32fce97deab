"""The games in the user's folder."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from hadronize.core.errors import BadInput, os_reason
from hadronize.core.language import tr
from hadronize.core.rules import Json
from hadronize.folder import home
from hadronize.store.home import damaged
from hadronize.store.notes import read_notes
from hadronize.store.reader import RecordFile, Warn
from hadronize.store.rebuild import Record
from hadronize.store.rooms import read_room, remove_room
from hadronize.store.writer import CannotWrite, RecordWriter, cannot_save

OWN = "saves"
JOINED = "joined"  # A guest's records are kept apart: a host wrote them, so they are never trusted.
DELETED = "deleted"  # Both of those folders are inside it too, so that a game can be moved back.
DELETED_FOLDERS = (f"{DELETED}/{OWN}", f"{DELETED}/{JOINED}")
DAILY = "daily-"  # A daily game's save is named by this and its date.
RUN = "run-"  # A campaign table's save is named by this, its run's name and its number.
MOMENT = "%Y-%m-%d %H:%M:%S"


def new_save(warn: Warn) -> RecordWriter | None:
    return open_save(home() / OWN / f"{time.strftime('%Y-%m-%d_%H-%M-%S')}_{os.urandom(4).hex()}.jsonl", "x", warn)


def open_save(path: Path, mode: str, warn: Warn) -> RecordWriter | None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return RecordWriter(path, mode, warn)
    except OSError as error:
        warn(cannot_save(path.parent, error))
        return None


def scan(*folders: str) -> list[tuple[str, os.DirEntry[str], os.stat_result]]:
    """Each save's folder, entry and status. Nothing is opened."""
    found = []
    for folder in folders:
        try:
            entries = [entry for entry in list(os.scandir(home() / folder)) if entry.name.endswith(".jsonl")]
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            damaged(folder, tr("it cannot be read ({reason})", reason=os_reason(error)))
            continue
        for entry in entries:
            try:  # noqa: SIM105 (suppress would double the time for a large folder)
                found.append((folder, entry, entry.stat()))
            except OSError:
                pass
    return found


def newest_first(*folders: str) -> Iterator[tuple[Path, Json]]:
    """Each save that is not empty, with its last line."""
    for _, name in sorted(((status.st_mtime_ns, entry.path) for _, entry, status in scan(*folders)), reverse=True):
        if (last := RecordFile(path := Path(name)).last_line()) is not None:
            yield path, last


def latest(*folders: str) -> Path | None:
    return next((path for path, _ in newest_first(*folders)), None)


def day_of(save: Path) -> date | None:
    """The date of a daily game's save. None for any other save."""
    with suppress(ValueError):
        if save.name.startswith(DAILY):
            return date.fromisoformat(save.stem.removeprefix(DAILY))
    return None


def run_of(save: Path) -> str:
    """The name of the run that a campaign table's save belongs to. Empty for any other save."""
    return found[1] if (found := re.fullmatch(rf"{RUN}([0-9a-z_~-]+)-\d+", save.stem)) else ""


def now() -> str:
    return time.strftime(MOMENT)


def date_of(path: Path) -> str:
    """When a game began, as YYYY-MM-DD HH:MM:SS. A daily game is always dated its own day."""
    if found := re.match(r"(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)-(\d\d)_", path.name):
        return "{} {}:{}:{}".format(*found.groups())
    began = read_notes(path).began
    if not re.fullmatch(r"[-\d]{10} [:\d]{8}", began):  # The notes of 1.1 lack it.
        began = time.strftime(MOMENT, time.localtime(path.stat().st_mtime))
    day = day_of(path)
    return began if not day or began.startswith(str(day)) else f"{day} 00:00:00"


def has_ended(path: Path) -> bool:
    return (RecordFile(path).last_line() or {}).get("type") == "end"


def unfinished() -> Iterator[Path]:
    """The unfinished saves, newest first. A hosted game counts until its room closes, as guests may lack the ending."""
    return (path for path, last in newest_first(OWN) if last.get("type") != "end" or read_room(path))


def to_go_on() -> Iterator[tuple[Path, Record | None]]:
    """The unfinished saves, each with its game unless it is damaged. Games in which no person has moved come last."""
    unplayed = []
    for path in unfinished():
        saved = read_save(path)
        if saved and not read_room(path) and not any(step.seat in saved.table.people for step in saved.match.steps):
            unplayed.append((path, saved))
        else:
            yield path, saved
    yield from unplayed


def read_save(path: Path) -> Record | None:
    """The save's game, or None if it is damaged, which should not stop a list of many."""
    try:
        return RecordFile(path).last_record()
    except BadInput:
        return None


def deleted_place(path: Path) -> Path:
    return home() / DELETED / path.parent.name / path.name


def delete(path: Path) -> Path:
    """Move a save out of the history, and say where to. Its notes stay, in case it is moved back."""
    with suppress(CannotWrite):  # A file that cannot be written is open in no game, and can still be moved.
        RecordWriter.reopen(path, lambda _: None).close()
    place = deleted_place(path)
    if place.exists():
        place = place.with_stem(f"{place.stem}_{os.urandom(4).hex()}")
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        path.rename(place)
    except OSError as error:
        raise BadInput(tr("Cannot delete {file}: {reason}.", file=path, reason=os_reason(error))) from None
    remove_room(path)
    return place


def bookmark(path: Path) -> str:
    """A save's folder and name. Empty for any other file."""
    return f"{path.parent.name}/{path.name}" if path.parent in (home() / OWN, home() / JOINED) else ""


def bookmarked(name: str) -> Path | None:
    """The save that has this bookmark. The bookmark is only compared, so it cannot lead outside the folder."""
    return next((Path(entry.path) for folder, entry, _ in scan(OWN, JOINED) if f"{folder}/{entry.name}" == name), None)


def is_own(path: Path) -> bool:
    return path.resolve().parent == (home() / OWN).resolve()


def find_save(lines: list[Json]) -> Path | None:
    """The save of the very same game, as when it was also recorded to a file."""
    alike = (path for path, last in newest_first(OWN) if last == lines[-1])
    return next((path for path in alike if (saved := read_save(path)) and saved.lines == lines), None)
