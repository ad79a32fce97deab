"""Cards and questions on the full screen."""

import signal

import pytest

import hadronize
from tests.helpers import lines_of

pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
from tests.pseudo_terminal import DOWN, RIGHT, UP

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
    assert "your move" in screen.expect(ASKING) and all(word in screen.text for word in ("γ  photon", "yours", "Bo's"))
    screen.press("c", "The deck")
    screen.press("\x1b", ASKING)
    screen.press("a", "Swap which flavor out?")
    screen.press("u", "Undone")
    screen.press(DOWN, "If Bo observes")
    screen.click("Swap a")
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
    assert "Al plays photon" in again.expect("Bo, Play a card?") and "Bo answers" in again.text
    again.press(UP)
    again.expect("n pass")
    again.press("a", "higgs stopped the card")
    assert events(home) == ["played", "answered", "played", "modded"]


def test_a_pile_is_pointed_at_and_escape_takes_the_card_back_uncounted(terminal, home):
    screen = terminal(*table(("antiquark",), ("gluon",)))
    screen.expect(ASKING)
    screen.press("a", "In whose chamber?")
    screen.press("2", "Annihilate which?")
    screen.press("\x1b", "You took antiquark back")
    screen.press("a", "In whose chamber?")
    screen.press(UP + DOWN, "Next: Annihilate which?")
    screen.click(" Bo [")
    assert "→ Bo loses 1 down." in screen.expect("antiquark: Annihilate which?")
    cell = screen.find("top  ")[0], screen.find(" Bo [")[1] + 1
    screen.mouse(35, *cell)
    screen.expect("→ Bo loses 1 top.")
    screen.press(UP + DOWN)
    for final in "Mm":
        screen.mouse(0, *cell, final)
    screen.expect("Bo lost")
    screen.press("q")
    screen.wait()
    (match,) = hadronize.read_records(next(home.glob("saves/*")))
    assert match.undos == 0 and match.steps[-1].events[-1] == hadronize.Removed(1, hadronize.Flavor.TOP, 1)


def test_a_split_is_made_by_moving_quarks(terminal, home):
    screen = terminal(*table(("collider",), ("gluon",), other="human"))
    screen.expect(ASKING)
    assert "Pile 2" in screen.press("a", "Split these five")
    screen.press("1")
    screen.expect("›1")
    screen.press("2", "cannot be split this way")
    screen.press("\r", "The quarks cannot be split that way")
    screen.press("5", "Take which pile?")
    screen.press("\r", "Al, collider: Take which pile?")
    screen.press("q")
    screen.wait()
    _, split = next(hadronize.read_records(next(home.glob("saves/*")))).steps
    assert split.seat == 1 and "," not in split.events[0].answer.partition(" | ")[0]


def test_a_quark_of_the_beam_is_taken_by_a_key_or_a_click(terminal, home):
    screen = terminal("--preset", "high-energy", "-s", 5, "--speed", "instant")
    assert "[ d t b ]" in screen.expect("Pick a quark") and "worth 3" in screen.text
    screen.press(RIGHT, "[ c t b ]")
    screen.click("u d c")
    screen.expect("[ u d c ]")
    screen.press("2", "turn 3")
    screen.press("q")
    screen.wait()
    assert next(hadronize.read_records(next(home.glob("saves/*")))).timeline[0].move == 21


def test_enter_plays_straight_after_escape_has_closed_the_rules(terminal):
    screen = terminal(*table(("photon",), ("gluon",)))
    screen.expect(ASKING)
    screen.press("?", "The goal")
    screen.press("\x1b", ASKING)
    assert "Too soon" not in screen.press("\r", "turn 3", "you answer", "Too soon")


@pytest.mark.parametrize("flags", [(), ("--plain",)])
def test_people_who_share_a_screen_get_a_curtain(terminal, flags):
    screen = terminal(*table(("photon",), ("gluon",), other="human"), "--set", "hands=secret", *flags)
    assert "photon" not in screen.expect("Only Al may look")
    assert "gluon" not in screen.press("\r", "photon")
    screen.press("" if flags else DOWN, "photon" if flags else "If Bo observes")  # Enter is then no bounce.
    screen.press("1\r" if flags else "1", "Only Bo may look")
    assert "photon" not in screen.text and "gluon" not in screen.text and "seed" not in screen.text
    assert "photon" not in screen.press("\r", "gluon")
