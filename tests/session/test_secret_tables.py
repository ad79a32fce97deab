"""Games with secrets over the network, and at a shared screen."""

import json

import pytest

from hadronize.core import record
from hadronize.games import DEFAULT
from hadronize.net.guest import Refused
from hadronize.net.protocol import NetworkError
from hadronize.plugins.mods import parse_mods
from hadronize.session.prompts import Decision
from hadronize.session.updates import Failed, Finished, Started, Unveiled
from tests.helpers import lines_of, run, until, write
from tests.mods.tables import secret_table
from tests.session.tables import Wire, drain, hosted, joined, only
from tests.session.test_hall import Visitor, open_server, server  # noqa: F401
from tests.session.test_orders import finish
from tests.web.messages import Viewer, plain
from tests.web.pages import HOST


def secret_room(cleanup, clock, name):
    table = secret_table(name)
    mods = parse_mods(table["mods"], DEFAULT)
    host = hosted(cleanup, clock, "Al:ev", guests=2, mods=mods, settings=table["settings"])
    return host, joined(cleanup, host, "Bo"), joined(cleanup, host, "Cy"), joined(cleanup, host, None)


def kept(home, seat):
    return lines_of(next(home.glob(f"joined/*_{seat}.jsonl")).read_text())


@pytest.mark.parametrize("name", ["hands", "goal", "bid"])
def test_guests_keep_their_share_and_then_the_whole_game(cleanup, clock, home, name):
    host, bo, cy, watcher = secret_room(cleanup, clock, name)
    drain(host), drain(bo), drain(watcher)
    assert [kept(home, seat)[0]["viewer"] for seat in (1, "watched")] == [1, -1]
    copy = write("copy.jsonl", record.text(kept(home, 1)))
    assert "Join its room again" in run("resume", copy, "--trust", code=2).stderr
    watcher.wire.cut()
    finish(host, bo, cy)
    Wire(host, watcher, None)
    assert [type(each) for each in only((Started, Unveiled, Finished), drain(watcher))] == [Unveiled, Finished]
    for seat in (1, 2, "watched"):
        assert kept(home, seat)[1:-1] == list(record.lines(host.match))[1:-1] and "viewer" not in kept(home, seat)[0]
    Wire(host, bo, "Bo")
    assert not only((Started, Finished, Failed), drain(bo)) and len(list(home.glob("joined/*"))) == 3


def test_a_guest_catches_a_host_that_showed_it_another_game(cleanup, clock):
    host, bo, cy, _ = secret_room(cleanup, clock, "goal")
    send = bo.wire.send

    def lie(text):
        """The guest's own goal is not the one that it was."""
        line = json.loads(text)
        if line["type"] == "start" and "viewer" not in line:
            line["state"]["zones"]["goal"][1] = [
                "top-goal" if line["state"]["zones"]["goal"][1] != ["top-goal"] else "up-goal"
            ]
        send(json.dumps(line))

    bo.wire.send, failures = lie, []
    drain(host)
    while not host.match.result:
        for each in (host, bo, cy):
            failures += only(Failed, drain(each))
            if isinstance(each.prompt, Decision):
                each.submit(0)
    failures += only(Failed, drain(bo))
    assert isinstance(failures[0].error, NetworkError) and "wrong" in str(failures[0].error)


def test_an_older_guest_is_told_why_it_cannot_come(cleanup, clock):
    host, *_, watcher = secret_room(cleanup, clock, "hands")
    heard, wire = [], watcher.wire
    wire.cut(), host.room.connect(wire)
    wire.send = heard.append
    host.room.receive(wire, json.dumps({"type": "hello", "version": 1, "records": 2, "code": "ROOM", "key": "k" * 16}))
    assert "secret cards or answers" in str(Refused(json.loads(heard[0])))


def test_a_servers_bot_is_given_its_own_seats_lines(server):  # noqa: F811
    wish = {"guests": 1, "bots": [{"kind": "ev"}], "mods": ["bosons"], "settings": {"hands": "secret"}}
    al = Visitor(server, code := server.hall.make(wish, "here"), "Al")
    assert al.hears("start")["viewer"] == 0
    al.say("move", turn=1, decision=1, move=0)
    until(lambda: any(line.get("seat") == 1 and line["type"] in ("step", "turn") for line in al.heard))
    assert not any("gave no move" in line for line in server.log)
    assert json.loads(server.hall.find(code).relay.lines(1)[0])["viewer"] == 1


def test_the_manuals_goal_and_bid_play_between_two_real_processes(start, home):
    mods = [word for mod in secret_table("all")["mods"][1:] for word in ("--mod", mod)]
    host = start(*HOST, "-p", "Al:bot", "--guests", 1, "-s", 4, *mods)
    address = until(lambda: next((word for word in host.err.split() if word.startswith("127.0.0.1:")), ""))
    guest = start("join", address, "-p", "Bo:ev", *mods, "--json", HADRONIZE_HOME=home / "Bo").wait()
    starts = [line for line in guest.lines if line["type"] == "start"]
    assert starts[0]["state"]["zones"]["goal"][0] == ["?goal"] != starts[1]["state"]["zones"]["goal"][0]
    assert guest.lines[-1]["seed"] == 4 and '"revealed"' in guest.out and "does not fit" not in guest.err
    assert host.wait().lines[-1]["scores"] == guest.lines[-1]["scores"]


def test_a_shared_page_shows_a_hand_only_between_its_curtain_and_its_move():
    rules = ("--mod", "bosons", "--set", "hands=secret", "--set", "turn_limit=20")
    run("-p", "Al:human", "-p", "Bo:human", "-s", 3, *rules, typed="q\n")
    viewer = Viewer()
    scene, curtains = viewer.choose("Resume"), 0
    while not scene["ending"]:
        faces = {card["seat"] for card in scene["cards"] if card["face"]["name"] != "secret card"}
        if scene["curtain"]:
            assert not faces and not scene["moves"] and scene["seats"][scene["seat"]]["name"] in plain(*scene["told"])
            assert viewer.reply("choose", 0)["curtain"]
            scene, curtains = viewer.reply("show"), curtains + 1
        else:
            assert faces <= {scene["seat"]}
            scene = viewer.reply(
                "choose", 1 - scene["seat"] if scene["turn"] % 3 and not scene["question"] else scene["moves"][0]
            )
    assert curtains > 8 and "still held" in plain(*scene["ending"]["notes"])
