"""Several seats of one room, played from one terminal. Each joins as any guest does."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial

from hadronize.core.cards import SPECTATOR
from hadronize.core.match import Match
from hadronize.core.names import fold
from hadronize.core.table import Table
from hadronize.net.address import PATIENCE, Address
from hadronize.session.guest import GuestSession
from hadronize.session.prompts import Command, Decision, Lobby, Prompt
from hadronize.session.updates import Closed, Failed, RoomOpened, Thinking


class FoundingSession(GuestSession):
    """The session of the terminal that has made a room on a server. Its own seat sits first, and so runs the room."""

    _others: Sequence[GuestSession] = ()
    _to_do: Sequence[Callable[[], None]] = ()  # Connecting each other seat, and then showing the room's link.

    def found(self, address: Address, link: str, others: Sequence[GuestSession], cleanup: ExitStack) -> None:
        self._others, self._link = others, link
        for other in others:
            other.wake, other.keeps_record = self.wake, False
        self._to_do = [
            *(partial(other.connect, address, PATIENCE, cleanup) for other in others),
            lambda: self._report(RoomOpened(self._guest.game.title, [link], again=False)),
        ]
        self.connect(address, PATIENCE, cleanup)

    @property
    def prompt(self) -> Prompt:
        if other := self._deciding:
            return other.prompt
        prompt, state = super().prompt, self.room_state
        if isinstance(prompt, Lobby) and state and state.is_owner and not (state.starts_at or state.is_playing):
            return prompt._replace(automatic=False)
        return prompt

    def submit(self, move: int) -> None:
        if other := self._deciding:
            other.submit(move)
        else:
            super().submit(move)

    def seen_by(self, match: Match, viewer: int) -> Match:
        """Each seat's secrets come on its own connection. While that lags, none are shown."""
        for other in self._others:
            seen = other._record.match if other._record and other._game_id == self._game_id else None
            if seen and seen.rules.viewer == viewer and other.decisions >= self.decisions:
                return seen
        return super().seen_by(match, viewer if viewer == match.rules.viewer else SPECTATOR)

    def leave(self) -> None:
        for other in self._others:
            other.leave()
        super().leave()

    def _take_back(self) -> None:
        if other := self._deciding:
            other.do(Command.TAKE_BACK)
        else:
            super()._take_back()

    @property
    def _deciding(self) -> GuestSession | None:
        """Another person here whose turn it is, once the screen has come that far too."""
        people = (other for other in self._others if other.is_person and other.decisions == self.decisions)
        return next((other for other in people if not other._parting and isinstance(other.prompt, Decision)), None)

    def _people(self, table: Table) -> tuple[int, ...]:
        names = {fold(each.name or "") for each in (self, *self._others) if each.is_person}
        return tuple(seat for seat, player in enumerate(table.players) if fold(player.name) in names)

    def _step(self) -> None:
        super()._step()
        for other in self._others:
            while not self._updates and (update := other.poll()):
                if isinstance(update, Thinking | Failed):
                    self._report(update)
                elif isinstance(update, Closed) and other._parting:
                    self.notify(other._parting)
        # One at a time, so that they sit in the order that they were named.
        seated = sum(each.room_state is not None for each in (self, *self._others))
        if self._to_do and seated + len(self._to_do) > len(self._others) + 1:
            first, *self._to_do = self._to_do
            first()
