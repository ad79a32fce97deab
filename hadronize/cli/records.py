"""Finding the game that a FILE argument means."""

from pathlib import Path

from hadronize.core.errors import BadInput
from hadronize.store import saves
from hadronize.store.reader import RecordFile
from hadronize.store.rebuild import Record
from hadronize.terminal.streams import warn


def read_game(path: Path | None, pick: int | None) -> Record:
    """The checked game in the file, or else the latest one played here. It runs no outside code."""
    folders = saves.OWN, saves.JOINED
    # A rematch that was left before its first move is not the game that anyone means.
    path = path or next(iter(saves.newest_first(*folders, lines=2) or saves.newest_first(*folders)), None)
    if path is None:
        raise BadInput("There is no saved game yet. Play one with 'hadronize', or name a record.")
    file = RecordFile(path, warn)
    return file.check(file.choose(pick))
