"""`hadronize web` in Chromium."""

import pytest

from hadronize.campaign.run import Run, TableResult
from hadronize.store import runs
from tests.web.pages import DESKTOP, OPEN, deal, finish_game, saved_game, start_web


@pytest.mark.parametrize(
    ("game", "flags"),
    [("Black Hole", ("--game", "black-hole")), ("Dreidel", ("--game", "dreidel", "--set", "gelt=2"))],
    ids=str,
)
def test_a_whole_game_through_a_reload(start, visit, game, flags):
    deal(*flags)
    tab = visit(start_web(start), first_visit=True, sound=True, color_scheme="light")
    tab.open_entry("Resume")
    tab.shows(f"How to play {game}")
    tab.press("Got it")
    tab.play()
    tab.is_asked()
    decision = tab.decision
    tab.page.reload()
    assert tab.is_asked() and tab.decision == decision and not tab.page.locator("dialog").count()
    tab.check_access()

    scores, lines = tab.play_out(), saved_game()
    assert scores == dict(zip(("You", "Bohr"), lines[-1]["scores"], strict=True)) and lines[0]["seed"] == 3
    assert "Bohr" in tab.page.locator("#live").text_content()
    tab.page.emulate_media(color_scheme="dark")
    tab.press("See the table")
    tab.check_access()
    tab.press("Result")
    tab.press("Review")
    tab.press("The next turn")
    tab.shows(f"Turn 2 of {len(lines) - 2}")


def test_hints_undo_a_save_the_review_and_a_rematch(start, visit):
    tab = visit(start_web(start), DESKTOP, color_scheme="dark")
    page = tab.page
    tab.open_entry("Host")
    tab.shows("A table is opened from a terminal")
    tab.check_access()
    tab.press("Back")
    tab.open_entry("Custom game")
    tab.answer("Who is playing", "You")
    page.get_by_role("button", name="1").dblclick()  # Its second click does not answer the next question.
    tab.shows("How good?")
    page.keyboard.press("Enter")
    page.get_by_role("checkbox", name="turn limit").check()
    tab.press("Go on")
    tab.shows("The turns before a draw (")
    page.keyboard.press("Escape")
    tab.shows("Any house rules?")
    tab.press("Go on")
    tab.answer("Seed", "many")
    tab.shows("is not a seed")
    tab.check_access()
    tab.answer("Seed", 3)
    tab.is_asked()
    tab.press("Undo")
    tab.shows("There is no choice of yours to undo.")
    page.keyboard.press("h")
    tab.shows("% best")
    tab.check_access()
    page.keyboard.press("2")
    tab.shows("Turn 3")
    tab.is_asked()
    tab.press("Undo")
    tab.shows("Undone: back to turn 1.")

    tab.press("Leave the game")
    tab.open_entry("Resume")
    page.locator(OPEN).first.click()
    tab.wait_past(1)
    tab.play_out()
    tab.check_access()
    for key, is_shown in (("t", False), ("t", True)):
        page.keyboard.press(key)
        assert page.locator(".ending").is_visible() == is_shown
    for key, title in (("o", "Settings"), ("l", "Log")):  # The same keys as in a terminal.
        page.keyboard.press(key)
        page.get_by_role("dialog", name=title).wait_for()
        tab.press("Close")
    tab.press("Review")
    tab.shows("accuracy")
    turns = saved_game()[-1]["turns"]
    assert len(page.locator(".chart polyline").get_attribute("points").split()) == turns + 1
    page.get_by_role("slider").press("End")
    tab.shows("The end")
    page.emulate_media(color_scheme="light")
    tab.check_access()
    tab.press("Leave the review")
    tab.press("Rematch")
    tab.shows("Turn 2")


