"""The host's end of the protocol: it reads each connection's messages, and sends each what it should hear."""

from collections.abc import Callable, Sequence
from threading import RLock

from hadronize.core import record
from hadronize.core.decoding import decode, field
from hadronize.core.errors import BadInput
from hadronize.core.game import Game
from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.core.wording import brief
from hadronize.net import protocol
from hadronize.net.admission import Admission, RateLimit, Refusal
from hadronize.net.protocol import Peer, Roster
from hadronize.net.relay import Relay
from hadronize.net.seating import Seating


class Connection:
    """How far a peer has come."""

    def __init__(self) -> None:
        self.key: str | None = None  # Set by a good hello.
        self.name: str | None = None  # Set by sitting down.
        self.watching = False
        self.rate = RateLimit()

    @property
    def admitted(self) -> bool:
        return self.watching or self.name is not None


class Room:
    """The network's thread calls the first four methods, and the game's thread the rest."""

    def __init__(
        self,
        code: str,
        game: Game,
        seating: Seating,
        clock: Callable[[], float],
        on_news: Callable[[str], None],
        on_move: Callable[[], None],
        record_version: int = 1,
    ) -> None:
        self._game, self._seating, self._clock = game, seating, clock
        self._on_news, self._on_move = on_news, on_move
        self._lock = RLock()
        self._admission = Admission(code, record_version)
        self._connections: dict[Peer, Connection] = {}
        self._relay: Relay | None = None
        self._announced = self.roster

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
                if not isinstance(text, str) or len(text) > protocol.GUEST_MESSAGE_BYTES:
                    raise BadInput("it is not a short text")
                self._handle(peer, connection, decode(text))
            except BadInput as error:
                self._refuse(peer, Refusal("malformed", f"The host could not read a message: {error}."))
            except Refusal as refusal:
                self._refuse(peer, refusal)

    def disconnect(self, peer: Peer) -> None:
        with self._lock:
            connection = self._connections.pop(peer, None)
            if connection and connection.name is not None:
                self._seating.leave(peer, connection.name)
            self._announce()

    def dismiss_if_silent(self, peer: Peer) -> None:
        with self._lock:
            if peer in self._connections and not self._connections[peer].admitted:
                self._refuse(peer, Refusal("limit", "The host heard nothing for too long."))

    @property
    def roster(self) -> Roster:
        with self._lock:
            return Roster(self._seating.players, sum(each.watching for each in self._connections.values()))

    @property
    def keys(self) -> dict[str, str]:
        """Each guest's key by name, in the order that they came."""
        with self._lock:
            return {name: seat.key for name, seat in self._seating.guests.items()}

    @property
    def move(self) -> int | None:
        """The active guest's move, once it has come."""
        return self._relay.move if self._relay else None

    @property
    def ending_awaited(self) -> bool:
        """Whether a guest who has dropped has yet to hear how the game ended."""
        with self._lock:
            return any(seat.status == "away" and not seat.saw_end for seat in self._seating.guests.values())

    def close_lobby(self, least: int) -> bool:
        """Fix the table, if it has that many guests."""
        with self._lock:
            self._seating.started = len(self._seating.guests) >= least
            return self._seating.started

    def begin(self, game_id: str, match: Match, past: Sequence[Json]) -> None:
        with self._lock:
            self._relay = Relay(game_id, match, past)
            for peer, connection in self._connections.items():
                if connection.admitted:
                    self._catch_up(peer, connection)

    def publish(self, line: Json) -> None:
        with self._lock:
            assert self._relay
            self._broadcast(self._relay.add(line))
            for seat in self._seating.guests.values():
                seat.saw_end = self._relay.ended and seat.peer is not None

    def hand_over(self, name: str) -> bool:
        """Let a bot play for a guest until they come back. False if they are here."""
        with self._lock:
            seat = self._seating.guests[name]
            seat.handed_over = seat.peer is None
            self._announce()
            return seat.handed_over

    def say_goodbye(self) -> None:
        with self._lock:
            self._on_news = lambda news: None  # That they all leave now is no news.
            self._broadcast(record.encode({"type": "bye"}))

    def close(self) -> None:
        """Before the sockets close, so that nobody is said to have dropped."""
        with self._lock:
            for peer in self._connections:
                peer.close()
            self._connections.clear()

    def _handle(self, peer: Peer, connection: Connection, message: Json) -> None:
        kind = field(message, "type", str)
        if kind == "move" and connection.admitted and self._take_move(peer, connection, message):
            return
        connection.rate.count(self._clock())
        if connection.admitted:
            return  # A later version may say more, and this one need not understand it.

        if connection.key is None and kind == "hello":
            connection.key = self._admission.check_hello(message, peer.address, self.keys.values(), self._clock())
            peer.send(record.encode({"type": "welcome", "version": protocol.VERSION, "game": self._game.name}))
            return
        if connection.key is None or kind not in ("sit", "watch"):
            raise BadInput(f"{brief(kind)} is out of place")

        if kind == "sit":
            name, earlier = self._seating.sit(peer, connection.key, field(message, "name", str))
            if earlier:  # Its end may be dead without our having noticed yet.
                self._refuse(
                    earlier, Refusal("replaced", "This seat was taken over by another connection with its key.")
                )
            connection.name = name
        elif self.roster.spectators >= protocol.SPECTATORS:
            raise Refusal("full", f"The room already has {protocol.SPECTATORS} spectators.")
        else:
            connection.watching = True
        if not self._announce():
            peer.send(record.encode(self._announced.message()))
        self._catch_up(peer, connection)

    def _take_move(self, peer: Peer, connection: Connection, message: Json) -> bool:
        turn, move = field(message, "turn", int), field(message, "move", int)
        if (
            reason := self._relay.offer(connection.name, turn, message.get("decision"), move)
            if self._relay
            else "stale"
        ):
            peer.send(record.encode({"type": "rejected", "turn": turn, "reason": reason}))
            return False
        self._on_move()
        return True

    def _catch_up(self, peer: Peer, connection: Connection) -> None:
        if self._relay:
            for text in self._relay.backlog(connection.name):
                peer.send(text)
            if connection.name is not None:
                self._seating.guests[connection.name].saw_end = self._relay.ended

    def _refuse(self, peer: Peer, refusal: Refusal) -> None:
        peer.send(record.encode({"type": "refused", "reason": refusal.reason, "message": refusal.message}))
        peer.close()
        self.disconnect(peer)

    def _announce(self) -> bool:
        """Tell everyone who is in the room, if that has changed."""
        earlier, self._announced = self._announced, self.roster
        if self._announced == earlier:
            return False
        self._broadcast(record.encode(self._announced.message()))
        for news in self._announced.news_since(earlier):
            self._on_news(news)
        return True

    def _broadcast(self, text: str) -> None:
        for peer, connection in self._connections.items():
            if connection.admitted:
                peer.send(text)
