"""A bot that is a program: one line of JSON in, one move out."""

import math
import re
from functools import partial
from typing import Any

from hadronize.bots.base import Bot, Driver
from hadronize.bots.child import Child
from hadronize.core import record
from hadronize.core.cards import FIRST_CARD
from hadronize.core.errors import BadInput, BotError, os_reason
from hadronize.core.language import N_, tr
from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.core.table import Table, short_name
from hadronize.core.wording import brief

QUESTIONS = "::questions"  # After a command, for a program that knows of cards and questions.
MAX_ANSWER = 1000  # Bytes.
GRACE = 0.5  # Seconds for a program to finish by itself, once its input is closed.


def split_command(command: str) -> list[str]:
    """Split on spaces. Double quotes group, and backslashes are literal, so that Windows paths work."""
    if command.count('"') % 2:
        raise BadInput(f"The command {brief(command)} has a double quote that is not closed. Close it.")
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|[^ "])+', command.removesuffix(QUESTIONS))]


class Program(Bot):
    """A program that is started once and reused. After a failure, it starts afresh for the next move."""

    def __init__(self, command: str, table: Table, move_time: float | None, label: str) -> None:
        self._folder = table.folder or None
        self._start = partial(Child, split_command(command), self._folder, label)
        self._answers = command.endswith(QUESTIONS)
        self._move_time = move_time if move_time and math.isfinite(move_time) else None
        try:
            self._child: Child | None = self._start()
        except (OSError, ValueError, IndexError) as error:
            message = (
                N_("Cannot run {command} in {folder}: {reason}. Check the program's name or path.")
                if self._folder
                else N_("Cannot run {command}: {reason}. Check the program's name or path.")
            )
            reason = os_reason(error) if isinstance(error, OSError) else error
            raise BadInput(tr(message, command=brief(command), folder=self._folder, reason=reason)) from None
        self._has_answered = False  # Whether it has answered since it started.

    def _driver(self, match: Match, seat: int, seed: int | None) -> Driver:
        def driver(state: Any) -> int:
            if not self._answers and (question := match.rules.question(state)):
                return question.default
            return self._ask(self._request(match, seat, state))

        return driver

    def is_starting(self) -> bool:
        return not self._has_answered

    def close(self) -> int | None:
        child, self._child, self._has_answered = self._child, None, False
        return child.close(GRACE) if child else None

    def _request(self, match: Match, seat: int, state: Any) -> Json:
        rules, timeline = match.rules, match.timeline
        last = next((index for index in reversed(range(len(timeline))) if timeline[index].seat == seat), 0)
        # A program may read the settings into a fixed type, so it hears of a newer setting only if that is set.
        unset = set(match.table.game.later_settings) - match.table.settings.keys()
        unset -= {key for info in rules.mod_infos for key in info.settings}
        return {
            "game": match.table.game.name,
            "seat": seat,
            "moves": [move for move in rules.moves(state) if self._answers or move < FIRST_CARD],
            "state": rules.describe(state),
            "history": [record.turn_line(rules, turn) for turn in timeline[last:]],
            "settings": {key: value for key, value in rules.settings.items() if key not in unset},
            "mods": list(map(short_name, match.table.mods)),
            "move_time": self._move_time,
        }

    def _ask(self, request: Json) -> int:
        child = self._child = self._child or self._start()
        child.send(record.encode(request).encode() + b"\n")
        if not (line := child.output.readline(MAX_ANSWER)):
            raise BotError(f"Its program ended with exit code {self.close()}, without a move.", "crash")
        answer = line.decode("utf-8-sig", "replace").strip()
        if answer not in map(str, request["moves"]):
            self.close()  # Whatever else it wrote would be taken for its next move.
            raise BotError(f"It answered {brief(answer)}, and the moves are {request['moves']}.", "illegal")
        self._has_answered = True
        return int(answer)
