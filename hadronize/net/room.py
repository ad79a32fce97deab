"""The host's end of the protocol: it reads each connection's messages, and sends each what it should hear."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from typing import Any, Literal, Protocol

from hadronize.core import record
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.game import Game
from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.core.series import Series
from hadronize.core.wording import brief
from hadronize.net import protocol
from hadronize.net.admission import Admission, Refusal
from hadronize.net.door import Connection, Door
from hadronize.net.protocol import Peer, Roster
from hadronize.net.relay import Relay
from hadronize.net.seating import Seating
from hadronize.plugins.mods import mod_files


class GuestPage(Protocol):
    """What a guest in a browser is served, and is sent in place of the record."""

    def respond(self, request: Any) -> Any:
        """The answer to a request in plain HTTP. None lets a WebSocket open."""

    def rules(self) -> str: ...

    def scene(self, relay: Relay, seat: int | None, roster: Roster, *, played: bool) -> str: ...

    def read_move(self, message: Json, relay: Relay) -> int | Literal["back"] | None:
        """None if the message has no move, or answers a scene that has passed."""


class Room(Door):
    """The game's thread calls the public methods that it adds to a door's."""

    def __init__(
        self,
        code: str,
        game: Game,
        seating: Seating,
        clock: Callable[[], float],
        on_news: Callable[[str], None],
        on_move: Callable[[], None],
        record_version: int = 1,
        page: GuestPage | None = None,
        mods: Sequence[str] = (),
    ) -> None:
        super().__init__(clock)
        self._seating, self._page = seating, page
        self._welcome = {"type": "welcome", "version": protocol.VERSION, "game": game.name}
        if files := mod_files(mods):
            self._welcome["mod_files"] = files
        self._on_news, self._on_move = on_news, on_move
        self._admission = Admission(code, record_version)
        self._relay: Relay | None = None
        self._announced = self.roster

    def disconnect(self, peer: Peer) -> None:
        with self._lock:
            connection = self._connections.pop(peer, None)
            if connection and connection.name is not None:
                # A phone drops its socket when it locks, as it will in a lobby.
                self._seating.leave(peer, connection.name, expected_back=connection.is_page)
            self._announce()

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

    def close_lobby(self, counts: Collection[int], *, all_here: bool = False) -> bool:
        """Fix the table, if it has one of those numbers of guests."""
        with self._lock:
            counted = [seat for seat in self._seating.guests.values() if seat.peer or not all_here]
            self._seating.started = len(counted) in counts
            return self._seating.started

    def begin(self, game_id: str, match: Match, past: Sequence[Json], series: Series) -> None:
        with self._lock:
            self._relay = Relay(game_id, match, past, series)
            self._tell_of_fault(self._relay)
            for peer, connection in self._connections.items():
                if connection.admitted:
                    self._catch_up(peer, connection)

    def publish(self, line: Json) -> None:
        with self._lock:
            assert self._relay
            text = self._relay.add(line)
            self._tell_of_fault(self._relay)
            scene = cache(partial(self._scene, played=True))  # Spectators all get the same.
            for peer, connection in self._connections.items():
                if connection.admitted and not connection.is_page:
                    peer.send(text)
                elif connection.admitted and not self._relay.ended:  # The last turn's scene has the ending.
                    peer.send(scene(connection.name))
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

    def _handle(self, peer: Peer, connection: Connection, message: Json) -> None:
        kind = field(message, "type", str)
        is_move = kind in (("reply",) if connection.is_page else ("move", "back"))
        if is_move and connection.admitted and self._take_move(peer, connection, message):
            return
        connection.rate.count(self._clock())
        if kind == "leave" and connection.is_page:
            connection.is_page = False
            peer.close()
            self.disconnect(peer)
            return
        if connection.admitted:
            return  # A later version may say more, and this one need not understand it.

        if connection.key is None and kind == "hello":
            connection.key = self._admission.check_hello(message, peer.address, self.keys.values(), self._clock())
            connection.is_page = bool(self._page) and message.get("page") is True
            peer.send(record.encode(self._welcome))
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
        if not self._announce(peer):
            peer.send(record.encode(self._announced.message()))
        if connection.is_page and self._page:
            peer.send(self._page.rules())
        self._catch_up(peer, connection)

    def _take_move(self, peer: Peer, connection: Connection, message: Json) -> bool:
        relay, turn = self._relay, None
        if self._page and connection.is_page:
            move = self._page.read_move(message, relay) if relay else None
        else:
            turn = field(message, "turn", int)
            move = "back" if message["type"] == "back" else field(message, "move", int)
            move = move if relay and relay.is_open(turn, message.get("decision")) else None
        if reason := relay.offer(connection.name, move) if relay and move is not None else "stale":
            peer.send(record.encode({"type": "rejected", "turn": turn, "reason": reason}))
            return False
        self._on_move()
        return move != "back"  # That has the whole game sent again, so it counts toward the limit on messages.

    def _tell_of_fault(self, relay: Relay) -> None:
        if fault := relay.fault:
            relay.fault = ""
            self._on_news(f"Guests in a terminal cannot go on. {fault}")

    def _catch_up(self, peer: Peer, connection: Connection) -> None:
        if self._relay:
            name = connection.name
            for text in [self._scene(name, played=False)] if connection.is_page else self._relay.backlog(name):
                peer.send(text)
            if connection.name is not None:
                self._seating.guests[connection.name].saw_end = self._relay.ended

    def _scene(self, name: str | None, *, played: bool) -> str:
        assert self._relay and self._page
        return self._page.scene(self._relay, self._relay.seat(name), self.roster, played=played)

    def _announce(self, newcomer: Peer | None = None) -> bool:
        """Tell everyone who is in the room, if that has changed."""
        earlier, self._announced = self._announced, self.roster
        if self._announced == earlier:
            return False
        self._broadcast(record.encode(self._announced.message()))
        if self._relay and self._announced.players != earlier.players:  # A page's scene says who is awaited.
            for peer, connection in self._connections.items():
                if connection.is_page and connection.admitted and peer is not newcomer:
                    peer.send(self._scene(connection.name, played=False))
        for news in self._announced.news_since(earlier):
            self._on_news(news)
        return True

    def _broadcast(self, text: str) -> None:
        for peer, connection in self._connections.items():
            if connection.admitted:
                peer.send(text)
