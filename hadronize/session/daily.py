"""The daily game: the same for everyone on a date, without hints or undo."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from datetime import date
from itertools import islice

from hadronize.coach.review import review
from hadronize.core import record
from hadronize.core.chance import MASK, derive
from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.core.table import HUMAN, Player, Table
from hadronize.games import DEFAULT
from hadronize.session.local import LocalSession
from hadronize.session.prompts import Command, GameOver
from hadronize.session.updates import Shared
from hadronize.store.daily import daily_save, streak
from hadronize.store.notes import Notes, write_notes
from hadronize.store.reader import RecordFile, Warn
from hadronize.store.saves import deleted_place, now, open_save

UNAIDED = "The daily game has no hints and no undo."
MARKS = {None: "🟩", "doubtful": "🟡", "bad": "🔶", "very bad": "❌"}  # Each has a shape of its own, too.


def daily_table(day: date) -> Table:
    return Table(DEFAULT, (Player("You", HUMAN), Player("Bohr", "expert")), derive("daily", day.isoformat()) & MASK)


def claim(day: date, today: date, warn: Warn) -> bool:
    """Make that day's save, unless there is one. False if there can be none."""
    path, table = daily_save(day), daily_table(day)
    start = record.start_line(Match(table, table.unmodded_rules()))
    if not os.path.lexists(path):
        with suppress(OSError):  # Deleting an unfinished game gives no second try.
            deleted_place(path).rename(path)
    if _holds_more(RecordFile(path), start):
        return True
    if not (save := open_save(path, "a+", warn)):
        return False
    with closing(save):
        if not _holds_more(RecordFile(path, locked=save.fileno()), start):  # Another window may have been first.
            write_notes(path, Notes(off_day=day != today, began=now()))
            save.continue_at(0, "utf-8")
            save.write(start)
        return save.whole


def _holds_more(file: RecordFile, start: Json) -> bool:
    """Whether the file holds anything but a part of the start line, which is what a kill may leave."""
    try:
        held = "".join(line.text for line in islice(file.lines(), 2))
    except OSError:
        return os.path.lexists(file.path)
    return not record.encode(start)[:-1].startswith(held)


def share(match: Match, day: date, today: date) -> list[str]:
    """What can be told to a friend who has yet to play it."""
    assert match.result
    (you,), found, winner = match.table.humans, review(match), match.result.winner
    result = "Drew with" if winner is None else "Beat" if winner == you else "Lost to"
    facts = [f"{result} the expert", f"accuracy {found.accuracy(you) or 0:.0%}"]
    if days := streak(today):
        facts.append(f"streak {days}")
    return [f"Hadronize daily, {day}", ", ".join(facts), "".join(MARKS[move.grade] for move in found.own_moves(you))]


class DailySession(LocalSession):
    """Once its game is over, one that is played on from a turn is an ordinary game."""

    def __init__(self, table: Table, cleanup: ExitStack, day: date, today: date) -> None:
        super().__init__(table, table.unmodded_rules(), cleanup)
        self._day: date | None = day
        self._today, self._seed = today, table.seed

    def _reason(self, command: Command) -> str:
        if command is Command.REMATCH:
            return "The daily game is played once. There is a new one tomorrow."
        return UNAIDED if self._day and command in (Command.HINT, Command.UNDO) else super()._reason(command)

    def _opened(self, lines: Sequence[Json]) -> None:
        if not self._day:
            return
        if self._day == self._today and not self.match.steps:  # A look on another day did not begin it.
            self._keep_notes(self.notes._replace(off_day=False, began=now()))
        # The seed would let the game be rehearsed, so it is shown only at the end.
        self.match.table = self.match.table._replace(seed=None)

    def _commands(self) -> tuple[Command, ...]:
        return () if self._day else super()._commands()

    def _game_over(self) -> GameOver:
        return GameOver(branches=True)

    def _end(self) -> None:
        day, self._day = self._day, None
        if day:
            self.match.table = self.match.table._replace(seed=self._seed)
        super()._end()
        if day:
            self._report(Shared(share(self.match, day, self._today)))
