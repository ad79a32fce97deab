"""Playing the static site, in Chromium."""

import gzip
import json
import math
import re
import subprocess
import sys

import pytest

from hadronize.games import GAMES
from hadronize.store import saves
from tests.helpers import ROOT, run, write
from tests.web.pages import DESKTOP, Tab

SEARCHED = 5  # The decisions to play against `search`, whose every move takes the site about a second.
# Sends the worker each game's replies, each as soon as a scene awaits one.
REPLAY = """async (games) => {
    const { worker } = await import(document.querySelector("script").src);
    for (const replies of games) await new Promise((done, failed) => {
        worker.onmessage = ({ data }) => {
            if (data.stopped) failed(new Error(data.stopped));
            const scene = data.messages?.map(JSON.parse).findLast((each) => each.key);
            if (scene?.ending) done();
            else if (!scene || scene.moves?.length === 0) return;
            else if (scene.problem) failed(new Error(scene.problem));
            else if (!replies.length) done();
            else worker.postMessage(JSON.stringify({ ...replies.shift(), key: scene.key }));
        };
        worker.postMessage(JSON.stringify({ type: "open" }));
    });
    worker.onmessage = null;
    worker.postMessage(JSON.stringify({ type: "open" }));
}"""


def every_table():
    """The answers that lay each table, with every stock bot at one."""
    for game in GAMES.values():
        way = ["Custom game"] if game.name == "hadronize" else ["More games", game.title, "Custom game"]
        length = [name.title() for each in game.settings.values() for name, _ in each.presets[:1]]
        count = ["1"] * (len(game.seats) > 1)
        for seed, bot in enumerate(game.bots):
            kind = ["Choose each", bot] * (len(game.levels) > 1)
            yield [*way, "Zoë 王", *count, *kind, *length, [], str(2**32 - 1 - seed)]
    for bots in "2345":
        yield ["Custom game", "Al", bots, "Expert", [], bots]
    yield ["More games", "Black Hole", "Custom game", "Al", "Expert", [], "7"]
    yield ["Custom game", "Al", "1", "Expert", ["bosons", "particle-zoo"], "7"]
    for mod in GAMES["hadronize"].effects.bundled:
        yield ["Custom game", "Al", "2", "Normal", ["Random seats", mod], "7"]


def records():
    return sorted(path.read_bytes() for path in saves.home().glob(f"{saves.OWN}/*.jsonl"))


def test_a_seed_plays_the_same_bytes_against_every_stock_bot(server, visit, open_page, monkeypatch, tmp_path):
    games = []
    for answers in every_table():
        page = open_page()
        *first, seed = answers
        more = ["No"] * (page.choose(*first)["type"] == "menu")  # To a mod's settings.
        page.choose(*more, seed)
        is_searching = any(each in first for each in ("Black Hole", ["bosons", "particle-zoo"])) and "Expert" in first
        page.play_out(SEARCHED if is_searching else math.inf)
        games.append(page.sent[1:])
    wanted = records()

    tab = visit(server.site)
    tab.shows("Quick game")
    tab.page.evaluate("document.body.hidden = true")  # The page builds each view, but need not paint it.
    tab.page.evaluate(REPLAY, games)
    tab.page.evaluate("document.body.hidden = false")
    tab.press("Got it")  # The page has met the mods too.
    monkeypatch.setenv("HADRONIZE_HOME", str(tmp_path / "other"))
    run("import", tab.export("all.jsonl"))
    assert records() == wanted and len(wanted) == len(games) > 15


