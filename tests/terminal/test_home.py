"""The home menu, on a pseudo-terminal."""

import json
import re

from tests.helpers import lines_of, run, write

ASKING = "Who observes it?"
ESCAPE, DOWN, RIGHT = "\x1b", "\x1b[B", "\x1b[C"


def test_a_quick_game_from_two_enters_to_a_rematch_and_home_again(terminal):
    screen = terminal("-s", 5, "--speed", "instant")
    assert "Every quark is a gamble" in screen.expect("Quick game")
    assert re.search(r"Easy.*\n.*› Normal.*\n.*Expert", screen.press("\r", "Expert"))
    first = screen.press("\r", ASKING)
    assert "Pick who observes each new quark" in first
    assert re.search(r"If you observe it:.*\n.*down +you score 2.*\n.*top +you score 2.*\n.*bottom +you keep it", first)
    last = screen.play_out()
    assert all(part in last for part in ("Bohr won in 20 turns!", "2nd You", "Seed 5."))

    again = screen.press("r", ASKING)
    assert re.search(r"1  You.*2  Bohr", again, re.DOTALL) and "Wins: You 0, Bohr 1" in again and "turn 2 " in again
    screen.press("1", "turn 4 ")
    screen.press("q", "Go on")
    screen.press("g", "› Go on")
    resumed = screen.press("\r", ASKING)
    assert re.search(r"1  You.*2  Bohr", resumed, re.DOTALL) and "Wins: You 0, Bohr 1" in resumed
    screen.press("q", "Go on")
    screen.click("Stats")
    assert re.search(r"Normal .* won 0 of 1", screen.expect("finished game"))
    screen.press(ESCAPE, "Quick game")
    screen.press(ESCAPE)
    left = screen.wait()
    assert "Bohr won in 20 turns!" in left and "The game is saved" in left
    assert b"-p You:human -p Bohr:ev" in screen.raw
    assert lines_of(run("replay", "--json").stdout)[2]["move"] == 1  # Key 1 was still your own seat.


def test_a_custom_table_of_six_takes_five_questions_and_escape_goes_back(terminal):
    screen = terminal("--speed", "instant", size=(100, 24))
    screen.expect("Custom game")
    screen.click("Custom game")
    screen.expect("Who is playing here?")
    screen.expect(" >")
    screen.press("[b] Al, 12\r", "is only digits")
    screen.press("\x7f\x7fBo\r", "How many bots?")
    screen.press("\r", "house rules?")
    screen.press(ESCAPE, "How many bots?")
    screen.press("4", "› 4")
    screen.press("\r", "How good?")
    screen.press(DOWN + "\r", "house rules?")
    screen.click("confinement")
    screen.expect("[x] confinement")
    screen.click("Go on")
    screen.expect(" >")
    screen.press(ESCAPE, "house rules?")
    screen.press("\r", "Seed [random]")
    screen.expect(" >")
    assert "1  [b] Al" in screen.press("1\r", ASKING)
    assert "Hadronize, [b] Al, Bo, Bohr (Expert)" in screen.press("q", "Last table again")
    screen.press("\x03")
    assert "hadronize -s 1 -p '[b] Al:human' -p Bo:human -p Bohr:expert -p Curie:expert" in screen.wait(130).replace(
        "\n", ""
    )


def test_an_error_is_shown_and_the_menu_comes_back(terminal):
    screen = terminal()
    screen.expect("Join")
    screen.click("Join")
    screen.expect(" >")
    screen.press("nonsense\r", "is not a room's address")
    screen.press("\x15hadronize join 127.0.0.1:1/ABCDEFGH\r", "Play or watch?")
    screen.press(DOWN + "\r", "Cannot reach")
    screen.press(ESCAPE, "Quick game")
    screen.click("Rules")
    screen.expect("Which game?")
    screen.click("Dreidel")
    screen.expect("take the pot")


def test_settings_change_during_a_game_and_are_remembered_but_flags_win(terminal, home):
    table = ("-s", 1, "-p", "Al:human", "-p", "Bo:bot")
    screen = terminal(*table)
    screen.expect(ASKING)
    screen.press("o", "Settings")
    screen.press(DOWN + RIGHT, "‹ light ›")
    screen.press(DOWN * 2 + RIGHT, "< ascii >")
    screen.click("Mouse")
    screen.expect("< off >")
    assert screen.press(ESCAPE, "q quit").isascii() and 1000 not in screen.modes()
    options = json.loads((home / "preferences.json").read_text())["options"]
    assert options == {"theme": "light", "characters": "ascii", "mouse": "off"}

    remembered, flagged = terminal(*table), terminal(*table, "--no-ascii", "--theme", "dark")
    assert remembered.expect(ASKING).isascii() and not flagged.expect(ASKING).isascii()
    assert [int(each.screen.buffer[23][0].bg, 16) > 0x808080 for each in (remembered, flagged)] == [True, False]


def test_plain_text_has_the_same_menu(terminal, home):
    screen = terminal("--plain", size=(100, 60))
    screen.expect("Your choice")
    screen.press("quick\r", "How good")
    screen.press("back\r")
    screen.press("settings\r", "Change which setting?")
    screen.press("speed\rfast\rdone\r", "Speed: fast")
    screen.press("custom\rAl\r2\reasy\r2 5\r7\r9\r", "who observes it?")
    assert (
        "Hadronize, first to 7, target score 7, steal-again, seed 9." in screen.text
        and "If you observe: " in screen.text
    )
    screen.press("q\r", "turn 1, 0-0-0")
    screen.press("quit\r")
    screen.wait()


def test_a_fault_in_the_puzzles_answers_shows_on_the_screen(terminal, home):
    write(home / "puzzles.jsonl", "nonsense")
    screen = terminal(size=(200, 24))
    screen.expect("Stats")
    screen.click("Stats")
    assert "this is not an answer" in " ".join(screen.expect("No finished games").split())
    screen.press(ESCAPE, "Quick game")
    screen.click("Puzzles")
    screen.expect("Which puzzles?")
    screen.click("Best move")
    screen.expect("Puzzle 1,")
    screen.expect("counted.")


def test_a_game_left_before_your_first_move_does_not_displace_the_real_one(terminal):
    run("-s", 8, "-p", "Al:human", "-p", "Bo:bot", typed="1\nq\n")
    run("-s", 8, "-p", "Bo:bot", "-p", "Al:human", typed="q\n")
    assert ", turn 3, " in run(typed="resume\nq\n").stdout
    screen = terminal()
    assert re.search("Go on.*turn 3", screen.expect("Go on"))
    screen.click("Go on")
    assert re.search(r"(?s)› [^\n]*turn 3.*turn 2", screen.expect("Resume which game?"))
