"""Real hosts and guests, on loopback only."""

import json
import re
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

import pytest
import segno
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect
from websockets.sync.server import serve

from hadronize.net.address import seat_link
from hadronize.net.guest import hello, sit_or_watch
from hadronize.net.server import listen
from hadronize.terminal.invitation import Invitation
from tests.helpers import lines_of, run, turns_of, until, write

HOST = ("host", "--bind", "127.0.0.1", "--port", 0)
# It waits at the turn named in a file, so that a test can strike at a known moment.
GATED = """
    import pathlib, time
    def choose(state):
        while any(state.turn >= int(path.suffix[1:]) for path in pathlib.Path().glob("gate.*")):
            time.sleep(0.01)
        return state.empty[0] if hasattr(state, "cells") else 0 if hasattr(state, "pot") else state.active
"""


def address_of(text):
    return until(lambda: re.search(r"hadronize join (127\.0\.0\.1:\d+/\w{8})", text()))[1]


@pytest.mark.parametrize(
    "rules",
    [
        ("--mod", "steal-again", "--set", "target=15"),
        ("--preset", "high-energy"),
        ("--game", "black-hole"),
        ("--game", "dreidel"),
    ],
    ids=str,
)
def test_guests_and_the_host_are_killed_and_come_back(start, home, rules):
    bot = write("gated.py", GATED)
    Path("gate.3").touch()
    host = start(*HOST, "--guests", 2, "--json", *rules)
    address = address_of(lambda: host.err)

    def join(name):
        return start("join", address, "-p", f"{name}:{bot}", "--json", HADRONIZE_HOME=home / name)

    al, bo = join("Al"), join("Bo")
    until(lambda: len(al.lines) >= 3)
    al.process.kill(), al.process.wait()  # Its output stays open until its bot's process has gone too.
    until(lambda: "Al has left, or lost" in host.err)
    assert "key is missing" in run("join", address, "-p", "Al:bot", code=1).stderr
    al = start("join", address, "-p", f"al:{bot}", "--json", HADRONIZE_HOME=home / "Al")
    Path("gate.3").rename("gate.5")
    until(lambda: len(bo.lines) >= 5 and len(al.lines) >= 5)
    host.kill()
    Path("gate.5").unlink()
    host = start("resume", "--json")
    assert address_of(lambda: host.err) == address
    host.wait(), al.wait(), bo.wait()
    assert host.lines[0]["seed"] is None and host.lines[-1]["type"] == "end"
    assert al.lines == bo.lines == host.lines and "Al has left, or lost" in bo.err
    for folder in (home, home / "Al", home / "Bo"):
        assert run("replay", "--json", env={"HADRONIZE_HOME": str(folder)}).stdout == host.out
    run("resume", code=2)


def test_a_full_house_finishes_among_bad_peers(start):
    Path("gate.1").touch()
    host = start(*HOST, "-s", 4, "-p", f"Host:{write('gated.py', GATED)}", "--guests", 5, "--json")
    address = address_of(lambda: host.err)
    port, code = int(address.split(":")[1].split("/")[0]), address.split("/")[1]
    guests = [start("join", f"ws://{address}", "-p", f"Guest {number}:bot", "--json") for number in range(5)]
    late = start("join", address, "--watch", "--json")
    until(lambda: late.out and all(guest.out for guest in guests))
    with ExitStack() as cleanup:

        def client(*messages):
            connection = cleanup.enter_context(connect(f"ws://{address}", proxy=None, max_queue=None))
            with suppress(WebSocketException):
                for message in messages:
                    connection.send(message)
            return connection

        watchers = [client(hello(code, "k" * 16), sit_or_watch(None)) for _ in range(19)]
        until(lambda: "Watching: 20." in host.err)
        cleanup.enter_context(socket.create_connection(("127.0.0.1", port)))  # It never speaks.
        cleanup.enter_context(socket.create_connection(("127.0.0.1", port))).sendall(b"\xff\x00 rubbish\r\n\r\n")
        client()
        Path("gate.1").unlink()
        with suppress(OSError, WebSocketException):  # The game may end, and the room close, before the rubbish does.
            for rubbish in (b"\x00", "{", "x" * 100_000, '{"type":"move","turn":1,"move":0}') * 3:
                client(rubbish, rubbish)
        turns = turns_of(host.wait().lines)
        assert all(turns_of([json.loads(text) for text in watcher]) == turns for watcher in watchers)
    for guest in (*guests, late):
        first, *middle, last = guest.wait().lines
        assert (first["seed"], middle, last["seed"]) == (None, turns, 4)
    assert [player["kind"] for player in host.lines[0]["players"][1:]] == ["guest"] * 5


