"""A room as its session runs it: what it sends to the guests, and what it does with their seats."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from hadronize.core.errors import BadInput
from hadronize.core.language import ENGLISH, N_, speaking, tr
from hadronize.core.match import Match
from hadronize.core.retelling import retold
from hadronize.core.rules import Json, Rules
from hadronize.core.series import Series
from hadronize.core.table import HUMAN, Table, short_name
from hadronize.core.wording import brief, sentences
from hadronize.net.admission import Refusal
from hadronize.net.door import refuse
from hadronize.net.orders import REACTIONS, news_in_words
from hadronize.net.protocol import News
from hadronize.net.reception import REMOVED, Reception
from hadronize.net.relay import Relay

REACTION_PAUSE = 2  # Seconds between one seat's reactions.


class Room(Reception):
    """The half of a room that the game's thread calls."""

    _reacted: Mapping[str, float] = {}  # When each seat last reacted.

    @property
    def marks(self) -> dict[str, list[str]]:
        with self._lock:
            return self.seating.marks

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
        """Set the next game's table, without its guests. A connection that cannot show that game is refused."""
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
                    told = N_("The next game is {rules}. Join again, or upgrade Hadronize.")
                    with speaking(ENGLISH):
                        self._refuse(peer, Refusal("version", told.format(rules=self._state.rules_in_words)))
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
        """Whether play can start: the number of guests must be in `counts`. `all_here` leaves out any who are away."""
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
                raise BadInput(tr("A seat can be handed to a bot only during a game."))
            peer = self.seating.vacate(name, for_good=for_good)
            if peer and (connection := self._connections.pop(peer, None)):  # `_refuse` would announce it too soon.
                connection.leave_aside()
                told = REMOVED if for_good else N_("Your seat has been handed to a bot. You can come with --watch.")
                refuse(peer, Refusal("removed" if for_good else "unseated", told), connection.language)
            cause = News("removed" if for_good else "replaced", name)
            self.send_news(*cause)
            self.announce(cause)

    def unlock(self, name: str) -> None:
        with self._lock:
            self._check_guest(name)
            if (seat := self.seating.guests[name]).peer:
                raise BadInput(tr("{name} is here.", name=name))
            seat.unlocked, seat.handed_over, seat.replaced = True, seat.handed_over or seat.replaced, False
            self.revision += 1
            self._on_change()
            self.send_news("unlocked", name)

    def react(self, name: str, reaction: str) -> None:
        if reaction not in REACTIONS:
            raise BadInput(f"There is no reaction {brief(reaction)}.")
        now = self._clock()
        self._reacted = {each: when for each, when in self._reacted.items() if now < when + REACTION_PAUSE}
        if name in self._reacted:
            raise BadInput(tr("Wait a moment before you react again."))
        self._reacted = {**self._reacted, name: now}
        self.send_news(reaction, name)

    def send_news(self, news: str, name: str) -> None:
        with self._lock:
            self._audience.send_news(news, name)
            with speaking(None):
                self._on_news(news_in_words(news, name))

    def decline(self, name: str, english: str) -> None:
        with self._lock:
            if (seat := self.seating.guests.get(name)) and seat.peer:
                self._audience.tell(seat.peer, self._connections[seat.peer], english)

    def say_goodbye(self) -> None:
        with self._lock:
            self._on_news = lambda news: None  # That they all leave now is no news.
            self._audience.broadcast({"type": "bye"})

    def _check_guest(self, name: str) -> None:
        if name not in self.seating.guests:
            raise BadInput(tr("There is no guest {name} here.", name=brief(name)))

    def _after_sending(self) -> None:
        relay = self.relay
        assert relay
        for seat in self.seating.guests.values():
            seat.saw_end = relay.ended and seat.peer is not None
        if fault := relay.fault:
            relay.fault = ""
            with speaking(None):
                self._on_news(sentences(tr("Guests in a terminal cannot go on."), retold(fault)))
