import hadronize
from hadronize.session.puzzles import PuzzleSession
from hadronize.session.updates import Posed, Told
from hadronize.store.history import summaries
from hadronize.store.progress import FIRST_RATING, Answer, Progress
from tests.helpers import run
from tests.session.tables import drain, only, table


def session(seed=1):
    return PuzzleSession(table("You:human", "Bohr:expert"), seed, summaries(print))


def answer(puzzles, *, right):
    """The position, and all that was said about it."""
    updates = drain(puzzles)
    state = only(Posed, updates)[0].match.state
    chances = hadronize.win_chances(state)
    puzzles.submit(chances.index((max if right else min)(chances)))
    updates += drain(puzzles)
    assert updates[-1].figures
    puzzles.go_on()
    return state, " ".join(line.plain for told in only(Told, updates) for line in told.lines)


def test_the_rating_and_the_streak_follow_the_answers_and_outlast_the_session():
    puzzles = session()
    for streak in (1, 2, 3):
        assert f"streak {streak}." in answer(puzzles, right=True)[1]
    high = Progress(print).rating
    assert "Not the best" in answer(session(2), right=False)[1]
    progress = Progress(print)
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
    one, other = Progress(print), Progress(print)
    one.add(Answer(True, 1000))
    other.add(Answer(True, 1000))
    with (home / "puzzles.jsonl").open("ab") as file:
        file.write(b'\n{"version": 1, "rig\xff')
    one.add(Answer(True, 1000))
    assert (one.answered, one.streak, Progress(print).rating) == (3, 3, one.rating)
    assert "line 4: this is not an answer" in run("stats").stderr


def test_with_nowhere_to_save_it_says_so_once_and_goes_on(home):
    home.write_text("a file where the folder should be")
    done = run("puzzles", "-s", 1, typed="1\n2\n1\n")
    assert done.stderr.count("Cannot save") == 1 and "Puzzle 4, " in done.stdout and " best " in done.stdout