def test_people_play_by_pipe_and_a_guest_runs_no_mod(start, home):
    mod = write("mod.py", "open('ran', 'x').close()\ndef after(event, state): pass")
    host = start(*HOST, "-p", "Al:human", "--guests", 1, "--mod", mod)
    host.type("1\n" * 99)
    address = address_of(lambda: host.err)
    assert "is wrong" in run("join", address[:-8] + "AAAAAAAA", "-p", "Bo:human", code=1).stderr
    assert "no kind" in run("join", address, "-p", "Bo:nonsense", code=2).stderr
    guest = run("join", address, "-p", "Bo:human", typed="h\nu\nal\nq\n")  # It would fail if it ran the mod again.
    assert guest.stdout.count("Hints and undo are off") == 2 and "Turn 2: Bo made Al observe" in guest.stdout
    assert "The same command rejoins" in guest.stderr
    assert " won in " in run("join", address, "-p", "Bo:human", typed="me\n" * 99).stdout
    assert " won in " in host.wait().out
    assert "Cannot reach" in run("join", address, "-p", "Bo:human", code=1).stderr


@pytest.mark.parametrize("mode", ["--plain", "--json"])
def test_a_guest_who_never_answers_sees_every_turn_and_that_a_bot_moved(start, mode):
    host = start(*HOST, "-s", 1, "-p", "Al:bot", "--guests", 1, "--bot-after", 0.01, "--json")
    guest = start("join", address_of(lambda: host.err), "-p", "Bo:human", mode).wait()  # Its input stays open.
    turns = turns_of(host.wait().lines)
    assert turns_of(guest.lines) == turns if mode == "--json" else f"Turn {len(turns)}: " in guest.out
    assert guest.err.count("had a bot move for you") == sum(turn["seat"] == 1 for turn in turns) > 0


def test_a_guest_whose_host_lost_turns_keeps_them(start, home):
    host = start(*HOST, "-s", 1, "-p", "Al:bot", "--guests", 1, "--set", "target=50")
    join, own = ("join", address_of(lambda: host.err), "-p", "Bo:human"), {"HADRONIZE_HOME": str(home / "Bo")}
    run(*join, typed="me\n" * 8 + "q\n", env=own)
    host.kill()
    (save,) = home.glob("saves/*")
    save.write_text("".join(save.read_text().splitlines(keepends=True)[:6]))
    host = start("resume")
    address_of(lambda: host.err)
    told = run(*join, typed="q\n", env=own).stderr
    kept = re.search(r"has 5 turns, and your record had 17 turns. Yours is kept in (.*)\.\n", told)[1]
    assert len(turns_of(lines_of(run("replay", kept, "--json").stdout))) == 17


def test_a_guest_who_cannot_write_is_told_that_the_seat_is_lost(start, home):
    host = start(*HOST, "-p", "Al:bot", "--guests", 1)
    join, own = ("join", address_of(lambda: host.err), "-p", "Bo:human"), {"HADRONIZE_HOME": write("a-file", "")}
    left = run(*join, typed="q\n", env=own).stderr
    assert "Your seat cannot be regained" in left and "same command" not in left
    assert "key is missing" in run(*join, env=own, code=1).stderr


@pytest.mark.parametrize("flags", [(), ("--plain",)], ids=["screen", "plain"])
def test_a_terminal_whose_seat_has_moved_says_so_and_exits_with_0(start, terminal, home, flags):
    host = start(*HOST, "-s", 1, "-p", "Al:human", "--guests", 1)
    address = address_of(lambda: host.err)
    guest = terminal(
        "join", address, "-p", "Bo:human", *flags, size=(120, 30), env={"HADRONIZE_HOME": str(home / "Bo")}
    )
    guest.expect("Waiting for Al.")
    key = json.loads(next(home.glob("Bo/seats/*.json")).read_text())["key"]
    start("join", seat_link(address, "Bo", key), HADRONIZE_HOME=home / "other")
    told = guest.wait(0)
    assert told.count("Your seat was taken over") == 1 and "Error" not in told and "rejoins" not in told


def test_a_connection_sends_small_messages_at_once():
    with (
        listen("127.0.0.1", 0, "") as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as peer,
    ):
        assert peer.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_guest_keeps_a_record_to_review_and_count(start, home):
    host = start(*HOST, "-p", "Al:bot", "--guests", 1, HADRONIZE_HOME=home / "host")
    run("join", address_of(lambda: host.err), typed="Bo\n" + "me\n" * 99)
    assert "Luck and play" in run("review").stdout
    assert lines_of(run("stats", "--json").stdout)[0]["finished"] == 1
    run("resume", code=2)


def test_two_terminals_play_and_rematch(terminal, home):
    rules = ("--speed", "instant")
    host = terminal(*HOST, "--set", "target=2", "--set", "opening=20", "-s", 8, *rules)
    host.expect(" >")
    host.press("Al\r", "Press Enter to start")
    host.press("\r", "Not yet")
    guest = terminal("join", address_of(lambda: host.text), *rules, env={"HADRONIZE_HOME": str(home / "Bo")})
    guest.expect(" >")
    guest.press("al\r", "is taken")
    guest.expect(" >")
    assert "Your name [al]" in guest.text
    guest.press("Bo\r", "You are in")
    host.expect("Bo is at the table.")
    host.press("\r", "Who observes it?")
    assert "seed" not in guest.expect("Waiting for Al.")
    host.press("1", "r rematch")
    assert "Seed 8." in guest.expect("The host may start a rematch.")
    host.press("r", "Waiting for Bo.")
    assert "2  Bo" in guest.expect("Who observes it?") and b"\a" in guest.raw
    host.press("q")
    host.wait()
    assert "The host has left" in guest.wait(1)


