"""What fits on a screen, in Chromium."""

from tests.web.pages import OPEN, PHONE, deal, finish_game, start_web

PHONES = ((320, 568), (568, 320), PHONE, (844, 390), (390, 844))
OUTSIDE = """(wanted) => [...document.querySelectorAll(wanted)].filter((each) => {
    const limit = (each.parentElement.closest(".cell, .head, .chambers") ?? document.body).getBoundingClientRect();
    const box = each.getBoundingClientRect();
    return box.width && Math.max(
        -box.top, limit.left - box.left, box.right - limit.right, box.bottom - Math.min(innerHeight, limit.bottom),
        each.matches("p") ? each.scrollWidth - each.clientWidth : 0,
    ) > 1;
}).map((each) => each.outerHTML)"""
SMALL = """() => [...document.querySelectorAll("button, select, summary, label.check")]
    .filter((each) => each.offsetWidth && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .filter((each) => !each.matches("[data-move][aria-disabled=true]")).map((each) => each.outerHTML)"""


def each_size(tab, sizes=PHONES):
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width
        assert not tab.page.evaluate(SMALL), (width, height)
        yield width, height


def check_in_view(tab, wanted, sizes=PHONES):
    assert all(tab.page.locator(each).count() for each in wanted)
    for size in each_size(tab, sizes):
        assert not tab.page.evaluate(OUTSIDE, ", ".join(wanted)), size


def test_six_players_with_large_piles_fit_every_screen(start, visit):
    deal("--mod", "bosons", "--set", "opening=20", "--set", "target=60", seats=6)
    tab = visit(start_web(start))
    tab.open_entry("Resume")
    tab.is_asked()
    wanted = [".chamber", ".stage", ".bar > button", ".facts p", ".hands", ".cell .quark", ".head > *", ".tags > *"]
    check_in_view(tab, wanted, (*PHONES, (768, 1024), (2560, 1440)))


def test_no_card_is_dropped_and_a_preview_and_a_question_are_whole(start, visit):
    deal("--mod", "bosons", "--mod", "steal-again", "--set", "first_cards=2", "--set", "target=20", seats=3)
    tab = visit(start_web(start))
    tab.open_entry("Resume")
    tab.press("Got it")
    tab.is_asked()
    tab.page.locator(".chamber").nth(1).tap()
    tab.shows("another turn")
    check_in_view(tab, [".preview p", ".tags > *"])
    cards = tab.page.locator(".tags").first.locator(".tag:visible")
    shown = {tuple(cards.all_inner_texts()) for _ in each_size(tab)}
    assert shown == {("g", "Z"), ("g gluon", "Z z-boson")}
    assert len(set(cards.evaluate_all("(tags) => tags.map((tag) => getComputedStyle(tag).color)"))) == 2

    while tab.is_asked() and not tab.page.locator(".asking").count():
        tab.play(f".hands {OPEN}" if tab.page.locator(f".hands {OPEN}").count() else f".chamber:nth-of-type(3){OPEN}")
    assert tab.page.evaluate("document.activeElement.className") == "question"
    check_in_view(tab, [".question p", ".answers > *"])


def test_two_players_fill_a_phone(start, visit):
    deal()
    tab = visit(start_web(start))
    tab.shows("Quick game")
    check_in_view(tab, [".logo"])
    tab.open_entry("Resume")
    tab.is_asked()
    for _, height in each_size(tab):
        box = tab.page.locator(".chamber").last.bounding_box()
        assert box["y"] + box["height"] > 0.95 * height


def test_a_mistake_is_in_view_with_its_board_and_the_slider(start, visit):
    finish_game(6)
    tab = visit(start_web(start))
    tab.open_entry("History")
    tab.press("Bohr")
    tab.press("turn 5, bad")  # It is further down the page.
    tab.is_asked()
    tab.press("Show me")
    tab.shows("where the best had")
    check_in_view(tab, [".chamber", "input[type=range]", ".told p"], (PHONE, *PHONES))
