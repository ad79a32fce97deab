"""All of a server's rooms: making them, keeping those in use in memory, and letting the rest expire."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from threading import Lock, RLock
from typing import NamedTuple

from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.rules import Json
from hadronize.net.admission import Quota, Refusal
from hadronize.net.audience import GuestPage
from hadronize.net.protocol import is_among
from hadronize.net.room import Room
from hadronize.session import updates
from hadronize.session.base import Clock
from hadronize.session.served import ServedSession, Services, new_room
from hadronize.session.thinkers import Thinkers
from hadronize.store import served
from hadronize.store.served import ServedRoom

DAY = 86400
IDLE = 300  # Seconds without a connection, after which a room leaves memory.
LIFETIME, UNPLAYED_LIFETIME = 30 * DAY, 2 * DAY  # Seconds from a room's last change until it expires.
SWEEP = 60  # Seconds between counts of the disk.
SHUT_AFTER_FAILURE = 5  # Seconds for which a room that has failed stays shut.
SLOW = 2  # Seconds. A room whose bot's last move took longer uses the pool for slow bots.
STEPS = 50  # The most updates that one room handles before the others get their turn.


class Limits(NamedTuple):
    rooms: int
    megabytes: int
    rooms_a_day: int = 20  # From one address.


class _OpenRoom:
    """A room in memory. Only one thread at a time works on it."""

    def __init__(self, kept: ServedRoom, hall: "Hall") -> None:
        self.code, self._label, self._hall = kept.room.code, kept.label, hall
        self.last_used, self.is_open = hall.services.clock(), False
        self._working, self._flags = RLock(), Lock()
        self._is_queued = self._is_stirred = self._is_slow = False
        with ExitStack() as cleanup:
            self.session = ServedSession(kept, hall.services, cleanup, self.stir)
            self._cleanup = cleanup.pop_all()
        self.session.room.link = hall.link_to(self.code)
        self.session.unreported()  # It is no news that the game so far has been played.
        self.is_open = True

    def log(self, text: str) -> None:
        self._hall.log(f"room {self._label}: {text.replace(self.code, self._label)}")

    def stir(self) -> None:
        """Have a worker poll the room's session. It is called from any thread."""
        with self._flags:
            self._is_stirred = True
            if self.is_open and not self._is_queued:
                self._is_queued = True
                _submit(self._hall.workers, self._work)

    def close(self) -> None:
        with self._working:
            self.is_open = False
            self.session.room.close()
            self._cleanup.close()

    @contextmanager
    def _shut_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Whatever it is, it must cost only this room, which its files bring back.
            self.log(f"It has failed, and will be opened again: {type(error).__name__}: {error}")
            self._hall.shut(self)

    def _work(self) -> None:
        with self._shut_on_failure():
            with self._working:
                if not self.is_open or self._take_steps():
                    return
            with self._flags:
                self._is_queued = False
            if self._is_stirred:
                self.stir()

    def _think(self, thought: Callable[[], None]) -> None:
        """While a bot thinks, the room stays queued, but holds none of the workers."""
        with self._shut_on_failure():
            began = self._hall.services.clock()
            thought()
            self._is_slow = self._hall.services.clock() - began > SLOW
            _submit(self._hall.workers, self._work)

    def _take_steps(self) -> bool:
        """Poll the session. Returns whether a bot has been set thinking."""
        self._is_stirred = False
        for _ in range(STEPS):
            match self.session.poll():
                case None:
                    return False
                case updates.Thinking(thought):
                    lane = self._hall.searches if self.session.is_searching else self._hall.quick_bots
                    _submit(self._hall.slow_bots if self._is_slow else lane, partial(self._think, thought))
                    return True
                case updates.Notice(text):
                    self.log(text)
                case updates.Started(match):
                    self.log(f"A game of {match.table.game.title} has begun, with {len(match.table.players)} seats.")
                case updates.Finished():
                    self.log("The game is over.")
                case updates.Failed(error):
                    raise error
        self._is_stirred = True
        return False


def _submit(pool: ThreadPoolExecutor, work: Callable[[], None]) -> None:
    with suppress(RuntimeError):  # The server is stopping.
        pool.submit(work)