def test_the_host_hands_a_move_to_a_bot_while_a_plain_guest_is_typing(terminal, home):
    host = terminal(*HOST, "-s", 1, "-p", "Al:ev", "--guests", 1, "--speed", "instant")
    address = address_of(lambda: host.expect("hadronize join"))
    guest = terminal("join", address, "-p", "Bo:human", "--plain", env={"HADRONIZE_HOME": str(home / "Bo")})
    guest.expect("who observes it?")
    guest.press("1", "or me): 1")
    host.expect("Waiting for Bo.")
    host.press("b", "A bot moved for Bo.")
    until(lambda: re.search(r"had a bot move for you.*Turn 3: .*who observes it", guest.expect("Turn 3: "), re.DOTALL))
    guest.press("\r", "Type a move")  # The 1 was meant for turn 2.


@pytest.mark.parametrize("flags", [(), ("--plain",), ("--plain", "--theme", "light")], ids=str)
def test_a_terminal_shows_the_address_as_a_qr_code_black_on_white(terminal, flags):
    host = terminal(*HOST, "-p", "Al:human", *flags, size=(80, 24 + 16 * bool(flags)))
    url = re.search(r"http://\S+", host.expect("Press Enter"))[0]
    wanted = segno.make_qr(url, error="l").matrix_iter(border=4)

    def shade(cell, inked):
        return {"000000": "1", "ffffff": "0"}.get(cell.fg if cell.data in inked else cell.bg, " ")

    cells = [[host.screen.buffer[y][x] for x in range(80)] for y in range(host.screen.lines)]
    rows = ["".join(shade(cell, inked) for cell in row).strip() for row in cells for inked in ("▀█", "▄█")]
    assert "\n".join("".join(map(str, row)) for row in wanted) in "\n".join(rows)


def test_a_long_address_still_has_its_code_beside_it_and_one_without_colors_has_none(terminal):
    assert len(Invitation("", ["192.168.100.200:7426/K7QM2XWP"]).qr_code(80 - 44 - 2)[0]) == 33
    assert "▀" not in terminal(*HOST, "-p", "Al:human", "--plain", env={"NO_COLOR": "1"}).expect("Press Enter")


def deck(letter, length):
    cards = f"[Card(f'c{{n}}', {letter!r} * {length}, lambda *_: None) for n in range(400)]"
    return write("deck.py", f"from hadronize import *\nMOD = Mod('Many.', cards={cards})")


def test_a_large_deck_in_cyrillic_reaches_a_guest(start):
    host = start(*HOST, "--guests", 1, "-p", "Al:ev", "--set", "target=1", "--mod", deck("ж", 110))
    lines = lines_of(run("join", address_of(lambda: host.err), "-p", "Bo:ev", "--json").stdout)
    assert lines[0]["sheets"][0]["cards"][399]["text"] == "ж" * 110 and lines[-1]["type"] == "end"


def test_a_deck_that_no_guest_or_no_save_could_take_is_refused_at_once():
    assert "at most 256" in run(*HOST, "--guests", 2, "--mod", deck("🎲", 170), code=2).stderr
    assert "Shorten their texts" in run("-p", "Al:human", "-p", "Bo:ev", "--mod", deck("🎲", 200), code=2).stderr


@pytest.mark.parametrize(("last", "told"), [("x" * 300_000, "over 256 KiB"), (None, "did not come back")], ids=[1, 2])
def test_a_guest_gives_up_on_a_host_that_drops_it_at_the_same_point_each_time(last, told):
    def attend(connection):
        with suppress(WebSocketException):
            connection.recv()
            connection.send('{"type":"welcome","version":1,"game":"hadronize"}')
            connection.recv()
            connection.send('{"type":"company","players":[],"spectators":0}')
            if last:
                connection.send(last)
                connection.recv()

    with serve(attend, "127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{server.socket.getsockname()[1]}/CODE"
        assert told in run("join", address, "--watch", "--patience", 0.1, code=1).stderr


@pytest.mark.parametrize(("flags", "keys"), [((), "m"), (("--plain",), "room\r")], ids=["screen", "plain"])
def test_the_rooms_menu_closes_when_it_is_your_turn(start, terminal, home, flags, keys):
    host = start(*HOST, "-s", 1, "-p", "Al:human", "--guests", 1)
    join = ("join", address_of(lambda: host.err), "-p", "Bo:human", "--speed", "instant", *flags)
    guest = terminal(*join, env={"HADRONIZE_HOME": str(home / "Bo")})
    guest.expect("Waiting for Al.")
    guest.press(keys, "Move my seat")
    host.type("1\n")
    guest.expect("Bo, who observes it?" if flags else "Who observes it?")
