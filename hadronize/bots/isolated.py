"""A bot's file in a process of its own, where it cannot end the game's, freeze the screen or leave the terminal raw."""

import io
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any

from hadronize.bots import processes
from hadronize.bots.base import Bot, Driver, ask_bot, seat_key, step_key
from hadronize.bots.child import Child
from hadronize.bots.python import PythonBot
from hadronize.core.context import Context
from hadronize.core.errors import BadInput, BotError, HadronizeError, user_traceback
from hadronize.core.match import Match
from hadronize.core.model import Model

GRACE = 5  # Seconds for a bot that is not thinking to finish, as by saving what it has learned.
BOOT = f"import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; from {__name__} import serve; serve()"


class IsolatedBot(Bot):
    def __init__(self, path: str, wanted: str) -> None:
        self._child, self._busy = Child([sys.executable, "-P", "-u", "-X", "utf8", "-c", BOOT, *sys.path]), True
        try:
            processes.adopt(self._child.pid)
            self._answer()  # The process notes who its parent is before any of the bot's code can hang.
            self.reads_timeline = self._call(path, wanted)
        except BaseException as error:
            self.close()
            raise BadInput(f"{path} does not load. {error}") if isinstance(error, BotError) else error from None

    def _driver(self, match: Match, seat: int, seed: int | None) -> Driver:
        key, first, sent = seat_key(seed, seat), True, match.timeline[:0]
        needs_turns = self.reads_timeline or match.rules.asks  # A bot's `answer_question` may take the context.

        def driver(state: Any) -> int:
            nonlocal first, sent
            rules, first = match.rules if first else None, False
            # Only new turns are sent, unless an undo has changed those that were.
            timeline = match.timeline if needs_turns else ()
            kept, sent = len(sent) if timeline[: len(sent)] == sent else 0, timeline
            move: int = self._call(rules, state, kept, sent[kept:], step_key(key, match))
            return move

        return driver

    def close(self) -> int:
        return self._child.close(0.1 if self._busy else GRACE)

    def _call(self, *request: object) -> Any:
        self._busy = True
        self._child.send(pickle.dumps(request))
        return self._answer()

    def _answer(self) -> Any:
        try:
            while (answer := pickle.load(self._child.output)) is WantsLine:
                self._child.send(pickle.dumps(sys.stdin.readline()))
        except (EOFError, ValueError, pickle.UnpicklingError):
            raise BotError(f"It ended its process, with exit code {self.close()}.", "crash") from None
        self._busy = False
        if isinstance(answer, HadronizeError):
            raise answer
        return answer


class WantsLine:
    """Sent in place of an answer when the bot reads its input, as `breakpoint()` does."""


class _GameInput(io.TextIOBase):
    def __init__(self, ask: Callable[[], str]) -> None:
        self._ask = ask

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._ask()


def serve() -> None:
    """The main function of the bot's process. What the bot prints goes to stderr, and its input comes from the game."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the game, so a KeyboardInterrupt is the bot's own.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if os.name == "posix":
        Thread(target=_exit_when_orphaned, args=[os.getppid()], daemon=True).start()

    def receive() -> Any:
        """The game's next message, or None if the game has gone."""
        with suppress(EOFError, pickle.UnpicklingError):
            return pickle.load(requests)

    def reply(answer: object) -> None:
        replies.write(pickle.dumps(answer))
        replies.flush()

    def read_line() -> str:
        reply(WantsLine)
        return receive() or ""

    sys.stdin = _GameInput(read_line)
    with suppress(OSError):
        try:
            reply(None)
            if not (request := receive()):
                return
            bot = PythonBot.from_file(*request)
            reply(bot.reads_timeline)
            while request := receive():
                new_rules, state, kept, turns, key = request
                if new_rules:  # They come with a game's first move.
                    rules, model = new_rules, Model(new_rules)
                    memory, timeline = dict[Any, Any](), tuple[Any, ...]()
                timeline = timeline[:kept] + turns
                driver = partial(bot.decide, context=Context(timeline, memory, key, model))
                reply(ask_bot(driver, state, partial(rules.check_move, state)))
        except HadronizeError as error:
            reply(error)
        except KeyboardInterrupt as error:
            reply(BotError(user_traceback(error)))


def _exit_when_orphaned(parent: int) -> None:
    """Keep a bot that is thinking from outliving a game that was killed. On Windows, `processes.adopt` does that."""
    while os.getppid() == parent:
        time.sleep(1)
    time.sleep(GRACE)
    os._exit(1)
