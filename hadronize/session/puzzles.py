"""One puzzle after another: new ones near your rating, and your own past mistakes."""

from collections.abc import Sequence

from hadronize.coach.puzzles import Puzzle, Puzzles, as_puzzle
from hadronize.core import record
from hadronize.core.match import Match
from hadronize.core.table import Table
from hadronize.core.text import Text, say
from hadronize.games.view import make_view
from hadronize.session.base import NOT_NOW, Session
from hadronize.session.prompts import Command, Decision, Pause, Prompt
from hadronize.session.updates import ExerciseSet, Explained
from hadronize.store.history import Summary
from hadronize.store.progress import PuzzleAnswer, PuzzleProgress
from hadronize.store.saves import read_save

WARM_UP = 15  # Games that are searched before the first puzzle, so that there is a choice of difficulty.
OWN_EVERY = 3  # One puzzle in this many is a mistake of your own, while there are any.
REASONS = {
    Command.HINT: "A puzzle has no hints. The figures come with the answer.",
    Command.UNDO: "A puzzle has no undo.",
}


class PuzzleSession(Session):
    _puzzle: Puzzle
    _match: Match
    _mistake: str  # Its name, if it is one of your own.
    _answered: bool

    def __init__(self, table: Table, seed: int, games: Sequence[Summary]) -> None:
        """`games` are those whose mistakes may come up."""
        super().__init__()
        self._table, self._supply, self._progress = table, Puzzles(table, seed), PuzzleProgress(self.notify)
        self._mistakes = {f"{game.file}#{turn}": (game, turn) for game in games for turn in game.puzzles}
        self._posed = 0
        for _ in range(WARM_UP):
            self._supply.prepare()
        self._go_on()

    @property
    def prompt(self) -> Prompt:
        state = self._puzzle.state
        return (
            Pause("next puzzle") if self._answered else Decision(self._posed, state.active, tuple(self._puzzle.chances))
        )

    def submit(self, move: int) -> None:
        puzzle, progress = self._puzzle, self._progress
        if self._answered or move not in puzzle.chances:
            self._decline(NOT_NOW)
            return
        right, before, self._answered = move == puzzle.best, round(progress.rating), True
        position = "" if self._mistake else record.digest(self._match.rules, puzzle.state)
        repeated = position in progress.seen
        progress.add(PuzzleAnswer(right, puzzle.rating, self._mistake, position))

        chances = puzzle.chances
        other = max((each for each in chances if each != puzzle.best), key=chances.__getitem__) if right else move
        told = (
            "[good]Right: [/]{yours:.0%} to win, against {other:.0%}. "
            if right
            else "[bad]Not the best: [/]{yours:.0%} to win, against {other:.0%}. "
        )
        verdict = say(told, yours=chances[move], other=chances[other if right else puzzle.best])
        if repeated:
            verdict += "You have had this one before, so it does not count."
        elif not self._mistake:
            verdict += f"Rating {progress.rating:.0f} ({round(progress.rating) - before:+}), streak {progress.streak}."
        else:
            verdict += f"Mended! Streak {progress.streak}." if right else "This one will come back."
        view = make_view(self._match.table, self._match.rules, [puzzle.state.active])
        self._report(Explained([verdict, view.why(puzzle.state, puzzle.best, other)], figures=True))

    def _reason(self, command: Command) -> str:
        return REASONS.get(command, NOT_NOW)

    def how_to_go_on(self) -> str:
        progress = self._progress
        return f"Puzzle rating {progress.rating:.0f}, streak {progress.streak}, best streak {progress.best_streak}."

    def _step(self) -> None:
        self._supply.prepare()

    def _go_on(self) -> None:
        progress = self._progress
        self._posed, self._answered = self._posed + 1, False
        own = self._own_mistake() if progress.answered % OWN_EVERY == 0 else None
        self._mistake, table, self._puzzle, source = own or ("", self._table, self._supply.take(progress.rating), "")
        self._match = Match(table._replace(seed=None), table.unmodded_rules(), opening=self._puzzle.state)
        title = f"Puzzle {progress.answered + 1}, rating {progress.rating:.0f}, streak {progress.streak}"
        task = Text.assemble((source, "gold"), "One choice is clearly best. Which?")
        self._report(ExerciseSet(self._match, title), Explained([task]))

    def _own_mistake(self) -> tuple[str, Table, Puzzle, str] | None:
        """One that has not been put to you yet, or else the one that was longest ago."""
        progress = self._progress
        for name in sorted(
            (name for name in self._mistakes if name not in progress.mended),
            key=lambda name: progress.tried.get(name, -1),
        ):
            game, turn = self._mistakes[name]
            if (saved := read_save(game.path)) and turn <= len(saved.match.timeline):
                state, table = saved.match.before(turn), saved.table
                if puzzle := as_puzzle(table, state, table.evaluator().mover_chances(state)):
                    return name, table, puzzle, f"You missed this one on {game.date[:10]}. "
        return None
