"""What a saved game needs to go on just as it was, and a record does not hold. It is kept beside the save."""

from pathlib import Path
from typing import NamedTuple

from hadronize.store.home import read_json, write_json


class Notes(NamedTuple):
    folder: str = ""  # Where its programs run.
    tutor: bool = False
    hinted: frozenset[str] = frozenset()  # A digest of each position in which the coach has spoken.


def _name(save: Path) -> str:
    return f"notes/{save.stem}.json"


def read_notes(save: Path) -> Notes:
    stored = read_json(_name(save))
    folder, hinted = stored.get("folder"), stored.get("hinted")
    return Notes(
        folder if isinstance(folder, str) else "",
        stored.get("tutor") is True,
        frozenset(map(str, hinted if isinstance(hinted, list) else ())),
    )


def write_notes(save: Path, notes: Notes) -> None:
    if notes != read_notes(save):
        write_json(_name(save), {"version": 1, **notes._asdict(), "hinted": sorted(notes.hinted)})
