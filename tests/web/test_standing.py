"""`hadronize serve`, with real phones and terminals, on loopback only."""

import json
import re
import signal
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.helpers import lines_of, posix_only, run, turns_of, until, write
from tests.proxy import TlsProxy
from tests.web.pages import DESKTOP, Tab
from tests.web.test_serving import get

JSON = {"Content-Type": "application/json"}


def serve(start, home, *flags, port=0):
    server = start("serve", "--port", port, *flags, HADRONIZE_HOME=home / "server")
    return server, until(lambda: re.search(r"http://127\.0\.0\.1:\d+/", server.out))[0]


def post(url, path, content, **headers):
    status, body, _ = get(url, path, "POST", json.dumps(content), **JSON, **headers)
    return status, json.loads(body)


def make_room(visit, url, name="Pia", **options):
    tab = visit(url, **options)
    tab.press("Play with friends")
    tab.join(name)
    tab.shows("Send this link")
    return tab, tab.page.locator(".shared").inner_text()


def choose(tab, *labels):
    for label in labels:
        tab.page.get_by_role("button", name=re.compile(f"^{label}")).first.click()


def test_a_phone_and_a_terminal_play_through_a_kill_and_a_changed_table(start, visit, home):
    server, url = serve(start, home)
    tab, link = make_room(visit, url)
    tab.press("Start")
    tab.shows("Not yet: the game needs 1 more player")
    tab.check_access()
    tom = start("join", link, "-p", "Tom:rng", "--json", HADRONIZE_HOME=home / "Tom")
    tab.shows("Tom")
    tab.press("Start")
    assert tab.play() and tab.is_asked()
    decision = tab.decision

    server.kill()
    tab.shows("Reconnecting")
    server, _ = serve(start, home, port=urlsplit(url).port)
    assert tab.is_asked() and tab.decision == decision
    front = Tab(tab.page.context, url)
    front.shows("Hadronize with Tom")
    front.shows("Your turn")
    front.check_access()
    front.page.close()
    assert tab.play_out() == dict(zip(("Pia", "Tom"), tom.wait().lines[-1]["scores"], strict=True))
    tab.press("Review")
    tab.shows("ccuracy")
    tab.page.keyboard.press("Escape")

    newcomer = visit(link, DESKTOP)
    newcomer.join("Quin")
    newcomer.shows("Waiting for Pia to start.")
    choose(tab, "Room", "Game and rules", "Black Hole", "Standard")
    newcomer.shows("At the Black Hole table")
    tab.press("Rematch")
    newcomer.shows("Waiting for Pia.")
    choose(newcomer, "The room", "React", "Hello")
    tab.shows("Quin: Hello!")
    choose(tab, "The room", "Turn clock", "2 minutes")
    newcomer.page.locator(".clock", has_text=re.compile("[12]:")).wait_for()
    choose(tab, "The room", "Hand a seat", "Quin", "Yes")
    newcomer.shows("handed to a bot")
    assert set(tab.play_out()) == {"Pia", "Quin"} and link[-8:] not in server.err


def test_a_seat_moves_by_its_link_and_a_lost_one_is_given_back(start, visit, home):
    _, url = serve(start, home)
    tab, link = make_room(visit, url)
    choose(tab, "Set up", "Move my seat")
    tab.shows("Whoever has it")
    seat = tab.page.locator(".shared").inner_text()
    other = visit(seat)
    tab.shows("on another device")
    assert other.page.url == link
    friend = visit(link)
    friend.join("Quin")
    other.shows("Quin")
    other.press("Start")
    other.is_asked()
    friend.page.close()
    other.shows("Quin has left")
    (friend := visit(link)).join("Quin")
    friend.shows("key is missing")
    choose(other, "The room", "Let someone back in", "Quin", "Yes")
    other.shows("is open to whoever")
    friend.join("Quin")
    friend.shows("Waiting for Pia.")
    terminal = start("join", seat)
    terminal.type("me\n")
    until(lambda: "Turn 1: " in terminal.out)
    assert friend.is_asked()


@pytest.mark.parametrize("strip", [b"", b"/games"])
def test_behind_a_proxy_under_a_path(start, visit, home, strip):
    with closing(TlsProxy(0, strip)) as proxy:
        public = f"https://127.0.0.1:{proxy.port}/games/"
        _, url = serve(start, home, "--public-url", public)
        proxy.upstream = urlsplit(url).port
        tab, link = make_room(visit, public, ignore_https_errors=True)
        choose(tab, "Set up", "Add a bot", "Easy")
        tab.shows("easy bot")
        tab.press("Start")
        assert link.startswith(public) and tab.play() and tab.is_asked()


