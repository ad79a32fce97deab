"""A table with a room attached: the lobby, the guests' moves, and the bot that stands in for them."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from hadronize.bots.loading import load_bot
from hadronize.core import record
from hadronize.core.chance import random_seed
from hadronize.core.errors import BadInput
from hadronize.core.match import Match
from hadronize.core.rules import Json, Rules
from hadronize.core.table import GUEST, Player, Table
from hadronize.core.wording import by_count
from hadronize.net.address import shown_addresses
from hadronize.net.protocol import Presence, too_large, wire
from hadronize.net.relay import TAKE_BACK
from hadronize.net.room import GuestPage, Room
from hadronize.net.seating import Seating
from hadronize.plugins.mods import seat_counts
from hadronize.session.base import Clock
from hadronize.session.own import OwnSession
from hadronize.session.prompts import Command, Lobby, Prompt, Waiting
from hadronize.session.updates import Closed, RoomOpened
from hadronize.store.rooms import RoomFile, new_secret, remove_room, write_room

LINGER = 5  # Seconds for guests who have dropped to come back for the ending.


class HostSession(OwnSession):
    networked = True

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
        if room.keys is None and (cause := too_large(wire({"sheets": record.sheets(rules, rules.record_version)}))):
            raise BadInput(cause)
        super().__init__(table, rules, cleanup, record_path)
        self._table, self._room_file, self._clock = table, room, clock
        self._wanted, self._shuffle = guests, shuffle
        own = [name for name, kind in table.players if kind != GUEST]
        counts = seat_counts(table, rules)
        planned = len(own) + guests if guests else max(counts[-1], len(own) + 1)
        if room.keys is None and (reason := rules.why_not_seats(planned)):
            raise BadInput(reason)
        self._guest_counts = [count - len(own) for count in counts if count > len(own)]
        seating = Seating(own, guests or counts[-1] - len(own), room.keys)
        self._page = page
        self.room = Room(
            room.code, table.game, seating, clock, self.notify, self.wake.set, rules.record_version, page, table.mods
        )
        self._stand_in = load_bot("bot", table, cleanup)
        self._in_lobby = True
        self._save: Path | None = None  # The one whose room file is on disk.
        self._move_due: float | None = None
        self._closing_at: float | None = None

    def listen(self, cleanup: ExitStack) -> None:
        """Open the room to the network."""
        from hadronize.net.server import Server, listen

        bind, port, code, *_ = self._room_file
        again = self._room_file.keys is not None
        listener = listen(
            bind, port, "Resume once that address is free." if again else "Try another --bind, or --port 0."
        )
        port = listener.getsockname()[1]
        self._room_file = self._room_file._replace(port=port)
        self._report(RoomOpened(self._table.game.title, shown_addresses(bind, port, code), again))
        cleanup.callback(Server(self.room, listener, self._page.respond if self._page else lambda _: None).close)
        cleanup.callback(self._close_if_done)

    @property
    def prompt(self) -> Prompt:
        if self._closing_at is not None:
            return Waiting("Waiting a moment for guests who missed the ending.")
        if self._in_lobby and self._wanted:
            return Lobby(
                by_count(self._wanted, "Waiting for 1 guest.", "Waiting for {count} guests."), (Command.START,)
            )
        if self._in_lobby:
            return Lobby("Press Enter to start, once everyone is here.", (Command.START,), automatic=False)
        if name := self._awaited():
            return Waiting(self.room.roster.waiting_for(name), (Command.HAND_OVER,))
        return super().prompt

    def _start(self) -> None:
        if self.room.close_lobby(self._guest_counts):
            self._seat_guests()
        else:
            least = next((count for count in self._guest_counts if count > len(self.room.keys)), 1)
            needs = by_count(least, "Not yet: the game needs 1 guest.", "Not yet: the game needs {count} guests.")
            self._decline(f"{needs} Press Enter once they are here.")

    def _hand_over(self) -> None:
        self._move_due = -math.inf

    def leave(self) -> None:
        finished = not self._in_lobby and not self._playing
        self._closing_at = self._clock() + LINGER if finished and self._closing_at is None else -math.inf

    def _people(self, table: Table) -> tuple[int, ...]:
        return table.humans

    def _is_saved(self, table: Table) -> bool:
        return True

    def _rematch_seed(self) -> None:
        return None

    def _seat_guests(self) -> None:
        table = self._table
        table = table._replace(players=(*table.players, *(Player(name, GUEST) for name in self.room.keys)))
        if self._shuffle:
            seed = random_seed() if table.seed is None else table.seed
            table = table._replace(players=table._replace(seed=seed).shuffled().players)
        self.begin(Match(table, self.rules))

    def _opened(self, lines: Sequence[Json]) -> None:
        resumed_id = self._room_file.game_id if self._in_lobby else ""
        self._room_file = self._room_file._replace(game_id=resumed_id or new_secret()[:16], keys=self.room.keys)
        self._in_lobby = False
        if self._save:
            remove_room(self._save)
        self._save = self.files.save.path if self.files.save else None
        if self._save:
            write_room(self._save, self._room_file)
        self._relay_afresh(lines)

    def _relay_afresh(self, lines: Sequence[Json]) -> None:
        """The protocol has no undo line, so after a card is taken back, guests are sent the game as it now stands."""
        if any(line["type"] == "undo" for line in lines):
            ending = [line for line in lines if line["type"] == "end"]
            lines = [line for line in record.lines(self.match) if line["type"] != "end"] + ending
        self.room.begin(self._room_file.game_id, self.match, lines, self._series)

    def _write(self, line: Json) -> None:
        super()._write(line)
        if line["type"] == "undo":
            self._relay_afresh([line])
        else:
            self.room.publish(line)

    def _awaited(self) -> str | None:
        """The guest who is to decide."""
        player = self.match.table.players[self.match.seat] if self._playing else None
        return player.name if player and player.kind == GUEST else None

    def _step(self) -> None:
        if self._closing_at is not None:
            if self._clock() >= self._closing_at or not self.room.ending_awaited:
                self._close()
                self._report(Closed())
        elif self._in_lobby:
            if self._wanted and self.room.close_lobby([self._wanted], all_here=True):
                self._seat_guests()
        elif name := self._awaited():
            if (move := self._guest_move(name)) == TAKE_BACK:
                self._put_card_back()
            elif move is not None:
                self._move_due = None
                self._played(self.match.submit(move))
        else:
            super()._step()

    def _guest_move(self, name: str) -> int | None:
        if self._move_due is None:
            self._move_due = self._clock() + (self._room_file.bot_after or math.inf)
        if (move := self.room.move) is not None:
            return move
        if self._clock() < self._move_due and Presence(name, "bot") not in self.room.roster.players:
            return None

        if not self.room.hand_over(name):  # They are here, only slow, so it is for one move.
            self.notify(f"A bot moved for {name}.")
        return self._stand_in.seat(self.match, self.match.seat)(self.match.state)

    def _close_if_done(self) -> None:
        # After a crash or Ctrl-C in mid-game there is no goodbye, so the guests wait for a resume.
        if not self._playing:
            self._close()

    def _close(self) -> None:
        self.room.say_goodbye()
        self.room.close()
        if self._save and not self._playing:
            remove_room(self._save)
