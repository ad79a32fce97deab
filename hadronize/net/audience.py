"""What each connection to a room is sent: the record for a terminal, and scenes for a page."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, Protocol

from hadronize.core import record
from hadronize.core.language import N_, speaking, tr
from hadronize.core.retelling import retold
from hadronize.core.rules import Json, Rules
from hadronize.core.table import Table
from hadronize.net.door import Aside, Connection
from hadronize.net.http import Request, Response
from hadronize.net.orders import TIME_WAS_UP, Order, RoomState, news_in_words
from hadronize.net.protocol import News, Peer
from hadronize.net.relay import Relay


class GuestPage(Protocol):
    """What a guest in a browser is served, and is sent in place of the record, in the language that is being spoken."""

    def respond(self, request: Request) -> Response | None: ...

    def rules(self, table: Table, rules: Rules[Any]) -> str: ...

    def room(self, state: RoomState, *, has_table: bool) -> str: ...

    def scene(self, relay: Relay, seat: int | None, state: RoomState, *, played: bool) -> str: ...

    def read_reply(self, message: Json, relay: Relay | None) -> int | Literal["back", "aside"] | Order | None:
        """What a page's reply asks for. None if it answers a scene that has passed."""

    def aside(
        self,
        message: Json,
        relay: Relay | None,
        state: RoomState,
        send: Callable[[str], None],
        end: Callable[[Order | None], None],
    ) -> Aside:
        """The aside that the message asks for. It calls `end` once it is over, from any thread."""


class Audience:
    """Sends to a room's admitted connections. Call it only while holding the room's lock."""

    def __init__(
        self,
        connections: Mapping[Peer, Connection],
        page: GuestPage | None,
        state_for: Callable[[Connection], RoomState],
        clock: Callable[[], float],
        plan: Table,
        rules: Rules[Any],
    ) -> None:
        self._connections, self._page, self._state_for, self._clock = connections, page, state_for, clock
        self.plan = plan  # The next game's table, without its guests.
        self.plan_rules: Rules[Any] = rules
        self.relay: Relay | None = None
        self.due: float | None = None  # When the turn clock runs out.

    def begin(self, relay: Relay) -> None:
        self.relay = relay
        for peer, connection in self._admitted():
            connection.leave_aside()
            self.catch_up(peer, connection)

    def publish(self, line: Json) -> None:
        relay = self.relay
        assert relay
        relay.add(line)
        scenes = dict[tuple[str | None, str], str]()  # By name and language, so that spectators share them.
        for peer, connection in self._admitted():
            if not self.follows(connection):
                continue
            if not connection.is_page:
                for text in relay.latest(relay.seat(connection.name)):
                    peer.send(text)
            elif connection.aside and not relay.ended and relay.match.seat == relay.seat(connection.name):
                self.tell(peer, connection, N_("It is your turn."))
            elif not connection.aside and not relay.ended:  # The last turn's scene has the ending.
                if (viewer := (connection.name, connection.language)) not in scenes:
                    scenes[viewer] = self._scene(connection, self._state_for(connection), played=True)
                peer.send(scenes[viewer])

    def follows(self, connection: Connection) -> bool:
        """Whether the connection is sent the latest game. A guest who sat down after it ended is in the next lobby."""
        if not (relay := self.relay) or (connection.name is not None and relay.seat(connection.name) is None):
            return False
        return connection.can_show(relay.match.table.game.name, relay.record_version)

    def catch_up(self, peer: Peer, connection: Connection) -> None:
        """Send one connection the room's state and the game so far."""
        relay, state = self.relay if self.follows(connection) else None, self._state_for(connection)
        self._tell_state(peer, connection, state)
        if connection.is_page and self._page:
            table, rules = (relay.match.table, relay.match.rules) if relay else (self.plan, self.plan_rules)
            with speaking(connection.language):
                peer.send(self._page.rules(table, rules))
            texts = [self._scene(connection, state, played=False)] if relay else []
        else:
            texts = relay.backlog(connection.name) if relay else []
        for text in [*texts, *[self._clock_message()] * connection.gives_orders]:
            peer.send(text)

    def tell_changes(self, cause: News | None) -> None:
        """Send the room's new state to each connection that has been sent an earlier one."""
        for peer, connection in self._admitted():
            if not (earlier := connection.told) or (state := self._state_for(connection)) == earlier:
                continue
            self._tell_state(peer, connection, state)
            if not connection.is_page or not self._page:
                continue
            has_table, players = self.follows(connection), state.roster._replace(spectators=earlier.roster.spectators)
            with speaking(connection.language):
                for news in [*players.news_since(earlier.roster, cause) * has_table, *state.news_since(earlier)]:
                    peer.send(_notice(news))
                if not has_table and (state.game, state.house_rules) != (earlier.game, earlier.house_rules):
                    peer.send(self._page.rules(self.plan, self.plan_rules))
            # A page's scene says who is awaited, and whether its viewer can call a rematch.
            is_stale = state.roster.players != earlier.roster.players or state.owner != earlier.owner
            if has_table and is_stale and not connection.aside:
                peer.send(self._scene(connection, state, played=False))

    def set_due(self, due: float | None) -> None:
        self.due = due
        for peer, connection in self._admitted():
            if connection.gives_orders:
                peer.send(self._clock_message())

    def send_news(self, news: str, name: str) -> None:
        """Send everyone a piece of news or a reaction, by its key in `NEWS` or `REACTIONS`."""
        for peer, connection in self._admitted():
            if connection.is_page:
                is_own = (news, name) == ("moved", connection.name)
                with speaking(connection.language):
                    words = tr(TIME_WAS_UP) if is_own else news_in_words(news, name)
                peer.send(_notice(words))
            elif connection.gives_orders:
                peer.send(record.encode({"type": "news", "news": news, "name": name}))

    def tell(self, peer: Peer, connection: Connection, english: str) -> None:
        """Send one connection a sentence. For a terminal, it can only be why its order was declined."""
        if connection.is_page:
            with speaking(connection.language):
                peer.send(_notice(retold(english)))
        else:
            peer.send(record.encode({"type": "declined", "message": english}))

    def broadcast(self, message: Json) -> None:
        for peer, _ in self._admitted():
            peer.send(record.encode(message))

    def _admitted(self) -> Iterator[tuple[Peer, Connection]]:
        return ((peer, connection) for peer, connection in self._connections.items() if connection.admitted)

    def _tell_state(self, peer: Peer, connection: Connection, state: RoomState) -> None:
        earlier, connection.told = connection.told, state
        if connection.is_page and self._page:
            with speaking(connection.language):
                peer.send(self._page.room(state, has_table=self.follows(connection)))
            return
        roster = [state.roster.message()] if not earlier or state.roster != earlier.roster else []
        is_new = connection.gives_orders and (not earlier or state.message() != earlier.message())
        room = [state.message()] if is_new else []
        # A newcomer who had only the roster would take a server's room for a host's.
        for message in roster + room if earlier else room + roster:
            peer.send(record.encode(message))

    def _scene(self, connection: Connection, state: RoomState, *, played: bool) -> str:
        assert self.relay and self._page
        with speaking(connection.language):
            return self._page.scene(self.relay, self.relay.seat(connection.name), state, played=played)

    def _clock_message(self) -> str:
        left = None if self.due is None else round(max(0, self.due - self._clock()), 1)
        return record.encode({"type": "clock", "seconds": left})


def _notice(words: str) -> str:
    return record.encode({"type": "notice", "text": words})
