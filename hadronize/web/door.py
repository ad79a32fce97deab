"""`hadronize web`: a server for one tab on this machine, whose address must hold the secret."""

import time
import webbrowser
from collections.abc import Callable
from contextlib import closing
from http import HTTPStatus
from queue import Empty, SimpleQueue
from threading import Thread

from hadronize.core import record
from hadronize.core.language import N_, tr
from hadronize.core.rules import Json
from hadronize.net import protocol
from hadronize.net.address import LOOPBACK, WEB_PORT
from hadronize.net.admission import Admission, Refusal
from hadronize.net.door import Connection, Door
from hadronize.net.http import Request, Response
from hadronize.net.protocol import Peer, same_secret
from hadronize.net.server import Server, listen
from hadronize.web.app import WebApp
from hadronize.web.serving import answer, refusal


def serve(port: int | None, language: str | None, *, open_browser: bool) -> None:
    """Serve until Ctrl-C. If a language is given, the page opens in it."""
    try:
        listener = listen(LOOPBACK, WEB_PORT if port is None else port, tr("Try --port 0."))
    except protocol.NetworkError:
        if port is not None:
            raise
        listener = listen(LOOPBACK, 0, "")
    door = LocalDoor(listener.getsockname()[1], time.monotonic)
    with closing(Server(door, listener, door.respond)), closing(WebApp(door.send)) as app:
        address = f"{door.address}?lang={language}" if language else door.address
        print(tr("Hadronize is at {address}", address=address))
        print(tr("Ctrl-C stops it. Games are saved as you play."), flush=True)
        if open_browser:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        while True:
            try:
                # On Windows, only a wait that ends lets Ctrl-C in.
                app.handle(door.inbox.get(timeout=0 if app.is_busy else 0.2))
            except Empty:
                if not door.has_tab:
                    app.release_save()
                if app.is_busy:
                    app.step()


class LocalDoor(Door):
    most_bytes = 512 * 1024  # A file comes in parts. Only a page with the secret gets as far as a message.

    def __init__(self, port: int, clock: Callable[[], float]) -> None:
        super().__init__(clock)
        self._secret = protocol.new_code(26)  # 128 bits.
        self.address = f"http://{LOOPBACK}:{port}/{self._secret}"
        self.inbox: SimpleQueue[Json] = SimpleQueue()
        self._hosts = [f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")]
        self._admission = Admission(self._secret, 1)

    @property
    def has_tab(self) -> bool:
        with self._lock:
            return any(connection.admitted for connection in self._connections.values())

    def respond(self, request: Request) -> Response | None:
        """Check the host and the origin, since any site can open a socket to this machine or point a name at it."""
        host, name = request.headers.get("host"), request.last_segment
        if host not in self._hosts or request.headers.get("origin") not in (None, f"http://{host}"):
            return refusal(request, HTTPStatus.FORBIDDEN, N_("This game is only for its own page."))
        is_file = request.path.rpartition("/")[0].endswith("/static") and "." in name
        if (request.is_socket or not is_file) and not same_secret(name, self._secret):
            told = N_("Open the whole address that 'hadronize web' printed. It is new each time.")
            return refusal(request, HTTPStatus.FORBIDDEN, told)
        return answer(request)

    def send(self, text: str) -> None:
        with self._lock:
            for peer, connection in self._connections.items():
                if connection.admitted:
                    peer.send(text)

    def _handle(self, peer: Peer, connection: Connection, message: Json) -> None:
        if not connection.admitted:
            self._admission.check_hello(message, peer.address, (), self._clock())
            for other in [other for other, each in self._connections.items() if each.admitted]:
                self._refuse(other, Refusal("replaced", N_("The game is open in another tab.")))
            connection.is_page = connection.watching = True
            peer.send(record.encode({"type": "welcome", "version": protocol.VERSION, "local": True}))
        self.inbox.put(message)
