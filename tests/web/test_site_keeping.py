"""What the static site keeps, in Chromium: games, and itself."""

import random
from pathlib import Path

from build_site import write
from static_site.assembly import site_files

from tests.helpers import ROOT, run, until
from tests.web.pages import Tab, finish_game, saved_game

FILES = """(name) => new Promise((done) => {
    indexedDB.open(name).onsuccess = ({ target }) => {
        target.result.transaction("files").objectStore("files").getAll().onsuccess = (event) =>
            done(event.target.result.map(({ data }) => new TextDecoder().decode(data)));
    };
})"""
DATABASE = "hadronize /games/quarks/"


def wait_until_offline(tab):
    tab.page.evaluate("navigator.serviceWorker.ready")
    until(lambda: tab.page.evaluate("navigator.serviceWorker.controller?.state") == "activated")


def change_worker(server, code):
    """Runs first in the game's worker, where a test's own scripts do not reach."""
    path = next(server.folder.glob("app-*/site/worker.js"))
    path.write_text(f"{code}\n{path.read_text(encoding='utf-8')}", encoding="utf-8")
    (server.folder / "service-worker.js").write_text("")


def test_after_one_visit_it_works_offline_and_through_a_closed_tab(server, visit):
    tab = visit(server.site, service_worker=True)
    tab.shows("Quick game")
    wait_until_offline(tab)
    assert sum(path.endswith((".wasm", ".bin")) for path in server.asked) == 2
    server.is_up, context = False, tab.page.context
    context.new_cdp_session(tab.page).send("Network.clearBrowserCache")
    tab.page.close()

    tab = Tab(context, f"{server.site}?from=home")
    tab.custom(bot="Expert")
    tab.play()
    shown = tab.decision
    tab.page.close()  # The bot may be in the middle of its answer.
    tab = Tab(context, server.site)
    tab.open_entry("Resume")
    assert tab.is_asked() and tab.decision in (shown, shown + 1)
    assert tab.play_out()


def test_a_turn_is_not_shown_until_it_is_stored(server, visit):
    tab = visit(server.site)
    tab.custom()
    tab.is_asked()
    # Hold the database until the page says that it is working, and see what it shows by then.
    shown = tab.page.evaluate(
        """(name) => new Promise((done) => indexedDB.open(name).onsuccess = async ({ target }) => {
            const files = target.result.transaction("files", "readwrite").objectStore("files");
            let held = true;
            const hold = () => held && (files.count().onsuccess = hold);
            hold();
            document.querySelector(".chamber").click();
            while (document.querySelector("#banner").innerText !== "Working…") await new Promise(requestAnimationFrame);
            held = false;
            done(document.querySelector(".table").dataset.decision);
        })""",
        DATABASE,
    )
    tab.wait_past(1)
    assert shown == "1" and any('"move"' in text for text in tab.page.evaluate(FILES, DATABASE))


def test_version_1_of_its_database_opens(server, visit):
    home = ROOT / "tests/fixtures/homes/1.1-practice"
    tab = visit(f"{server.site}icon-192.png")
    tab.page.evaluate(
        """([name, files]) => new Promise((done) => {
            const opening = indexedDB.open(name, 1);
            opening.onupgradeneeded = () => {
                opening.result.createObjectStore("marks").put("1-2", "last write");
                const store = opening.result.createObjectStore("files");
                for (const [path, bytes] of files) store.put({ data: new Uint8Array(bytes), changed: 17e11 }, path);
            };
            opening.onsuccess = () => done(opening.result.close());
        })""",
        [DATABASE, [[path.relative_to(home).as_posix(), list(path.read_bytes())] for path in home.rglob("*.json*")]],
    )
    tab.page.goto(server.site)
    tab.open_entry("Stats")
    tab.shows("Puzzles: 3 tried")
    tab.go_home()
    tab.open_entry("Resume")
    assert tab.is_asked() and tab.decision == 3 and tab.play()


