"""The real command on a pseudo-terminal, judged by what the screen shows."""

import re
import signal
from pathlib import Path

import pytest

from tests.helpers import lines_of, run, turns_of, until, write

DOWN, RIGHT, LEFT = "\x1b[B", "\x1b[C", "\x1b[D"
ALICE = ("-s", 12345, "-p", "Alice:human", "-p", "Bob:bot", "--speed", "instant")
ASKING = "Who observes it?"


def play_out(screen, seats=2):
    """Press 1 at every turn. The last screen."""
    turn = 1
    while "rematch" not in screen.text:
        turn += seats
        screen.press("1", f"turn {turn} ", "rematch")
        screen.expect(ASKING, "rematch")
    return screen.expect("rematch")


def test_a_quick_game_from_the_first_question_to_the_rematch(terminal):
    screen = terminal("-s", 5, "--speed", "instant")
    screen.expect("Quick game")
    assert re.search(r"Easy\n > Normal\n +Expert", screen.press("\r", "Expert"))
    first = screen.press("\r", ASKING)
    assert "Pick who observes each new quark" in first and first.count("▼") == 3
    assert re.search(r"If you observe +down +you score 2\n +top +you score 2\n +bottom +you keep it", first)
    last = play_out(screen)
    assert all(part in last for part in ("-p You:human -p Bohr:ev", "Bohr won in 20 turns!", "2nd You", "Seed 5."))
    screen.press("v", "Luck and play")
    assert re.search(r"1 Bohr.*\n.*2 You", screen.press("r", ASKING))
    screen.press("q")
    assert "The game is saved" in screen.wait()


def test_a_custom_game_checks_as_you_type(terminal):
    screen = terminal("--speed", "instant", size=(100, 24))
    screen.expect("Custom game")
    screen.press(DOWN + "\r", "Seed [random]")
    screen.press("1x", "is not a seed")
    screen.press("\x7f\r", "How many players")
    screen.press("\r", "Name of player 1")
    screen.press("[b] Al\r", "Who plays as [b] Al?")
    screen.press("\r", "Name of player 2")
    screen.press("\r", "> ev")
    screen.press(DOWN + "\r", "house rules?")
    assert "1 [b] Al" in screen.press("\r", ASKING)
    screen.press("q")
    assert "hadronize -s 1 -p '[b] Al:human' -p Bohr:expert" in screen.wait()
    screen = terminal()
    assert "Resume: turn 1" in screen.expect("Last table again: Hadronize, [b] Al, Bohr (expert)")
    screen.press("\x03")
    screen.wait(130)


def test_arrows_hints_undo_and_help(terminal):
    screen = terminal(*ALICE)
    screen.expect(ASKING)
    assert re.search(r"top +you steal 3", screen.press(DOWN, "If Bob observes"))
    assert "If Bob observes" in screen.press("h", "chance to win")
    screen.press("\r", "Alice made Bob observe top and stole 3.")
    screen.expect("u undo")
    assert "stole" not in screen.press("u", "Undone: back to turn 1.")
    screen.press("?", "Examples")
    screen.press("\x1b", ASKING)


def test_keys_pressed_while_a_bot_moves_never_play(terminal, home):
    gate = """
        import os, time
        def choose(state):
            print("thinking \\x1b[2J")
            while not os.path.exists("go"):
                time.sleep(0.01)
            return 0
    """
    screen = terminal("-s", 1, "-p", f"Bo:{write('gate.py', gate)}", "-p", "Al:human", "--speed", "slow")
    screen.expect("Bo's turn")
    screen.press("11\r2\r")
    Path("go").touch()
    assert "thinking" not in screen.expect(ASKING)
    screen.press("q")
    assert "thinking \\x1b[2J" in screen.wait()
    assert len(turns_of(lines_of(next(home.glob("saves/*")).read_text()))) == 1


def test_a_turn_is_animated(terminal):
    screen = terminal(*ALICE[:-1], "normal")
    screen.expect(ASKING)
    screen.press("2", "stole 3")
    assert "◌".encode() in screen.raw and "↑3".encode() in screen.raw


