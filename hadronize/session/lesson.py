"""A lesson: set positions, each tried until it is right. Nothing is saved."""

from collections.abc import Sequence
from pkgutil import resolve_name

from hadronize.core.game import Game, LessonStep
from hadronize.core.match import Match
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.text import Text
from hadronize.session.base import NOT_NOW, Session
from hadronize.session.prompts import Command, Decision, Pause, Prompt
from hadronize.session.updates import Closed, Decided, ExerciseSet, Explained

REASONS = {Command.HINT: "You have solved this one.", Command.UNDO: "There is no undo: a wrong move is tried again."}


class LessonSession(Session):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._table = Table(game, (Player("You", HUMAN), Player("Bohr", "bot")))
        self._steps: Sequence[LessonStep] = resolve_name(game.lesson)
        self._pose(0)

    @property
    def prompt(self) -> Prompt:
        match = self._match
        if match.timeline:
            return Pause("next" if self._number + 1 < len(self._steps) else "finish")
        return Decision(self._number, match.state.active, tuple(match.rules.moves(match.state)), (Command.HINT,))

    def submit(self, move: int) -> None:
        step = self._steps[self._number]
        if self._match.timeline:
            self._decline(NOT_NOW)
        elif move == step.move:
            self._report(Decided(self._match.resubmit(move, step.chance)), Explained([Text(step.moral)]))
        else:
            self._report(Explained([Text.assemble(("Try again. ", "bad"), step.if_wrong)]))

    def _hint(self) -> None:
        self._report(Explained([Text(self._steps[self._number].task)], figures=True))

    def _reason(self, command: Command) -> str:
        return REASONS.get(command, NOT_NOW)

    def _go_on(self) -> None:
        if self._number + 1 < len(self._steps):
            self._pose(self._number + 1)
        else:
            self._report(Closed())

    def _pose(self, number: int) -> None:
        self._number, step = number, self._steps[number]
        self._match = Match(self._table, self._table.unmodded_rules(), opening=step.state)
        title = f"Lesson {number + 1} of {len(self._steps)}: {step.title}"
        self._report(ExerciseSet(self._match, title), Explained([Text(step.task)]))