def test_a_second_tab_takes_over_and_a_stale_one_writes_nothing(server, visit):
    first = visit(server.site)
    first.custom()
    first.play()
    first.is_asked()
    second = Tab(first.page.context, server.site)
    first.shows("open in another tab")
    second.open_entry("Resume")
    assert second.play() and second.is_asked()
    first.press("Play here instead")
    second.shows("open in another tab")
    assert first.is_asked() and first.decision == 5

    # As when a sleeping tab has missed the news.
    first.page.evaluate(
        """(name) => new Promise((done) => indexedDB.open(name).onsuccess = ({ target }) => target.result
            .transaction("marks", "readwrite").objectStore("marks").put("other", "last write").onsuccess = done)""",
        DATABASE,
    )
    before = first.page.evaluate(FILES, DATABASE)
    first.page.keyboard.press("1")
    first.shows("open in another tab")
    assert first.page.evaluate(FILES, DATABASE) == before


def test_a_full_quota_is_said_and_all_is_stored_once_there_is_room(server, visit):
    tab = visit(server.site, service_worker=True)
    tools, origin = tab.page.context.new_cdp_session(tab.page), server.address.rstrip("/")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    tab.custom()
    tab.shows("has no room left")
    tab.check_access()
    tab.press("Close")
    assert tab.play() and "storage is full" in tab.page.locator("#trouble").inner_text()
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    assert tab.play() and tab.is_asked() and not tab.page.locator("#trouble").inner_text()
    tab.page.reload()
    assert tab.is_asked() and tab.decision == 5


def test_with_storage_blocked_it_says_so_and_a_game_can_be_played_and_exported(server, visit):
    block = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
        Object.defineProperty(globalThis, name, { get() { throw new DOMException("Denied", "SecurityError"); } });"""
    change_worker(server, block)
    tab = visit(server.site, service_worker=True, scripts=[block])
    tab.shows("does not let the game store anything")
    tab.press("Close")
    tab.custom()
    tab.press("Got it")
    tab.play()
    tab.press("Leave")
    assert "Imported 1 game" in run("import", tab.export("kept.jsonl")).stdout


def test_an_export_goes_both_ways_and_a_wrong_file_is_refused(server, visit):
    finish_game(5)
    run("-s", 6, "--set", "target=5", "-p", "You:human", "-p", "Bohr:bot", typed="1\nq\n")
    run("export", "terminal.jsonl")
    Path("photo.jpg").write_bytes(random.Random(1).randbytes(600_000))
    tab = visit(server.site)
    tab.import_file("photo.jpg")
    tab.shows("That file")
    tab.check_access()
    tab.page.get_by_label("The file to import").set_input_files("terminal.jsonl")
    tab.shows("Imported 2 games")
    tab.page.reload()
    tab.open_entry("Resume")
    assert tab.is_asked() and tab.decision == 3
    scores = tab.play_out()
    tab.press("Menu")
    assert "1 game has its later turns now. 1 game was here" in run("import", tab.export("site.jsonl")).stdout
    assert saved_game()[-1]["scores"] == [scores["You"], scores["Bohr"]]


def test_an_update_comes_whole_and_between_games(server, visit):
    app = next(server.folder.glob("app-*"))
    files = {path.relative_to(app).as_posix(): path.read_bytes() for path in app.glob("*/*")}
    older = files | {"static/menu.js": files["static/menu.js"].replace(b"Every quark", b"An older quark")}
    write(server.folder, site_files(older))
    tab = visit(server.site, service_worker=True)
    tab.shows("An older quark")
    wait_until_offline(tab)
    update = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing ?? registration.waiting;
        while (worker.state === "installing") await new Promise((done) => (worker.onstatechange = done));
        return worker.state;
    }"""

    write(server.folder, site_files(files | {"static/more.css": b""}))
    next(server.folder.glob("app-*/static/table.js")).write_text("// Half uploaded.")
    assert tab.page.evaluate(update) == "redundant"
    tab.page.reload()
    tab.shows("An older quark")
    tab.custom()
    tab.play()
    server.asked.clear()
    write(server.folder, site_files(files))
    assert tab.page.evaluate(update) == "installed"
    assert tab.play() and tab.is_asked()
    server.is_up = False
    tab.press("Leave")
    tab.shows("Resume")
    tab.shows("Every quark")
    tab.open_entry("Resume")
    assert tab.is_asked() and tab.decision == 5 and len(tab.page.evaluate("caches.keys()")) == 1
    assert not any(path.endswith(".wasm") for path in server.asked)
