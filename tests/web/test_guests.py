"""Phones at a host's table, in Chromium."""

import json
import shutil
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.helpers import ROOT, save_files, turns_of, until, write
from tests.proxy import TlsProxy
from tests.web.pages import DESKTOP, ENDED, HOST, OPEN, Tab, url_in


def open_room(start, *arguments):
    host = start(*HOST, *arguments)
    return host, url_in(lambda: host.err)


def final_scores(host):
    first, *_, last = host.wait().lines
    return dict(zip((player["name"] for player in first["players"]), last["scores"], strict=True))


def test_a_phone_beside_a_terminal_through_a_reload_and_a_restart(start, visit, home):
    host, url = open_room(start, "--guests", 2, "-s", 5, "--set", "target=7")
    tab = visit(url)
    tab.join("Pia")
    tab.shows("The game begins when 2 players are here.")
    terminal = start("join", url, "-p", "Tom:rng", "--json", HADRONIZE_HOME=home / "Tom")
    assert tab.play() and tab.is_asked()
    decision = tab.decision
    tab.page.reload()
    assert tab.is_asked() and tab.decision == decision

    host.kill()
    tab.shows("Reconnecting")
    assert not tab.page.locator(OPEN).count()
    host = start("resume", "--json")
    assert tab.is_asked() and tab.decision == decision
    assert tab.play_out() == final_scores(host)
    assert turns_of(terminal.wait().lines) == turns_of(host.lines)
    tab.shows("The host has closed the table.")


def test_a_draft_outlasts_the_host_and_a_guest_takes_a_card_back(start, visit, home):
    host, url = open_room(start, "--guests", 2, "-s", 3, "--preset", "cards", "--set", "target=5")
    tab = visit(url)
    tab.join("Pia")
    tab.shows("The game begins when 2 players are here.")
    terminal = start("join", url, "-p", "Tom:bot", "--json", HADRONIZE_HOME=home / "Tom")
    assert tab.play() and tab.is_asked()
    tab.shows("Draft a card (2 of 3)")
    tab.check_access()
    host.kill()
    tab.shows("Reconnecting")
    host = start("resume", "--json")
    while tab.is_asked() and not tab.page.get_by_role("button", name="Take back").count():
        tab.play(f".hands {OPEN}" if tab.page.locator(f".hands {OPEN}").count() else OPEN)
    decision = tab.decision
    tab.page.keyboard.press("Escape")
    tab.wait_past(decision)
    assert tab.decision < decision and tab.play_out() == final_scores(host)
    assert [line.get("back") for line in terminal.wait().lines if line["type"] == "undo"] == [True]
    assert turns_of(terminal.lines) == turns_of(host.lines) and "undos" not in host.lines[-1]


def test_a_card_is_played_and_its_question_outlasts_a_reload(start, visit):
    rules = ("--mod", "bosons", "--set", "target=5", "--set", "first_cards=2")
    host, url = open_room(start, "--guests", 1, "-p", "Bo:rng", "-s", 1, *rules)
    tab = visit(url, color_scheme="dark")
    tab.join("Pia")
    while tab.is_asked() and not tab.page.locator(f".hands {OPEN}").count():
        tab.play()
    assert tab.play(f".hands {OPEN}") and tab.is_asked()
    question = tab.page.locator(".question").inner_text()
    tab.page.reload()
    assert tab.is_asked() and question and tab.page.locator(".question").inner_text() == question
    tab.check_access()
    assert tab.play_out() == final_scores(host)
    events = [event for line in host.lines for event in line.get("events", ())]
    assert {"played", "answered"} <= {event["event"] for event in events if event.get("seat") == 1}


