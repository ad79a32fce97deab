"""The daily game: the same for everyone on a date, without hints or undo."""

from collections.abc import Sequence
from contextlib import ExitStack
from datetime import date

from hadronize.coach.review import review
from hadronize.core.chance import MASK, derive
from hadronize.core.language import N_, tr
from hadronize.core.match import Match
from hadronize.core.rules import Json
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.wording import commas
from hadronize.games import DEFAULT
from hadronize.session.local import LocalSession
from hadronize.session.prompts import Command, GameOver
from hadronize.session.updates import Shared
from hadronize.store.daily import streak
from hadronize.store.saves import now

FIRST_DAY = date(2026, 1, 1)  # It is number 1. Earlier days can be played, and have no number.
UNAIDED = N_("The daily game has no hints and no undo.")
MARKS = {None: "🟩", "doubtful": "🟡", "bad": "🔶", "very bad": "❌"}  # Each has a shape of its own, too.


def daily_table(day: date) -> Table:
    return Table(DEFAULT, (Player("You", HUMAN), Player("Bohr", "expert")), derive("daily", day.isoformat()) & MASK)


def day_number(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def share(match: Match, day: date, today: date) -> list[str]:
    """Lines about a finished daily game that spoil nothing for a friend who has yet to play it."""
    assert match.result
    (you,), found, winner = match.table.humans, review(match), match.result.winner
    # Translators: how I did in the daily game, in a line to send to a friend.
    result = tr(
        "Drew with the expert" if winner is None else "Beat the expert" if winner == you else "Lost to the expert"
    )
    facts = [result, tr("accuracy {accuracy:.0%}", accuracy=found.accuracy(you) or 0)]
    if days := streak(today):
        # Translators: how many days in a row the daily game has been played.
        facts.append(tr("streak {streak}", streak=days))
    marks = "".join(MARKS[move.grade] for move in found.own_moves(you))
    return [tr("Hadronize daily, {date}", date=day), commas(facts), marks]


class DailySession(LocalSession):
    """A day's game. Once it is over, a branch from one of its turns is an ordinary game."""

    def __init__(self, table: Table, cleanup: ExitStack, day: date, today: date) -> None:
        super().__init__(table, table.unmodded_rules(), cleanup)
        self._day: date | None = day
        self._today, self._seed = today, table.seed
        # Translators: the caption of the daily game.
        self.caption = tr("Daily #{number}" if day >= FIRST_DAY else "Daily", number=day_number(day))

    def _reason(self, command: Command) -> str:
        if command is Command.REMATCH:
            return tr("The daily game is played once. There is a new one tomorrow.")
        return tr(UNAIDED) if self._day and command in (Command.HINT, Command.UNDO) else super()._reason(command)

    def _opened(self, lines: Sequence[Json]) -> None:
        if not self._day:
            self.caption = ""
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
