"""What lets a host open the same room again after a crash, and a guest get the same seat back."""

import os
import re
from collections.abc import Collection
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path
from typing import NamedTuple

from hadronize.core.chance import derive
from hadronize.core.decoding import check_version, field
from hadronize.core.errors import BadInput
from hadronize.core.language import tr
from hadronize.core.names import fold
from hadronize.core.rules import Json
from hadronize.folder import home
from hadronize.store.home import damaged, lock, read_json, remove, version_of, write_json

VERSION = 1  # Of both a room's file and a seat's.
GAME_ID = "[0-9a-f]{16}"


class RoomFile(NamedTuple):
    bind: str
    port: int
    code: str
    bot_after: float | None
    game_id: str = ""
    keys: dict[str, str] | None = None  # By guest's name. None until a game has begun.
    marks: dict[str, list[str]] = {}  # By guest's name: the seat's flags, such as that a bot has it.


def _name(save: Path) -> str:
    return f"rooms/{save.stem}.json"


def write_room(save: Path, room: RoomFile) -> None:
    write_json(_name(save), {"version": VERSION, **room._asdict()})


def read_room(save: Path, guests: Collection[str] | None = None) -> RoomFile | None:
    """The room of a hosted save. If the save's `guests` are given, the room must have their keys and no others."""
    if (stored := read_json(_name(save))) is None:
        return None
    try:
        check_version(version_of(stored), VERSION)
        room = parse_room(stored)
        if guests is not None and set(room.keys or ()) != set(guests):
            raise BadInput("its keys are not those of the game's guests")
    except BadInput as error:
        damaged(_name(save), tr("{cause}, so the room cannot be opened again", cause=error))
        return None
    return room


def parse_room(stored: Json) -> RoomFile:
    bind, code, game_id = (field(stored, key, str) for key in ("bind", "code", "game_id"))
    port, keys, bot_after = field(stored, "port", int), field(stored, "keys", dict), stored.get("bot_after")
    marks = field({"marks": {}} | stored, "marks", dict)
    sound = {
        "marks": all(isinstance(each, list) for each in marks.values()),
        "port": 0 <= port < 2**16,
        "code": re.fullmatch("[A-Z0-9]+", code),
        "game_id": re.fullmatch(GAME_ID, game_id),
        "keys": all(map(is_key, keys.values())),
        "bot_after": bot_after is None or (type(bot_after) in (int, float) and 0 < bot_after < 1e300),
    }
    for key, is_sound in sound.items():
        if not is_sound:
            raise BadInput(f'its "{key}" is wrong')
    return RoomFile(bind, port, code, bot_after, game_id, keys, marks)


def remove_room(save: Path) -> None:
    remove(_name(save))


class SeatKey(NamedTuple):
    secret: str
    stored: bool  # If not, the key and the claim to the seat end with this process.


def new_secret() -> str:
    return os.urandom(16).hex()


def is_key(value: object) -> bool:
    return isinstance(value, str) and len(value) >= 16


def seat_key(code: str, name: str, cleanup: ExitStack, given: str = "") -> SeatKey:
    """The same key for the same room and name, unless a running guest holds it: then a new, unstored key.

    A key that is `given`, by a seat's link, replaces the stored key.
    """
    stem = f"seats/{derive(code.upper(), fold(name)) % 2**64:016x}"
    with suppress(OSError):
        (home() / "seats").mkdir(parents=True, exist_ok=True)
        if not lock(cleanup.enter_context(FileIO(home() / f"{stem}.lock", "a"))):
            return SeatKey(given or new_secret(), stored=False)

    if (earlier := _read_key(f"{stem}.json")) and not given:
        return SeatKey(earlier, stored=True)
    secret = given or new_secret()
    return SeatKey(secret, stored=write_json(f"{stem}.json", {"version": VERSION, "key": secret}))


def _read_key(file: str) -> str:
    """Empty if the seat's file is missing or damaged."""
    if (stored := read_json(file)) is None:
        return ""
    try:
        check_version(version_of(stored), VERSION)
        if not is_key(stored.get("key")):
            raise BadInput("it has no key of 16 characters or more")
    except BadInput as error:
        damaged(file, error)
        return ""
    return str(stored["key"])