def test_each_refusal_is_a_plain_message_and_watching_works(start, visit):
    host, url = open_room(start, "-p", "Ada:ev", "--guests", 2)
    first = visit(f"{url}X", color_scheme="light")
    first.shows("That room code is wrong")
    first.check_access()
    first.page.get_by_label("The room's code").fill(url[-8:].lower())
    first.press("Join")
    first.join("ada")
    first.shows("The name 'ada' is taken")
    first.join("Pia")
    first.shows("The game begins when")
    first.check_access()

    second = Tab(first.page.context, url)
    first.shows("open in another tab")
    second.shows("The game begins when")
    first.press("Play here instead")
    second.shows("open in another tab")

    leaver, watcher = visit(url), visit(url, DESKTOP)
    leaver.join("Quin")
    first.is_asked()
    watcher.join("Late")
    watcher.shows("The game has already started. You can still watch")
    watcher.press("Just watch")
    watcher.page.reload()
    watcher.shows("Watching. Waiting for Pia.")
    leaver.page.close()
    first.play()
    for tab in (first, watcher):
        tab.shows("Waiting for Quin to come back.")
    assert not watcher.page.locator(OPEN).count() and "Watching: 1." in host.err


def test_a_spare_tab_keeps_the_seats_key_and_the_other_tabs_settings(start, visit):
    _, url = open_room(start, "--guests", 1, "-p", "Bo:rng", "-s", 5)
    first = visit(url, sound=True)
    spare = Tab(first.page.context, url)
    spare.shows("Your name")
    first.join("Pia")
    first.is_asked()
    first.press("Settings")
    first.page.get_by_role("checkbox", name="Sounds").uncheck()
    spare.join("Again")
    assert spare.is_asked()
    first.page.reload()
    assert first.play() and not first.page.evaluate("JSON.parse(localStorage['hadronize settings']).sound")


def test_a_full_table_says_so(start, visit):
    host = start(*HOST, "--game", "black-hole", "-p", "Ada:rng")
    url = url_in(lambda: host.err)
    first, second = visit(url), visit(url)
    first.join("Pia")
    first.shows("Waiting for the host")
    second.join("Quin")
    second.shows("The table is full. You can still watch.")
    first.press("Leave")
    until(lambda: "Pia has left." in host.err)
    second.join("Quin")
    second.shows("Waiting for the host")


def test_names_and_a_mods_words_stay_text(start, visit):
    markup = "<img src=x>"
    mod = write(
        "marked.py",
        f"""
        from hadronize import Card, Mod
        def start(state, context):
            return [context.draw(0), context.draw(1)]
        def effect(event, state, context):
            context.ask(context.seat, "{markup}?", {{"{markup}": 0, "<b>b</b>": 1}})
        MOD = Mod("{markup}", cards=[Card("trick", "{markup} [red]x[/]", effect, count=2)])
        """,
    )
    _, url = open_room(start, "--guests", 1, "-p", "<i>Bo:rng", "--mod", mod)
    tab = visit(url)
    tab.join(markup)
    tab.shows("House rules at this table")
    tab.shows(f"{markup}.")
    tab.press("Got it")
    tab.shows(f"{markup} [red]x[/]")
    tab.play(f".hands {OPEN}")
    tab.shows(f"{markup}?")
    tab.press("Rules")
    assert not tab.page.locator("img").count()


@pytest.mark.parametrize(
    ("strip", "rules"), [(b"", ("--set", "target=4")), (b"/games/quarks", ("--game", "dreidel", "--set", "gelt=2"))]
)
def test_behind_a_tls_proxy_under_a_prefix_through_a_dropped_network(start, visit, strip, rules):
    host, url = open_room(start, "--guests", 1, "-p", "Bo:rng", "-s", 5, *rules)
    with closing(TlsProxy(urlsplit(url).port, strip)) as proxy:
        tab = visit(f"https://127.0.0.1:{proxy.port}/games/quarks/{url[-8:]}", ignore_https_errors=True)
        tab.join("Pia")
        assert tab.is_asked()
        proxy.cut()
        tab.shows("Reconnecting")
        proxy.down = False
        assert tab.play_out() == final_scores(host)


