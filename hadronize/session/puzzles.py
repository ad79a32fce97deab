"""One puzzle after another: near your rating, or ever harder in a rush."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import cycle

from hadronize.coach.problems import Problems
from hadronize.coach.puzzles import Puzzles, as_puzzle
from hadronize.core.chance import random_seed
from hadronize.core.game import Game
from hadronize.core.language import N_, tr
from hadronize.core.punctuation import in_a_row
from hadronize.core.table import Table
from hadronize.core.text import Text, say
from hadronize.core.wording import by_count, sentences
from hadronize.session.base import NOT_NOW, Session
from hadronize.session.exercises import ChoiceExercise, Exercise, LineExercise
from hadronize.session.prompts import Command, Decision, Pause, Prompt
from hadronize.session.updates import Closed, ExerciseSet, Explained
from hadronize.store.history import Summary
from hadronize.store.progress import PuzzleAnswer, PuzzleProgress
from hadronize.store.saves import read_save

WARM_UP = 15  # Games that are searched before the first puzzle, so that there is a choice of difficulty.
OWN_EVERY = 3  # One puzzle in this many is a mistake of your own, while there are any.
LIVES = 3  # The mistakes that end a rush.
RUSH_START, RUSH_STEP = 700, 50  # The rating of its first puzzle, and how much each solved one adds.
REASONS = {
    Command.HINT: N_("A puzzle has no hints. The answer comes with its reason."),
    Command.UNDO: N_("A puzzle has no undo."),
    Command.TAKE_BACK: N_("A puzzle has no undo."),
}


class Supply(ABC):
    @abstractmethod
    def take(self, rating: float, progress: PuzzleProgress) -> Exercise: ...

    def prepare(self) -> None:  # noqa: B027
        """Find more puzzles, while there is time to spare."""


class ChoiceSupply(Supply):
    def __init__(self, table: Table, seed: int, games: Sequence[Summary] = ()) -> None:
        """The mistakes in your `games` may come up as puzzles."""
        self._table, self._puzzles = table, Puzzles(table, seed)
        self._mistakes = {f"{game.file}#{turn}": (game, turn) for game in games for turn in game.puzzles}
        for _ in range(WARM_UP):
            self.prepare()

    def prepare(self) -> None:
        self._puzzles.prepare()

    def take(self, rating: float, progress: PuzzleProgress) -> Exercise:
        own = self._own_mistake(progress) if progress.answered % OWN_EVERY == 0 else None
        return own or ChoiceExercise(self._table, self._puzzles.take(rating))

    def _own_mistake(self, progress: PuzzleProgress) -> Exercise | None:
        """A mistake of yours that has not been a puzzle yet, or else the one that was tried longest ago."""
        for name in sorted(
            (name for name in self._mistakes if name not in progress.mended),
            key=lambda name: progress.tried.get(name, -1),
        ):
            game, turn = self._mistakes[name]
            if (saved := read_save(game.path)) and turn <= len(saved.match.timeline):
                state, table = saved.match.before(turn), saved.table
                if puzzle := as_puzzle(table, state, table.evaluator().mover_chances(state)):
                    source = tr("You missed this one on {date}.", date=game.date[:10])
                    return ChoiceExercise(table, puzzle, name, source)
        return None


class LineSupply(Supply):
    def __init__(self, game: Game, seed: int) -> None:
        self._game, self._problems = game, Problems(game, seed)

    def take(self, rating: float, progress: PuzzleProgress) -> Exercise:
        return LineExercise(self._game, *self._problems.take(rating, progress.seen))


class PuzzleSession(Session):
    _exercise: Exercise

    def __init__(self, *supplies: Supply) -> None:
        """The supplies take turns to give a puzzle."""
        super().__init__()
        self._supplies, self._turns = supplies, cycle(supplies)
        self._progress, self._posed = PuzzleProgress(self.notify), 0
        self._go_on()

    @property
    def prompt(self) -> Prompt:
        if self._exercise.is_right is not None:
            return Pause(tr("next puzzle"))
        match = self._exercise.match
        return Decision.at(match, takes_back=False)._replace(turn=self._posed, earlier=len(match.steps))

    def submit(self, move: int) -> None:
        exercise, prompt = self._exercise, self.prompt
        if not isinstance(prompt, Decision) or move not in prompt.moves:
            self._decline(tr(NOT_NOW))
            return
        self._report(*exercise.answer(move))
        if exercise.is_right is not None:
            verdict = in_a_row(exercise.verdict, self._count(exercise, is_right=exercise.is_right))
            self._report(Explained([verdict, *exercise.reasons], exercise.advice))

    def how_to_go_on(self) -> str:
        progress = self._progress
        told = N_("Puzzle rating {rating:.0f}, streak {streak}, best streak {best}.")
        return tr(told, rating=progress.rating, streak=progress.streak, best=progress.best_streak)

    @property
    def _rating(self) -> float:
        """The rating that the next puzzle should have."""
        return self._progress.rating

    @property
    def _title(self) -> str:
        progress = self._progress
        title = N_("Puzzle {number}, rating {rating:.0f}, streak {streak}")
        return tr(title, number=progress.answered + 1, rating=progress.rating, streak=progress.streak)

    def _count(self, exercise: Exercise, *, is_right: bool) -> Text:
        """Keep the answer, and say what it comes to."""
        progress = self._progress
        before, repeated = round(progress.rating), exercise.position in progress.seen
        progress.add(PuzzleAnswer(is_right, exercise.rating, exercise.mistake, exercise.position))
        if repeated:
            return Text(tr("You have had this one before, so it does not count."))
        if not exercise.mistake:
            told, rating = N_("Rating {rating} ({change:+}), streak {streak}."), round(progress.rating)
            return say(told, rating=rating, change=rating - before, streak=progress.streak)
        # Translators: the puzzle was a mistake from one of the player's own games.
        return say("Mended! Streak {streak}." if is_right else "This one will come back.", streak=progress.streak)

    def _reason(self, command: Command) -> str:
        return tr(REASONS.get(command, NOT_NOW))

    def _step(self) -> None:
        for supply in self._supplies:
            supply.prepare()

    def _go_on(self) -> None:
        self._posed, self._exercise = self._posed + 1, next(self._turns).take(self._rating, self._progress)
        self._report(ExerciseSet(self._exercise.match, self._title), Explained([self._exercise.task]))


class RushSession(PuzzleSession):
    """A rush ends at three mistakes. Its score is the puzzles that were solved, and it leaves your rating alone."""

    solved = mistakes = 0

    def __init__(self, *supplies: Supply) -> None:
        super().__init__(*supplies)
        self._name, self._best_before = f"{random_seed():08x}", self._progress.best_rush

    @property
    def is_over(self) -> bool:
        return self.mistakes >= LIVES

    @property
    def prompt(self) -> Prompt:
        return Pause(tr("exercise::finish")) if self.is_over else super().prompt

    @property
    def result(self) -> str:
        return sentences(
            by_count(self.solved, "You solved 1 puzzle in this rush.", "You solved {count} puzzles in this rush."),
            tr(
                # Translators: your best score in a rush of puzzles.
                "That is your best." if self.solved > self._best_before else "Your best is {best}.",
                best=self._best_before,
            ),
        )

    def how_to_go_on(self) -> str:
        return "" if self.is_over else self.result

    @property
    def _rating(self) -> float:
        return RUSH_START + RUSH_STEP * self.solved

    @property
    def _title(self) -> str:
        title = N_("Rush: {solved} solved, {mistakes} of {lives} mistakes")
        return tr(title, solved=self.solved, mistakes=self.mistakes, lives=LIVES)

    def _count(self, exercise: Exercise, *, is_right: bool) -> Text:
        self._progress.add(PuzzleAnswer(is_right, exercise.rating, "", exercise.position, self._name))
        self.solved, self.mistakes = self.solved + is_right, self.mistakes + (not is_right)
        if self.is_over:
            return Text(sentences(tr("That is the third mistake."), self.result), "gold")
        # Translators: {solved} counts the puzzles that have been solved in this rush.
        told = N_("That makes {solved}." if is_right else "That is mistake {mistakes} of {lives}.")
        return say(told, solved=self.solved, mistakes=self.mistakes, lives=LIVES)

    def _go_on(self) -> None:
        if self.is_over:
            self._report(Closed())
        else:
            super()._go_on()
