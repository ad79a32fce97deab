"""The host's end of the protocol: it reads each connection's messages, seats guests, and queues what they ask for."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from hadronize.core import record
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, speaking
from hadronize.core.rules import Json, Rules
from hadronize.core.table import Table
from hadronize.core.wording import brief
from hadronize.net import protocol
from hadronize.net.admission import Admission, Refusal
from hadronize.net.audience import Audience, GuestPage
from hadronize.net.door import Connection, Door
from hadronize.net.orders import NO_OWNER, ORDERS_FOR_ALL, Order, RoomState
from hadronize.net.protocol import News, Peer, Roster, is_among
from hadronize.net.relay import Relay
from hadronize.net.seating import Seating
from hadronize.plugins.mods import mod_files

REMOVED = N_("You have been removed from this room.")


class Reception(Door):
    """The half of a room that the network's threads call. It changes no game."""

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
        """`on_change` is called when there is a move, an order, or a change of the seats for the game to look at.

        `on_news` is told in the host's own language, whoever has caused the news.
        """
        super().__init__(clock, is_standing=seating.standing)
        self.seating, self._page, self.link = seating, page, ""
        self._on_news, self._on_change = on_news, on_change
        self._admission = Admission(code, 1, is_standing=seating.standing)
        self._state = RoomState(plan.game, is_standing=seating.standing)
        self._audience = Audience(self._connections, page, self._state_for, clock, plan, rules)
        self.orders: deque[tuple[str, Order]] = deque(maxlen=protocol.MESSAGES_A_SECOND)  # With the giver's name.
        self._announced = self.state
        self.revision = 0  # It rises whenever the seats or the plan may have changed, so that they are stored again.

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
        """The room's state as the host sees it."""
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
    def relay(self) -> Relay | None:
        return self._audience.relay

    def announce(self, cause: News | None = None) -> None:
        """Tell everyone how the room stands, if that has changed. `cause` is news that they have just been sent."""
        with self._lock:
            earlier, self._announced = self._announced, self.state
            self.revision += 1
            self._audience.tell_changes(cause)
            with speaking(None):
                for news in self._announced.roster.news_since(earlier.roster, cause):
                    self._on_news(news)
            if self._announced != earlier:
                self._on_change()

    def _state_for(self, connection: Connection) -> RoomState:
        state, name = self.state, connection.name or ""
        is_owner, key = bool(name) and name == state.owner, (name and connection.key) or ""
        return state._replace(is_owner=is_owner, you=name, key=key, link=state.link or connection.link)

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
        key = self._admission.check_hello(hello, peer.address, self.keys.values(), self._clock())
        plan = self._audience.plan
        if is_among(key, self.seating.removed):
            raise Refusal("removed", REMOVED)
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
                told = N_("Your seat was taken over by another window or device with its key. Play on there.")
                self._refuse(earlier, Refusal("replaced", told))
        elif self.roster.spectators >= protocol.SPECTATORS:
            raise Refusal("full", N_("The room already has {most} spectators.").format(most=protocol.SPECTATORS))
        connection.name, connection.watching = name, name is None
        self.announce()
        self._audience.catch_up(peer, connection)
        if seat := self.seating.guests.get(name or ""):
            if seat.missed and connection.is_page:
                self._audience.tell(peer, connection, N_("A bot played for you while you were away."))
            seat.missed, seat.saw_end = False, bool(self.relay and self.relay.ended)

    def _take_order(self, peer: Peer, connection: Connection, order: Order) -> None:
        state = self._state_for(connection)
        if state.is_owner or (state.you and order.name in ORDERS_FOR_ALL):
            self.orders.append((state.you, order))
            self._on_change()
        elif order.name in ORDERS_FOR_ALL:
            self._audience.tell(peer, connection, N_("Take a seat to react."))
        elif state.lacks_owner:
            self._audience.tell(peer, connection, NO_OWNER)
        else:
            told = N_("Only {owner} can do that." if state.owner else "Only the host can do that.")
            self._audience.tell(peer, connection, told.format(owner=state.owner))

    def _take_reply(self, peer: Peer, connection: Connection, message: Json) -> bool:
        """Whether the message was a move that will be played. Anything else counts toward the limit on messages."""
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
            with speaking(connection.language):
                connection.aside = self._page.aside(message, relay, self._state_for(connection), peer.send, end)
            connection.aside.handle({})
        elif reason := relay.offer(connection.name, move) if relay and move is not None else "stale":
            peer.send(record.encode({"type": "rejected", "turn": turn, "reason": reason}))
        else:
            self._on_change()
            return move != "back"  # Taking a card back sends the whole game again, so it is limited.
        return False

    def _end_aside(self, peer: Peer, connection: Connection, order: Order | None) -> None:
        with self._lock:
            if connection.aside and peer in self._connections:
                connection.leave_aside()
                self._audience.catch_up(peer, connection)
                if order:
                    self._take_order(peer, connection, order)
