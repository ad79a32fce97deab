"""The real command on a pseudo-terminal, judged by what the screen shows."""

import re
from pathlib import Path

import pytest

from tests.helpers import run, until, write

DOWN, RIGHT, LEFT = "\x1b[B", "\x1b[C", "\x1b[D"
ALICE = ("-s", 12345, "-p", "Alice:human", "-p", "Bob:bot", "--speed", "instant")
ASKING = "Who observes it?"


def test_arrows_hints_undo_and_help(terminal):
    screen = terminal(*ALICE)
    screen.expect(ASKING)
    assert re.search(r"top +you steal 3", screen.press(DOWN, "If Bob observes"))
    assert "If Bob observes" in screen.press("h", "chance to win")
    screen.press("\r", "Alice stole 3 top from Bob")
    screen.expect("u undo")
    assert "stole" not in screen.press("u", "Undone: back to turn 1.")
    screen.press("?", "Examples")
    screen.press("\x1b", ASKING)


def test_a_turn_is_animated(terminal):
    screen = terminal(*ALICE[:-1], "normal")
    screen.expect(ASKING)
    screen.press("2", "stole 3")
    told = re.sub(r"\x1b\[[\d;?]*\w", "", screen.raw.decode())
    assert re.search("You pick Bob.*It is top!.*You steal 3 from Bob!", told) and re.search("[\u2801-\u28ff]", told)


def test_the_result_stays_in_the_scrollback(terminal):
    screen = terminal(*ALICE)
    screen.expect(ASKING)
    ending = screen.play_out()
    verdict = re.search(r"\w+ won in \d+ turns!", ending)[0]
    screen.press("t", "1  Alice")
    screen.press("q")
    assert verdict in screen.wait() and "1  Alice" in screen.text


def test_six_long_names_survive_a_resize(terminal):
    names = [f"{letter * 19}!" for letter in "ABCDEF"]
    players = [f"-p{name}:{'human' if seat == 0 else 'bot'}" for seat, name in enumerate(names)]
    screen = terminal("-s", 2, *players, "--speed", "instant")
    screen.expect(ASKING)
    screen.press("1", "turn 7 ")
    assert "…" not in screen.expect(ASKING)
    screen.resize(40, 12)
    assert "q quit" in screen.expect("6 FFF")
    screen.press("1", "turn 13 ")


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
    assert ">1  Alice" in text and "(t) (t)" in text and "steal 3" in text


def test_a_dumb_terminal_gets_plain_text(terminal):
    screen = terminal(*ALICE, env={"TERM": "dumb"})
    screen.expect("who observes it?")
    screen.press("bob\r", "stole 3")
    assert b"\x1b" not in screen.raw


def test_replay_steps_jumps_and_plays(terminal):
    run("-s", 8, "-p", "a:bot", "-p", "b:bot", "-p", "c:bot", "--record", "game.jsonl")
    screen = terminal("replay", "game.jsonl", "--speed", "instant")
    screen.expect("accuracy")
    screen.press(RIGHT, "turn 1 ")
    assert "●━●━●" in screen.press(RIGHT, "turn 2 ")
    assert "●━●" not in screen.press(LEFT, "turn 1 ")
    screen.press("g22\r", "turn 22 ")
    screen.press(" ", "a won in 25 turns!")
    screen.press("q")
    assert "Seed 8." in screen.wait()


def test_resume_offers_a_list(terminal):
    for name in ("Older", "Newer"):
        run("-p", f"{name}:human", "-p", "Bo:bot", typed="q\n")
    screen = terminal("resume")
    assert re.search("Newer.*\n.*Older", screen.expect("Resume which game?"))
    assert "1  Older" in screen.press(DOWN + "\r", ASKING)


def test_black_hole_and_dreidel(terminal):
    screen = terminal("--game", "black-hole", *ALICE)
    screen.expect("goes on cell 1?")
    screen.press("15", "goes on cell 15?")
    screen.press("\r", "Alice put [1] on cell 15.")
    screen.expect("[2] goes on")
    screen.press(RIGHT)
    screen.click(" 21 ")
    screen.expect("Alice put [2] on cell 21.")
    screen = terminal("--game", "dreidel", *ALICE[:-1], "fast")
    screen.expect("Press space to spin.")
    screen.press(" ", "Alice spun")
    assert b"Spinning" in screen.raw
