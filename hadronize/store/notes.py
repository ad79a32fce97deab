"""A save's notes: what its game needs to go on just as it was, but a record does not hold."""

from pathlib import Path
from typing import NamedTuple

from hadronize.core.decoding import check_version, field
from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.core.series import Series
from hadronize.folder import home
from hadronize.store.home import damaged, read_json, version_of, write_json

VERSION = 1


class Notes(NamedTuple):
    folder: str = ""  # Where its programs run.
    tutor: bool = False
    hinted: frozenset[str] = frozenset()  # A digest of each position in which the coach has spoken.
    series: Series = Series()  # The tally before this game, if it is a rematch.
    off_day: bool = False  # Whether it is a daily game that was begun on another day than its own.
    began: str = ""  # YYYY-MM-DD HH:MM:SS, if the save's name has no date. A copy loses a file's own time.
    challenge: str = ""  # The challenge link that the game answers.
    imported: bool = False  # If so, it may be anyone's, and any code that it names is not trusted.


def _name(save: Path) -> str:
    return f"notes/{save.stem}.json"


def read_notes(save: Path) -> Notes:
    """Damage to the notes must not make an imported game's code trusted, so unreadable notes count as imported."""
    if (stored := read_json(_name(save))) is None:
        return Notes(imported=(home() / _name(save)).is_file())
    try:
        return parse_notes(stored)
    except BadInput as error:
        damaged(_name(save), error)
        return Notes(imported=stored.get("imported") is True)


def write_notes(save: Path, notes: Notes) -> bool:
    """Whether the notes are on the disk."""
    return notes == read_notes(save) or write_json(_name(save), as_stored(notes))


def parse_notes(found: Json) -> Notes:
    check_version(version_of(found), VERSION)
    stored = as_stored(Notes()) | found
    return Notes(
        field(stored, "folder", str),
        field(stored, "tutor", bool),
        frozenset(map(str, field(stored, "hinted", list))),
        parse_series(stored),
        field(stored, "off_day", bool),
        field(stored, "began", str),
        field(stored, "challenge", str),
        field(stored, "imported", bool),
    )


def parse_series(stored: Json) -> Series:
    wins = field(stored, "wins", dict)
    return Series({name: field(wins, name, int) for name in wins}, field(stored, "games", int))


def as_stored(notes: Notes) -> Json:
    own = {name: value for name, value in notes._asdict().items() if name != "series"}
    return {"version": VERSION, **own, "hinted": sorted(notes.hinted), **notes.series._asdict()}
