"""Puzzles with a forced line, and the rush."""

from functools import cache
from importlib import import_module
from random import Random

import pytest

from hadronize.app.puzzles import WITH_LINES
from hadronize.coach.problems import Problems, stock
from hadronize.games import GAMES
from hadronize.session.exercises import LineExercise
from hadronize.session.prompts import Command, Decision
from hadronize.session.puzzles import LineSupply, PuzzleSession, RushSession
from hadronize.session.updates import Closed, Explained
from hadronize.store.progress import FIRST_RATING, PuzzleProgress
from tests.helpers import lines_of, run
from tests.session.tables import drain, only

every_game = pytest.mark.parametrize("game", WITH_LINES, ids=lambda game: game.name)


def answer(session, *, right):
    """Play a whole puzzle, rightly or with a wrong first move. Returns what was said at its end."""
    drain(session)
    while isinstance(prompt := session.prompt, Decision):
        exercise = session._exercise
        winning = exercise.proof.winning_moves(exercise.match.state)
        session.submit(
            winning[-1] if right else next((move for move in prompt.moves if move not in winning), winning[0])
        )
    return " ".join(line.plain for line in only(Explained, drain(session))[-1].lines)


def is_won(model, state, seat, last_turn):
    """By the public model alone, which also goes through every next quark."""
    if model.over(state) or state.turn > last_turn:
        return model.winner(state) == seat
    results = (
        all(is_won(model, after, seat, last_turn) for _, after in model.outcomes(state, move))
        for move in model.moves(state)
    )
    return any(results) if model.seat(state) == seat else all(results)


@every_game
def test_every_one_in_stock_is_a_forced_win_of_several_decisions_however_it_is_turned(game):
    random = Random(1)
    assert len({each.name for each in stock(game.problems)}) >= 140
    for stocked in stock(game.problems):
        exercise = LineExercise(game, stocked, import_module(game.problems).read(stocked.stored, random))
        exercise.proof.wins_after = cache(exercise.proof.wins_after)  # A line asks about each position many times.
        line = exercise.proof.line(exercise.match.state)
        assert sum(exercise.match.rules.seat(state) == exercise.proof.seat for state, _ in line) >= 3


@every_game
def test_the_proof_agrees_with_the_public_model(game):
    supply = Problems(game, 1)
    for _ in range(3):
        stocked, problem = supply.take(800)
        match, proof = (exercise := LineExercise(game, stocked, problem)).match, exercise.proof
        last, model = match.state.turn if problem.this_turn else 99, match.model
        winning = [
            move
            for move in model.moves(match.state)
            if all(is_won(model, after, proof.seat, last) for _, after in model.outcomes(match.state, move))
        ]
        assert winning == proof.winning_moves(match.state) and 0 < len(winning) < len(model.moves(match.state))


@every_game
def test_any_winning_line_solves_one_and_a_slip_shows_the_line(game):
    session = PuzzleSession(LineSupply(game, 1))
    assert answer(session, right=True).startswith("Solved") and session._exercise.match.result.reason == "won"
    assert PuzzleProgress(print).rating > FIRST_RATING
    session.do(Command.GO_ON)
    told = answer(session, right=False)
    assert told.startswith("Not ") and "This wins: " in told and PuzzleProgress(print).streak == 0


def test_a_rush_ends_at_three_mistakes_and_keeps_only_its_best_score():
    for results, told in (
        ([1, 0, 1, 0, 0], "2 puzzles in this rush. That is your best."),
        ([0, 1, 0, 0], "best is 2."),
    ):
        session = RushSession(LineSupply(GAMES["black-hole"], 1))
        for right in results:
            assert not session.is_over
            last = answer(session, right=right)
            session.do(Command.GO_ON)
        assert told in last and isinstance(drain(session)[-1], Closed)
    progress = PuzzleProgress(print)
    assert (progress.best_rush, progress.rating, progress.answered) == (2, FIRST_RATING, 0)


def test_a_rush_in_plain_text_and_its_score_after_an_export(tmp_path):
    assert (
        "third mistake" in run("puzzles", "--rush", "-s", 1, typed="".join(f"{n}\n" for n in range(1, 22)) * 9).stdout
    )
    run("export", "all.jsonl")
    run("import", "all.jsonl", env={"HADRONIZE_HOME": str(tmp_path / "other")})
    assert (tmp_path / "other/puzzles.jsonl").read_text().count('"rush": ""') == 0 < len(PuzzleProgress(print).answers)


def test_they_can_be_listed_with_their_lines():
    listed = lines_of(run("puzzles", "--lines", "--list", 2, "-s", 1, "--json").stdout)
    assert [set(each) for each in listed] == [{"state", "rating", "line"}] * 2 and len(listed[0]["line"]) >= 3
    assert "Answer: cell" in run("puzzles", "--game", "black-hole", "--list", 1).stdout


@pytest.mark.parametrize("flags", [("--game", "dreidel"), ("--rush", "--lines"), ("--lines", "--seats", 3)])
def test_what_cannot_be_set_is_refused(flags):
    assert not run("puzzles", *flags, code=2).stdout
