"""The rooms that a server keeps. Each has a folder, named by its code, with `room.json` and its latest game."""

import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from hadronize.core.decoding import check_version, field
from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.core.series import Series
from hadronize.folder import home
from hadronize.store.home import lock, write_whole
from hadronize.store.notes import parse_series
from hadronize.store.rooms import RoomFile, new_secret, parse_room

VERSION = 1
FOLDER, FILE = "served", "room.json"
CODE = re.compile("[A-Z0-9]{8}")
GAME = re.compile(r"game-[0-9a-f]+\.jsonl")
BLOCK = 4096  # Bytes. No file or folder takes less.


class ServedRoom(NamedTuple):
    label: str  # It stands for the code in the log.
    room: RoomFile  # Its address is the server's, and so is left empty.
    rules: Json  # The next game's `game`, `settings` and `mods`.
    bots: tuple[Json, ...] = ()  # Each one's `name` and `kind`.
    shuffle: bool = False
    guests: int = 0  # The number of guests at which the first game starts by itself, or 0.
    removed: tuple[str, ...] = ()  # Keys that no longer get in.
    game: str = ""  # The name of the latest game's file.
    series: Series = Series()  # The tally before that game.


class Usage(NamedTuple):
    code: str
    size: int
    changed: float
    has_game: bool


def folder_of(code: str) -> Path:
    return home() / FOLDER / code


def claim_folder(cleanup: ExitStack) -> None:
    """Lock the rooms' folder. Two servers on one folder would each undo the other's rooms."""
    try:
        (folder := home() / FOLDER).mkdir(0o700, parents=True, exist_ok=True)
        is_free = lock(cleanup.enter_context(FileIO(folder / "lock", "a")))
    except OSError as error:
        raise BadInput(
            f"Cannot keep rooms in {home()}: {error.strerror}. Set HADRONIZE_HOME to a writable folder."
        ) from None
    if not is_free:
        raise BadInput(f"Another server keeps its rooms in {folder}. Stop it, or give this one its own HADRONIZE_HOME.")


def new_game(code: str) -> Path:
    return folder_of(code) / f"game-{new_secret()[:8]}.jsonl"


def keep(kept: ServedRoom) -> None:
    """Write the room's file, and only then delete its earlier games. Raises OSError."""
    room = {name: value for name, value in kept.room._asdict().items() if name not in ("bind", "port")}
    own = {name: value for name, value in kept._asdict().items() if name not in ("room", "series")}
    (folder := folder_of(kept.room.code)).mkdir(parents=True, exist_ok=True)
    stored = {"version": VERSION, **room, **own, **kept.series._asdict()}
    write_whole(folder / FILE, json.dumps(stored, indent=1).encode(), 0o600, sync=True)
    for path in folder.glob("game-*.jsonl"):
        if path.name != kept.game:
            path.unlink()


def read(code: str) -> ServedRoom | None:
    """None if there is no such room. Raises BadInput if it is damaged, and OSError if it cannot be read."""
    if not CODE.fullmatch(code) or not (path := folder_of(code) / FILE).exists():
        return None
    try:
        stored = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{FILE} is not JSON ({error})") from None
    check_version(field(stored, "version", int), VERSION)
    if (game := field(stored, "game", str)) and not GAME.fullmatch(game):
        raise BadInput('its "game" is wrong')
    return ServedRoom(
        field(stored, "label", str),
        parse_room(stored | {"bind": "", "port": 0, "code": code}),
        field(stored, "rules", dict),
        tuple(field(stored, "bots", list)),
        field(stored, "shuffle", bool),
        field(stored, "guests", int),
        tuple(map(str, field(stored, "removed", list))),
        game,
        parse_series(stored),
    )


def usages() -> Iterator[Usage]:
    for folder in (each for each in os.scandir(home() / FOLDER) if CODE.fullmatch(each.name)):
        with suppress(OSError):  # A file may go while it is counted.
            files = {each.name: each.stat() for each in os.scandir(folder.path)}
            size = BLOCK + sum(-(-status.st_size // BLOCK) * BLOCK for status in files.values())
            changed = max((status.st_mtime for status in files.values()), default=folder.stat().st_mtime)
            yield Usage(folder.name, size, changed, any(map(GAME.fullmatch, files)))


def remove(code: str) -> None:
    shutil.rmtree(folder_of(code), ignore_errors=True)
