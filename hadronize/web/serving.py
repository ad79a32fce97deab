"""Plain HTTP on a room's port: the page, its own files, and nothing else."""

import re
from collections.abc import Callable
from functools import cache
from http import HTTPStatus
from pathlib import Path

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

STATIC = Path(__file__).parent / "static"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

Guard = Callable[[Request], str | None]  # Gives the reason to refuse a request, if there is one.


def is_socket(request: Request) -> bool:
    return any("websocket" in value.lower() for value in request.headers.get_all("Upgrade"))


def last_segment(request: Request) -> str:
    return request.path.partition("?")[0].rstrip("/").rpartition("/")[2]


def answer(request: Request, guard: Guard | None = None) -> Response | None:
    """None lets a WebSocket open. Only a path's end is read, so a proxy may leave its prefix on."""
    if guard and (reason := guard(request)):
        return _response(HTTPStatus.FORBIDDEN, "text/plain", reason.encode())
    if is_socket(request):
        return None
    name = last_segment(request)
    # Any code gets the page. Only `hello` tells a right one, and that is limited.
    if re.fullmatch(r"[A-Za-z0-9]*", name):
        name = "index.html"
    elif not request.path.partition("?")[0].endswith(f"/static/{name}") or name not in _files():
        return _response(
            HTTPStatus.NOT_FOUND, "text/plain", b"There is no such page. Use the address that the host shows."
        )
    return _response(HTTPStatus.OK, TYPES[Path(name).suffix], _files()[name])


@cache
def _files() -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in STATIC.iterdir() if path.suffix in TYPES}


def _response(status: HTTPStatus, kind: str, body: bytes) -> Response:
    headers = {
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
