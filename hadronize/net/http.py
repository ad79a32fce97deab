"""An HTTP request and its response, apart from the library with which `server.py` carries them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple


class Request(NamedTuple):
    method: str
    path: str  # Decoded, and without its query.
    headers: Mapping[str, str]  # By name in lower case. A repeated header's values are joined by commas.
    address: str
    body: bytes = b""

    @property
    def is_socket(self) -> bool:
        return "websocket" in self.headers.get("upgrade", "").lower()

    @property
    def last_segment(self) -> str:
        return self.path.rstrip("/").rpartition("/")[2]


class Response(NamedTuple):
    status: int
    body: bytes | Path
    headers: Mapping[str, str]


Respond = Callable[[Request], Response | None]  # None lets a WebSocket open. It is called from any thread.
