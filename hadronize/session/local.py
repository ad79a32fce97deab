"""A game at one keyboard, which alone has hints, the tutor and undo."""

from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hadronize.core import record
from hadronize.core.chance import random_seed
from hadronize.core.errors import BadInput
from hadronize.core.language import tr
from hadronize.core.match import Match
from hadronize.core.rules import Rules
from hadronize.core.table import Table
from hadronize.session.base import NOT_NOW
from hadronize.session.own import OwnSession
from hadronize.session.prompts import Command, GameOver
from hadronize.session.updates import Closed, Declined, Hinted, TutorStopped, Undone, Update

if TYPE_CHECKING:
    from hadronize.coach.advising import Study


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
        if tutor and table.game.why_no_coach:
            raise BadInput(table.game.why_no_coach)
        super().__init__(table, rules, cleanup, record_path)
        self.notes = self.notes._replace(tutor=tutor)
        self._stopped: tuple[Any, int] | None = None  # Where the tutor has just stopped a move, which may be repeated.
        self._study: Study | None = None
        self._hint_for: Any = None  # The state in which a hint is awaited.

    @property
    def has_work(self) -> bool:
        """The tutor thinks while the person does, so that a move seldom has to wait for it."""
        is_wanted = self._hint_for is self.match.state or (self.notes.tutor and self._is_coached)
        return self._deciding and is_wanted and self._current_study.advice is None

    @property
    def _is_coached(self) -> bool:
        return self.match.table.game.has_choices

    @property
    def _current_study(self) -> "Study":
        from hadronize.coach.advising import Study

        known = self.seen_by(self.match, self.match.seat) if self.rules.has_secrets else self.match
        if not self._study or self._study.state is not known.state:
            self._study = Study(known.table, known.rules, known.state)
        return self._study

    def _step(self) -> None:
        if self.has_work:
            self._current_study.work()
        if self._deciding and self._hint_for is self.match.state and (advice := self._current_study.advice):
            self._hint_for = None
            if advice.is_blind:
                self._report(Declined(tr("The coach cannot look ahead from here.")))
            else:
                self._coach(Hinted(advice))
        super()._step()

    def _hint(self) -> None:
        self._hint_for = self.match.state
        self._step()
        if self._hint_for is not None:
            self._report(Hinted(None))

    def _undo(self) -> None:
        choice, self._stopped, self._hint_for = self._previous_choice(), None, None
        assert choice
        self.match.undo(*choice)
        self._write(record.undo_line(*choice))
        self._report(Undone(choice[0]))

    def _reason(self, command: Command) -> str:
        if command not in (Command.HINT, Command.UNDO):
            return super()._reason(command)
        if not self._deciding:
            return tr("That is for when it is your turn." if self._playing else "The game is over.")
        if command is Command.HINT:
            return self.match.table.game.why_no_coach or tr(NOT_NOW)
        return tr("Undo is for one person against bots." if self.people[1:] else "There is no choice of yours to undo.")

    def branch(self, turn: int) -> None:
        if self._playing or not 1 <= turn <= len(self.match.timeline):
            self._decline(tr(NOT_NOW))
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

    def _rematch(self) -> None:
        self.notes = self.notes._replace(hinted=frozenset(), series=self._series.after(self.match))
        self.begin(Match(self.match.table.rematch(random_seed()), self.rules))

    def _commands(self) -> tuple[Command, ...]:
        offered = {Command.HINT: self._is_coached, Command.UNDO: self._previous_choice()}
        return tuple(command for command, possible in offered.items() if possible and self._deciding)

    def _play_for_person(self, move: int) -> None:
        match = self.match
        if self.notes.tutor and self._is_coached and (match.state, move) != self._stopped:
            from hadronize.coach.review import least_loss

            advice = self._current_study.finish()
            if advice.loss(move) >= least_loss("bad", len(match.players)):
                self._stopped = match.state, move
                self._coach(TutorStopped(advice, move))
                return

        hinted, self._stopped = record.digest(self.rules, self.match.state) in self.notes.hinted, None
        turn, self._hint_for = match.submit(move), None
        self._played(match.mark_hinted() if hinted else turn)

    def _coach(self, advice: Update) -> None:
        """Report advice. The position is noted first, so that neither a kill nor an undo gets the advice for free."""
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