class Hall:
    def __init__(
        self, limits: Limits, clock: Clock, log: Callable[[str], None], page: GuestPage | None, public_url: str = ""
    ) -> None:
        self._limits, self.log, self._public_url = limits, log, public_url
        self.services = Services(clock, Thinkers(), self._check_disk, page)
        self.workers = ThreadPoolExecutor(8)  # They mostly wait for the disk.
        self.quick_bots, self.searches = ThreadPoolExecutor(2), ThreadPoolExecutor(min(4, os.cpu_count() or 1))
        self.slow_bots = ThreadPoolExecutor(2)
        self._open: dict[str, _OpenRoom] = {}
        self._failed: dict[str, float] = {}  # By code, when each failed room was shut.
        self._lock = RLock()  # For opening and shutting rooms. Nothing that plays one waits for it.
        self._made = Quota(limits.rooms_a_day, DAY)
        self._rooms = self._bytes = 0
        self._sweep()

    def link_to(self, code: str) -> str:
        return self._public_url and f"{self._public_url}{code}"

    def make(self, options: Json, address: str) -> str:
        """Make a room, and return its code. Raises BadInput for options that cannot be met, and Refusal at a limit."""
        kept, now = new_room(options), self.services.clock()
        with self._lock:
            if self._made.is_spent(address, now):
                told = N_("One address can make {most} rooms a day. Use one again.")
                raise Refusal("limit", told.format(most=self._limits.rooms_a_day))
            if self._rooms >= self._limits.rooms or self._is_full:
                raise Refusal("limit", N_("This server has no space for another room. Try again another day."))
            while served.folder_of(kept.room.code).exists():
                kept = new_room(options)
            try:
                served.keep(kept)
            except OSError as error:
                self.log(f"A room could not be made: {error.strerror}.")
                raise Refusal("limit", N_("This server cannot store a room now. Try again later.")) from None
            self._made.spend(address, now)
            self._rooms, self._bytes = self._rooms + 1, self._bytes + 2 * served.BLOCK
        self.log(f"room {kept.label}: It was made from {address}.")
        return kept.room.code

    def find(self, code: str, key: str | None = None) -> Room | None:
        """The room with that code, and with a seat of that `key` if one is given. Raises Refusal if it cannot open."""
        with self._lock:
            if (opened := self._open.get(code) or self._load(code, key)) is None:
                return None
            opened.last_used = self.services.clock()
        room = opened.session.room
        return room if key is None or is_among(key, room.keys.values()) else None

    def look_after(self) -> None:
        """Run the turn clocks, and put idle rooms away. Call it a few times a second."""
        now = self.services.clock()
        for opened in list(self._open.values()):
            if not opened.session.room.is_empty:
                opened.last_used = now
                if opened.session.is_due:
                    opened.stir()
            elif now > opened.last_used + IDLE:
                with self._lock:
                    if now > opened.last_used + IDLE and self._open.get(opened.code) is opened:
                        del self._open[opened.code]
                        opened.close()
                        opened.log("It is idle, and has left memory.")
        if now > self._swept + SWEEP:
            self._sweep()

    def shut(self, failed: _OpenRoom) -> None:
        with self._lock:
            failed.close()
            if self._open.get(failed.code) is failed:
                del self._open[failed.code]
                self._failed[failed.code] = self.services.clock()

    def close(self) -> None:
        """A bot's move that is being thought of is dropped, and is asked for again once its room is opened."""
        self.workers.shutdown()
        with self._lock:
            for opened in self._open.values():
                opened.close()
        self.services.thinkers.close()
        for lane in (self.quick_bots, self.searches, self.slow_bots):
            lane.shutdown(cancel_futures=True)

    @property
    def _is_full(self) -> bool:
        return self._bytes >= self._limits.megabytes * 2**20

    def _check_disk(self) -> None:
        if self._is_full:
            raise BadInput(tr("This server's disk is full, so no game can start. Try again another day."))

    def _load(self, code: str, key: str | None) -> _OpenRoom | None:
        shut = Refusal("limit", N_("This room cannot be opened now. Try again later, or tell whoever runs the server."))
        if code in self._failed and self.services.clock() < self._failed[code] + SHUT_AFTER_FAILURE:
            raise shut
        kept = None
        try:
            if not (kept := served.read(code)) or not (key is None or is_among(key, (kept.room.keys or {}).values())):
                return None
            self._open[code] = opened = _OpenRoom(kept, self)
        except Exception as error:  # Whatever it is, it must cost only this room.
            self._failed[code], label = self.services.clock(), kept.label if kept else f"{code[:2]}…"
            self.log(f"room {label}: It cannot be opened: {str(error).replace(code, label)}")
            raise shut from None
        self._failed.pop(code, None)
        opened.log("It is in memory.")
        opened.stir()
        return opened

    def _sweep(self) -> None:
        self._swept, rooms, size = self.services.clock(), 0, 0
        for usage in served.usages():
            with self._lock:
                is_old = time.time() > usage.changed + (LIFETIME if usage.has_game else UNPLAYED_LIFETIME)
                if is_old and usage.code not in self._open:
                    served.remove(usage.code)
                    self.log("A room has expired.")
                else:
                    rooms, size = rooms + 1, size + usage.size
        self._rooms, self._bytes = rooms, size
