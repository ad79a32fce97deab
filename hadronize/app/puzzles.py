"""The kinds of puzzle, to solve or to print."""

from hadronize.app.history import summaries
from hadronize.coach.advising import evaluated
from hadronize.coach.problems import Problems
from hadronize.coach.puzzles import Puzzles
from hadronize.core.game import Game
from hadronize.core.language import N_, tr
from hadronize.core.names import NAMES
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.text import Text, heading, say
from hadronize.games import DEFAULT, GAMES
from hadronize.games.view import make_view
from hadronize.present.frontend import Frontend
from hadronize.present.questions import select
from hadronize.present.scenes import Choice, Flow
from hadronize.present.table import play
from hadronize.session.exercises import LineExercise
from hadronize.session.puzzles import ChoiceSupply, LineSupply, PuzzleSession, RushSession
from hadronize.store.progress import PuzzleProgress

WITH_LINES = [game for game in GAMES.values() if game.problems]


def ask_and_solve(frontend: Frontend, seed: int) -> Flow[None]:
    best = PuzzleProgress(frontend.note).best_rush
    rushing = N_("all kinds, until three mistakes; your best is {best}" if best else "all kinds, until three mistakes")
    choices = [
        (Choice(tr("Best move"), tr("one choice, from new games and your own")), solve(frontend, None, seed)),
        *((Choice(*map(game.worded, game.problem_words)), solve_lines(frontend, game, seed)) for game in WITH_LINES),
        # Translators: a run of puzzles that get harder.
        (Choice(tr("Rush"), tr(rushing, best=best)), rush(frontend, seed)),
    ]
    yield from (yield from select(tr("Which puzzles?"), choices))


def solve(frontend: Frontend, seats: int | None, seed: int) -> Flow[None]:
    """Unless a size of table is asked for, your own mistakes come from tables of any size."""
    games = [game for game in summaries(frontend.note) if seats in (None, len(game.names))]
    yield from play(PuzzleSession(ChoiceSupply(_table(seats), seed, games)), frontend)


def solve_lines(frontend: Frontend, game: Game, seed: int) -> Flow[None]:
    yield from play(PuzzleSession(LineSupply(game, seed)), frontend)


def rush(frontend: Frontend, seed: int) -> Flow[None]:
    while True:
        session = RushSession(ChoiceSupply(_table(None), seed), *(LineSupply(game, seed) for game in WITH_LINES))
        yield from play(session, frontend)
        again = [(tr("Rush again"), True), (tr("Done"), False)]
        if not (session.is_over and frontend.attended and (yield from select(session.result, again))):
            return
        seed += 1


def list_puzzles(frontend: Frontend, seats: int | None, seed: int, count: int) -> None:
    table = _table(seats)
    supply, view = Puzzles(table, seed), make_view(table, rules := table.unmodded_rules())
    for number in range(1, count + 1):
        state, chances, best, *_ = supply.take()
        if frontend.json:
            frontend.echo({"state": rules.describe(state), "best": best, "win_chances": list(chances.values())})
        else:
            answer = view.hint(state, evaluated(table, state))
            frontend.print([_title(number), *map(Text, view.position(state)), *answer, Text()])


def list_lines(frontend: Frontend, game: Game, seed: int, count: int) -> None:
    supply = Problems(game, seed)
    for number in range(1, count + 1):
        exercise = LineExercise(game, *supply.take())
        match, line = exercise.match, exercise.proof.line(exercise.match.state)
        if frontend.json:
            moves = [{"seat": match.rules.seat(state), "move": move} for state, move in line]
            frontend.echo({"state": match.rules.describe(match.state), "rating": exercise.rating, "line": moves})
        else:
            answer = say("Answer: {line}.", line=exercise.in_words(line))
            position = map(Text, exercise.view.position(match.state))
            frontend.print([_title(number), *position, exercise.task, answer, Text()])


def _title(number: int) -> Text:
    return heading(tr("Puzzle {number}", number=number))


def _table(seats: int | None) -> Table:
    return Table(DEFAULT, (Player(NAMES[0], HUMAN), *(Player(name, "expert") for name in NAMES[1 : seats or 2])))
