"""The connections to a port: their limits, and refusing one that breaks a rule."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from threading import RLock
from typing import Protocol

from hadronize.core import record
from hadronize.core.decoding import decode, field
from hadronize.core.errors import BadInput
from hadronize.core.language import ENGLISH, N_, speaking
from hadronize.core.retelling import retold
from hadronize.core.rules import Json
from hadronize.net import protocol
from hadronize.net.admission import RateLimit, Refusal
from hadronize.net.orders import RoomState
from hadronize.net.protocol import Peer

PONG = record.encode({"type": "pong"})
SERVER_IS_BUSY = N_("The server has too many connections. Try again later.")
SERVER_HEARD_NOTHING = N_("The server heard nothing for too long.")


class Aside(Protocol):
    """What a page looks at in place of the table: the room's menu, or a review."""

    def handle(self, message: Json) -> None:
        """Take the page's reply without blocking. An empty message begins the aside."""

    def close(self) -> None: ...


class Connection:
    """What is known of one peer."""

    def __init__(self, rate: RateLimit) -> None:
        self.key: str | None = None  # Set by a good hello, as the next four are.
        self.is_page = self.gives_orders = False
        self.game, self.records = "", 1  # The game that it was welcomed to, and its latest record version.
        self.language = ENGLISH  # A page's own. A terminal is sent English, and translates for itself.
        self.link = ""  # The room's address, as a page has it.
        self.name: str | None = None  # Set by sitting down.
        self.watching = False
        self.rate = rate
        self.told: RoomState | None = None  # The room's state as it was last sent.
        self.aside: Aside | None = None

    def can_show(self, game: str, record_version: int) -> bool:
        """Whether its program can show that game. Only a guest that gives orders expects the game to change."""
        return (self.gives_orders or game == self.game) and record_version <= self.records

    def leave_aside(self) -> None:
        if self.aside:
            self.aside.close()
        self.aside = None

    @property
    def admitted(self) -> bool:
        return self.watching or self.name is not None


class Entrance(Protocol):
    """Where a server hands its WebSockets. It calls from its own threads."""

    most_bytes: int  # In one message.
    most_strangers: int  # Connections in their handshake, or on plain HTTP.
    has_many_rooms: bool  # If so, a message may wait for its room's lock or files, and must not hold up other rooms.

    def connect(self, peer: Peer) -> None: ...

    def receive(self, peer: Peer, text: str | bytes) -> None: ...

    def disconnect(self, peer: Peer) -> None: ...

    def dismiss_if_silent(self, peer: Peer) -> None: ...

    def close(self) -> None: ...


class Door(ABC):
    """An entrance whose connections all share one lock."""

    most_bytes, most_strangers = protocol.GUEST_MESSAGE_BYTES, protocol.CONNECTIONS
    has_many_rooms = False

    def __init__(self, clock: Callable[[], float], *, is_standing: bool = False) -> None:
        """A door that `is_standing` is a server's, so its refusals speak of no host."""
        self._clock, self._lock, self._is_standing = clock, RLock(), is_standing
        self._connections: dict[Peer, Connection] = {}

    @property
    def is_empty(self) -> bool:
        return not self._connections

    def connect(self, peer: Peer) -> None:
        with self._lock:
            self._connections[peer] = Connection(RateLimit(is_standing=self._is_standing))
            if len(self._connections) > protocol.CONNECTIONS:
                # The oldest that is not admitted goes, so that idle connections cannot keep a real guest out.
                oldest = next(each for each, connection in self._connections.items() if not connection.admitted)
                told = SERVER_IS_BUSY if self._is_standing else N_("The host has too many connections.")
                self._refuse(oldest, Refusal("limit", told))

    def receive(self, peer: Peer, text: str | bytes) -> None:
        with self._lock, speaking(ENGLISH):  # An error may become a refusal, which the protocol has in English.
            if (connection := self._connections.get(peer)) is None:
                return
            try:
                if not isinstance(text, str) or len(text) > self.most_bytes:
                    raise BadInput("it is not a short text")
                message = decode(text)
                if not connection.admitted and message.get("page") is True:  # Even a refusal is in its language.
                    connection.language = protocol.page_language(message)
                # A page cannot see the socket's own pings, and a phone that wakes must learn if it is still connected.
                if field(message, "type", str) == "ping" and connection.is_page:
                    connection.rate.count(self._clock())
                    peer.send(PONG)
                else:
                    self._handle(peer, connection, message)
            except BadInput as error:
                reader = "server" if self._is_standing else "host"
                self._refuse(peer, Refusal("malformed", f"The {reader} could not read a message: {error}."))
            except Refusal as refusal:
                self._refuse(peer, refusal)

    def disconnect(self, peer: Peer) -> None:
        with self._lock:
            self._connections.pop(peer, None)

    def dismiss_if_silent(self, peer: Peer) -> None:
        with self._lock:
            if peer in self._connections and not self._connections[peer].admitted:
                told = SERVER_HEARD_NOTHING if self._is_standing else N_("The host heard nothing for too long.")
                self._refuse(peer, Refusal("limit", told))

    def close(self) -> None:
        """Call it before the sockets close, so that nobody is said to have dropped."""
        with self._lock:
            for peer, connection in self._connections.items():
                connection.leave_aside()
                peer.close()
            self._connections.clear()

    @abstractmethod
    def _handle(self, peer: Peer, connection: Connection, message: Json) -> None:
        """Raises BadInput or Refusal to end the connection."""

    def _refuse(self, peer: Peer, refusal: Refusal) -> None:
        connection = self._connections.get(peer)
        refuse(peer, refusal, connection.language if connection else ENGLISH)
        self.disconnect(peer)


def refuse(peer: Peer, refusal: Refusal, language: str = ENGLISH) -> None:
    with speaking(language):
        peer.send(record.encode({"type": "refused", "reason": refusal.reason, "message": retold(refusal.message)}))
    peer.close()
