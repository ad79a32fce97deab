"""A guest's key to a seat, which gets it back after a crash."""

import os
from contextlib import ExitStack, suppress
from io import FileIO
from typing import NamedTuple

from hadronize.core.chance import derive
from hadronize.core.names import fold
from hadronize.store.home import home, read_json, write_json
from hadronize.store.locks import lock


class SeatKey(NamedTuple):
    secret: str
    stored: bool  # If not, it ends with this process, and so does the claim to the seat.


def new_secret() -> str:
    return os.urandom(16).hex()


def seat_key(code: str, name: str, cleanup: ExitStack) -> SeatKey:
    """The same key for the same room and name, unless a running guest holds it: then the name is just taken."""
    stem = f"seats/{derive(code.upper(), fold(name)) % 2**64:016x}"
    with suppress(OSError):
        (home() / "seats").mkdir(parents=True, exist_ok=True)
        if not lock(cleanup.enter_context(FileIO(home() / f"{stem}.lock", "a"))):
            return SeatKey(new_secret(), stored=False)

    if isinstance(secret := read_json(f"{stem}.json").get("key"), str):
        return SeatKey(secret, stored=True)
    secret = new_secret()
    return SeatKey(secret, stored=write_json(f"{stem}.json", {"version": 1, "key": secret}))
