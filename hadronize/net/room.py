"""The host's end of the protocol: it reads each connection's messages, and keeps the seats."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any, Literal

from hadronize.core import record
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.match import Match
from hadronize.core.rules import Json, Rules
from hadronize.core.series import Series
from hadronize.core.table import HUMAN, Table, short_name
from hadronize.core.wording import brief
from hadronize.net import protocol
from hadronize.net.admission import Admission, Refusal
from hadronize.net.audience import Audience, GuestPage
from hadronize.net.door import Connection, Door
from hadronize.net.orders import ANYONES, NEWS, REACTIONS, Order, RoomState
from hadronize.net.protocol import Peer, Roster, is_among
from hadronize.net.relay import Relay
from hadronize.net.seating import Seating
from hadronize.plugins.mods import mod_files

REACTION_PAUSE = 2  # Seconds between one seat's reactions.


class Room(Door):
    """The game's thread calls the public methods that it adds to a door's."""

    def __init__(
        self,
        code: str,
        plan: Table,
        rules: Rules[Any],
        seating: Seating,
        clock: Callable[[], float],
        on_news: Callable[[str], None],
        on_change: Callable[[], None],
        page: GuestPage | None = None,
    ) -> None:
        """`on_change` is called when there is a move, an order, or a change of the seats for the game to look at."""
        super().__init__(clock)
        self.seating, self._page, self.link = seating, page, ""
        self._on_news, self._on_change = on_news, on_change
        self._admission, self._state = Admission(code, 1), RoomState(plan.game, is_standing=seating.standing)
        self._audience = Audience(self._connections, page, self._state_for, clock, plan, rules)
        self.orders: deque[tuple[str, Order]] = deque(maxlen=protocol.MESSAGES_A_SECOND)  # Each with who gave it.
        self._reacted: dict[str, float] = {}
        self._announced = self.state

    def disconnect(self, peer: Peer) -> None:
        with self._lock:
            if connection := self._connections.pop(peer, None):
                connection.leave_aside()
            if connection and connection.name is not None:
                # A phone drops its socket when it locks. A guest that gives orders says so when it leaves for good.
                back = connection.is_page or (self.seating.standing and connection.gives_orders)
                self.seating.leave(peer, connection.name, expected_back=back, now=self._clock())
            self.announce()

    @property
    def state(self) -> RoomState:
        """As the host sees it."""
        with self._lock:
            roster = Roster(tuple(self.seating.players), sum(each.watching for each in self._connections.values()))
            owner, is_playing = self.seating.owner(self._clock()), self.seating.started
            return self._state._replace(
                is_playing=is_playing, owner=owner, is_owner=True, roster=roster, link=self.link
            )

    @property
    def roster(self) -> Roster:
        return self.state.roster

    @property
    def keys(self) -> dict[str, str]:
        """Each guest's key by name, in the order that they came."""
        with self._lock:
            return {name: seat.key for name, seat in self.seating.guests.items()}

    @property
    def marks(self) -> dict[str, list[str]]:
        with self._lock:
            return self.seating.marks

    @property
    def relay(self) -> Relay | None:
        return self._audience.relay

    @property
    def move(self) -> int | None:
        """The active guest's move, once it has come."""
        return self.relay.move if self.relay else None

    @property
    def due(self) -> float | None:
        return self._audience.due

    @property
    def is_attended(self) -> bool:
        with self._lock:
            return any(seat.peer for seat in self.seating.guests.values())

    @property
    def has_new_owner(self) -> bool:
        """Whether the owner has now been away for too long, and nobody has been told."""
        with self._lock:
            return self.seating.owner(self._clock()) != self._announced.owner

    @property
    def ending_awaited(self) -> bool:
        """Whether a guest who has dropped has yet to hear how the game ended."""
        with self._lock:
            return any(seat.status == "away" and not seat.saw_end for seat in self.seating.guests.values())

    def set_plan(self, plan: Table, rules: Rules[Any], places: int) -> None:
        """The next game, with the players who are not guests. Whoever cannot show it must leave."""
        with self._lock:
            self._audience.plan, self._audience.plan_rules = plan, rules
            self._admission.record_version = rules.record_version
            self.seating.own, self.seating.places = [name for name, _ in plan.players], places
            bots = tuple((name, short_name(kind)) for name, kind in plan.players if kind != HUMAN)
            hosts = tuple(name for name, kind in plan.players if kind == HUMAN)
            self._state = self._state._replace(
                game=plan.game, house_rules=tuple(plan.house_rules), bots=bots, hosts=hosts
            )
            for peer, connection in list(self._connections.items()):
                if connection.key and not connection.can_show(plan.game.name, rules.record_version):
                    told = f"The next game is {self._state.rules_in_words}. Join again, or upgrade Hadronize."
                    self._refuse(peer, Refusal("version", told))
            self.announce()

    def set_pace(self, clock: float | None, starts_at: int) -> None:
        with self._lock:
            self._state = self._state._replace(clock=clock, starts_at=starts_at)
            self.announce()

    def set_due(self, due: float | None) -> None:
        with self._lock:
            if due != self.due:
                self._audience.set_due(due)

    def close_lobby(self, counts: Collection[int], *, all_here: bool = False) -> bool:
        """Fix the table, if it has one of those numbers of guests. With `all_here`, any who are away are left out."""
        with self._lock:
            seated = {name: seat for name, seat in self.seating.guests.items() if seat.peer or not all_here}
            if len(seated) in counts:
                self.seating.guests, self.seating.started = seated, True
            return self.seating.started

    def open_lobby(self) -> None:
        with self._lock:
            self.seating.end_game()
            self.set_due(None)
            self.announce()

    def begin(self, game_id: str, match: Match, past: Sequence[Json], series: Series) -> None:
        with self._lock:
            self._audience.begin(Relay(game_id, match, past, series))
            self._after_sending()
            self.announce()

    def publish(self, line: Json) -> None:
        with self._lock:
            self._audience.publish(line)
            self._after_sending()

    def hand_over(self, name: str) -> bool:
        """Let a bot play for a guest until they come back. False if they are here."""
        with self._lock:
            seat = self.seating.guests[name]
            seat.handed_over = seat.missed = seat.peer is None
            self.announce()
            return seat.handed_over

    def vacate(self, name: str, *, for_good: bool) -> None:
        """Send a guest away: from this game, or `for_good`."""
        with self._lock:
            self._check_guest(name)
            if not for_good and not self.seating.started:
                raise BadInput("A seat can be handed to a bot only during a game.")
            if peer := self.seating.vacate(name, for_good=for_good):
                told = (
                    "You have been removed from this room."
                    if for_good
                    else "Your seat has been handed to a bot. You can come with --watch."
                )
                self._refuse(peer, Refusal("removed" if for_good else "unseated", told))
            self.announce()
            self.spread("removed" if for_good else "replaced", name)

    def unlock(self, name: str) -> None:
        with self._lock:
            self._check_guest(name)
            if (seat := self.seating.guests[name]).peer:
                raise BadInput(f"{name} is here.")
            seat.unlocked, seat.handed_over, seat.replaced = True, seat.handed_over or seat.replaced, False
            self._on_change()
            self.spread("unlocked", name)

    def react(self, name: str, reaction: str) -> None:
        if reaction not in REACTIONS:
            raise BadInput(f"There is no reaction {brief(reaction)}.")
        now = self._clock()
        self._reacted = {each: when for each, when in self._reacted.items() if now < when + REACTION_PAUSE}
        if name in self._reacted:
            raise BadInput("Wait a moment before you react again.")
        self._reacted[name] = now
        self.spread(reaction, name)

    def spread(self, news: str, name: str) -> None:
        with self._lock:
            self._audience.spread(news, name)
            self._on_news(NEWS[news].format(name=name))

    def decline(self, name: str, why: str) -> None:
        with self._lock:
            if (seat := self.seating.guests.get(name)) and seat.peer:
                self._audience.tell(seat.peer, self._connections[seat.peer], why)

    def announce(self) -> None:
        """Tell everyone how the room stands, if that has changed."""
        with self._lock:
            earlier, self._announced = self._announced, self.state
            self._audience.tell_changes()
            for news in self._announced.roster.news_since(earlier.roster):
                self._on_news(news)
            if self._announced != earlier:
                self._on_change()

    def say_goodbye(self) -> None:
        with self._lock:
            self._on_news = lambda news: None  # That they all leave now is no news.
            self._audience.broadcast({"type": "bye"})

    def _state_for(self, connection: Connection) -> RoomState:
        state, name = self.state, connection.name or ""
        is_owner, key = bool(name) and name == state.owner, (name and connection.key) or ""
        return state._replace(is_owner=is_owner, you=name, key=key, link=state.link or connection.link)

    def _check_guest(self, name: str) -> None:
        if name not in self.seating.guests:
            raise BadInput(f"There is no guest {brief(name)} here.")

    def _after_sending(self) -> None:
        relay = self.relay
        assert relay
        for seat in self.seating.guests.values():
            seat.saw_end = relay.ended and seat.peer is not None
        if fault := relay.fault:
            relay.fault = ""
            self._on_news(f"Guests in a terminal cannot go on. {fault}")

    def _handle(self, peer: Peer, connection: Connection, message: Json) -> None:
        kind = field(message, "type", str)
        is_reply = kind in (("reply",) if connection.is_page else ("move", "back"))
        if is_reply and connection.admitted and self._take_reply(peer, connection, message):
            return
        connection.rate.count(self._clock())
        if kind == "leave" and connection.gives_orders:
            connection.is_page = connection.gives_orders = False
            peer.close()
            self.disconnect(peer)
        elif kind == "order" and connection.admitted:
            self._take_order(peer, connection, Order(field(message, "order", str), message))
        elif connection.admitted:
            return  # A later version may say more, and this one need not understand it.
        elif connection.key is None and kind == "hello":
            self._greet(peer, connection, message)
        elif connection.key is None or kind not in ("sit", "watch"):
            raise BadInput(f"{brief(kind)} is out of place")
        else:
            self._admit(peer, connection, field(message, "name", str) if kind == "sit" else None)

    def _greet(self, peer: Peer, connection: Connection, hello: Json) -> None:
        key, plan = (
            self._admission.check_hello(hello, peer.address, self.keys.values(), self._clock()),
            self._audience.plan,
        )
        if is_among(key, self.seating.removed):
            raise Refusal("removed", "You have been removed from this room.")
        connection.key, connection.game, connection.records = key, plan.game.name, hello.get("records", 1)
        connection.is_page = bool(self._page) and hello.get("page") is True
        connection.gives_orders = connection.is_page or hello.get("orders") is True
        connection.link = str(hello.get("link", ""))[:300]  # Only this connection is shown it.
        welcome = {"type": "welcome", "version": protocol.VERSION, "game": plan.game.name}
        peer.send(record.encode(welcome | ({"mod_files": files} if (files := mod_files(plan.mods)) else {})))

    def _admit(self, peer: Peer, connection: Connection, name: str | None) -> None:
        assert connection.key
        if name is not None:
            name, earlier = self.seating.sit(peer, connection.key, name)
            self.seating.guests[name].gives_orders = connection.gives_orders
            if earlier:  # Its end may be dead without our having noticed yet.
                told = "Your seat was taken over by another window or device with its key. Play on there."
                self._refuse(earlier, Refusal("replaced", told))
        elif self.roster.spectators >= protocol.SPECTATORS:
            raise Refusal("full", f"The room already has {protocol.SPECTATORS} spectators.")
        connection.name, connection.watching = name, name is None
        self.announce()
        self._audience.catch_up(peer, connection)
        if seat := self.seating.guests.get(name or ""):
            if seat.missed and connection.is_page:
                self._audience.tell(peer, connection, "A bot played for you while you were away.")
            seat.missed, seat.saw_end = False, bool(self.relay and self.relay.ended)

    def _take_order(self, peer: Peer, connection: Connection, order: Order) -> None:
        state = self._state_for(connection)
        if state.is_owner or (state.you and order.name in ANYONES):
            self.orders.append((state.you, order))
            self._on_change()
        else:
            told = (
                "Take a seat to react." if order.name in ANYONES else f"Only {state.owner or 'the host'} can do that."
            )
            self._audience.tell(peer, connection, told)

    def _take_reply(self, peer: Peer, connection: Connection, message: Json) -> bool:
        """Whether it was a move that counts. Anything else counts toward the limit on messages."""
        relay, turn = self.relay if self._audience.follows(connection) else None, None
        move: int | Literal["back", "aside"] | Order | None
        if connection.aside:
            connection.aside.handle(message)
            return False
        if self._page and connection.is_page:
            move = self._page.read_reply(message, relay)
        else:
            turn = field(message, "turn", int)
            move = "back" if message["type"] == "back" else field(message, "move", int)
            move = move if relay and relay.is_open(turn, message.get("decision")) else None
        if isinstance(move, Order):
            self._take_order(peer, connection, move)
        elif move == "aside":
            assert self._page
            end = partial(self._end_aside, peer, connection)
            connection.aside = self._page.aside(message, relay, self._state_for(connection), peer.send, end)
            connection.aside.handle({})
        elif reason := relay.offer(connection.name, move) if relay and move is not None else "stale":
            peer.send(record.encode({"type": "rejected", "turn": turn, "reason": reason}))
        else:
            self._on_change()
            return move != "back"  # That has the whole game sent again.
        return False

    def _end_aside(self, peer: Peer, connection: Connection, order: Order | None) -> None:
        with self._lock:
            if connection.aside and peer in self._connections:
                connection.leave_aside()
                self._audience.catch_up(peer, connection)
                if order:
                    self._take_order(peer, connection, order)
