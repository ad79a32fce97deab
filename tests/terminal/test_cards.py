"""Cards and questions on the full screen."""

import signal

import pytest

import hadronize
from tests.helpers import lines_of

pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
from tests.pseudo_terminal import DOWN, UP

ASKING = "Who observes it?"


def table(*hands, other="bot"):
    seed = next(n for n in range(999) if hadronize.new_match(2, seed=n, mods=["bosons"]).state.extras.hands == hands)
    return "-s", seed, "-p", "Al:human", "-p", f"Bo:{other}", "--mod", "bosons", "--speed", "instant"


def events(home):
    return [
        each["event"]
        for line in lines_of(next(home.glob("saves/*")).read_text())[1:]
        for each in line.get("events", [])
    ]


def test_a_card_is_played_with_a_key_or_a_click_and_undone(terminal, home):
    screen = terminal(*table(("photon",), ("gluon",)))
    assert "swap a possible flavor" in screen.expect(ASKING) and "hadronize that flavor" in screen.text
    screen.press("c", "The deck")
    screen.press("\x1b", ASKING)
    screen.press("a", "Swap which flavor out?")
    screen.press("u", "Undone")
    screen.press(DOWN, "If Bo observes")
    screen.click("photon  Before")
    screen.expect("Swap which flavor out?")
    screen.press("2", "for which?")
    screen.press("1", "The quark became")
    screen.press("q")
    screen.wait()
    assert events(home) == ["played", "played", "answered", "answered", "shifted"]


def test_no_digit_answers_an_offer_and_a_killed_game_resumes_there(terminal, home):
    screen = terminal(*table(("photon",), ("higgs",), other="human"))
    screen.expect(ASKING)
    screen.press("a", "Bo, Play a card?")
    screen.press("2", "'2' does nothing here")
    screen.process.send_signal(signal.SIGKILL)
    screen.process.wait()
    again = terminal("resume", "--speed", "instant")
    assert "Al plays photon" in again.expect("Bo, Play a card?")
    again.press(UP)
    again.expect("n pass")
    again.press("a", "higgs stopped the card")
    assert events(home) == ["played", "answered", "played", "modded"]
