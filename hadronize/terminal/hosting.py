"""The host's side of a game over the network: the lobby, and waiting for guests."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from queue import Empty
from types import TracebackType

from hadronize.core.errors import BadInput
from hadronize.core.game import Json
from hadronize.core.match import Match
from hadronize.core.table import GUEST, Player, Table
from hadronize.drivers.bots import load_bot
from hadronize.net.address import shown_addresses
from hadronize.net.room import Room
from hadronize.net.server import Server, listen
from hadronize.store.journal import Journal
from hadronize.store.keys import RoomNote, forget_room, new_key, remember_room
from hadronize.terminal.front import Front, Quit
from hadronize.terminal.results import command, counted
from hadronize.terminal.streams import is_terminal, typed_line, warn

MOMENT = 0.02
LINGER = 5  # Seconds for guests who have dropped to come back for the ending.


class Hosting:
    def __init__(self, table: Table, note: RoomNote, places: int, front: Front, cleanup: ExitStack) -> None:
        """Open the room. A note with keys reopens that of a saved game."""
        self.front = front
        advice = "Try another --bind, or --port 0." if note.keys is None else "Resume once that address is free."
        listener = listen(note.bind, note.port, advice)
        self.note = note._replace(port=listener.getsockname()[1])
        own = [name for name, kind in table.players if kind != GUEST]
        self.room = Room(note.code, table.game, own, places, front.note, note.keys)
        self._stand_in = load_bot("bot", table.game, table.unmodded_rules(), cleanup)
        self._match: Match | None = None
        self._save: Path | None = None
        cleanup.enter_context(closing(Server(self.room, listener)))
        cleanup.push(self._leave)
        self.addresses = shown_addresses(note.bind, self.note.port, note.code)
        title = f"The {table.game.title} room is open{' again' * (note.keys is not None)}."
        warn(f"{title} Guests run {'one of these' if self.addresses[1:] else 'this'}:\n")
        warn("".join(f"  {command('join', address)}\n" for address in self.addresses))

    def lobby(self, table: Table, guests: int | None) -> Table:
        """Wait for that many guests, or for Enter, and return the table with them at it."""
        least = max(1, table.game.seats[0] - len(table.players))
        by_hand = is_terminal(sys.stdin) or guests is None
        warn(f"Waiting for {counted(guests, 'guest')}." if guests else "Press Enter to start, once everyone is here.")
        while not (guests and self.room.close_lobby(guests)):
            time.sleep(MOMENT)
            line = typed_line() if is_terminal(sys.stdin) or not by_hand else self._piped_line()
            if line in ("q", "quit"):
                raise Quit
            if line is not None and self.room.close_lobby(least):
                break
            if line is not None:
                warn(f"Not yet: the game needs {counted(least, 'guest')}. Press Enter once they are here.")
        return table._replace(players=(*table.players, *(Player(name, GUEST) for name in self.room.seats)))

    def _piped_line(self) -> str:
        if line := sys.stdin.readline():
            return line.strip().lower()
        raise BadInput("There is no terminal to start the game from. Use --guests N to start when N have joined.")

    def begin(self, match: Match, past: Sequence[Json], save: Journal | None) -> Callable[[Json], None]:
        """Send the guests the game so far, and return the way to send them each further line."""
        resumed = self._match is None and self.note.game_id
        keys = {name: seat.key for name, seat in self.room.seats.items()}
        self.note = self.note._replace(game_id=resumed or new_key()[:16], keys=keys)
        if self._save:
            forget_room(self._save)
        self._match, self._save = match, save.path if save else None
        if save:
            remember_room(save.path, self.note)
        self.room.begin(self.note.game_id, match, past)
        return partial(self.room.publish, match)

    def guest_move(self, match: Match) -> int:
        state, room = match.state, self.room
        name, limit = match.table.players[state.active].name, self.note.bot_after
        deadline = time.monotonic() + (float("inf") if limit is None else limit)

        def give_up() -> None:
            nonlocal deadline
            deadline = 0

        def arrival() -> int | None:
            with suppress(Empty):
                turn, move = room.moves.get(timeout=0 if room.seats[name].handed_over else MOMENT)
                return move if turn == state.turn else None
            if not room.seats[name].handed_over and time.monotonic() < deadline:
                return None
            room.hand_over(name)
            if not room.seats[name].handed_over:  # They are here, only slow, so it is for one move.
                self.front.note(f"A bot moved for {name}.")
            return self._stand_in.seat(match, state.active)(state)

        return self.front.wait(arrival, lambda: room.company.waiting_for(name), {"b": ("let a bot play", give_up)})

    def _leave(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        finished = self._match is not None and self._match.result is not None
        if finished and kind is None:
            deadline = time.monotonic() + LINGER
            while time.monotonic() < deadline and any(
                seat.status == "away" and not seat.saw_end for seat in self.room.seats.values()
            ):
                time.sleep(MOMENT)
        # After a crash or Ctrl-C in mid-game there is no goodbye, so the guests wait for a resume.
        if finished or kind is Quit or self._match is None:
            self.room.say_goodbye()
        if finished and self._save:
            forget_room(self._save)
