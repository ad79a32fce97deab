"""On a pseudo-terminal: only a key or a click that was meant plays a move."""

import os
import signal
import time
from pathlib import Path

import pytest

from tests.helpers import is_running, lines_of, run, turns_of, until, write

ALICE = ("-s", 12345, "-p", "Alice:human", "-p", "Bob:bot", "--speed", "instant")
ASKING = "Who observes it?"
MOUSE = {1000, 1003, 1006}


def moves(home):
    return [turn["move"] for turn in turns_of(lines_of(next(home.glob("saves/*")).read_text())) if turn["seat"] == 0]


@pytest.fixture
def game(terminal):
    screen = terminal(*ALICE)
    screen.expect(ASKING)
    return screen


def has_read_everything(game):
    """A key that means nothing is answered, so all before it has been dealt with."""
    until(lambda: "'%' does nothing" in game.press("%", "does nothing", "Pasted"), pause=0.05)


def test_unknown_sequences_do_nothing_whole_or_in_pieces_and_the_keypad_works(game, home):
    for sequence in ("\x1b[1;3P", "\x1b[13;2u", "\x1b[15~"):
        game.press(sequence)
        for char in sequence:
            game.press(char)
            time.sleep(0.03)
    has_read_everything(game)
    assert moves(home) == []
    game.press("\x1bOq", "turn 3 ")
    assert moves(home) == [0]


@pytest.mark.parametrize("text", ["see you at 12", "\x1b[200~1\x1b[201~", "quit 1\r", "12", "1\r"], ids=ascii)
def test_a_paste_plays_nothing(game, home, text):
    game.press(text, "Pasted text plays nothing")
    has_read_everything(game)
    assert moves(home) == [] and 2004 in game.modes()


def test_lines_pasted_into_plain_text_play_nothing(terminal, home):
    screen = terminal(*ALICE, "--plain")
    screen.expect("who observes it?")
    screen.press("1\r2\r", "Pasted lines play nothing")
    assert moves(home) == []


def test_a_key_from_another_layout_is_told_what_would_work(game):
    assert "Press 1-2/enter to play" in game.press("й", "'й' does nothing here")
    game.press("\x1b", "To leave the game, press q.")


@pytest.fixture
def long_quiet():
    """The guard's quiet is made longer than any pause that a busy machine could put between two presses."""
    write("sitecustomize.py", "import hadronize.terminal.input.decoder as guard; guard.QUIET = 600")
    return {"PYTHONPATH": str(Path.cwd())}


def test_the_enter_that_starts_a_game_plays_no_move_until_the_cursor_has_moved(terminal, home, long_quiet):
    screen = terminal("-s", 1, "--speed", "instant", env=long_quiet)
    screen.expect("Quick game")
    screen.press("\r", "Normal")
    screen.press("\r", ASKING)
    screen.press("\r", "Too soon")
    screen.press("\x1b[B\r", "turn 3 ")
    screen.press("\r", "Too soon")
    assert moves(home) == [1]


def test_one_key_skips_to_the_next_decision_and_mashing_it_plays_nothing(terminal, home, long_quiet):
    bots = [f"-p{name}:bot" for name in "BCDEF"]
    screen = terminal("-s", 2, "-p", "Al:human", *bots, "--speed", "slow", env=long_quiet)
    screen.expect(ASKING)
    screen.press("\r", "space skip")
    screen.press("\r", "turn 7 ")
    for _ in range(7):
        time.sleep(0.05)
        screen.press("\r")
    has_read_everything(screen)
    assert moves(home) == [0]
    screen.press("2", "space skip")
    assert moves(home) == [0, 1]


def test_keys_pressed_while_a_bot_thinks_never_play(terminal, home):
    gate = """
        import os, time
        def choose(state):
            print("thinking \\x1b[2J")
            while not os.path.exists("go"):
                time.sleep(0.01)
            return 0
    """
    screen = terminal("-s", 1, "-p", f"Bo:{write('gate.py', gate)}", "-p", "Al:human", "--speed", "instant")
    screen.expect("thinking…")
    screen.press("?", "The goal")  # The screen is alive meanwhile.
    screen.press("?", "thinking…")
    screen.press("1")
    Path("go").touch()
    assert "thinking" not in screen.expect(ASKING)
    screen.press("q")
    assert "thinking \\x1b[2J" in screen.wait()
    assert len(lines_of(next(home.glob("saves/*")).read_text())) == 2


@pytest.mark.parametrize(
    ("body", "code", "told"),
    [
        ("os._exit(7)", 1, "ended its process, with exit code 7"),
        ("input()", 1, "EOFError"),
        ("return 9", 1, "illegal move"),
        ("re.match('(a*)*b', 'a' * 99)", 0, "hadronize resume"),
    ],
)
def test_no_bot_can_keep_the_terminal(terminal, body, code, told):
    bot = write("bad.py", f"import os, re\nopen('pid', 'w').write(str(os.getpid()))\ndef choose(state): {body}")
    screen = terminal("-s", 1, "-p", f"Bo:{bot}", "-p", "Al:human", size=(200, 40))
    if not code:
        screen.expect("thinking…")
        screen.press("q")
    assert told in screen.wait(code)
    assert not is_running(int(Path("pid").read_text()))


