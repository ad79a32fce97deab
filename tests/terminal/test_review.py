"""The analysis board, the lesson and the puzzles, on a pseudo-terminal."""

import random

import pytest

from hadronize.coach.review import review
from hadronize.draw.canvas import Canvas
from hadronize.games.hadronize.lesson import STEPS
from hadronize.present.review import Reviewer
from hadronize.terminal.screen.summary import draw_summary
from tests.helpers import lines_of, run, turns_of
from tests.pictures import PALETTES, frame_of, played, rows_of

ASKING, RIGHT = "Who observes it?", "\x1b[C"
GAME = ("-s", 5, "-p", "You:human", "-p", "Bohr:bot")
INSTANT = ("--speed", "instant")


def first_mistake():
    return next(
        move for move in lines_of(run("review", "--json").stdout)[0]["moves"] if move["grade"] and not move["seat"]
    )


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_the_summary_fits_and_shows_your_worst_mistake(seats):
    pick = random.Random(seats)
    match = played(seats, 1)
    found, view = review(match), frame_of(match, [f"{'量' * 9}-{seat}" for seat in range(6)]).view
    scene = Reviewer(match, view).scene()
    worst = max(found.mistakes(0), key=lambda move: move.loss)
    for size in ((80, 22), (200, 53), (40, 10), *((pick.randint(40, 150), pick.randint(10, 45)) for _ in range(20))):
        canvas = Canvas(*size, pick.choice(PALETTES))
        draw_summary(canvas, canvas.box, scene, scene.summary)
        text = " ".join(" ".join(rows_of(canvas)).split())
        assert f"{found.accuracy(0):.0%}" in text and "Luck was" in text
        if size[0] >= 80 and size[1] >= 22:
            assert f"turn {worst.turn.turn}, {worst.grade}" in text and "100%" in text and "Luck" in text
            assert ("Grades scale with the seats" in text) == (seats > 2)


def test_from_the_summary_to_a_mistake_its_answer_and_playing_on(terminal, home):
    run(*GAME, typed="1\n" * 99)
    mistake = first_mistake()
    screen = terminal("review", *INSTANT)
    assert "██" in screen.expect("Luck was")
    hidden = screen.press("m", "Can you find the best move?")
    assert f"turn {mistake['turn']} " in hidden and "% to win" in hidden and "★" not in hidden
    assert "★" not in screen.press(str(mistake["move"] + 1), "Not that one.")
    shown = screen.press(str(mistake["best"] + 1), "Yes!")
    assert "★ best" in shown and "Picking Bohr" in shown
    screen.press("p", ASKING)
    screen.press("2", f"turn {mistake['turn'] + 2} ")
    screen.press("q")
    screen.wait()
    branch = turns_of(lines_of(run("replay", "--json").stdout))
    assert len(list(home.glob("saves/*"))) == 2 and [turn["move"] for turn in branch[::2]][-2:] == [0, 1]


def test_after_a_game_v_opens_it_and_q_comes_back(terminal, home):
    screen = terminal(*GAME, *INSTANT)
    screen.expect(ASKING)
    screen.play_out()
    screen.press("v", "Luck was")
    screen.press("\t", "Bohr's chance to win")
    screen.press("q", "r rematch")
    screen.press("v", "Luck was")
    screen.click(f"turn {first_mistake()['turn']},")
    screen.expect("Can you find")
    screen.press("p", "u undo")
    assert len(list(home.glob("saves/*"))) == 2


def test_without_a_coach_it_is_a_replay(terminal):
    run("--game", "dreidel", "-s", 1, "-p", "a:rng", "-p", "b:rng", "--record", "game.jsonl")
    screen = terminal("review", "game.jsonl", *INSTANT)
    assert "%" not in screen.expect("space play")
    screen.press(RIGHT, "turn 2")


def test_history_opens_a_game_and_comes_back(terminal):
    run(*GAME, typed="1\n" * 99)
    screen = terminal("history")
    assert "8-10" in screen.expect("Bohr (Normal)")
    screen.press("\r", "Luck was")
    screen.press("q", "Your games")
    screen.press("q")
    screen.wait()


def test_plain_text_can_try_a_mistake_and_play_on(terminal):
    run(*GAME, typed="1\n" * 99)
    mistake = first_mistake()
    screen = terminal("--plain", size=(200, 100))
    screen.expect("Your choice")
    screen.press("your\rhistory\r", "Your games, with")
    screen.press("\r", "What next?")
    screen.press("mistakes\r", "Which is best?")
    assert "Picking Bohr" in screen.press(f"{mistake['best'] + 1}\r", "Yes! In the game you picked yourself")
    screen.press("back\rplay\r3\r", "You, who observes it?")


def test_a_first_run_offers_the_lesson_and_it_can_be_played_through(terminal, home):
    screen = terminal(*INSTANT)
    assert "› Quick game" in screen.expect("New here?")
    screen.choose("Learn  ", "The lesson")
    for number, step in enumerate(STEPS, 1):
        screen.expect(f"Lesson {number} of 6")
        screen.press(str(2 - step.move), "Try again.")
        screen.press(str(step.move + 1), "enter next", "enter finish")
        screen.press(RIGHT)
    assert "› Play a real game" in screen.expect("What now?") and not list(home.glob("saves/*"))
    screen.click("Learn cards")
    screen.expect("Cards 1 of 3")
    screen.press("a", "Pull from which pile?")
    screen.press("2", "is worth 10 now")
    screen.press("1", "enter next")
    assert "New here?" not in screen.press("q", "› Quick game")
    assert "first to 25" in screen.press("3", "Pick a quark")


def test_a_puzzle_hides_its_figures_until_it_is_answered(terminal):
    screen = terminal("puzzles", "-s", 1, "--seats", 3)
    assert "%" not in screen.expect("One choice is clearly best") and "3  Curie" in screen.text
    assert "★ best" in screen.press("1", "next puzzle") and "while" in screen.text
    assert "%" not in screen.press("n", "Puzzle 2")
    screen.press("q")
    assert "Puzzle rating" in screen.wait()
