"""Finding the game that a FILE argument means."""

from pathlib import Path

from hadronize.core.errors import BadInput
from hadronize.core.match import Match
from hadronize.core.rebuild import Record
from hadronize.store import saves
from hadronize.store.reader import Line, RecordFile, Warn
from hadronize.terminal.streams import warn


def open_game(path: Path, pick: int | None, tell: Warn) -> tuple[RecordFile, list[Line], int]:
    file = RecordFile(path, tell)
    lines, count = file.pick(pick)
    if pick is None and count > 1:
        tell(f"{path} holds {count:,} games, and this is the last. --pick N takes another.")
    return file, lines, count


def read_game(path: Path | None, pick: int | None) -> Record:
    """The checked game in the file, or else the latest one played here. It runs no outside code."""
    folders = saves.OWN, saves.JOINED
    # A rematch that was left before its first move is not the game that anyone means.
    path = path or next(iter(saves.newest_first(*folders, lines=2) or saves.newest_first(*folders)), None)
    if path is None:
        raise BadInput("There is no saved game yet. Play one with 'hadronize', or name a record.")
    file, lines, _ = open_game(path, pick, warn)
    return file.check(lines)


def check_turn(match: Match, turn: int, *, playable: bool) -> None:
    last = len(match.timeline) + (not playable or not match.rules.over(match.state))
    if turn > last:
        raise BadInput(f"This game has no turn {turn}. Use --turn 1 to {last}.")