def test_a_bot_plays_the_same_on_the_screen_as_in_the_games_own_process(terminal):
    source = """
        import atexit
        atexit.register(lambda: open("saved", "w").close())
        def choose(state, context):
            context.memory["turns"] = context.memory.get("turns", 0) + len(context.timeline)
            after = context.model.step(state, 0, context.random)
            return (context.memory["turns"] + after.superposition[0]) % 2
    """
    table = ("-s", 1, "-p", f"Al:{write('mine.py', source)}", "-p", "Bo:ev", "--mod", "steal-again")
    terminal(*table, "--speed", "instant", "--record", "game.jsonl").wait()
    assert Path("saved").exists()
    assert Path("game.jsonl").read_text() == run(*table, "--json").stdout


def test_pointing_previews_and_only_a_whole_click_plays(game, home):
    until(lambda: game.expect(ASKING) and game.modes() >= MOUSE)
    steal, elsewhere = game.find("   steal 3"), game.find("Alice")
    game.mouse(35, *steal)
    game.expect("If Bob observes")
    game.mouse(0, *elsewhere)
    game.mouse(0, *steal, "m")  # A drag.
    game.mouse(0, *steal)
    game.mouse(0, steal[0] - 20, steal[1], "m")  # Another, within one chamber.
    game.mouse(2, *steal)
    game.mouse(2, *steal, "m")  # The right button.
    has_read_everything(game)
    assert moves(home) == []
    game.click("   steal 3")
    game.expect("u undo")
    assert moves(home) == [1]
    game.click("u undo")
    game.expect("Undone")
    game.click("? rules")
    game.expect("The goal")
    game.mouse(65, 5, 5)
    assert "The goal" not in game.expect("You observe charm")
    game.click("esc back")
    game.expect(ASKING)
    game.click("q quit")
    game.wait()


def test_the_wheel_scrolls_the_log(game):
    for turn in (3, 5, 7):
        game.press("1", f"turn {turn} ")
    assert "  3 Alice" not in game.text
    game.mouse(64, 5, 21)
    game.expect("  3 Alice")


def test_without_the_mouse_a_click_is_nothing(terminal, home):
    screen = terminal(*ALICE, "--no-mouse")
    screen.expect(ASKING)
    screen.click("   steal 3")
    has_read_everything(screen)
    assert moves(home) == [] and b"?1000h" not in screen.raw


@pytest.mark.parametrize(
    ("how", "code"),
    [("\x03", 130), ("\x04", 0), ("q", 0), (signal.SIGTERM, 143), (signal.SIGQUIT, 131)] if os.name == "posix" else [],
)
def test_every_exit_gives_the_terminal_back(game, how, code):
    until(lambda: game.expect(ASKING) and game.modes() >= MOUSE)
    game.press(how) if isinstance(how, str) else game.process.send_signal(how)
    assert "hadronize resume" in game.wait(code)


def test_ctrl_z_gives_the_terminal_back_and_takes_it_again(game):
    until(lambda: game.expect(ASKING) and game.modes() >= MOUSE)
    start = len(game.raw)
    game.press("\x1a")
    # With no shell over it the process is not really stopped, so it goes straight on.
    until(lambda: game.expect(ASKING) and game.raw.rfind(b"?1000h") > start)
    after = game.raw[start:]
    assert after.index(b"?1000l") < after.index(b"?1049l") < after.index(b"?1049h") < after.index(b"?1000h")
    game.press("1", "turn 3 ")


def test_nothing_is_written_while_idle_and_ctrl_l_repaints(game):
    until(lambda: game.expect(ASKING) and game.modes() >= MOUSE)
    written = len(game.raw)
    time.sleep(0.4)
    game.expect(ASKING)
    assert len(game.raw) == written
    game.screen.erase_in_display(2)
    assert "q quit" in game.press("\x0c", ASKING)


@pytest.mark.parametrize(
    "env", [{"TTY_COMPATIBLE": "0"}, {"TTY_INTERACTIVE": "0"}, {"COLUMNS": "7", "LINES": "3"}], ids=str
)
def test_the_environment_cannot_blank_the_screen(terminal, env):
    assert "q quit" in terminal(*ALICE, env=env).expect(ASKING).splitlines()[23]


def test_a_window_that_is_too_small_says_so_and_takes_no_move(game, home):
    game.resize(20, 5)
    game.expect("Too small")
    game.press("1")
    until(lambda: game.press("?") or time.sleep(0.1) or "Rules" in game.expect("Rules", "Too small"))
    assert moves(home) == []
