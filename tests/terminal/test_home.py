"""The home menu, on a pseudo-terminal."""

import json
import re
from urllib.request import ProxyHandler, build_opener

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
    screen.press("q", "Resume")
    screen.press("r", "› Resume")
    resumed = screen.press("\r", ASKING)
    assert re.search(r"1  You.*2  Bohr", resumed, re.DOTALL) and "Wins: You 0, Bohr 1" in resumed
    screen.press("q", "Resume")
    screen.choose("Your games", "Stats")
    assert re.search(r"Normal .* won 0 of 1", screen.expect("finished game"))
    screen.press(ESCAPE, "› Stats")
    screen.press(ESCAPE, "› Your games")
    screen.press(ESCAPE)
    left = screen.wait()
    assert "Bohr won in 20 turns!" in left and "The game is saved" in left
    assert b"-p You:human -p Bohr:ev" in screen.raw
    assert lines_of(run("replay", "--json").stdout)[2]["move"] == 1  # Key 1 was still your own seat.


def test_a_custom_table_of_six_takes_five_questions_and_escape_goes_back(terminal):
    screen = terminal("--speed", "instant", size=(100, 24))
    screen.choose("More games", "Custom game")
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
    screen.choose("Play with friends", "Join")
    screen.expect(" >")
    screen.press("nonsense\r", "is not a room's address")
    screen.press("\x15hadronize join 127.0.0.1:1/ABCDEFGH\r", "Play or watch?")
    screen.press(DOWN + "\r", "Cannot reach")
    screen.press(ESCAPE, "Quick game")
    screen.choose("Learn  ", "Rules", "Dreidel")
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
    screen.press("more\rcustom\rAl\r2\reasy\r2 5\r7\r9\r", "who observes it?")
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
    screen.choose("Your games", "Stats")
    assert "this is not an answer" in " ".join(screen.expect("No finished games").split())
    screen.press(ESCAPE, "› Stats")
    screen.press(ESCAPE, "Quick game")
    screen.choose("More games", "Puzzles", "Best move")
    screen.expect("Puzzle 1,")
    screen.expect("counted.")


def test_a_game_left_before_your_first_move_does_not_displace_the_real_one(terminal):
    run("-s", 8, "-p", "Al:human", "-p", "Bo:bot", typed="1\nq\n")
    run("-s", 8, "-p", "Bo:bot", "-p", "Al:human", typed="q\n")
    assert ", turn 3, " in run(typed="resume\nq\n").stdout
    screen = terminal()
    assert re.search(r"› Resume +turn 3, \d-\d, Al, Bo", screen.expect("Resume"))
    screen.click("Resume")
    assert re.search(r"(?s)› [^\n]*turn 3.*turn 2", screen.expect("Resume which game?"))


def labels(text):
    """The entries of the menu on that screen, with an empty one for each gap."""
    rows = text.split("\n")[:-1]
    first = next(y for y, row in enumerate(rows) if "›" in row)
    left = rows[first].index("›") + 2
    return "|".join(row[left : left + 18].strip() for row in rows[first:]).strip("|").split("|")


def test_a_newcomer_has_a_short_list_and_one_key_for_each_preset(terminal):
    screen = terminal("--speed", "instant")
    shown = screen.expect("Quick game")
    assert labels(shown) == [
        *("Quick game", "Learn", ""),
        *("Campaign", "More games", "Play with friends", ""),
        *("Your games", "Play in a browser", "Settings", "Quit"),
    ]
    assert "3 high energy" in shown.splitlines()[-1]
    assert "first to 25" in screen.press("3", "turn 1 ")


def test_whatever_awaits_a_returning_player_comes_first_and_all_fits(terminal):
    run("campaign", "-s", 1, typed="1\n")
    run("-s", 8, "-p", "Al:human", "-p", "Bo:bot", typed="1\nq\n")
    shown = terminal().expect("Resume")
    assert labels(shown)[:5] == ["Resume", "Campaign", "Daily game", "", "Quick game"]
    assert "tier 1, table 1 of 8, 3 lives" in shown and "Quit" in shown

    run("daily", typed="1\n" * 99)
    assert labels(terminal().expect("done for today"))[:6] == ["Resume", "Campaign", "", "Quick game", "", "Daily game"]


def test_enter_never_starts_the_daily_game_unasked(terminal):
    run("-s", 8, "-p", "Al:human", "-p", "Bo:bot", typed="1\n" * 99)
    assert re.search(r"(?s)Daily game.*› Quick game", terminal().expect("Quick game"))


def test_the_menu_opens_the_page_in_a_browser(terminal):
    screen = terminal(size=(100, 24), env={"BROWSER": "true"})
    screen.choose("Play in a browser")
    address = re.search(r"http://127\S+", screen.expect("Ctrl-C stops it"))[0]
    assert b"<title>Hadronize" in build_opener(ProxyHandler({})).open(address).read()
    screen.press("\x03")
    screen.wait(130)
