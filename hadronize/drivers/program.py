"""A bot that is a program: one line of JSON in, one move out."""

import re
import subprocess
import sys
from contextlib import suppress
from typing import Any

from hadronize.core import record
from hadronize.core.context import Context
from hadronize.core.errors import BadInput, BotError
from hadronize.core.rules import Rules
from hadronize.core.table import Table
from hadronize.core.wording import brief
from hadronize.drivers import processes

MAX_ANSWER = 1000  # Bytes.
GRACE = 0.5  # Seconds to finish by itself, once its input is closed.


def split_command(command: str) -> list[str]:
    """Split on spaces. Double quotes group, and backslashes are literal, so that Windows paths work."""
    if command.count('"') % 2:
        raise BadInput(f"The command {brief(command)} has a double quote that is not closed. Close it.")
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|[^ "])+', command)]


class Program:
    """Started once and reused. After a failure, it starts afresh for the next move."""

    def __init__(self, command: str, table: Table, rules: Rules[Any]) -> None:
        self._words = split_command(command)
        self._game, self._folder, self._rules = table.game, table.folder or None, rules
        try:
            self._process: subprocess.Popen[bytes] | None = self._start()
        except (OSError, ValueError, IndexError) as error:
            reason = getattr(error, "strerror", error)
            where = f" in {self._folder}" if self._folder else ""
            raise BadInput(f"Cannot run {brief(command)}{where}: {reason}. Check the program's name or path.") from None
        self.warm = False  # Whether it has answered since it started.

    def _start(self) -> "subprocess.Popen[bytes]":
        try:
            errors = sys.stderr.fileno()
        except (OSError, ValueError, AttributeError):  # A notebook's stream is not a file.
            errors = None
        pipe = subprocess.PIPE
        return subprocess.Popen(
            self._words,
            cwd=self._folder,
            stdin=pipe,
            stdout=pipe,
            stderr=errors,
            start_new_session=not processes.contained(),
        )

    def __call__(self, state: Any, context: Context) -> int:
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        timeline = context.timeline
        last = next((turn.turn for turn in reversed(timeline) if turn.seat == state.active), 1)
        request = {
            "game": self._game.name,
            "seat": state.active,
            "moves": list(self._rules.moves(state)),
            "state": self._rules.describe(state),
            "history": [record.turn_line(self._rules, turn) for turn in timeline[last - 1 :]],
        }
        with suppress(OSError):  # If it has gone, the read below finds out.
            process.stdin.write(record.encode(request).encode() + b"\n")
            process.stdin.flush()
        line = process.stdout.readline(MAX_ANSWER)
        if not line:
            self.close()
            raise BotError(f"Its program ended with exit code {process.returncode}, without a move.", "crash")
        answer = line.decode("utf-8-sig", "replace").strip()
        if answer not in map(str, request["moves"]):
            self.close()  # Whatever else it wrote would be taken for its next move.
            raise BotError(f"It answered {brief(answer)}, and the moves are {request['moves']}.", "illegal")
        self.warm = True
        return int(answer)

    def close(self) -> None:
        process, self._process, self.warm = self._process, None, False
        if process and process.stdin and process.stdout:
            try:
                with suppress(OSError):
                    process.stdin.close()
                with suppress(subprocess.TimeoutExpired):
                    process.wait(GRACE)
            finally:
                processes.kill_group(process.pid)
                process.kill()
                process.wait()
                process.stdout.close()
