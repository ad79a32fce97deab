"""A guest's connection, which a thread of its own keeps up."""

import itertools
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event, Thread

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection, connect

from hadronize.core.language import tr
from hadronize.core.wording import sentences
from hadronize.net import guest, protocol
from hadronize.net.address import Address
from hadronize.net.guest import Arrival, Refused
from hadronize.net.protocol import NetworkError
from hadronize.net.reaching import find_proxy, why_not_reached

RETRY = 0.5  # Seconds between tries.
STEADY = 3  # Seconds after which a connection counts as having come back, though it brought nothing new.
FIRST_TLS_WAIT = 4  # Seconds. About one TLS handshake in a thousand stalls for good, and the next one works.
# The last two are for an odd host name, and a SOCKS proxy.
FAILURES = (OSError, WebSocketException, EOFError, ValueError, ImportError)


def _too_large() -> str:
    told = tr(
        "The room sent a message of over {most} KiB, which is the limit.", most=protocol.HOST_MESSAGE_BYTES // 1024
    )
    return sentences(told, tr(protocol.SHORTEN_MODS))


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
        logger=logging.Logger("unheard", logging.CRITICAL + 1),  # Or a bad handshake would print a traceback.
    )
    if address.url.startswith("wss:"):
        with suppress(TimeoutError):
            return attempt(open_timeout=FIRST_TLS_WAIT)
    return attempt(open_timeout=protocol.SILENCE)


def _greet(connection: ClientConnection, address: Address, key: str) -> guest.Welcome:
    connection.send(guest.hello(address.code, key))
    return guest.read_welcome(guest.read(connection.recv(protocol.SILENCE)))


def ask_game(address: Address, key: str) -> guest.Welcome:
    """Learn which game and mods are played there, without taking a seat."""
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
        self._lost = False
        self._is_standing = False  # Whether the room has said that a server keeps it.
        self._most = 0  # The most messages that any one connection has brought.
        Thread(target=self._keep_up, daemon=True).start()

    def send(self, text: str) -> None:
        """A message may be lost. The guest sends a lost move again once the connection is back."""
        if connection := self._connection:
            with suppress(*FAILURES):
                connection.send(text)

    def close(self) -> None:
        self._closed.set()
        if connection := self._connection:
            connection.close()

    def _keep_up(self) -> None:
        give_up_at = 0.0
        while not self._closed.is_set():
            most, began = self._most, time.monotonic()
            try:
                return self._listen()
            except FAILURES as error:
                if isinstance(error, ConnectionClosed) and error.sent and error.sent.code == CloseCode.MESSAGE_TOO_BIG:
                    return self._deliver(NetworkError(_too_large()))
            except NetworkError as error:
                if not (self._lost and isinstance(error, Refused) and error.reason == "limit"):
                    return self._deliver(error)
            # A connection that drops at the same point each time has not come back, so our patience runs on.
            held = not self._lost and (self._most > most or time.monotonic() > began + STEADY)
            if held or not give_up_at:
                give_up_at = time.monotonic() + self._patience
            elif time.monotonic() > give_up_at:
                told = tr(
                    "The server did not come back. Once it does, you can join the same room again."
                    if self._is_standing
                    else "The host did not come back. It may yet resume the game."
                )
                return self._deliver(NetworkError(told))
            if not self._lost and not self._closed.is_set() and not self._finished:
                self._deliver(tr("The connection is lost. Trying to get it back."))
            self._lost = True
            self._closed.wait(RETRY)
        return None

    def _listen(self) -> None:
        """Returns when the host says goodbye, and raises on any other parting."""
        with _connect(self._address) as connection:
            _greet(connection, self._address, self._key)
            connection.send(guest.sit_or_watch(self._name))
            self._connection = connection
            for count in itertools.count(1):
                message = guest.read(connection.recv())
                self._most = max(self._most, count)
                if self._lost:
                    self._lost = False
                    self._deliver(tr("Connected again."))
                self._finished = {"end": True, "start": False}.get(str(message.get("type")), self._finished)
                self._is_standing |= message.get("type") == "room" and message.get("is_standing") is True
                self._deliver(message)
                if message.get("type") == "bye":
                    return
