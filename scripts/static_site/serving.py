"""A plain file server on loopback, for the scripts and tests that try the site."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.asked: list[str] = []  # Each path that was sent, or was missing.
        self.is_up = self.knows_wasm = True


class _Handler(SimpleHTTPRequestHandler):
    server: Server

    def guess_type(self, path: str) -> str:
        return super().guess_type(path) if self.server.knows_wasm or not path.endswith(".wasm") else "text/plain"

    def do_GET(self) -> None:
        if self.server.is_up:
            with suppress(ConnectionError):
                super().do_GET()

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        if code != HTTPStatus.NOT_MODIFIED:
            self.server.asked.append(self.path)

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving(folder: Path) -> Iterator[Server]:
    with Server(folder) as server:
        Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            yield server
        finally:
            server.shutdown()
