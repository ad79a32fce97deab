"""A game at one keyboard, which alone has hints, the tutor and undo."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from hadronize.coach.review import least_loss
from hadronize.core import record
from hadronize.core.chance import random_seed
from hadronize.core.rules import Json, Rules
from hadronize.core.table import Table
from hadronize.session.base import NOT_NOW
from hadronize.session.own import OwnSession
from hadronize.session.prompts import Command, GameOver
from hadronize.session.updates import Closed, Hinted, TutorStopped, Undone, Update


class LocalSession(OwnSession):
    def __init__(
        self,
        table: Table,
        rules: Rules[Any],
        cleanup: ExitStack,
        *,
        tutor: bool = False,
        record_path: Path | None = None,
    ) -> None:
        if tutor and not table.game.evaluator:
            table.check_evaluator()
        super().__init__(table, rules, cleanup, record_path)
        self.notes = self.notes._replace(tutor=tutor)
        self._stopped: int | None = None  # The move that the tutor has just stopped, which may now be repeated.

    def _hint(self) -> None:
        self._coach(Hinted())

    def _undo(self) -> None:
        choice, self._stopped = self._previous_choice(), None
        assert choice
        self.match.undo(*choice)
        self._write(record.undo_line(*choice))
        self._report(Undone(choice[0]))

    def _reason(self, command: Command) -> str:
        if command not in (Command.HINT, Command.UNDO):
            return super()._reason(command)
        if not self._deciding:
            return "That is for when it is your turn." if self._playing else "The game is over."
        if command is Command.HINT:
            return self.match.table.why_no_evaluator or NOT_NOW
        return "Undo is for one person against bots." if self.people[1:] else "There is no choice of yours to undo."

    def branch(self, turn: int) -> None:
        if self._playing or not 1 <= turn <= len(self.match.timeline):
            self._decline(NOT_NOW)
        else:
            # The analysis has shown what the coach makes of this position.
            match = self.match.branch(turn)
            self.notes = self.notes._replace(hinted=self.notes.hinted | {record.digest(self.rules, match.state)})
            self.begin(match)

    def _game_over(self) -> GameOver:
        return super()._game_over()._replace(branches=True)

    def _people(self, table: Table) -> tuple[int, ...]:
        # Away from its host, a guest's seat is played at this keyboard.
        return table.people

    def _is_saved(self, table: Table) -> bool:
        return bool(self._people(table))

    def _rematch_seed(self) -> int:
        return random_seed()

    def _commands(self) -> tuple[Command, ...]:
        offered = {Command.HINT: not self.match.table.why_no_evaluator, Command.UNDO: self._previous_choice()}
        return tuple(command for command, possible in offered.items() if possible and self._deciding)

    def _opened(self, lines: Sequence[Json]) -> None:
        if self.notes.tutor and (reason := self.match.table.why_no_evaluator):
            self.notify(f"{reason} The tutor is off.")

    def _play_for_person(self, move: int) -> None:
        match = self.match
        tutored = self.notes.tutor and move != self._stopped and not match.table.why_no_evaluator
        if tutored and (loss := match.table.evaluator().loss(match.state, move)) >= least_loss(
            "bad", len(match.players)
        ):
            best = match.table.evaluator().best(match.state)[1][match.state.active]
            self._stopped = move
            self._coach(TutorStopped(best, best - loss))
            return

        hinted, self._stopped = record.digest(self.rules, self.match.state) in self.notes.hinted, None
        turn = match.submit(move)
        self._played(match.mark_hinted() if hinted else turn)

    def _coach(self, advice: Update) -> None:
        """The position is noted first, so that neither a kill nor an undo gets the advice for free."""
        self._keep_notes(self.notes._replace(hinted=self.notes.hinted | {record.digest(self.rules, self.match.state)}))
        self._report(advice)

    def _previous_choice(self) -> tuple[int, int] | None:
        """Where the one person at the table last had more than one move: the turn, and its decisions before that."""
        steps = self.match.steps
        for index in reversed(range(len(steps))):
            step, state = steps[index], steps[index - 1].state if index else self.match.opening
            if (step.seat,) == self.people and len(self.rules.moves(state)) > 1:
                return step.turn, sum(earlier.turn == step.turn for earlier in steps[:index])
        return None

    def _end(self) -> None:
        super()._end()
        if not self.people:  # There is nobody to want a rematch.
            self._report(Closed())
