"""A sitting: one game at a table, and its rematches."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING, Any

from hadronize.core import record
from hadronize.core.chance import random_seed
from hadronize.core.errors import BotError
from hadronize.core.game import Json, Rules
from hadronize.core.match import Match, Turn
from hadronize.core.table import GUEST, HUMAN, Table
from hadronize.drivers.bots import Bot, Driver, ask_bot, blame, load_bot
from hadronize.drivers.kinds import is_code
from hadronize.store.journal import Journal
from hadronize.store.saves import new_save
from hadronize.terminal.front import Command, Front
from hadronize.terminal.person import Person
from hadronize.terminal.results import command, command_for
from hadronize.terminal.streams import warn

if TYPE_CHECKING:
    from hadronize.terminal.hosting import Hosting


class Sitting:
    def __init__(self, table: Table, rules: Rules[Any], front: Front, cleanup: ExitStack) -> None:
        """Load the bots. That comes before any file is made, so a bad one leaves nothing behind."""
        self.rules, self.front = rules, front
        self.kept: Journal | None = None  # A file that the user named.
        self.hosting: Hosting | None = None
        self._rematches = 0
        self._listeners: list[Callable[[Json], None]] = []
        if front.look.tutor and not table.game.coach:
            table.coach()  # It refuses, and says what the game has.
        with front.loading():
            self._bots: dict[str, Bot] = {
                name: load_bot(kind, table.game, rules, cleanup)
                for name, kind in table.players
                if kind not in (HUMAN, GUEST)
            }

    def play(
        self,
        match: Match,
        past: Sequence[Json] = (),
        save: Journal | None = None,
        *,
        kept_has_past: bool = False,
    ) -> None:
        """Play the match on from its `past` lines, which `save` already holds if it is given."""
        while True:
            self._play_one(match, past or list(record.lines(match)), save, kept_has_past)
            if not self._wants_rematch(match):
                return
            self._rematches += 1
            table = match.table.rematch(None if self.hosting else random_seed())
            match, past, save, kept_has_past = Match(table, self.rules), (), None, False

    def _people(self, table: Table) -> list[int]:
        # Away from its host, a guest's seat is played at this keyboard.
        kinds = (HUMAN,) if self.hosting else (HUMAN, GUEST)
        return [seat for seat, player in enumerate(table.players) if player.kind in kinds]

    def _play_one(self, match: Match, past: Sequence[Json], save: Journal | None, kept_has_past: bool) -> None:
        people = self._people(match.table)
        current = [save, self.kept if kept_has_past else None]
        if not save and (people or self.hosting):
            save = new_save(self.front.note)
        journals = [journal for journal in (save, self.kept) if journal]
        for journal in journals:
            if journal not in current:
                journal.write(*past)
        for line in past:
            self.front.echo(line)
        # The files come first, so that nobody sees a turn that could still be lost.
        self._listeners = [*(journal.write for journal in journals), self.front.echo]
        with ExitStack() as cleanup:
            if save:
                cleanup.enter_context(closing(save))
            if self.hosting:
                self._listeners.append(self.hosting.begin(match, past, save))
            try:
                if match.result and past[-1]["type"] != "end":
                    self._write(record.end_line(match.result))
                self._run(match, people)
            except BaseException:
                if not match.result:
                    self._tell_how_to_resume(save)
                raise
        self.front.finish()

    def _tell_how_to_resume(self, save: Journal | None) -> None:
        # Resuming a named file keeps the save in step too, but only a file of one game is added to.
        if self.kept and self.kept.whole and not self._rematches:
            warn(f"The game is saved. To go on: {command('resume', str(self.kept.path))}")
        elif save and save.whole:
            warn("The game is saved. To go on: hadronize resume")

    def _run(self, match: Match, people: list[int]) -> None:
        front = self.front
        drivers = {
            seat: self._bots[name].seat(match, seat)
            for seat, (name, _) in enumerate(match.table.players)
            if name in self._bots
        }
        person = Person(match, front, alone=len(people) == 1, networked=self.hosting is not None)
        with front.playing(match, people):
            if front.look.tutor and match.table.why_no_coach:
                front.note(f"{match.table.why_no_coach} The tutor is off.")
            while not match.result:
                seat = match.state.active
                if seat in drivers:
                    turn = self._bot_turn(match, drivers[seat], forfeits=not people and not self.hosting)
                elif self.hosting and seat not in people:
                    turn = match.submit(self.hosting.guest_move(match))
                elif (choice := person.decide()) is Command.UNDO:
                    self._undo(match, person.previous_choice() or 1)
                    continue
                else:
                    assert isinstance(choice, int)
                    hinted = person.hinted(match.state)
                    turn = match.submit(choice)
                    turn = match.mark_hinted() if hinted else turn
                self._write(record.turn_line(match.rules, turn))
                if match.result:
                    self._write(record.end_line(match.result))
                front.show(turn)

    def _bot_turn(self, match: Match, driver: Driver, *, forfeits: bool) -> Turn:
        """A game with people in it stays unfinished when a bot fails, to be resumed once it is mended."""
        if is_code(match.table.players[match.state.active].kind):
            self.front.busy()
        try:
            return ask_bot(driver, match.state, match.submit)
        except BotError as error:
            message = blame(match, error)
            if match.seed is not None:
                message += f"\nTo reproduce it: {command_for(match.table)}"
            if forfeits:
                self._write(record.end_line(match.forfeit(match.state.active), error.cause))
            raise BotError(message, error.cause) from None

    def _undo(self, match: Match, to: int) -> None:
        match.undo(to)
        self._write(record.undo_line(to))
        self.front.rewound()

    def _write(self, line: Json) -> None:
        for listener in self._listeners:
            listener(line)

    def _wants_rematch(self, match: Match) -> bool:
        if not self.front.attended or not (self._people(match.table) or self.hosting):
            return False
        choices = {"r": "rematch", **({} if match.table.why_no_coach else {"v": "review"}), "q": "quit"}
        while (key := self.front.offer(choices)) == "v":
            from hadronize.terminal.review import review_page

            self.front.print(review_page(match, self.front.view, self.front.look))
            del choices["v"]
        return key == "r"