def test_a_socket_that_has_gone_dead_is_noticed_on_waking(start, visit):
    host, url = open_room(start, "--guests", 1, "-p", "Bo:rng", "-s", 5)
    tab = visit(url)
    tab.page.clock.install()
    tab.join("Pia")
    assert tab.is_asked()
    tab.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.send = () => {}; };
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
    )
    tab.page.clock.fast_forward(4000)
    until(lambda: "Pia is back." in host.err)
    assert tab.play()


@pytest.mark.parametrize(("version", "language"), [("1.1", "en"), ("1.2", "es")])
def test_the_seat_and_the_settings_that_a_browser_stored_are_taken_back(start, visit, home, version, language):
    (room,) = (shutil.copytree(ROOT / "tests/fixtures/homes/1.0-host", home) / "rooms").iterdir()
    room.write_text(room.read_text().replace("7426", "0", 1))
    host = start("resume", "--json")
    tab = visit(url_in(lambda: host.err))
    tab.shows("Your name")
    stored = json.loads((ROOT / f"tests/fixtures/browser-{version}.json").read_text())
    tab.page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    tab.page.reload()
    assert tab.is_asked() and tab.page.locator("html").get_attribute("data-theme") == "dark"
    assert tab.page.locator("html").get_attribute("lang") == language


def test_a_mistyped_link_a_blank_name_and_a_spectators_link_all_lead_to_a_seat(start, visit):
    _, url = open_room(start, "-p", "Ada:ev", "--guests", 2)
    watcher = visit(f"{url[:-4]}-{url[-4:].lower()}.")
    watcher.join("  ")
    watcher.shows("Type your name first")
    watcher.press("Just watch")
    watcher.shows("Watching: 1.")
    for address in (watcher.page.url, f"{url}#watch"):
        visit(address).shows("Your name")
    watcher.press("Take a seat")
    watcher.join("Quin")
    assert watcher.page.locator(".guests li", has_text="you").locator("bdi").inner_text() == "Quin"


def test_a_phone_is_told_of_a_bots_moves_and_gives_up_on_a_host_that_has_gone(start, visit):
    host, url = open_room(start, "--guests", 2, "--bot-after", 0.3, "--set", "target=400")
    # A notice soon gives way to the next, so each is kept.
    keep = "window.told = ''; new MutationObserver(() => (told += document.querySelector('#toast')?.textContent))"
    first, second = (
        visit(url, scripts=[f"{keep}.observe(document, {{subtree: true, childList: true}})"]) for _ in "ab"
    )
    first.join("Pia")
    second.join("Quin")
    until(lambda: "a bot moved for you" in first.page.evaluate("told"))
    second.page.close()
    first.shows("A bot plays for Quin.")
    second = Tab(second.page.context, url)
    until(lambda: "A bot played for you while you were away." in second.page.evaluate("told"))
    first.page.evaluate("() => { const wait = setTimeout; window.setTimeout = (act, ms) => wait(act, ms / 1000); }")
    host.kill()
    first.shows("The room has not come back.")


def test_two_phones_each_see_their_own_goal_and_seal_their_bids(start, visit):
    save_files(ROOT / "docs/mods.md")
    host = start(
        *HOST, "--guests", 2, "-s", 4, "--set", "target=6", "--mod", "secret_goal.py", "--mod", "sealed_bid.py"
    )
    tabs = [visit(url_in(lambda: host.err)) for _ in range(2)]
    for tab, name in zip(tabs, ("Pia", "Quin"), strict=True):
        tab.join(name)
        tab.press("Got it")
    for tab in tabs:
        tab.page.locator('.hands [data-card$="-goal"]').wait_for()
        assert tab.page.locator('.hands .theirs[data-card="secret goal"]').count() == 1
    while turns := until(lambda: [tab for tab in tabs if tab.page.locator(f"{OPEN}, {ENDED}").count()]):
        if not turns[0].play():
            break
    assert '"revealed"' in host.wait().out
    tabs[0].shows("still held")
