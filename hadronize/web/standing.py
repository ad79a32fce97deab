"""`hadronize serve`: a long-running server of many rooms, and its addresses other than the rooms' own."""

import json
import signal
import sys
import time
from contextlib import ExitStack, closing, suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from hadronize.core.decoding import decode, field
from hadronize.core.errors import BadInput
from hadronize.core.language import ENGLISH, N_, speaking
from hadronize.core.names import printable
from hadronize.core.retelling import retold
from hadronize.core.rules import Json
from hadronize.net.address import shown_addresses
from hadronize.net.admission import Quota, Refusal
from hadronize.net.http import Request, Response
from hadronize.net.protocol import clean_code, page_language
from hadronize.net.server import Server, listen
from hadronize.net.switchboard import CONNECTIONS, Switchboard
from hadronize.present.room import glance
from hadronize.session.hall import Hall, Limits
from hadronize.store.served import claim_folder
from hadronize.web import serving
from hadronize.web.guests import HostedPage

POLL_SECONDS = 0.1  # Between checks of the turn clocks.
MOST_LISTED, LISTS_A_MINUTE = 20, 60
# A system's table of media types may have these wrong, and a browser then refuses the files.
SITE_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


def serve(bind: str, port: int, public_url: str, site: Path | None, limits: Limits, *, trust_proxy: bool) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    if site and not (site / "index.html").is_file():
        raise BadInput(f"{site} has no index.html. Build the site there with scripts/build_site.py.")
    _raise_file_limit(CONNECTIONS + Switchboard.most_strangers + limits.rooms + 100)
    sys.setswitchinterval(0.001)  # A move passes between threads several times, and a review must not hold each up.
    stops: list[int] = []
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda number, _: stops.append(number))
    with ExitStack() as cleanup:
        claim_folder(cleanup)
        listener = cleanup.enter_context(listen(bind, port, "Try another --bind or --port."))
        hall = cleanup.enter_context(closing(Hall(limits, time.monotonic, _log, HostedPage(), public_url)))
        own, *_ = shown_addresses(bind, listener.getsockname()[1], "")
        respond = Routes(hall, urlsplit(public_url).path.rstrip("/"), site).respond
        switchboard = Switchboard(hall.find, time.monotonic, _log)
        cleanup.callback(Server(switchboard, listener, respond, trust_proxy=trust_proxy).close)
        print(f"Hadronize is at http://{own}" + (public_url and f", and for visitors at {public_url}"), flush=True)
        while not stops:
            hall.look_after()
            time.sleep(POLL_SECONDS)
    _log("Stopped. Every room is saved.")


def _log(text: str) -> None:
    line = printable(" ".join(text.split()))
    with suppress(OSError):  # A log that has gone must not stop the games.
        sys.stderr.write(f"{time.strftime('%Y-%m-%dT%H:%M:%SZ', time.gmtime())} {line}\n")
        sys.stderr.flush()


def _raise_file_limit(count: int) -> None:
    """Each connection and each open game takes a file descriptor, and the usual limit is 1,024."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, count if hard < 0 else min(count, hard)), hard))


class Routes:
    def __init__(self, hall: Hall, prefix: str, site: Path | None) -> None:
        """A proxy may leave the `prefix` on each path, or take it off."""
        self._hall, self._prefix, self._site = hall, prefix, site and site.resolve()
        self._lists = Quota(LISTS_A_MINUTE, 60)

    def respond(self, request: Request) -> Response | None:
        path = request.path
        if self._prefix and f"{path}/".startswith(f"{self._prefix}/"):
            path = path.removeprefix(self._prefix)
        if request.method == "POST" and path in ("/api/rooms", "/api/mine"):
            return self._answer_api(request, path)
        if request.method not in ("GET", "HEAD") or request.is_socket:
            return serving.answer(request)
        if not path or (self._site and path == "/site"):  # The page's own addresses are relative.
            return serving.response(
                b"", "text/plain", HTTPStatus.PERMANENT_REDIRECT, Location=f"./{request.last_segment}/"
            )
        if path == "/healthz":
            return serving.response(b"ok\n", "text/plain")
        if path == "/":
            body = b'<body data-server="%b">' % (b"site" if self._site else b"rooms")
            return serving.response(serving.files()["index.html"].replace(b"<body>", body), "text/html")
        if self._site and path.startswith("/site/"):
            return _from_site(request, self._site, path.removeprefix("/site/") or "index.html")
        return serving.answer(request)

    def _answer_api(self, request: Request, path: str) -> Response:
        # Another site can send this type only after a CORS preflight, which is refused.
        if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
            return _json({"error": "Send application/json."}, HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        language = ENGLISH  # Only a page asks for another language.
        try:
            language = page_language(asked := decode(request.body.decode(errors="replace")))
            if path == "/api/mine":
                seats = field(asked, "seats", list)[:MOST_LISTED]
                return _json({"rooms": self._rooms_of(seats, request.address, language)})
            code = self._hall.make(asked, request.address)
            return _json({"code": code, "link": self._hall.link_to(code)}, HTTPStatus.CREATED)
        except BadInput as error:
            message, status = str(error), HTTPStatus.BAD_REQUEST
            message = message if message[0].isupper() else f"The request is wrong: {message}."
        except Refusal as refusal:
            message, status = refusal.message, HTTPStatus.TOO_MANY_REQUESTS
        with speaking(language):
            return _json({"error": retold(message)}, status)

    def _rooms_of(self, seats: list[Json], address: str, language: str) -> list[Json]:
        """A wrong key gets the same answer as a wrong code, so this tells nobody which codes are in use."""
        if self._lists.is_spent(address, now := time.monotonic()):
            raise Refusal("limit", N_("Too many requests have come from this address. Wait a minute."))
        self._lists.spend(address, now)
        found = []
        for code, key in [(clean_code(field(seat, "code", str)), field(seat, "key", str)) for seat in seats]:
            with suppress(Refusal):
                if room := self._hall.find(code, key):
                    name = next((name for name, held in room.keys.items() if held == key), "")
                    match = room.relay.match if room.relay else None
                    with speaking(language):
                        found.append({"code": code, **glance(room.state, match, name)})
        return found


def _json(content: Json, status: int = HTTPStatus.OK) -> Response:
    return serving.response(json.dumps(content).encode(), "application/json", status)


def _from_site(request: Request, site: Path, name: str) -> Response:
    with suppress(OSError, ValueError):
        if (path := (site / name).resolve()).is_relative_to(site) and path.is_file():
            kind = {"Content-Type": SITE_TYPES[path.suffix]} if path.suffix in SITE_TYPES else {}
            return Response(HTTPStatus.OK, path, serving.HEADERS | kind)
    return serving.refusal(request, HTTPStatus.NOT_FOUND, N_("There is no such page."))
