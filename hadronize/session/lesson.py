"""A lesson: set positions, each tried until it is right. Nothing is saved."""

from collections.abc import Mapping, Sequence
from pkgutil import resolve_name

from hadronize.coach.advising import evaluated
from hadronize.core.game import Game, LessonStep
from hadronize.core.language import N_, tr
from hadronize.core.match import Match
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.text import Text
from hadronize.core.wording import space_after
from hadronize.mods.rules import ModdedRules
from hadronize.plugins.mods import load_rules
from hadronize.session.base import NOT_NOW, Session
from hadronize.session.prompts import Command, Decision, Pause, Prompt
from hadronize.session.updates import Closed, Decided, ExerciseSet, Explained

REASONS = {
    Command.HINT: N_("You have solved this one."),
    Command.UNDO: N_("There is no undo: a wrong move is tried again."),
}


def chapters(game: Game) -> Mapping[str, Sequence[LessonStep]]:
    found: Mapping[str, Sequence[LessonStep]] = resolve_name(game.lesson)
    return found


class LessonSession(Session):
    is_finished = False
    _match: Match

    def __init__(self, game: Game, chapter: str) -> None:
        super().__init__()
        self._preset, self._steps = game.presets[chapter], chapters(game)[chapter]
        players = Player("You", HUMAN), Player("Bohr", "bot")
        self._table = Table(game, players, None, self._preset.settings, self._preset.mods)
        self._rules = load_rules(self._table)
        self._pose(0)

    @property
    def prompt(self) -> Prompt:
        if self._match.timeline:
            # Translators: the label of the Enter key.
            return Pause(tr("exercise::next" if self._number + 1 < len(self._steps) else "exercise::finish"))
        return Decision.at(self._match, (Command.HINT,), takes_back=False)._replace(turn=self._number)

    def submit(self, move: int) -> None:
        match, step = self._match, self._steps[self._number]
        if match.timeline:
            self._decline(tr(NOT_NOW))
            return
        right, chance, told = (*step.first, (step.move, step.chance, step.moral))[len(match.steps)]
        if isinstance(right, str):
            question = self._rules.question(match.state)
            right = question.options.index(right) if question else self._rules.playable(match.state)[right]
        if move == right:
            self._task = self._table.game.worded(told)
            self._report(Decided(match.resubmit(move, chance), len(match.steps)), Explained([Text(self._task)]))
        else:
            again = tr("Try again.")
            self._report(Explained([Text(again + space_after(again), "bad") + self._help]))

    def _hint(self) -> None:
        """Under house rules a step may teach a move that is not the best, so the hint gives the step's own answer."""
        advice = evaluated(self._table, self._match.state) if self._table.has_evaluator else None
        self._report(Explained([Text(self._task if advice else self._help)], advice))

    @property
    def _help(self) -> str:
        """The help for a wrong move. Once a part of the step is done, it is the task that is left."""
        return self._task if self._match.steps else self._table.game.worded(self._steps[self._number].if_wrong)

    def _reason(self, command: Command) -> str:
        return tr(REASONS.get(command, NOT_NOW))

    def _go_on(self) -> None:
        if self._number + 1 < len(self._steps):
            self._pose(self._number + 1)
        else:
            self.is_finished = True
            self._report(Closed())

    def _pose(self, number: int) -> None:
        step, rules, worded = self._steps[number], self._rules, self._table.game.worded
        self._number, self._task = number, worded(step.task)
        state = rules.holding(step.state, [step.hand]) if isinstance(rules, ModdedRules) else step.state
        self._match = Match(self._table, rules, opening=state)
        title = tr(
            # Translators: {chapter} is a set of rules, such as High energy.
            "{chapter} {number} of {total}: {title}"
            if self._table.house_rules
            else "Lesson {number} of {total}: {title}",
            chapter=worded(self._preset.title),
            number=number + 1,
            total=len(self._steps),
            title=worded(step.title),
        )
        self._report(ExerciseSet(self._match, title), Explained([Text(self._task)]))
