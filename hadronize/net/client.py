"""A guest's connection, which a thread of its own keeps up."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event, Thread

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from hadronize.core.game import Game
from hadronize.net import guest, protocol
from hadronize.net.address import Address
from hadronize.net.guest import Arrival, Refused
from hadronize.net.protocol import NetworkError
from hadronize.net.reaching import find_proxy, why_not_reached

RETRY = 0.5  # Seconds between tries.
FIRST_TLS_WAIT = 4  # Seconds. About one TLS handshake in a thousand stalls for good, and the next one works.
# The last two are for an odd host name, and a SOCKS proxy.
FAILURES = (OSError, WebSocketException, EOFError, ValueError, ImportError)


def _connect(address: Address) -> ClientConnection:
    proxy = find_proxy(address)
    attempt = partial(
        connect,
        address.url,
        proxy=proxy and proxy.url,
        compression=None,
        max_size=protocol.HOST_MESSAGE_BYTES,
        ping_interval=protocol.SILENCE,
        ping_timeout=protocol.SILENCE,
        close_timeout=1,
        logger=protocol.NO_LOG,
    )
    if address.url.startswith("wss:"):
        with suppress(TimeoutError):
            return attempt(open_timeout=FIRST_TLS_WAIT)
    return attempt(open_timeout=protocol.SILENCE)


def _greet(connection: ClientConnection, address: Address, key: str) -> Game:
    connection.send(guest.hello(address.code, key))
    return guest.read_welcome(guest.read(connection.recv(protocol.SILENCE)))


def ask_game(address: Address, key: str) -> Game:
    """Learn which game is played there, without taking a seat."""
    try:
        with _connect(address) as connection:
            return _greet(connection, address, key)
    except FAILURES as error:
        raise NetworkError(why_not_reached(address, error)) from None


class Client:
    def __init__(
        self, address: Address, key: str, name: str | None, patience: float, deliver: Callable[[Arrival], None]
    ) -> None:
        self._address, self._key, self._name, self._patience = address, key, name, patience
        self._deliver = deliver
        self._connection: ClientConnection | None = None
        self._closed = Event()
        self._finished = False  # Whether the last that we heard was the end of a game.
        self._lost_at: float | None = None
        Thread(target=self._keep_up, daemon=True).start()

    def send(self, text: str) -> None:
        """If it is lost, the guest sends it again once the connection is back."""
        if connection := self._connection:
            with suppress(*FAILURES):
                connection.send(text)

    def close(self) -> None:
        self._closed.set()
        if connection := self._connection:
            connection.close()

    def _keep_up(self) -> None:
        while not self._closed.is_set():
            try:
                with suppress(*FAILURES):
                    return self._listen()
            except NetworkError as error:
                if not (self._lost_at and isinstance(error, Refused) and error.reason == "limit"):
                    return self._deliver(error)
            if self._lost_at is None:
                self._lost_at = time.monotonic()
                if not self._closed.is_set() and not self._finished:
                    self._deliver("The connection is lost. Trying to get it back.")
            elif time.monotonic() > self._lost_at + self._patience:
                return self._deliver(NetworkError("The host did not come back. It may yet resume the game."))
            self._closed.wait(RETRY)
        return None

    def _listen(self) -> None:
        """Returns when the host says goodbye, and raises on any other parting."""
        with _connect(self._address) as connection:
            _greet(connection, self._address, self._key)
            connection.send(guest.sit_or_watch(self._name))
            self._connection = connection
            while True:
                message = guest.read(connection.recv())
                if self._lost_at is not None:
                    self._lost_at = None
                    self._deliver("Connected again.")
                self._finished = {"end": True, "start": False}.get(str(message.get("type")), self._finished)
                self._deliver(message)
                if message.get("type") == "bye":
                    return