def test_a_lesson_a_better_move_and_the_stats_on_a_phone(start, visit):
    for seed in (6, 5):
        finish_game(seed)
    tab = visit(start_web(start), color_scheme="light")
    tab.open_entry("The lesson")
    tab.shows("Lesson 1 of 6")
    tab.play()
    tab.check_access()
    tab.press("Next")
    tab.shows("Lesson 2 of 6")
    tab.press("Leave")

    tab.open_entry("History")
    tab.press("8-10")
    tab.press("Show me")
    tab.shows("There is nothing hidden here.")
    tab.press("Next mistake")
    tab.is_asked()
    for _ in range(2):
        tab.page.locator(OPEN).nth(1).tap()
    tab.shows("Yes!")
    tab.press("Leave the review")
    tab.shows("with the score")
    tab.go_home()

    tab.open_entry("Stats")
    tab.shows("Luck to date")
    assert tab.page.locator(".chart").count() == 2 and "of 2" in tab.page.locator(".bars").inner_text()
    tab.check_access()


def test_each_way_of_choosing_plays_once_with_the_animation_on(start, visit):
    deal("--set", "target=50", seats=3)
    tab = visit(start_web(start), speed="fast", motion="no-preference", sound=True)
    page, chambers = tab.page, tab.page.locator(".chamber")
    tab.open_entry("Resume")
    tab.is_asked()
    chambers.nth(1).tap()
    tab.shows("If Bohr observes it")
    chambers.nth(2).tap()
    tab.shows("If Curie observes it")
    assert tab.decision == 1
    box = chambers.nth(2).bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 50, box["y"] + 50)
    tab.shows("Turn 4")

    tab.is_asked()
    page.locator(".disc").drag_to(page.locator(".facts"))  # Dropped nowhere.
    page.locator(".disc").drag_to(chambers.nth(1))
    tab.shows("Turn 7")
    tab.is_asked()
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowDown")
    page.keyboard.down("Enter")
    tab.shows("Turn 10")
    tab.is_asked()
    page.keyboard.down("Enter")  # It is held, and repeats.
    tab.press("Leave the game")
    tab.shows("turn 10")
    assert [line["move"] for line in saved_game()[1::3]] == [2, 1, 0]


def test_sound_and_the_buzz_can_be_turned_off(start, visit):
    deal("--set", "target=50")
    tab = visit(start_web(start), sound=True)
    tab.page.evaluate(
        "() => { window.made = []; navigator.vibrate = () => made.push('buzz');"
        " OscillatorNode.prototype.start = () => made.push('tone'); OscillatorNode.prototype.stop = () => {}; }"
    )
    tab.open_entry("Resume")
    while tab.play() and set(tab.page.evaluate("made")) != {"buzz", "tone"}:
        pass
    assert tab.is_asked()
    tab.press("Settings")
    tab.page.get_by_role("checkbox", name="Sounds").uncheck()
    tab.page.get_by_role("checkbox", name="buzz").uncheck()
    tab.check_access()
    tab.press("Close")
    tab.page.evaluate("made.length = 0")
    assert tab.play() and tab.is_asked() and tab.page.evaluate("made") == []


def test_no_turn_goes_untold_when_a_bot_answers_its_own_card(start, visit):
    deal("--mod", "bosons", "--set", "opening=9")
    tab = visit(start_web(start), speed="fast", sound=True)
    tab.open_entry("Resume")
    assert tab.play(f".chamber{OPEN}") and tab.is_asked()
    assert "Bohr played photon." in tab.page.locator("#live p").all_text_contents()


def test_a_run_that_is_won_has_confetti(start, visit):
    runs.keep_run("won", Run(1, 1, (), ("toll",) * 8, (0,) * 8, (TableResult(("axion",), True, 30, 12),) * 8))
    place = """Storage.prototype.getItem = (name) => (name.includes("place") ? '{"bookmark": "runs/won"}' : null)"""
    hold_still = "Element.prototype.animate = () => ({})"
    tab = visit(start_web(start), motion="no-preference", scripts=[place, hold_still])
    tab.page.locator(".verdict-of-run").wait_for()
    assert tab.page.locator("#air .quark").count()
