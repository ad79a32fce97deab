"""A room that a server keeps. It runs as a host's does, but has no seat of its own, and is all on the disk."""

import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from hadronize.bots.base import Bot
from hadronize.core import record
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.game import SEARCH
from hadronize.core.language import ENGLISH, speaking
from hadronize.core.match import Turn
from hadronize.core.names import NAMES
from hadronize.core.rules import Json
from hadronize.core.table import GUEST, Table
from hadronize.games import DEFAULT
from hadronize.net.audience import GuestPage
from hadronize.net.orders import Order, read_seconds
from hadronize.net.protocol import new_code
from hadronize.plugins.mods import load_rules
from hadronize.session import planning
from hadronize.session.base import Clock
from hadronize.session.host import HostSession, check_clock
from hadronize.session.thinkers import RemoteBot, Thinkers
from hadronize.session.turn_clock import TurnClock
from hadronize.store import served
from hadronize.store.notes import Notes
from hadronize.store.reader import RecordFile
from hadronize.store.rebuild import with_its_code
from hadronize.store.rooms import RoomFile, new_secret
from hadronize.store.served import ServedRoom
from hadronize.store.writer import RecordWriter

MOST_BYTES = 4 * 2**20  # In one game's record.


class Services(NamedTuple):
    """What all of a server's rooms share."""

    clock: Clock
    thinkers: Thinkers
    check_disk: Callable[[], None]  # Raises BadInput if there is no room for another game.
    page: GuestPage | None = None


def new_room(options: Json) -> ServedRoom:
    """A new room with the options that a visitor has sent. Raises BadInput."""
    options = {"game": DEFAULT.name, "bots": [], "shuffle": False, "guests": 0} | options
    room = RoomFile("", 0, new_code(), check_clock(read_seconds(options, "clock")), new_secret()[:16], {})
    plan, guests = _plan(options, field(options, "bots", list)), field(options, "guests", int)
    if guests:
        plan.game.check_seats(max(guests, 0) and guests + len(plan.players))
    if reason := guests and load_rules(plan).why_not_seats(guests + len(plan.players)):
        raise BadInput(reason)
    return ServedRoom(
        new_secret()[:6], room, planning.rules_of(plan), _bots(plan), field(options, "shuffle", bool), guests
    )


def _plan(rules: Json, bots: list[Json]) -> Table:
    plan = planning.with_rules(Table(DEFAULT), rules)
    for bot in bots:
        plan = planning.with_bot(plan, bot, [name for name, _ in plan.players], len(NAMES) - 1)
    return plan


def _bots(plan: Table) -> tuple[Json, ...]:
    return tuple(player._asdict() for player in plan.players)


class ServedSession(HostSession):
    is_standing = True

    def __init__(self, kept: ServedRoom, services: Services, cleanup: ExitStack, stir: Callable[[], None]) -> None:
        """Raises BadInput if what is kept is damaged. `stir` asks, from any thread, that it be polled."""
        self._kept, self._services, self._on_stir = kept, services, stir
        plan = _plan(kept.rules, list(kept.bots))
        rules, guests = load_rules(plan), kept.guests or None
        super().__init__(
            plan, rules, cleanup, kept.room, services.clock, guests=guests, shuffle=kept.shuffle, page=services.page
        )
        self.room.seating.removed = list(kept.removed)
        self.files.new_save = lambda warn: RecordWriter(served.new_game(kept.room.code), "x", warn)
        self.notes = Notes(series=kept.series)
        if kept.game:
            self._reopen_game(served.folder_of(kept.room.code) / kept.game, cleanup)
        else:
            self.room.open_lobby()

    @property
    def is_due(self) -> bool:
        """Whether the passing of time alone has given it something to do."""
        return self.seconds_left == 0 or self.room.has_new_owner

    @property
    def is_searching(self) -> bool:
        """Whether the bot that is to move is `search`, which is slow."""
        return self.match.table.players[self.match.seat].kind == SEARCH

    def _reopen_game(self, path: Path, cleanup: ExitStack) -> None:
        writer = cleanup.enter_context(closing(RecordWriter.reopen(path, self.notify)))
        file = RecordFile(path, self.notify, writer.fileno())
        saved = file.check(lines := file.choose(None))
        if not saved.checked:  # The server wrote it, so it names only code that the server had.
            saved = with_its_code(saved)
        guests = {name for name, kind in saved.table.players if kind == GUEST}
        if not saved.match.result and guests != self.room.keys.keys():
            raise BadInput("its keys are not those of the game's guests")
        self._turn_clock = TurnClock(self._room_file.bot_after, max(0, time.time() - path.stat().st_mtime))
        if not saved.ended:
            writer.continue_at(lines[-1].end, file.encoding)
        self.files.save, self.rules = writer, saved.match.rules
        self.resume(saved.match, saved.lines)

    def _stir(self) -> None:
        self._on_stir()

    def _bot(self, name: str, kind: str, table: Table) -> Bot:
        return RemoteBot(kind, self._services.thinkers, lambda: self.room.relay, self.notify)

    def _may_take_long(self, kind: str) -> bool:
        return len(self.rules.moves(self.match.state)) > 1

    def _deal(self, *, all_here: bool) -> None:
        self._services.check_disk()
        super()._deal(all_here=all_here)

    def _start_by_itself(self) -> None:
        """On a full disk the room stays open, and its owner can start the game later."""
        try:
            with speaking(ENGLISH):
                self._services.check_disk()
        except BadInput as error:
            self._plan(self._next._replace(guests=None))
            self.room.open_lobby()
            self.room.decline(self.room.state.owner, str(error))
        else:
            super()._start_by_itself()

    def _obey(self, by: str, order: Order) -> None:
        super()._obey(by, order)
        if order.name in ("rules", "clock"):
            self.notify(f"{by} set {self.room.state.rules_in_words}. {self.room.state.clock_in_words}")

    def _step(self) -> None:
        if self.room.has_new_owner:
            self.room.announce()
        super()._step()

    def _played(self, turn: Turn) -> None:
        super()._played(turn)
        match = self.match
        if self._playing and self.files.save and self.files.save.size > MOST_BYTES:
            self.room.send_news("too-long", match.table.players[match.seat].name)
            self._write(record.end_line(match.forfeit(match.seat), "timeout"))
            self._end()

    def _send(self, line: Json) -> None:
        self._check_saved()
        super()._send(line)

    def _check_saved(self) -> None:
        """A host plays on without its disk. A server does not, since nobody there would be warned."""
        if self.files.save and not self.files.save.whole:
            raise OSError("the disk did not take a turn")

    def _keep_notes(self, notes: Notes) -> None:
        self.notes = notes

    def _keep_room(self, earlier: Path | None) -> None:
        self._check_saved()
        now = self._kept._replace(
            room=self._room_file._replace(keys=self.room.keys, marks=self.room.marks),
            rules=planning.rules_of(self._next.table),
            bots=_bots(self._next.table),
            shuffle=self._next.shuffle,
            guests=self._next.guests or 0,
            removed=tuple(self.room.seating.removed),
            game=self._save.name if self._save else "",
            series=self.notes.series,
        )
        if now != self._kept:
            served.keep(now)
            self._kept = now
