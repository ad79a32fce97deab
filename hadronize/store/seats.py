"""A guest's key to a seat, which gets it back after a crash."""

import os
from contextlib import ExitStack, suppress
from io import FileIO
from typing import NamedTuple

from hadronize.core.chance import derive
from hadronize.core.names import fold
from hadronize.store.home import damaged, home, lock, read_json, write_json


class SeatKey(NamedTuple):
    secret: str
    stored: bool  # If not, it ends with this process, and so does the claim to the seat.


def new_secret() -> str:
    return os.urandom(16).hex()


def is_key(value: object) -> bool:
    return isinstance(value, str) and len(value) >= 16


def seat_key(code: str, name: str, cleanup: ExitStack) -> SeatKey:
    """The same key for the same room and name, unless a running guest holds it: then the name is just taken."""
    stem = f"seats/{derive(code.upper(), fold(name)) % 2**64:016x}"
    with suppress(OSError):
        (home() / "seats").mkdir(parents=True, exist_ok=True)
        if not lock(cleanup.enter_context(FileIO(home() / f"{stem}.lock", "a"))):
            return SeatKey(new_secret(), stored=False)

    if (stored := read_json(f"{stem}.json")) is not None:
        if is_key(stored.get("key")):
            return SeatKey(stored["key"], stored=True)
        damaged(f"{stem}.json", "it has no key of 16 characters or more")
    secret = new_secret()
    return SeatKey(secret, stored=write_json(f"{stem}.json", {"version": 1, "key": secret}))