def test_each_mode_is_there_and_nothing_is_asked_of_another_origin(server, visit):
    server.knows_wasm = False
    tab, asked = visit("about:blank", service_worker=True), []
    tab.page.context.on("request", lambda request: asked.append(request.url))
    tab.page.goto(server.site)
    tab.open_entry("The lesson")
    tab.play()
    tab.press("Next")
    tab.shows("Lesson 2 of 6")
    tab.press("Leave")
    tab.open_entry("Puzzles")
    tab.press(re.compile("^Best move"))  # The home menu has these words too.
    tab.is_asked()
    tab.page.keyboard.press("1")
    tab.press("Next")
    tab.press("Leave")
    for game in ("Black Hole", "Dreidel"):
        tab.open_entry("More games")
        for name in (re.compile(f"^{game}"), "Quick game", "Easy" if game == "Black Hole" else "Short"):
            tab.press(name)
        assert tab.play()
        tab.press("Leave")
    tab.custom(rules=["bosons"])
    tab.page.locator(".hands .card").first.wait_for()
    tab.press("Leave")
    tab.custom()
    tab.is_asked()
    tab.press("Hint")
    tab.shows("% best")
    tab.play()
    tab.is_asked()
    tab.press("Undo")
    tab.shows("Undone")
    tab.play_out()
    for name, words in (("Review", "accuracy"), ("Leave the review", "Rematch"), ("Menu", "Quick game")):
        tab.press(name)
        tab.shows(words)
    for name, words in (("History", "with the score"), ("Stats", "Puzzles: 1 tried")):
        tab.open_entry(name)
        tab.shows(words)
        tab.go_home()
    tab.open_entry("Rules")
    tab.press("Hadronize")
    tab.shows("The goal")
    tab.check_access()
    assert asked and all(address.startswith(server.site) for address in asked)


def test_the_daily_games_result_is_copied_and_is_the_terminals(server, visit):
    tab = visit(server.site, permissions=["clipboard-read", "clipboard-write"])
    tab.open_entry("Daily game")
    tab.play_out()
    tab.press("Copy")
    tab.shows("Copied")
    tab.check_access()
    *result, address = tab.page.evaluate("navigator.clipboard.readText()").splitlines()
    tab.press("Menu")
    run("import", tab.export("daily.jsonl"))
    assert "\n".join(result) in run("daily").stdout and address == server.site


def test_a_games_links_open_its_review_and_a_challenge_and_a_damaged_one_says_so(server, visit):
    sender = visit(server.site)
    sender.custom()
    scores = sender.play_out()
    sender.press("Share")
    review, challenge = sender.page.locator("dialog pre").all_text_contents()
    sender.check_access()

    friend = visit(challenge)
    friend.press("Take the challenge")
    assert friend.play_out() == scores
    friend.shows("You did just as well.")
    friend.check_access()
    friend.page.goto(review)
    friend.press("The next turn")
    friend.shows("Turn 2 of")
    friend.page.reload()
    friend.shows("Turn 2 of")
    friend.page.goto(review[:-9])
    friend.shows("That cannot be opened")
    assert not any("#" in path or "=" in path for path in server.asked)


def test_the_title_shows_before_any_script_and_a_lost_download_says_so(server, visit):
    bare = visit(server.site, DESKTOP, java_script_enabled=False)
    assert bare.page.locator("h1").inner_text() == "HADRONIZE" and bare.page.locator("progress").is_visible()
    next(server.folder.glob("*/*.wasm")).unlink()
    context = bare.page.context.browser.new_context()  # Its console has the cause.
    Tab(context, server.site).shows("The game could not be fetched.")
    context.close()


def test_all_of_it_is_under_7_mb_and_it_can_be_installed(built):
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in built.rglob("*") if path.is_file()) < 7e6
    manifest = json.loads((built / "manifest.json").read_bytes())
    assert (manifest["start_url"], manifest["display"]) == (".", "standalone")
    sizes = {int.from_bytes((built / icon["src"]).read_bytes()[16:20]) for icon in manifest["icons"]}
    assert sizes == {192, 512}


@pytest.mark.parametrize("out", [".", "notes.txt"])
def test_the_build_leaves_other_files_alone(out):
    write("notes.txt", "mine")
    done = subprocess.run([sys.executable, ROOT / "scripts/build_site.py", out], capture_output=True, text=True)
    assert done.returncode == 1 and "has something else in it" in done.stderr


def test_a_run_goes_on_after_a_closed_tab_on_a_phone(server, visit):
    tab = visit(server.site)
    tab.open_entry("Campaign")
    tab.shows("Take your first upgrade")
    tab.check_access()
    tab.page.locator(".tile").first.tap()
    tab.shows("Choose a table")
    offered = tab.page.locator(".tiles").inner_text()
    tab.page.reload()
    tab.shows("Choose a table")
    assert tab.page.locator(".tiles").inner_text() == offered
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    tab.page.locator(".tile").first.tap()
    tab.press("Got it")
    assert tab.play()
    tab.is_asked()
    decision = tab.decision
    tab.page.reload()
    assert tab.is_asked() and tab.decision == decision
    tab.play_out()
    tab.shows("move, turn")
    tab.press("Go on")
    tab.page.locator(".route .won, .route small:not(:empty)").first.wait_for()
