"""The host's end of the protocol: who may come in, who sits where, and which move counts."""

import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import RLock
from typing import Protocol

from hadronize.core import rebuild, record
from hadronize.core.errors import BadInput, brief
from hadronize.core.game import Game, Json
from hadronize.core.match import Match
from hadronize.core.names import fold, parse_name
from hadronize.net import protocol
from hadronize.net.protocol import Company, Presence, same_secret


class Peer(Protocol):
    """One connection. Neither method may block."""

    address: str

    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


class Refusal(Exception):
    def __init__(self, reason: str, message: str) -> None:
        self.reason, self.message = reason, message


@dataclass
class Seat:
    key: str
    peer: Peer | None = None
    handed_over: bool = False
    saw_end: bool = False  # Whether the end of the game has been sent to this guest.

    @property
    def status(self) -> str:
        return "here" if self.peer else "bot" if self.handed_over else "away"


@dataclass
class Visitor:
    key: str | None = None  # Set by a good hello.
    name: str | None = None  # Set by sitting down.
    watching: bool = False
    recent: deque[float] = field(default_factory=lambda: deque(maxlen=protocol.MESSAGES_A_SECOND))

    @property
    def admitted(self) -> bool:
        return self.watching or self.name is not None


class Room:
    """The network's thread calls the first four methods, and the game's thread the rest."""

    def __init__(
        self,
        code: str,
        game: Game,
        own: Sequence[str],
        places: int,
        tell: Callable[[str], None],
        keys: Mapping[str, str] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`own` are the host's players, `places` the most guests, and `keys` those of a resumed game."""
        self.code, self.game, self.own, self.places = code, game, own, places
        self.seats = {name: Seat(key) for name, key in (keys or {}).items()}
        self.started = keys is not None
        self.moves: SimpleQueue[tuple[int, int]] = SimpleQueue()  # Turn and move, already checked.
        self._tell, self._clock, self._lock = tell, clock, RLock()
        self._visitors: dict[Peer, Visitor] = {}
        self._wrong_codes: deque[tuple[float, str]] = deque(maxlen=1000)
        self._told = self.company
        self._game_id = ""
        self._names: list[str] = []
        self._history: list[str] = []
        self._withheld: int | None = None
        self._ended = False
        self._open: tuple[int, str, Sequence[int]] | None = None  # The turn, whose it is, and its moves.

    def connect(self, peer: Peer) -> None:
        with self._lock:
            self._visitors[peer] = Visitor()
            if len(self._visitors) > protocol.CONNECTIONS:
                # The longest silent goes, so that idle connections cannot keep a real guest out.
                oldest = next(each for each, visitor in self._visitors.items() if not visitor.admitted)
                self._refuse(oldest, Refusal("limit", "The host has too many connections."))

    def receive(self, peer: Peer, text: str | bytes) -> None:
        with self._lock:
            if (visitor := self._visitors.get(peer)) is None:
                return
            try:
                if not isinstance(text, str) or len(text) > protocol.GUEST_MESSAGE_BYTES:
                    raise BadInput("it is not a short text")
                self._handle(peer, visitor, rebuild.decode(text))
            except BadInput as error:
                self._refuse(peer, Refusal("malformed", f"The host could not read a message: {error}."))
            except Refusal as refusal:
                self._refuse(peer, refusal)

    def disconnect(self, peer: Peer) -> None:
        with self._lock:
            visitor = self._visitors.pop(peer, None)
            if visitor and visitor.name is not None and self.seats[visitor.name].peer is peer:
                self.seats[visitor.name].peer = None
                if not self.started:
                    del self.seats[visitor.name]
            self._announce()

    def dismiss_if_silent(self, peer: Peer) -> None:
        with self._lock:
            if peer in self._visitors and not self._visitors[peer].admitted:
                self._refuse(peer, Refusal("limit", "The host heard nothing for too long."))

    @property
    def company(self) -> Company:
        with self._lock:
            guests = [Presence(name, seat.status) for name, seat in self.seats.items()]
            return Company([*map(Presence, self.own), *guests], sum(each.watching for each in self._visitors.values()))

    def close_lobby(self, least: int) -> bool:
        """Fix the table, if it has that many guests."""
        with self._lock:
            self.started = len(self.seats) >= least
            return self.started

    def begin(self, game_id: str, match: Match, past: Sequence[Json]) -> None:
        with self._lock:
            while not self.moves.empty():
                self.moves.get()
            self._game_id, self._names = game_id, [player.name for player in match.table.players]
            self._withheld, self._ended = match.seed, past[-1]["type"] == "end"
            self._history = [record.encode(self._public(line)) for line in past]
            self._expect(match)
            for peer, visitor in self._visitors.items():
                if visitor.admitted:
                    self._catch_up(peer, visitor)

    def publish(self, match: Match, line: Json) -> None:
        with self._lock:
            self._expect(match)
            self._history.append(record.encode(self._public(line)))
            self._broadcast(self._history[-1])
            self._ended = line["type"] == "end"
            for seat in self.seats.values():
                seat.saw_end = self._ended and seat.peer is not None

    def hand_over(self, name: str) -> None:
        """Let a bot play for a guest who is away, until they come back."""
        with self._lock:
            self.seats[name].handed_over = self.seats[name].peer is None
            self._announce()

    def say_goodbye(self) -> None:
        with self._lock:
            self._tell = lambda news: None  # That they all leave now is no news.
            self._broadcast(record.encode({"type": "bye"}))

    def fall_silent(self) -> None:
        """Before the connections close, so that nobody is said to have dropped."""
        with self._lock:
            for peer in self._visitors:
                peer.close()
            self._visitors.clear()

    def _public(self, line: Json) -> Json:
        if line["type"] == "start":
            return line | {"seed": None}
        return line | {"seed": self._withheld} if line["type"] == "end" and self._withheld is not None else line

    def _expect(self, match: Match) -> None:
        state = match.state
        self._open = None if match.result else (state.turn, self._names[state.active], match.rules.moves(state))

    def _handle(self, peer: Peer, visitor: Visitor, message: Json) -> None:
        kind = rebuild.field(message, "type", str)
        if kind == "move" and visitor.admitted and self._move(peer, visitor, message):
            return
        now = self._clock()
        if len(visitor.recent) == visitor.recent.maxlen and now - visitor.recent[0] < 1:
            raise Refusal("limit", f"The host takes at most {protocol.MESSAGES_A_SECOND} messages a second.")
        visitor.recent.append(now)
        if visitor.admitted:
            return  # A later version may say more, and this one need not understand it.
        if visitor.key is None and kind == "hello":
            visitor.key = self._hello(peer, message)
            peer.send(record.encode({"type": "welcome", "version": protocol.VERSION, "game": self.game.name}))
        elif visitor.key is not None and kind in ("sit", "watch"):
            if kind == "sit":
                self._sit(peer, visitor, visitor.key, rebuild.field(message, "name", str))
            elif self.company.spectators >= protocol.SPECTATORS:
                raise Refusal("full", f"The room already has {protocol.SPECTATORS} spectators.")
            visitor.watching = kind == "watch"
            if not self._announce():
                peer.send(record.encode(self._told.message()))
            self._catch_up(peer, visitor)
        else:
            raise BadInput(f"{brief(kind)} is out of place")

    def _hello(self, peer: Peer, message: Json) -> str:
        if (version := rebuild.field(message, "version", int)) != protocol.VERSION:
            raise Refusal(
                "version",
                f"The host speaks protocol {protocol.VERSION}, not {brief(version)}. Use the same release.",
            )
        code, key, now = (
            rebuild.field(message, "code", str),
            rebuild.field(message, "key", str),
            self._clock(),
        )
        if len(key) < 16:
            raise BadInput("its key is shorter than 16 characters")
        tries = sum(address == peer.address and now - when < 60 for when, address in self._wrong_codes)
        # Behind a tunnel all share one address, so a seat's key gets in regardless.
        if tries >= protocol.WRONG_CODES_A_MINUTE and not any(
            same_secret(key, seat.key) for seat in self.seats.values()
        ):
            raise Refusal("limit", "Too many wrong codes have come from this address. Wait a minute.")
        if not same_secret(code.upper(), self.code):
            self._wrong_codes.append((now, peer.address))
            raise Refusal("code", f"The room code {brief(code)} is wrong. Copy the whole command from the host.")
        return key

    def _sit(self, peer: Peer, visitor: Visitor, key: str, name: str) -> None:
        name = next((seated for seated in self.seats if fold(seated) == fold(name)), name)
        seat = self.seats.get(name)
        if seat and same_secret(key, seat.key):
            earlier, seat.peer, seat.handed_over = seat.peer, peer, False
            if earlier:  # Its end may be dead without our having noticed yet.
                self._refuse(
                    earlier,
                    Refusal("replaced", "This seat was taken over by another connection with its key."),
                )
        else:
            try:
                name = parse_name(name, [*self.own, *self.seats])
            except BadInput as error:
                raise Refusal("name", str(error)) from None
            if self.started:
                raise Refusal("started", "The game has already started. You can still come with --watch.")
            if len(self.seats) >= self.places:
                raise Refusal("full", "The table is full. You can still come with --watch.")
            self.seats[name] = Seat(key, peer)
        visitor.name = name

    def _move(self, peer: Peer, visitor: Visitor, message: Json) -> bool:
        turn, move = rebuild.field(message, "turn", int), rebuild.field(message, "move", int)
        if self._open is None or turn != self._open[0]:
            reason = "stale"
        elif visitor.name != self._open[1]:
            reason = "seat"
        elif move not in self._open[2]:
            reason = "illegal"
        else:
            self._open = None
            self.moves.put((turn, move))
            return True
        peer.send(record.encode({"type": "rejected", "turn": turn, "reason": reason}))
        return False

    def _catch_up(self, peer: Peer, visitor: Visitor) -> None:
        if self._history:
            seat = None if visitor.name is None else self._names.index(visitor.name)
            peer.send(record.encode({"type": "game", "id": self._game_id, "seat": seat, "backlog": len(self._history)}))
            for text in self._history:
                peer.send(text)
            if visitor.name is not None:
                self.seats[visitor.name].saw_end = self._ended

    def _refuse(self, peer: Peer, refusal: Refusal) -> None:
        peer.send(record.encode({"type": "refused", "reason": refusal.reason, "message": refusal.message}))
        peer.close()
        self.disconnect(peer)

    def _announce(self) -> bool:
        earlier, self._told = self._told, self.company
        if self._told == earlier:
            return False
        self._broadcast(record.encode(self._told.message()))
        for news in self._told.news_since(earlier):
            self._tell(news)
        return True

    def _broadcast(self, text: str) -> None:
        for peer, visitor in self._visitors.items():
            if visitor.admitted:
                peer.send(text)
