"""Plain HTTP on a room's port: the page, its own files, and nothing else."""

import html
import json
import re
from functools import cache
from http import HTTPStatus
from pathlib import Path

from hadronize.core.language import ENGLISH, N_, catalog_folder, find_language, languages, speaking, tr
from hadronize.net.http import Request, Response

STATIC = Path(__file__).parent / "static"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "no-referrer", "Cache-Control": "no-cache"}
# A room's code as it is typed, or taken from a sentence with the punctuation that follows it.
TYPED_CODE = re.compile(r"[A-Za-z0-9 \u2010-\u2015-]*[^\w/]*")
LANGUAGE_RANGE = re.compile(r"\s*([A-Za-z0-9-]+)\s*(?:;\s*[qQ]=([01](?:\.[0-9]*)?)\s*)?")
MOST_LANGUAGES = 20  # Only this many entries of an Accept-Language header are read.
REFUSAL = (
    '<!doctype html><html lang="{tag}"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta name="color-scheme" content="dark light"><title>Hadronize</title><p>{words}</p></html>'
)


def answer(request: Request) -> Response | None:
    """Returns None to let a WebSocket open. Only a path's end is read, so a proxy may leave its prefix on."""
    if request.method not in ("GET", "HEAD"):
        return refusal(
            request, HTTPStatus.METHOD_NOT_ALLOWED, N_("This address is only to be read."), Allow="GET, HEAD"
        )
    if request.is_socket:
        return None
    if request.path.endswith(f"/static/{(name := request.last_segment)}"):
        if name in files():
            return response(files()[name], TYPES[Path(name).suffix])
    elif TYPED_CODE.fullmatch(name):  # Any code gets the page. Only `hello`, which is rate-limited, checks it.
        return response(files()["index.html"], "text/html")
    return refusal(request, HTTPStatus.NOT_FOUND, N_("There is no such page. Use the room's whole address."))


@cache
def files() -> dict[str, bytes]:
    """The page's files by name, for a server and for the static site."""
    stored = {path.name: path.read_bytes() for path in STATIC.iterdir() if path.suffix in TYPES}
    page = stored["index.html"].decode().replace("</noscript>", f"{_noscript_lines()}</noscript>")
    return stored | {"index.html": page.encode(), "catalogs.js": _catalogs_script()}


def _noscript_lines() -> str:
    """A browser that runs no script cannot choose a language, so it is told so in all of them."""

    def line(code: str) -> str:
        with speaking(code):
            return f'<p lang="{code.replace("_", "-")}">{html.escape(tr("Hadronize needs JavaScript."))}</p>'

    return "".join(map(line, languages()))


def _catalogs_script() -> bytes:
    """A script with the page's own messages in every language. They are few, so one file holds them all."""
    catalogs = {path.stem: json.loads(path.read_bytes()) for path in sorted(catalog_folder().glob("*.json"))}
    return f"export const CATALOGS = {json.dumps(catalogs, ensure_ascii=False)};\n".encode()


def response(body: bytes, kind: str, status: int = HTTPStatus.OK, **more: str) -> Response:
    headers = {"Content-Type": f"{kind}; charset=utf-8", "Content-Security-Policy": POLICY, **HEADERS, **more}
    return Response(status, body, headers)


def refusal(request: Request, status: int, message: str, **more: str) -> Response:
    """An error in the visitor's language. A browser gets HTML, since plain text cannot declare its language."""
    with speaking(code := accepted_language(request)):
        words, tag = tr(message), code.replace("_", "-")
    more |= {"Content-Language": tag, "Vary": "Accept, Accept-Language"}
    if "text/html" not in request.headers.get("accept", ""):
        return response(words.encode(), "text/plain", status, **more)
    return response(REFUSAL.format(tag=tag, words=html.escape(words)).encode(), "text/html", status, **more)


def accepted_language(request: Request) -> str:
    """The available language that the Accept-Language header ranks highest."""
    ranges = map(LANGUAGE_RANGE.fullmatch, request.headers.get("accept-language", "").split(",")[:MOST_LANGUAGES])
    liked = sorted(((float(each[2] or 1), each[1]) for each in ranges if each), key=lambda pair: -pair[0])
    return next(filter(None, (find_language(tag) for weight, tag in liked if weight)), ENGLISH)
