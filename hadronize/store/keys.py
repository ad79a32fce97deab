"""What lets a game over the network go on after a crash: a host's room, and a guest's key to a seat."""

import os
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from hadronize.core.chance import derive
from hadronize.core.errors import BadInput
from hadronize.core.names import fold
from hadronize.store.home import forget, home, recall, remember
from hadronize.store.journal import Journal


class RoomNote(NamedTuple):
    bind: str
    port: int
    code: str
    bot_after: float | None
    game_id: str = ""
    keys: dict[str, str] | None = None  # By guest's name.


def _note_name(save: Path) -> str:
    return f"rooms/{save.stem}.json"


def remember_room(save: Path, note: RoomNote) -> None:
    remember(_note_name(save), {"version": 1, **note._asdict()})


def recall_room(save: Path) -> RoomNote | None:
    kept = recall(_note_name(save))
    return RoomNote(*(kept[key] for key in RoomNote._fields)) if kept.keys() >= set(RoomNote._fields) else None


def forget_room(save: Path) -> None:
    forget(_note_name(save))


def new_key() -> str:
    return os.urandom(16).hex()


def seat_key(code: str, name: str, cleanup: ExitStack) -> str:
    """The same key for the same room and name, unless a running guest holds it: then the name is just taken."""
    stem = f"seats/{derive(code.upper(), fold(name)) % 2**64:016x}"
    try:
        with suppress(OSError):
            (home() / "seats").mkdir(parents=True, exist_ok=True)
            cleanup.enter_context(closing(Journal(home() / f"{stem}.lock", "a", print)))
    except BadInput:
        return new_key()
    key = recall(f"{stem}.json").get("key")
    if not isinstance(key, str):
        remember(f"{stem}.json", {"version": 1, "key": (key := new_key())})
    return key