def test_a_terminal_makes_a_room_and_all_its_seats_join_as_guests(start, home):
    _, url = serve(start, home)
    bot = write("mine.py", "def choose(state): return state.active")
    seats = ("-p", "Al:human", "-p", f"Bo:{bot}", "-p", "Cy:human")
    host = start("host", "--server", url, *seats, "--guests", 1, "--set", "target=7", "--json")
    host.type("1\n" * 300)
    link = until(lambda: re.search(r"hadronize join (\S+)", host.err))[1]
    guest = run("join", f"{link}.", "-p", "Di:ev", "--json", env={"HADRONIZE_HOME": str(home / "Di")})
    first = host.wait().lines[0]
    assert [tuple(each.values()) for each in first["players"]] == [(name, "guest") for name in ("Al", "Bo", "Cy", "Di")]
    assert turns_of(host.lines) == turns_of(lines_of(guest.stdout)) and "Cy, who" in host.err
    assert len(list(home.glob("joined/*"))) == 1


def test_a_terminal_runs_its_room_from_the_screen(start, terminal, home):
    _, url = serve(start, home)
    host = terminal("host", "--server", url, "-p", "Al:human", "--speed", "instant")
    host.expect("Al (you, runs the room)")
    for key, shown in (("m", "Add a bot"), ("a", "› Add a bot"), ("\r", "How good?"), ("\r", "Bohr (normal bot)")):
        host.press(key, shown)
    for key, shown in (
        ("m", "Turn clock"),
        ("t", "› Turn clock"),
        ("\r", "How long"),
        ("2", "› 2 min"),
        ("\r", "has 2 minutes"),
    ):
        host.press(key, shown)
    host.press("m", "› Start")
    host.press("\r", "Who observes it?")
    until(lambda: re.search(r"[12]:\d\d", host.expect("Who observes it?")))
    host.press("m", "› React")
    host.press("\r", "Say what?")
    host.press("2", "Al: Nice one!")
    assert "turn 1" in host.text


def test_what_cannot_go_with_a_server_is_refused_before_a_room_is_made(start, home):
    _, url = serve(start, home)
    mod = write("mod.py", "def after(event, state): pass")
    for flags, told in ((("-s", 1), "--seed"), (("--mod", mod), "is a file"), (("--port", 1), "--port")):
        assert told in run("host", "--server", url, "-p", "Al:ev", *flags, code=2).stderr
    assert "--guests" in run("host", "--server", url, code=2).stderr
    assert "made no room" in run("host", "--server", f"{url}nowhere", "-p", "Al:ev", code=1).stderr
    assert "not a server's address" in run("host", "--server", "ftp://x", "-p", "Al:ev", code=2).stderr
    assert "Another server" in run("serve", "--port", 0, env={"HADRONIZE_HOME": str(home / "server")}, code=2).stderr
    assert "no index.html" in run("serve", "--port", 0, "--site", ".", code=2).stderr
    assert not list(home.glob("server/served/*/"))


@posix_only
@pytest.mark.parametrize("trusts", [True, False])
def test_its_addresses_its_limits_and_a_clean_stop(start, home, trusts):
    Path("site").mkdir()
    write("site/index.html", "the site"), write("site/x.wasm", "w"), write("secret.txt", "mine")
    server, url = serve(start, home, "--site", "site", *["--trust-proxy"] * trusts)
    assert get(url, "/healthz")[:2] == (200, b"ok\n") and get(url, "/healthz", "HEAD")[:2] == (200, b"")
    assert get(url, "/site/")[1] == b"the site" and get(url, "/site/x.wasm")[2]["Content-Type"] == "application/wasm"
    assert get(url, "/site")[2]["Location"] == "./site/"
    for path in (
        "/site/../secret.txt",
        "/site/%2e%2e/secret.txt",
        f"/site/{Path('secret.txt').resolve()}",
        "/site/%00",
    ):
        assert get(url, path)[0] == 404
    assert get(url, "/api/rooms", "POST", "{}")[0] == 415 and post(url, "/api/rooms", [])[0] == 400

    made = [post(url, "/api/rooms", {}, **{"X-Forwarded-For": f"192.0.2.{each}"}) for each in range(21)]
    assert [status for status, _ in made] == [201] * 20 + [201 if trusts else 429]
    code = made[0][1]["code"]
    assert code.encode() not in get(url, "/api/rooms")[1] + get(url, "/")[1]
    assert post(url, "/api/mine", {"seats": [{"code": code, "key": "k" * 16}]}) == (200, {"rooms": []})
    server.process.send_signal(signal.SIGTERM)
    assert "Stopped" in server.wait().err and server.err.count("was made") == 20 + trusts


def test_a_review_under_house_rules_fills_in_and_leaves_nothing_on_the_server(start, visit, home):
    _, url = serve(start, home)
    wish = {"guests": 1, "bots": [{"kind": "ev"}], "mods": ["bosons"], "settings": {"target": 3}}
    tab = visit(url + post(url, "/api/rooms", wish)[1]["code"])
    tab.join("Pia")
    tab.play_out()
    tab.press("Review")
    tab.shows("ccuracy")
    assert [path.name for path in home.glob("server/*")] == ["served"]
