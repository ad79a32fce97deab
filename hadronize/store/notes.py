"""What a saved game needs to go on just as it was, and a record does not hold. It is kept beside the save."""

from pathlib import Path
from typing import NamedTuple

from hadronize.core.series import Series
from hadronize.store.home import read_json, write_json


class Notes(NamedTuple):
    folder: str = ""  # Where its programs run.
    tutor: bool = False
    hinted: frozenset[str] = frozenset()  # A digest of each position in which the coach has spoken.
    series: Series = Series()  # As it stood before this game, if that is a rematch.
    off_day: bool = False  # Whether it is a daily game that was begun on another day than its own.


def _name(save: Path) -> str:
    return f"notes/{save.stem}.json"


def read_notes(save: Path) -> Notes:
    stored = read_json(_name(save))
    folder, hinted = stored.get("folder"), stored.get("hinted")
    wins, games = stored.get("wins", {}), stored.get("games", 0)
    counted = isinstance(wins, dict) and all(type(count) is int for count in (games, *wins.values()))
    return Notes(
        folder if isinstance(folder, str) else "",
        stored.get("tutor") is True,
        frozenset(map(str, hinted if isinstance(hinted, list) else ())),
        Series(wins, games) if counted else Series(),
        stored.get("off_day") is True,
    )


def write_notes(save: Path, notes: Notes) -> None:
    if notes != read_notes(save):
        stored = {
            "folder": notes.folder,
            "tutor": notes.tutor,
            "hinted": sorted(notes.hinted),
            "off_day": notes.off_day,
        }
        write_json(_name(save), {"version": 1, **stored, **notes.series._asdict()})
