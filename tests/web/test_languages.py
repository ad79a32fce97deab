"""The page in the made-up language, on the narrowest phone, in Chromium."""

import re

import pytest

from hadronize.core.language import speaking, tr
from tests.languages.made_up import untranslated
from tests.web.pages import HOST, OPEN, deal, finish_game, start_web, url_in

NARROW = 320, 568
BLOCKED = "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})"
# All that is read or heard, but for what is typed or passed on, and for the languages' own names.
WORDS = """() => [document.title, ...[...document.querySelectorAll("body *")]
    .filter((each) => !each.closest("noscript, kbd, .shared, option[lang]"))
    .flatMap((each) => [
        ...[...each.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
        ...["aria-label", "title", "placeholder", "data-idle"].map((name) => each.getAttribute(name)),
        getComputedStyle(each, "::after").content.match(/^"(.*)"$/)?.[1],
    ])].join("\\n")"""
CUT_OFF = """async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), cut = [];
    for (let node; (node = walker.nextNode()); ) {
        const range = new Range(), parent = node.parentElement;
        range.selectNode(node);
        const words = range.getBoundingClientRect();
        if (!words.width || parent.closest(".unseen, .chip, .on-board, .link, #air, bdi.role-name")) continue;
        const frame = parent.closest(".button, .card-head > *, .card, .cell, .head, .flavors > *, .tile, li, dialog");
        const limit = (frame ?? document.body).getBoundingClientRect();
        const isOff = !parent.closest(".hands") && (words.left < -1 || words.right > innerWidth + 1);
        const isOut = limit.width && Math.max(
            limit.left - words.left, words.right - limit.right,
            frame?.matches(".button, .card") ? words.bottom - limit.bottom : 0,
        ) > 1;
        if (isOff || isOut) cut.push(node.data);
    }
    return document.documentElement.scrollWidth > innerWidth ? ["the page", ...cut] : cut;
}"""


def check(tab, allowed=""):
    assert not untranslated(tab.page.evaluate(WORDS), allowed)
    assert not tab.page.evaluate(CUT_OFF)


def language_of(tab):
    return tab.page.locator("html").get_attribute("lang")


def choose_language(tab, code):
    tab.page.locator(".tool-settings").click()
    with tab.page.expect_event("load"):
        tab.page.locator("select").first.select_option(code)


def go_on(start, visit, code, **options):
    tab = visit(start_web(start), NARROW, locale=code, **options)
    with speaking(code):
        tab.open_entry("Resume")
    tab.is_asked()
    return tab


def check_dialog(tab, tool):
    tab.page.locator(f".tool-{tool}").click()
    tab.page.locator("dialog[open]").wait_for()
    check(tab)
    tab.page.locator(".tool-close").click()


def test_the_address_comes_before_the_setting_and_that_before_the_browser(start, visit, made_up):
    tab = visit(url := start_web(start), NARROW, locale=made_up)
    tab.shows(tr("Quick game"))
    assert language_of(tab) == made_up
    check(tab)
    check_dialog(tab, "settings")

    choose_language(tab, "en")
    tab.shows("Quick game")
    tab.page.goto(f"{url}?lang={made_up}")
    tab.shows(tr("Quick game"))
    assert tab.page.url == url  # A copy of it forces nothing on a friend.
    tab.page.reload()
    tab.shows(tr("Quick game"))

    choose_language(tab, "en")
    tab.shows("Quick game")
    assert (language_of(tab), tab.page.url) == ("en", url)
    choose_language(tab, "auto")
    tab.shows(tr("Quick game"))


def test_a_game_with_cards_goes_on_in_another_language(start, visit, made_up):
    deal("--mod", "bosons", "--set", "first_cards=2", "--set", "target=4", seats=3)
    tab = go_on(start, visit, "en")
    assert tab.play() and tab.is_asked()
    decision = tab.decision
    choose_language(tab, made_up)
    assert tab.is_asked() and tab.decision == decision
    check_dialog(tab, "rules")
    check_dialog(tab, "log")
    tab.page.locator(f".chamber{OPEN}").last.tap()
    check(tab)
    tab.page.keyboard.press("Escape")
    while tab.play():
        check(tab)
    check(tab)


@pytest.mark.parametrize("flags", [("black-hole",), ("dreidel", "--set", "gelt=2")])
def test_the_other_games(start, visit, made_up, flags):
    deal("--game", *flags)
    tab = go_on(start, visit, made_up)
    check_dialog(tab, "rules")
    assert tab.play()
    tab.is_asked()
    check(tab)
    tab.play_out()
    check(tab)
    assert tab.page.locator(".purse.out").count() == ("dreidel" in flags)


def test_a_review(start, visit, made_up):
    finish_game(6)
    tab = visit(start_web(start), NARROW, locale=made_up)
    tab.open_entry("History")
    tab.press("Bohr")
    tab.page.locator(".mistakes button").first.click()
    tab.is_asked()
    check(tab)


def test_a_campaign(start, visit, made_up):
    tab = visit(start_web(start), NARROW, locale=made_up)
    tab.open_entry("Campaign")
    tab.page.locator(".run").wait_for()
    check(tab)


def test_a_guest_chooses_before_joining_and_keeps_the_seat_through_a_change(start, visit, made_up):
    host = start(*HOST, "--guests", 2, "-s", 5)
    tab = visit(url := url_in(lambda: host.err), NARROW)
    choose_language(tab, made_up)
    tab.shows(tr("Join the table"))
    check(tab)
    tab.page.get_by_label(tr("Your name")).fill("Al")
    tab.page.keyboard.press("Enter")
    tab.page.locator(".guests").wait_for()
    check(tab, url.rpartition("/")[2])

    other = visit(url, NARROW)
    other.join("Bo")
    other.shows("Turn 1")
    tab.page.locator(".table").wait_for()
    check(tab)
    choose_language(tab, "en")
    tab.shows("Turn 1")
    assert tab.page.locator(".chamber bdi.role-accent").inner_text() == "Al"


def test_a_browser_that_keeps_nothing_asks_before_it_reloads(start, visit, made_up):
    tab = visit(url := start_web(start), NARROW, scripts=[BLOCKED])
    tab.page.locator(".tool-settings").click()
    tab.page.get_by_label("Language").select_option(made_up)
    tab.press("Reload anyway")
    tab.shows(tr("Quick game"))
    assert tab.page.url.startswith(url)


@pytest.mark.parametrize("code", ["es"])
def test_the_site_has_the_catalogs(server, visit, code):
    tab = visit(f"{server.site}?lang={code}", NARROW)
    with speaking(code):
        tab.shows(tr("Quick game"))
        assert re.search(
            f'lang="{code}">{tr("Hadronize needs JavaScript.")}', (server.folder / "index.html").read_text("utf-8")
        )
    assert not tab.page.evaluate(CUT_OFF)
