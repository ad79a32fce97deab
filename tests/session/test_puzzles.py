import pytest

import hadronize
from hadronize.app.history import summaries
from hadronize.session.prompts import Command
from hadronize.session.puzzles import ChoiceSupply, PuzzleSession
from hadronize.session.updates import ExerciseSet, Explained
from hadronize.store.progress import FIRST_RATING, PuzzleAnswer, PuzzleProgress
from tests.helpers import limit_files_to, obey_permissions, posix_only, run
from tests.session.tables import drain, only, table
from tests.store.resaving import FORMS, resave


def session(seed=1):
    return PuzzleSession(ChoiceSupply(table("You:human", "Bohr:expert"), seed, summaries(print)))


def answer(puzzles, *, right):
    """The position, and all that was said about it."""
    updates = drain(puzzles)
    state = only(ExerciseSet, updates)[0].match.state
    chances = hadronize.win_chances(state)
    puzzles.submit(chances.index((max if right else min)(chances)))
    updates += drain(puzzles)
    assert updates[-1].advice
    puzzles.do(Command.GO_ON)
    return state, " ".join(line.plain for told in only(Explained, updates) for line in told.lines)


def test_the_rating_and_the_streak_follow_the_answers_and_outlast_the_session():
    puzzles = session()
    for streak in (1, 2, 3):
        assert f"streak {streak}." in answer(puzzles, right=True)[1]
    high = PuzzleProgress(print).rating
    assert "Not the best" in answer(session(2), right=False)[1]
    progress = PuzzleProgress(print)
    assert FIRST_RATING < high > progress.rating and (progress.streak, progress.best_streak) == (0, 3)


def test_your_own_mistakes_return_until_you_get_them_right():
    run("-s", 5, "-p", "Al:human", "-p", "Bo:bot", typed="2\n" * 99)
    (game,) = summaries(print)
    assert len(game.puzzles) >= 2
    puzzles = session()

    def own_ones(count, right):
        answered = [answer(puzzles, right=right) for _ in range(count)]
        return [state.turn for state, told in answered if "You missed this one" in told]

    assert own_ones(6 * len(game.puzzles), right=False) == game.puzzles * 2
    assert own_ones(6 * len(game.puzzles), right=True) == game.puzzles


def test_two_windows_and_a_kill_lose_no_answer(home):
    one, other = PuzzleProgress(print), PuzzleProgress(print)
    one.add(PuzzleAnswer(True, 1000))
    other.add(PuzzleAnswer(True, 1000))
    with (home / "puzzles.jsonl").open("ab") as file:
        file.write(b'\n{"version": 1, "rig\xff')
    one.add(PuzzleAnswer(True, 1000))
    assert (one.answered, one.streak, PuzzleProgress(print).rating) == (3, 3, one.rating)
    assert "line 4: this is not an answer" in run("stats").stderr


def test_with_nowhere_to_save_it_says_so_once_and_goes_on(home):
    home.write_text("a file where the folder should be")
    done = run("puzzles", "-s", 1, typed="1\n2\n1\n")
    assert done.stderr.count("Cannot save") == 1 and "Puzzle 4, " in done.stdout and " best " in done.stdout


@pytest.mark.parametrize("form", FORMS)
def test_answers_that_were_saved_again_count_and_are_added_to(home, form):
    for right in (True, False, True):
        (before := PuzzleProgress(pytest.fail)).add(PuzzleAnswer(right, 1200))
    resave(home / "puzzles.jsonl", form)
    again = PuzzleProgress(pytest.fail)
    assert again.rating == before.rating
    again.add(PuzzleAnswer(True, 1200))
    assert (PuzzleProgress(pytest.fail).answered, again.streak) == (4, 2)


@posix_only
@pytest.mark.parametrize("command", ["puzzles", "stats"])
def test_answers_that_cannot_be_read_are_not_taken_for_none(home, command):
    PuzzleProgress(print).add(PuzzleAnswer(True, 1200))
    (home / "puzzles.jsonl").chmod(0)
    assert "puzzles.jsonl: Permission denied" in run(command, preexec_fn=obey_permissions).stderr


@posix_only
def test_a_short_write_is_told():
    assert "Cannot save" in run("puzzles", "-s", 1, typed="1\n", preexec_fn=limit_files_to(20)).stderr


def test_an_answer_that_could_not_be_saved_is_saved_with_the_next(home):
    home.write_text("a file where the folder should be")
    (progress := PuzzleProgress(print)).add(PuzzleAnswer(True, 1200))
    home.unlink()
    progress.add(PuzzleAnswer(True, 1200))
    assert PuzzleProgress(pytest.fail).answered == progress.answered == 2


def test_a_puzzle_counts_once_however_often_its_seed_is_given():
    state, _ = answer(session(), right=True)
    first = PuzzleProgress(print)
    repeats = [told for again, told in (answer(session(), right=True) for _ in range(3)) if again == state]
    assert len(repeats) == 3 and all("does not count" in told for told in repeats)
    assert (PuzzleProgress(print).rating, PuzzleProgress(print).streak) == (first.rating, 1)
