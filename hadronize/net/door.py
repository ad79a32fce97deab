"""The connections to a port: their limits, and the parting of one that breaks a rule."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import RLock
from typing import Protocol

from hadronize.core import record
from hadronize.core.decoding import decode, field
from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.net import protocol
from hadronize.net.admission import RateLimit, Refusal
from hadronize.net.protocol import Peer

PONG = record.encode({"type": "pong"})


class Connection:
    """How far a peer has come."""

    def __init__(self) -> None:
        self.key: str | None = None  # Set by a good hello.
        self.is_page = False
        self.name: str | None = None  # Set by sitting down.
        self.watching = False
        self.rate = RateLimit()

    @property
    def admitted(self) -> bool:
        return self.watching or self.name is not None


class Entrance(Protocol):
    """Where a server hands its WebSockets. It calls from its own threads."""

    most_bytes: int  # In one message.
    most_strangers: int  # Connections in their handshake, or on plain HTTP.

    def connect(self, peer: Peer) -> None: ...

    def receive(self, peer: Peer, text: str | bytes) -> None: ...

    def disconnect(self, peer: Peer) -> None: ...

    def dismiss_if_silent(self, peer: Peer) -> None: ...

    def close(self) -> None: ...


class Door(ABC):
    """An entrance whose connections all share one lock."""

    most_bytes, most_strangers = protocol.GUEST_MESSAGE_BYTES, protocol.CONNECTIONS

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._lock = clock, RLock()
        self._connections: dict[Peer, Connection] = {}

    def connect(self, peer: Peer) -> None:
        with self._lock:
            self._connections[peer] = Connection()
            if len(self._connections) > protocol.CONNECTIONS:
                # The longest silent goes, so that idle connections cannot keep a real guest out.
                oldest = next(each for each, connection in self._connections.items() if not connection.admitted)
                self._refuse(oldest, Refusal("limit", "The host has too many connections."))

    def receive(self, peer: Peer, text: str | bytes) -> None:
        with self._lock:
            if (connection := self._connections.get(peer)) is None:
                return
            try:
                if not isinstance(text, str) or len(text) > self.most_bytes:
                    raise BadInput("it is not a short text")
                message = decode(text)
                # A page cannot see the socket's own pings, and a phone that wakes must learn if it is still connected.
                if field(message, "type", str) == "ping" and connection.is_page:
                    connection.rate.count(self._clock())
                    peer.send(PONG)
                else:
                    self._handle(peer, connection, message)
            except BadInput as error:
                self._refuse(peer, Refusal("malformed", f"The host could not read a message: {error}."))
            except Refusal as refusal:
                self._refuse(peer, refusal)

    def disconnect(self, peer: Peer) -> None:
        with self._lock:
            self._connections.pop(peer, None)

    def dismiss_if_silent(self, peer: Peer) -> None:
        with self._lock:
            if peer in self._connections and not self._connections[peer].admitted:
                self._refuse(peer, Refusal("limit", "The host heard nothing for too long."))

    def close(self) -> None:
        """Before the sockets close, so that nobody is said to have dropped."""
        with self._lock:
            for peer in self._connections:
                peer.close()
            self._connections.clear()

    @abstractmethod
    def _handle(self, peer: Peer, connection: Connection, message: Json) -> None:
        """Raises BadInput or Refusal to end the connection."""

    def _refuse(self, peer: Peer, refusal: Refusal) -> None:
        peer.send(record.encode({"type": "refused", "reason": refusal.reason, "message": refusal.message}))
        peer.close()
        self.disconnect(peer)
