"""What lets a host open the same room again after a crash."""

from pathlib import Path
from typing import NamedTuple

from hadronize.store.home import read_json, remove, write_json


class RoomFile(NamedTuple):
    bind: str
    port: int
    code: str
    bot_after: float | None
    game_id: str = ""
    keys: dict[str, str] | None = None  # By guest's name. None until a game has begun.


def _name(save: Path) -> str:
    return f"rooms/{save.stem}.json"


def write_room(save: Path, room: RoomFile) -> None:
    write_json(_name(save), {"version": 1, **room._asdict()})


def read_room(save: Path) -> RoomFile | None:
    stored = read_json(_name(save))
    return RoomFile(*(stored[key] for key in RoomFile._fields)) if stored.keys() >= set(RoomFile._fields) else None


def remove_room(save: Path) -> None:
    remove(_name(save))
