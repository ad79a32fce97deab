"""Back, a reload, a double click, the keys and a restart, in Chromium."""

from urllib.parse import urlsplit

from tests.web.pages import DESKTOP, ENDED, OPEN, deal, finish_game, saved_game, start_web, url_in


def moves():
    return [line["move"] for line in saved_game() if "move" in line]


def test_a_slow_double_click_on_a_saved_game_plays_no_move(start, visit):
    deal()
    tab = visit(start_web(start), DESKTOP)
    tab.entry("Resume").hover()
    tab.page.mouse.down()
    tab.page.mouse.up()
    tab.is_asked()
    tab.page.locator(".chamber").first.hover()
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)
    tab.page.keyboard.press("2")
    tab.wait_past(1)
    assert moves()[0] == 1


def test_back_goes_a_view_at_a_time_and_a_reload_stays_in_the_review(start, visit):
    finish_game(6)
    tab = visit(start_web(start))
    tab.open_entry("History")
    tab.press("Bohr")
    tab.press("The next turn")
    tab.shows("Turn 2 of")
    tab.press("Share")
    for words in ("Turn 2 of", "with the score", "go over your games", "Quick game"):
        tab.page.go_back()
        tab.page.locator("dialog").wait_for(state="detached")
        tab.shows(words)
    tab.open_entry("History")
    tab.press("Bohr")
    tab.press("The next turn")
    tab.shows("Bohr observed")
    tab.page.reload()
    tab.shows("Turn 2 of")


def test_black_holes_cells_are_typed_and_its_cursor_keeps_its_place(start, visit):
    deal("--game", "black-hole")
    tab = visit(start_web(start), DESKTOP)
    tab.open_entry("Resume")
    for decision, keys in ((1, ["1", "7"]), (3, ["ArrowRight"])):
        tab.is_asked()
        for key in (*keys, "Enter"):
            tab.page.keyboard.press(key)
        tab.wait_past(decision)
    assert moves()[::2] == [16, 17]


def test_someone_who_is_out_can_skip_to_the_result(start, visit):
    deal("--game", "dreidel", "--set", "gelt=2", "-s", 8, seats=5)
    tab = visit(start_web(start), speed="fast", sound=True)
    tab.open_entry("Resume")
    tab.page.locator(OPEN).wait_for()
    # Time stands still from when the button shows, so nothing else can bring the result.
    tab.page.evaluate(
        """() => {
            const [skip, later] = [document.querySelectorAll(".result")[1], setTimeout];
            window.setTimeout = (act, ms) => later(function tick() {
                skip.hidden || window.skipped ? act() : later(tick, 20);
            }, ms);
            skip.addEventListener("click", () => { window.skipped = true; window.setTimeout = later; });
        }"""
    )
    tab.play()
    tab.press("Skip to the result")
    before = tab.page.locator("#live p").count()
    tab.page.locator(ENDED).wait_for()
    assert tab.scores["You"] == 0 and tab.page.locator("#live p").count() - before < 12 == len(moves())


def test_an_old_tab_says_that_web_has_a_new_address(start, visit):
    web = start("web", "--no-open", "--port", 0)
    tab = visit(address := url_in(lambda: web.out))
    tab.shows("Quick game")
    web.kill()
    tab.shows("Reconnecting")
    start("web", "--no-open", "--port", urlsplit(address).port)
    tab.shows("Use the new address that it printed.")
