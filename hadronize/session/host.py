"""A table with a room attached: the lobby, the owner's orders, the guests' moves, and the bot that stands in."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from hadronize.core import record
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.language import ENGLISH, speaking, tr
from hadronize.core.match import Match
from hadronize.core.rules import Json, Rules
from hadronize.core.table import GUEST, Table
from hadronize.core.wording import brief, by_count
from hadronize.net.address import shown_addresses
from hadronize.net.audience import GuestPage
from hadronize.net.orders import LONGEST_CLOCK, THE_HOST, Order, RoomState, read_seconds
from hadronize.net.relay import TAKE_BACK
from hadronize.net.room import Room
from hadronize.net.seating import Seating
from hadronize.plugins.mods import seat_counts
from hadronize.session.base import Clock
from hadronize.session.own import OwnSession
from hadronize.session.planning import NextGame, check_size, why_no_start
from hadronize.session.prompts import Command, Lobby, Prompt, Waiting
from hadronize.session.turn_clock import TurnClock
from hadronize.session.updates import Closed, RoomOpened
from hadronize.store.rooms import RoomFile, new_secret, remove_room, write_room

LINGER = 5  # Seconds for guests who have dropped to come back for the ending.
STAND_IN = "bot"


class HostSession(OwnSession):
    networked = True
    is_standing = False

    def __init__(
        self,
        table: Table,
        rules: Rules[Any],
        cleanup: ExitStack,
        room: RoomFile,
        clock: Clock,
        *,
        guests: int | None = None,
        shuffle: bool = False,
        record_path: Path | None = None,
        page: GuestPage | None = None,
    ) -> None:
        """It starts in the lobby, until that many guests have come. A room with keys is a saved game's: `resume` it."""
        plan = table._replace(players=tuple(player for player in table.players if player.kind != GUEST))
        if room.keys is None:
            check_size(rules)
            most = max(seat_counts(table, rules)[-1], len(plan.players) + 1)
            if reason := rules.why_not_seats(len(plan.players) + guests if guests else most):
                raise BadInput(reason)
        super().__init__(table, rules, cleanup, record_path)
        self._room_file, self._clock, self._page = room, clock, page
        self._turn_clock = TurnClock(room.bot_after)
        seating = Seating([name for name, _ in plan.players], 0, room.keys, room.marks, standing=self.is_standing)
        for seat in seating.guests.values():
            seat.away_since = clock()
        self.room = Room(room.code, plan, rules, seating, clock, self.notify, self._stir, page)
        self._in_lobby = True  # Until the first game.
        self._save: Path | None = None  # The save whose room file is on the disk.
        self._stored: tuple[Path, RoomFile] | None = None  # What `write_room` was last given.
        self._kept_revision = 0
        self._asked_for = ""  # The guest for whom the host has just asked a bot to move.
        self._is_watched = False  # Whether the host has ever asked that, and so is a person who is there.
        self._closing_at: float | None = None
        self._addresses: Sequence[str] = ()
        self._plan(NextGame(plan, rules, guests, shuffle))

    def listen(self, cleanup: ExitStack) -> None:
        """Open the room to the network."""
        from hadronize.net.server import Server, listen

        bind, port, code, *_ = self._room_file
        again = self._room_file.keys is not None
        advice = tr("Resume once that address is free." if again else "Try another --bind, or --port 0.")
        listener = listen(bind, port, advice)
        port = listener.getsockname()[1]
        self._room_file = self._room_file._replace(port=port)
        self._addresses = shown_addresses(bind, port, code)
        self._report(RoomOpened(self._next.table.game.title, self._addresses, again))
        cleanup.callback(Server(self.room, listener, self._page.respond if self._page else lambda _: None).close)
        cleanup.callback(self._close_if_done)

    @property
    def room_state(self) -> RoomState:
        state, link = self.room.state, f"http://{self._addresses[0]}" if self._addresses else ""
        return state._replace(you=next(iter(state.hosts), ""), link=link)

    @property
    def seconds_left(self) -> float | None:
        return None if (due := self.room.due) is None else max(0, due - self._clock())

    @property
    def prompt(self) -> Prompt:
        if self._closing_at is not None:
            return Waiting(tr("Waiting a moment for guests who missed the ending."))
        if self._in_lobby and self._next.guests:
            return Lobby(
                by_count(self._next.guests, "Waiting for 1 guest.", "Waiting for {count} guests."), (Command.START,)
            )
        if self._in_lobby:
            return Lobby(tr("Press Enter to start, once everyone is here."), (Command.START,), automatic=False)
        if name := self._awaited():
            return Waiting(self.room.roster.waiting_for(name), (Command.HAND_OVER,))
        return super().prompt

    def order(self, order: Order) -> None:
        try:
            self._obey(self.room_state.you or THE_HOST, order)
        except BadInput as error:
            self._decline(str(error))

    def leave(self) -> None:
        finished = not self._in_lobby and not self._playing
        self._closing_at = self._clock() + LINGER if finished and self._closing_at is None else -math.inf

    def _start(self) -> None:
        self.order(Order("start"))

    _rematch = _start

    def _hand_over(self) -> None:
        self._asked_for, self._is_watched = self._awaited() or "", True

    def _stir(self) -> None:
        """Ask to be polled, since the room has something new. It is called from any thread."""
        self.wake.set()

    def _obey(self, by: str, order: Order) -> None:
        """Carry out the order that `by` has given, or raise BadInput."""
        room, details = self.room, order.details
        is_bot = order.name == "remove" and any(details.get("name") == name for name, _ in room.state.bots)
        if self._playing and (is_bot or order.name in ("start", "rules", "bot")):
            raise BadInput(tr("That must wait until this game is over."))
        match order.name:
            case "react":
                room.react(by, field(details, "reaction", str))
            case "start":
                # A seat may be kept for someone who is away, but a rematch is for those who have stayed.
                self._deal(all_here=not field({"everyone": self._in_lobby} | details, "everyone", bool))
            case name if is_bot or name in ("rules", "bot"):
                self._plan(self._next.changed(order, [name for name, _ in room.roster.players]))
            case "remove" | "replace":
                room.vacate(field(details, "name", str), for_good=order.name == "remove")
            case "unlock":
                room.unlock(field(details, "name", str))
            case "clock":
                seconds = check_clock(read_seconds(details, "seconds"))
                self._room_file, self._turn_clock = self._room_file._replace(bot_after=seconds), TurnClock(seconds)
                self._plan(self._next)
            case _:
                raise BadInput(f"There is no order {brief(order.name)}.")

    def _plan(self, game: NextGame) -> None:
        counts = game.guest_counts
        self._next = game = game if game.guests in counts else game._replace(guests=None)
        self.room.set_plan(game.table, game.rules, game.guests or max(counts, default=0))
        self.room.set_pace(self._room_file.bot_after, len(game.table.players) + game.guests if game.guests else 0)

    def _deal(self, *, all_here: bool) -> None:
        """Start the next game, or raise BadInput."""
        game, room = self._next, self.room
        self._load_bots(game.table)
        if not room.close_lobby(game.guest_counts, all_here=all_here):
            raise BadInput(why_no_start(room.state, game.guest_counts, all_here=all_here))
        table = game.seated((name for name, _ in room.roster.players), None if self._in_lobby else self.match.table)
        if not self._in_lobby:
            self.notes = self.notes._replace(series=self._series.after(self.match))
        self.rules = game.rules
        self._plan(NextGame(game.table, game.rules))
        self.begin(Match(table, self.rules))

    def _people(self, table: Table) -> tuple[int, ...]:
        return table.humans

    def _is_saved(self, table: Table) -> bool:
        return True

    def _opened(self, lines: Sequence[Json]) -> None:
        resumed_id = self._room_file.game_id if self._in_lobby else ""
        self._room_file = self._room_file._replace(game_id=resumed_id or new_secret()[:16])
        self._in_lobby = False
        earlier, self._save = self._save, self.files.save.path if self.files.save else None
        self._keep_room(earlier)
        self._relay_afresh(lines)

    def _keep_room(self, earlier: Path | None) -> None:
        """Write the room's file if it has changed. `earlier` is the save that it was last stored for."""
        if earlier and earlier != self._save:
            remove_room(earlier)
        now = self._room_file._replace(keys=self.room.keys, marks=self.room.marks)
        if self._save and self._playing and (self._save, now) != self._stored:
            write_room(self._save, now)
            self._stored = self._save, now

    def _relay_afresh(self, lines: Sequence[Json]) -> None:
        """The protocol has no undo line, so after a card is taken back, guests are sent the game as it now stands."""
        if any(line["type"] == "undo" for line in lines):
            ending = [line for line in lines if line["type"] == "end"]
            lines = [line for line in record.lines(self.match) if line["type"] != "end"] + ending
        self.room.begin(self._room_file.game_id, self.match, lines, self._series)

    def _write(self, line: Json) -> None:
        super()._write(line)
        self._send(line)

    def _send(self, line: Json) -> None:
        if line["type"] == "undo":
            self._relay_afresh([line])
        else:
            self.room.publish(line)

    def _end(self) -> None:
        super()._end()
        self.room.open_lobby()

    def _awaited(self) -> str | None:
        """The name of the guest who is to decide, if a guest is."""
        player = self.match.table.players[self.match.seat] if self._playing else None
        return player.name if player and player.kind == GUEST else None

    def _step(self) -> None:
        if self._closing_at is not None:
            if self._clock() >= self._closing_at or not self.room.ending_awaited:
                self._close()
                self._report(Closed())
            return
        while self.room.orders:
            by, order = self.room.orders.popleft()
            try:
                with speaking(ENGLISH):  # Why it cannot be done is sent to a guest.
                    self._obey(by, order)
            except BadInput as error:
                self.room.decline(by, str(error))
        if (revision := self.room.revision) != self._kept_revision:
            self._keep_room(self._save)
            self._kept_revision = revision
        if self._updates:
            return
        if self._in_lobby and self._next.guests and self.room.close_lobby([self._next.guests], all_here=True):
            self._start_by_itself()
        elif (name := self._awaited()) and not self._has_no_choice:
            self._wait_for(name)
        else:
            self.room.set_due(None)
            super()._step()

    def _start_by_itself(self) -> None:
        """All the awaited guests have come, and the lobby is closed."""
        self._deal(all_here=False)

    def _wait_for(self, name: str) -> None:
        is_asked, self._asked_for = self._asked_for == name, ""
        if (move := self.room.move) == TAKE_BACK:
            self._put_card_back()
        elif move is not None:
            self._played(self.match.submit(move))
        elif self._is_late(name) or is_asked:
            match, is_held = self.match, self.room.hand_over(name)
            if self._move_by(self._bot("", STAND_IN, match.table).seat(match, match.seat), STAND_IN) and not is_held:
                self.room.send_news("moved", name)  # They are here, only slow, so it was for one move.

    def _is_late(self, name: str) -> bool:
        """Whether a bot should move for the guest. It never does while no person is there to see it."""
        room, match = self.room, self.match
        is_attended = room.is_attended or bool(self.people) or self._is_watched
        is_held = dict(room.roster.players)[name] == "bot"
        due = self._turn_clock.due(match, self._clock(), is_attended=is_attended)
        room.set_due(None if is_held else due)
        return is_attended if is_held else due is not None and self._clock() >= due

    def _close_if_done(self) -> None:
        # After a crash or Ctrl-C in mid-game there is no goodbye, so the guests wait for a resume.
        if not self._playing:
            self._close()

    def _close(self) -> None:
        self.room.say_goodbye()
        self.room.close()
        if self._save and not self._playing:
            remove_room(self._save)


def check_clock(seconds: float | None) -> float | None:
    if seconds is not None and not 1 <= seconds <= LONGEST_CLOCK:
        raise BadInput(tr("A turn clock runs for 1 second to {days} days.", days=LONGEST_CLOCK // 86400))
    return seconds
