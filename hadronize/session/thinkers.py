"""A server's bots think in other processes, so that they hold up no other room, and can be ended."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Lock, Timer, local
from typing import Any

from hadronize.bots.base import Bot, Driver
from hadronize.bots.child import Child
from hadronize.bots.loading import stock_bot
from hadronize.core.match import Match
from hadronize.net.relay import Relay
from hadronize.store.rebuild import Record, open_record, with_its_code

LONGEST_THOUGHT = 10  # Seconds.
REMEMBERED = 100  # Games that one process need not play again from their start.
BOOT = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Thinkers:
    """The bots' processes. Each thread that asks for a move has one of its own."""

    def __init__(self, longest: float = LONGEST_THOUGHT) -> None:
        self._longest, self._own = longest, local()
        self._children: set[Child] = set()
        self._lock, self._is_closed = Lock(), False

    def move(self, relay: Relay, kind: str) -> int | None:
        """None if the bot has failed, or has taken too long. Raises OSError if no process can be had."""
        with self._lock:
            if self._is_closed:
                return None
            if getattr(self._own, "child", None) not in self._children:
                self._own.child = Child([sys.executable, "-P", "-c", BOOT, *sys.path])
                self._children.add(self._own.child)
        child: Child = self._own.child
        seat = relay.match.seat
        viewer = seat if relay.match.rules.has_secrets else None
        (timer := Timer(self._longest, self._end, [child])).start()
        try:
            child.send(json.dumps([f"{relay.game_id} {viewer}", kind, list(relay.lines(seat))]).encode() + b"\n")
            return int(child.output.readline())
        except (OSError, ValueError):
            self._end(child)
            return None
        finally:
            timer.cancel()

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for child in list(self._children):
            self._end(child)

    def _end(self, child: Child) -> None:
        with self._lock:
            if child not in self._children:
                return
            self._children.remove(child)
        child.close(0)


class RemoteBot(Bot):
    def __init__(
        self, kind: str, thinkers: Thinkers, relay: Callable[[], Relay | None], warn: Callable[[str], None]
    ) -> None:
        self._kind, self._thinkers, self._relay, self._warn = kind, thinkers, relay, warn

    def seat(self, match: Match, seat: int) -> Driver:
        """The bot's process is given only the seat's own lines."""
        return self._driver(match, seat, None)

    def _driver(self, match: Match, seat: int, seed: int | None) -> Driver:
        def choose(state: Any) -> int:
            first, *others = match.rules.moves(state)
            if not others or not (relay := self._relay()):
                return first
            if (move := self._thinkers.move(relay, self._kind)) is not None:
                return move
            self._warn(f"The bot {self._kind} gave no move in time, so its first legal move was played.")
            return question.default if (question := match.rules.question(state)) else first

        return choose


def serve() -> None:
    """A bot's process: it prints a move for each request. It gets a guest's lines, and so cannot know the deal."""
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(Exception):  # The server sees it end, and says so. If the server has gone, there is nobody to tell.
        _answer_all()


def _answer_all() -> None:
    games: dict[str, tuple[list[str], Record]] = {}  # By game, with the most recent game last.
    for request in sys.stdin.buffer:
        game_id, kind, lines = json.loads(request)
        known, record = games.pop(game_id, ([], None))
        if not record or lines[: len(known)] != known:  # A card has been taken back.
            known, record = lines[:1], open_record(json.loads(lines[0]))
            record = record if record.match.rules.is_loaded else with_its_code(record)
        for line in lines[len(known) :]:
            record.add(json.loads(line))
        games[game_id], match = (lines, record), record.match
        if len(games) > REMEMBERED:
            del games[next(iter(games))]
        print(stock_bot(match.table.game, kind).seat(match, match.seat)(match.state), flush=True)
