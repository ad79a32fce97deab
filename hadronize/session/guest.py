"""A guest's copy of a game that a host decides."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from queue import Queue

from hadronize.bots.base import Bot, Driver, PendingMove, ask_bot, failure_message
from hadronize.core.errors import BotError, IllegalMove
from hadronize.core.game import Game
from hadronize.core.language import N_, tr
from hadronize.core.record import encode, undo_line
from hadronize.core.rules import Json
from hadronize.core.series import Series
from hadronize.core.table import Table
from hadronize.core.wording import listed, sentences
from hadronize.folder import home
from hadronize.mods.unloaded import NOT_RUN
from hadronize.net.address import Address
from hadronize.net.guest import Arrival, Guest, Refused
from hadronize.net.orders import TIME_WAS_UP, Order, RoomState
from hadronize.net.protocol import NetworkError, Roster
from hadronize.plugins.mods import mod_files
from hadronize.session.base import NOT_NOW, Session, guests_game_over, who_rematches
from hadronize.session.prompts import Command, Decision, GameOver, Lobby, Prompt, Waiting
from hadronize.session.updates import Closed, Decided, Failed, Finished, Started, TakenBack, Thinking, Unveiled, Written
from hadronize.store.joined import open_joined
from hadronize.store.rebuild import Record
from hadronize.store.rooms import SeatKey
from hadronize.store.writer import RecordWriter

INBOX = 20_000  # Messages. It is bounded so that a host who floods us is made to wait.
HURRY = 12  # With more messages than this waiting, turns are not animated.
# Translators: a room has let a player or a spectator in.
SEATED = N_("You are in.")


def _how_to_load(files: Sequence[str]) -> str:
    return tr(
        "If you have a copy that you trust, join with: {flags}", flags=" ".join(f"--mod {name}" for name in files)
    )


class GuestSession(Session):
    networked = keeps_record = True
    send: Callable[[str], None]

    def __init__(
        self,
        game: Game,
        name: str | None,
        key: SeatKey,
        cleanup: ExitStack,
        bot: Bot | None = None,
        copies: Sequence[str] = (),
    ) -> None:
        """Without a name, it is a spectator. A `bot` plays the seat. `copies` are of the host's mod files."""
        super().__init__()
        self._guest, self._key, self._bot = Guest(game, name, copies), key, bot
        self._has_copies, self._is_warned = bool(copies), False
        self._inbox: Queue[Arrival] = Queue(INBOX)
        self._record: Record | None = None  # The game that is being shown.
        self._game_id = ""
        self._reported = 0  # How many of its lines have been reported.
        self._save: RecordWriter | None = None
        self._driver: Driver | None = None
        self._pending: PendingMove | None = None
        self._series = Series()
        self._is_disconnected = self._is_unseated = False
        self._link = ""
        self._parting = ""  # Why the session has closed, if its seat has moved to another device.
        self._due: float | None = None  # When the turn clock runs out.
        cleanup.callback(self._close_save)

    def connect(self, address: Address, patience: float, cleanup: ExitStack) -> None:
        from hadronize.net.client import Client

        self._link = self._link or address.url.replace("ws", "http", 1)
        client = Client(address, self._key.secret, self._guest.name, patience, self.deliver)
        self.send = cleanup.enter_context(closing(client)).send

    def warn_of(self, mods: Sequence[str]) -> None:
        """Say, once, what the bot cannot do under the host's mods."""
        if self._bot and not (self._is_warned or self._has_copies) and (files := mod_files(mods)):
            self._is_warned = True
            told = tr(
                "The room plays with {files}, which is not run here. Your bot cannot look ahead with"
                " the model, and a stock bot will play no cards.",
                files=listed(files, "and"),
            )
            self.notify(sentences(told, _how_to_load(files)))

    def deliver(self, arrival: Arrival) -> None:
        """Called by the connection, from its own thread."""
        self._inbox.put(arrival)
        self.wake.set()

    @property
    def name(self) -> str | None:
        return self._guest.name

    @property
    def is_person(self) -> bool:
        return self.name is not None and not self._bot

    @property
    def decisions(self) -> int:
        return len(self._record.match.steps) if self._record else 0

    @property
    def room_state(self) -> RoomState | None:
        if not (room := self._guest.room) or self._is_disconnected or self._guest.roster == Roster():
            return None  # The first roster comes just after the room's state.
        return room._replace(roster=self._guest.roster, link=self._link, key=room.you and self._key.secret)

    @property
    def _is_at_a_server(self) -> bool:
        """Whether the room is a standing one, which has no host to speak of."""
        return bool(self._guest.room and self._guest.room.is_standing)

    @property
    def seconds_left(self) -> float | None:
        return None if self._due is None else max(0, self._due - time.monotonic())

    def order(self, order: Order) -> None:
        self.send(encode(order.message()))

    def leave(self) -> None:
        """Leaving between games gives up the seat."""
        if (room := self._guest.room) and not room.is_playing:
            self.send(encode({"type": "leave"}))
        super().leave()

    def _start(self) -> None:
        self.order(Order("start"))

    _rematch = _start

    def _reason(self, command: Command) -> str:
        room = self._guest.room
        return who_rematches(room) if command is Command.REMATCH and room else super()._reason(command)

    def _people(self, table: Table) -> tuple[int, ...]:
        """The seats that are played at this front end."""
        return () if self._bot or self._guest.seat is None else (self._guest.seat,)

    @property
    def prompt(self) -> Prompt:
        guest, room = self._guest, self.room_state
        if self._record is None and room and room.is_standing:
            if room.is_playing:  # Its lines are on their way.
                return Lobby("")
            return Lobby(sentences(tr(SEATED), room.awaited), (Command.START,) * room.is_owner)
        if self._record is None:
            told = sentences(tr(SEATED), tr("The game begins when the host starts it."))
            return Lobby(told if guest.roster.players and not self._is_at_a_server else "")
        if self._record.ended and self._is_disconnected:
            told = tr("The connection to the server has ended." if self._is_at_a_server else "The host has left.")
            return GameOver("" if self._is_unseated else told)
        if self._record.ended:
            return guests_game_over(room)
        match = self._record.match
        if guest.to_move:
            return Decision.at(match, takes_back=guest.can_take_back)
        if match.seat == guest.seat or match.result:
            return Waiting(tr("Waiting for the server." if self._is_at_a_server else "Waiting for the host."))
        return Waiting(guest.roster.waiting_for(match.table.players[match.seat].name))

    def submit(self, move: int) -> None:
        if not self._record or not self._guest.to_move:
            self._decline(tr(NOT_NOW))
            return
        try:
            self._guest.move(self._record.match.check(move))
        except IllegalMove as error:
            self._decline(str(error))
        self._flush()

    def _take_back(self) -> None:
        self._guest.take_back()
        self._flush()

    def how_to_go_on(self) -> str:
        if not self._record or self._record.ended or self._is_unseated:
            return self._parting
        if self._guest.name is not None and not self._key.stored:
            return tr("Your seat cannot be regained: its key could not be written to {folder}.", folder=home())
        return tr("The same command rejoins, while the game lasts.")

    def _step(self) -> None:
        try:
            while not self._updates and not self._inbox.empty():
                self._receive(self._inbox.get())
        except NetworkError as error:
            self._is_disconnected = True
            self._is_unseated = isinstance(error, Refused) and error.reason in ("removed", "unseated", "replaced")
            if self._record and self._record.ended:  # A finished game can still be looked at.
                if isinstance(error, Refused):
                    self.notify(str(error))
            elif isinstance(error, Refused) and error.reason == "replaced":  # Its player has gone on elsewhere.
                self._parting = str(error)
                self._report(Closed())
            else:
                self._report(Failed(error))
        if not self._updates and self._driver and self._guest.to_move:
            self._move_by_bot(self._driver)

    def _receive(self, arrival: Arrival) -> None:
        if isinstance(arrival, NetworkError):
            raise arrival
        if isinstance(arrival, str):
            self.notify(arrival)
            return

        guest, earlier = self._guest, self._guest.roster
        guest.receive(arrival)
        self._flush()
        if arrival["type"] == "clock":
            self._due = None if guest.seconds_left is None else time.monotonic() + guest.seconds_left
        for news in guest.news:
            self.notify(news)
        guest.news.clear()
        if guest.roster.players and not earlier.players and guest.name is not None and not self._key.stored:
            told = N_("Cannot write your seat's key to {folder}. If you leave, the seat cannot be regained.")
            self.notify(tr(told, folder=home()))
        if guest.host_left and self._record:
            raise NetworkError(tr("The host has left, and may resume the game."))
        if guest.host_left:
            raise NetworkError(tr("The host closed the room before the game began."))

        # Nothing is shown or saved from a backlog until all of it is known to fit what we hold.
        if guest.record and not guest.behind:
            if guest.record is self._record:
                self._follow(guest.record)
            elif self._record and guest.seen is self._record:
                self._follow(self._record)
                self._unveil(guest.record)
            else:
                self._open(guest.record)

    def _open(self, record: Record) -> None:
        guest, match = self._guest, record.match
        self.warn_of(record.table.mods)
        if guest.copy_error and self._has_copies:
            self._has_copies, self._is_warned = False, True
            told = tr("Your copy of the room's mod does not fit its game, and is set aside.")
            self.notify(sentences(told, guest.copy_error))
        elif self._record and guest.game_id == self._game_id:
            self.notify(tr("The game was resumed from an earlier save, so play goes on from there."))
        elif self._record and not self._record.ended:
            self.notify(tr("Another game began while you were away."))
        self._record, self._game_id, self._reported = record, guest.game_id, len(record.lines)
        self._series = self._series.at(record.table)
        if self._bot and record.table.game.name != guest.game.name and not record.ended:
            title = record.table.game.worded(record.table.game.title)
            raise NetworkError(tr("The room now plays {game}. To load your bot for that, join again.", game=title))
        self._driver = self._bot.seat(match, guest.seat) if self._bot and guest.seat is not None else None
        people = self._people(record.table)

        self._keep(record)
        self._report(*map(Written, record.lines), Started(match, people, self._series))
        self._end_if_over(record)

    def _unveil(self, whole: Record) -> None:
        self._record, self._reported = whole, len(whole.lines)
        self._keep(whole)
        self._report(*map(Written, whole.lines), Unveiled(whole.match))
        self._end_if_over(whole)

    def _keep(self, record: Record) -> None:
        guest, (start, *rest) = self._guest, record.lines
        self._close_save()
        if self.keeps_record:
            own = start | {"you": guest.seat} if self.is_person else start
            self._save = open_joined(guest.game_id, guest.seat, [own, *rest], self.notify)
        if self._save and self._bot:  # No person has a stake in this copy, and the host's own is synced.
            self._save.syncs = False

    def _follow(self, record: Record) -> None:
        if len(record.lines) < self._reported and (taken := self._guest.taken_back):
            line, self._reported = undo_line(record.match.state.turn, taken[1], back=True), len(record.lines)
            if self._save:
                self._save.write(line)
            self._report(Written(line), TakenBack(taken[0]))
        lines: list[Json] = record.lines[self._reported :]
        if not lines:
            return
        first, self._reported, match = self._reported, len(record.lines), record.match
        if self._save:
            self._save.write(*lines)
        for number, line in enumerate(lines, first):
            self._report(Written(line))
            if line["type"] != "end":
                turn, asked = match.steps[number - 1], match.rules.question(match.after_steps(number - 1)[0])
                if self._guest.was_played_for_us(turn, number) and not (asked and len(asked.options) == 1):
                    by_host = N_("The host stopped waiting, and had a bot move for you.")
                    self.notify(tr(TIME_WAS_UP if self._is_at_a_server else by_host))
                self._report(Decided(turn, number, hurry=line is not lines[-1] or self._inbox.qsize() > HURRY))
        self._end_if_over(record)

    def _end_if_over(self, record: Record) -> None:
        if record.ended:
            self._close_save()
            self._series = self._series.after(record.match)
            self._report(Finished(record.table, self._series))

    def _move_by_bot(self, driver: Driver) -> None:
        assert self._record
        match, pending, self._pending = self._record.match, self._pending, None
        if not pending or pending.state is not match.state:  # The host may have moved on meanwhile.
            self._pending = PendingMove(driver, match.state)
            self._report(Thinking(self._pending.work_out))
            return
        try:
            self.submit(ask_bot(pending, match.state, match.check))
        except BotError as error:
            if NOT_RUN in str(error):
                files = mod_files(match.table.mods)
                # Translators: "it" is a guest's bot, and {files} are the files of mods.
                told = tr("It used the model, which needs the room's {files}.", files=listed(files, "and"))
                error = BotError(sentences(told, _how_to_load(files)), error.cause)
            self._report(Failed(BotError(failure_message(match, error), error.cause)))

    def _flush(self) -> None:
        while self._guest.outbox:
            self.send(self._guest.outbox.pop(0))

    def _close_save(self) -> None:
        if self._save:
            self._save.close()
        self._save = None
