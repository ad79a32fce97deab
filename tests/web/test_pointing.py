"""The beam, and questions that are answered on the table, in Chromium."""

import hadronize
from tests.helpers import run
from tests.web.pages import DESKTOP, OPEN, deal, saved_game, start_web


def holding(*hands):
    return next(n for n in range(999) if hadronize.new_match(2, seed=n, mods=["bosons"]).state.extras.hands == hands)


def test_a_quark_is_taken_by_a_tap_a_key_or_a_drag(start, visit):
    deal("--preset", "high-energy")
    tab = visit(start_web(start), DESKTOP)
    tab.open_entry("Resume")
    assert tab.is_asked()
    tab.check_access()
    quarks, chambers = tab.page.locator(".halo"), tab.page.locator(".chamber")
    quarks.nth(2).click()
    chambers.nth(1).hover()
    lit = tab.page.locator(".preview .outcome b").all_inner_texts()
    assert quarks.nth(2).get_attribute("aria-label") == f"Quark 3: {', '.join(lit)}"
    for act in (
        chambers.nth(1).click,
        lambda: [tab.page.keyboard.press(key) for key in ("ArrowRight", "1")],
        lambda: quarks.nth(2).locator(".disc").drag_to(chambers.nth(0)),
    ):
        decision = tab.decision
        act()
        tab.wait_past(decision)
        assert tab.is_asked()
    assert [line["move"] for line in saved_game() if line.get("seat") == 0] == [21, 10, 20]


def test_a_player_and_a_pile_are_pointed_at_with_the_outcome_shown(start, visit):
    deal("--mod", "bosons", "-s", holding(("antiquark",), ("gluon",)))
    tab = visit(start_web(start))
    tab.open_entry("Resume")
    assert tab.play(f".hands {OPEN}") and tab.play(f".chamber{OPEN} >> nth=1") and tab.is_asked()
    tab.shows("you answer")
    pile = tab.page.locator(f".cell{OPEN}").first
    pile.tap()
    tab.shows("Bohr loses")
    tab.check_access()
    decision = tab.decision
    pile.tap()
    tab.wait_past(decision)
    assert saved_game()[-1]["events"][-1]["event"] == "removed"


def test_a_split_is_made_by_moving_quarks(start, visit):
    table = "-p", "Al:human", "-p", "Bo:human", "--mod", "bosons", "-s", holding(("collider",), ("gluon",))
    run(*table, typed="collider\nq\n")
    tab = visit(start_web(start))
    tab.open_entry("Resume")
    assert tab.is_asked()
    first, second = (tab.page.get_by_role("group", name=f"Pile {number}").locator(".piece") for number in (1, 2))
    for _ in range(2):
        first.first.tap()
    tab.shows("They cannot be split this way")
    moved = second.nth(2).get_attribute("aria-label").partition(":")[0]
    second.nth(2).tap()
    tab.check_access()
    assert tab.play() and saved_game()[-1]["events"][0]["answer"].startswith(f"{moved} | ")