def test_six_long_names_fit_and_survive_a_resize(terminal):
    names = [f"{letter * 19}!" for letter in "ABCDEF"]
    players = [f"-p{name}:{'human' if seat == 0 else 'bot'}" for seat, name in enumerate(names)]
    screen = terminal("-s", 2, *players, "--speed", "instant")
    screen.expect(ASKING)
    screen.press("1", "turn 7 ")
    text = screen.expect(ASKING)
    assert all(f"{seat} {name}" in text for seat, name in enumerate(names, 1)) and "…" not in text
    assert all(f"  {turn} {name} " in text for turn, name in enumerate(names, 1))
    screen.resize(40, 12)
    text = screen.expect("6 FFFFF")
    assert re.search(r"\[[udsctb]\]", text) and "  1 AAAAA" in text and "q quit" in text
    screen.press("1", "turn 13 ")


@pytest.mark.parametrize(("how", "code"), [("\x03", 130), ("\x04", 0), (signal.SIGTERM, 143)])
def test_the_terminal_is_restored(terminal, how, code):
    screen = terminal(*ALICE)
    screen.expect(ASKING)
    screen.press(how) if isinstance(how, str) else screen.child.kill(how)
    assert "hadronize resume" in screen.wait(code)


@pytest.mark.parametrize(
    ("body", "code"), [("1 / 0", 1), ("breakpoint(); 1 / 0", 1), ("open('stuck', 'w')\n    while True: pass", 130)]
)
def test_the_terminal_is_restored_after_a_bad_bot(terminal, body, code):
    bot = write("bad.py", f"def choose(state):\n    {body}")
    screen = terminal("-p", f"Bo:{bot}", "-p", "Al:human", size=(80, 80))
    if code == 130:
        screen.expect("Bo's turn")
        until(Path("stuck").exists)
        screen.press("\x03")
    assert ("failed on turn 1" in screen.wait(code)) == (code == 1)


def test_no_color_and_ascii(terminal):
    screen = terminal(*ALICE, env={"NO_COLOR": "1", "LC_ALL": "C", "PYTHONIOENCODING": ""})
    text = screen.expect(ASKING)
    assert screen.raw.isascii() and b"38;5" not in screen.raw
    assert "> 1 Alice" in text and re.search(r" v +v +v\n", text) and "oo" in text


def test_a_dumb_terminal_gets_plain_text(terminal):
    screen = terminal(*ALICE, env={"TERM": "dumb"})
    screen.expect("who observes it?")
    screen.press("bob\r", "stole 3")
    assert b"\x1b" not in screen.raw


def test_replay_steps_jumps_and_plays(terminal):
    run("-s", 8, "-p", "a:bot", "-p", "b:bot", "-p", "c:bot", "--record", "game.jsonl")
    screen = terminal("replay", "game.jsonl", "--speed", "instant")
    screen.expect("turn 1 ")
    screen.press(RIGHT, "a observed charm and scored 3")
    assert "scored" not in screen.press(LEFT, "turn 1 ")
    screen.press("g22\r", "turn 22 ")
    screen.press(" ", "a won in 25 turns!")
    screen.press("q")
    assert "Seed 8." in screen.wait()


def test_resume_offers_a_list(terminal):
    for name in ("Older", "Newer"):
        run("-p", f"{name}:human", "-p", "Bo:bot", typed="q\n")
    screen = terminal("resume")
    assert re.search("Newer.*\n.*Older", screen.expect("Resume which game?"))
    assert "1 Older" in screen.press(DOWN + "\r", ASKING)


def test_black_hole_and_dreidel(terminal):
    screen = terminal("--game", "black-hole", *ALICE)
    screen.expect("goes on cell 1?")
    screen.press("15", "goes on cell 15?")
    screen.press("\r", "Alice put [1] on cell 15.")
    screen = terminal("--game", "dreidel", *ALICE[:-1], "fast")
    screen.expect("Press space to spin.")
    screen.press(" ", "Ante time")
    assert b"Spinning" in screen.raw
