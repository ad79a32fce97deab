"""A server's rooms, joined in memory, on a clock that moves only when it is told to."""

import json
import os
import random
import time
from contextlib import closing
from unittest.mock import Mock

import pytest

from hadronize import BadInput
from hadronize.games import DEFAULT
from hadronize.net import protocol, switchboard
from hadronize.net.admission import Refusal
from hadronize.net.protocol import NetworkError
from hadronize.net.seating import OWNER_AWAY
from hadronize.net.switchboard import Switchboard
from hadronize.session import hall, served
from hadronize.session.guest import GuestSession
from hadronize.session.hall import Hall, Limits
from hadronize.session.prompts import Decision, GameOver
from hadronize.session.thinkers import RemoteBot, Thinkers
from hadronize.store.rooms import SeatKey
from hadronize.store.served import claim_folder
from hadronize.store.writer import RecordWriter
from tests.helpers import ROOT, copy_folder, lines_of, run, until
from tests.session.tables import drain, notices

LIMITS = Limits(50, 10)


class Server:
    def __init__(self, clock, limits=LIMITS):
        self.log = []
        self.hall = Hall(limits, clock, self.log.append, None)
        self.door = Switchboard(self.hall.find, clock, self.log.append)

    def close(self):
        self.door.close()
        self.hall.close()

    def duel(self, **wish):
        code = self.hall.make({"guests": 2} | wish, "here")
        al, bo = Visitor(self, code, "Al"), Visitor(self, code, "Bo")
        al.hears("start"), bo.hears("start")
        return code, al, bo


class Visitor:
    def __init__(self, server, code, name, key=None, address="here"):
        self.door, self.address, self.heard, self.closed = server.door, address, [], False
        self.door.connect(self)
        self.say("hello", version=1, records=4, orders=True, code=code, key=key or f"{name}".ljust(16, "k"))
        self.say("sit", name=name) if name else self.say("watch")

    def send(self, text):
        self.heard.append(json.loads(text))

    def close(self):
        self.closed = True

    def say(self, type, **more):
        self.door.receive(self, json.dumps({"type": type, **more}))

    def order(self, order, **more):
        self.say("order", order=order, **more)

    def hears(self, kind, **wanted):
        def found():
            return [each for each in self.heard if each["type"] == kind and each | wanted == each]

        return until(found)[-1]

    def leave(self):
        self.door.disconnect(self)


@pytest.fixture
def open_server(cleanup, clock):
    claim_folder(cleanup)
    return lambda *limits: cleanup.enter_context(closing(Server(clock, *limits)))


@pytest.fixture
def server(open_server):
    return open_server()


def test_the_room_passes_to_another_player_and_back_to_its_maker(server, clock):
    code = server.hall.make({}, "here")
    al, bo, cy = (Visitor(server, code, name) for name in ("Al", "Bo", "Cy"))
    bo.order("start")
    assert bo.hears("declined")["message"] == "Only Al can do that."
    al.leave()
    assert Visitor(server, code, "Al", "x" * 16).hears("refused")["reason"] == "name"
    clock.now = OWNER_AWAY
    server.hall.look_after()
    assert cy.hears("room", owner="Bo")["is_owner"] is False and bo.hears("room", is_owner=True)
    al = Visitor(server, code, "Al")
    assert al.hears("room")["is_owner"]
    al.say("leave")
    bo.order("start")
    assert [each["name"] for each in cy.hears("start")["players"]] == ["Bo", "Cy"]


@pytest.mark.parametrize(
    "wish",
    [
        {"mods": ["./mine.py"]},
        {"mods": ["campaign:vault:"]},
        {"mods": [[]]},
        {"bots": [{"kind": "cmd:ls"}]},
        {"bots": [{"kind": "mine.py"}]},
        {"bots": [{"kind": "search:99999"}]},
        {"bots": [{"kind": "human"}]},
        {"settings": {"target": 10**6}},
        {"game": "./pig.py"},
        {"clock": 0},
        {"guests": 9},
        {"guests": -1},
    ],
    ids=str,
)
def test_a_visitor_can_name_only_stock_bots_and_bundled_mods(server, home, wish):
    with pytest.raises(BadInput):
        server.hall.make(wish, "here")
    assert not list(home.glob("served/*/"))


def test_any_order_costs_at_most_a_refusal(server, clock):
    junk, pick = (
        [None, 1, -1, 1e400, True, "", "Bo", "Bohr", "dreidel", "normal", [], [[]], {}, {"a": []}],
        random.Random(1),
    )
    code = server.hall.make({}, "here")
    al = Visitor(server, code, "Al")
    for number in range(300):
        clock.now += 1
        keys = pick.sample(["game", "mods", "settings", "kind", "name", "seconds", "reaction", "everyone"], 5)
        order = pick.choice(["rules", "bot", "remove", "replace", "unlock", "clock", "react"])
        al.order(order, **{key: pick.choice(junk) for key in keys})
        if not number % 10:
            al.order(f"mark {number}")
            al.hears("declined", message=f"There is no order 'mark {number}'.")
    assert not al.closed and not [line for line in server.log if "failed" in line]


def test_nobody_learns_a_deal_and_the_log_has_no_secret(server, home):
    code, al, bo = server.duel(seed=5)
    al.say("move", turn=1, move=0)
    bo.hears("turn")
    (save,) = home.glob("served/*/game-*")
    assert al.hears("start")["seed"] is None is lines_of(save.read_text())[0]["seed"]
    assert server.log and code not in str(server.log) and "kkkk" not in str(server.log) + str(bo.heard)


def test_an_idle_room_leaves_memory_comes_back_and_at_last_expires(server, clock, home):
    (code, al, bo), unplayed = server.duel(), server.hall.make({}, "here")
    al.say("move", turn=1, move=0)
    turn = bo.hears("turn")
    al.leave(), bo.leave()
    clock.now += hall.IDLE + 1
    server.hall.look_after()
    assert "has left memory" in server.log[-1]
    bo = Visitor(server, code, "Bo")
    assert bo.hears("turn") == turn
    bo.leave()
    for days, kept in ((1, {code, unplayed}), (29, {code}), (31, set())):
        clock.now += hall.IDLE + 1
        server.hall.look_after()
        for path in home.glob("served/*/*"):
            os.utime(path, (time.time() - days * hall.DAY,) * 2)
        clock.now += hall.SWEEP + 1
        server.hall.look_after()
        assert {path.name for path in home.glob("served/*/")} == kept
    assert Visitor(server, code, "Bo").hears("refused")["reason"] == "code"


def test_a_turn_that_the_disk_refuses_is_not_sent_and_costs_only_its_room(server, clock, monkeypatch):
    (code, al, bo), (_, other, _) = server.duel(), server.duel()
    write = RecordWriter.write_text

    def full(writer, text):
        if code not in str(writer.path):
            return write(writer, text)
        writer._unwritten += text.encode()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(RecordWriter, "write_text", full)
    for each in (al, other):
        each.say("move", turn=1, move=0)
    until(lambda: bo.closed)
    assert other.hears("turn") and not other.closed and "turn" not in [each["type"] for each in bo.heard]
    monkeypatch.setattr(RecordWriter, "write_text", write)
    assert Visitor(server, code, "Al").hears("refused")["reason"] == "limit"
    clock.now += hall.SHUT_AFTER_FAILURE
    Visitor(server, code, "Al").say("move", turn=1, move=0)
    assert Visitor(server, code, None).hears("turn") and code not in str(server.log)


def test_a_bot_that_is_stuck_holds_up_no_other_room(server, monkeypatch):
    gate, move = [], Thinkers.move
    monkeypatch.setattr(
        Thinkers, "move", lambda self, relay, kind: until(lambda: gate or kind != "search") and move(self, relay, kind)
    )
    rooms = [server.hall.make({"guests": 1, "bots": [{"kind": kind}]}, "here") for kind in ["search"] * 10 + ["ev"]]
    *slow, quick = (Visitor(server, code, "Al") for code in rooms)
    for each in (*slow, quick):
        each.hears("start")
        each.say("move", turn=1, move=0)
    assert quick.hears("turn", turn=2) and all(each.hears("turn")["turn"] == 1 for each in slow)
    gate.append(True)
    assert all(each.hears("turn", turn=2) for each in slow)


def test_rooms_whose_search_has_been_slow_hold_up_no_other_search(server, clock, monkeypatch):
    gate, slow_games = [], set()

    def think(self, relay, kind):
        if relay.game_id in slow_games:
            clock.now += hall.SLOW + 1
            until(lambda: gate or relay.match.state.turn == 2)
        return 0

    monkeypatch.setattr(Thinkers, "move", think)
    *slow, quick = (server.hall.make({"guests": 1, "bots": [{"kind": "search"}]}, "here") for _ in range(7))
    for code in slow:
        slow_games.add((visitor := Visitor(server, code, "Al")).hears("game")["id"])
        visitor.say("move", turn=1, move=0), visitor.hears("turn", turn=2)
        visitor.say("move", turn=3, move=0), visitor.hears("turn", turn=3)
    (other := Visitor(server, quick, "Al")).hears("start")
    other.say("move", turn=1, move=0)
    assert other.hears("turn", turn=2) and visitor.hears("turn")["turn"] == 3
    gate.append(True)
    assert visitor.hears("turn", turn=4)


def test_a_bot_that_takes_too_long_is_ended_and_the_game_goes_on(server):
    code, _, _ = server.duel(game="black-hole")
    relay, warned = server.hall.find(code).relay, []
    with closing(Thinkers(0)) as thinkers:
        choose = RemoteBot("search", thinkers, lambda: relay, warned.append).seat(relay.match, 0)
        assert choose(relay.match.state) == 0 and "no move in time" in warned[0] and not thinkers._children


def test_limits_on_rooms_and_the_disk(open_server, clock, home, monkeypatch):
    server = open_server(Limits(3, 1, 2))
    code, al, _ = server.duel()
    server.hall.make({}, "here")
    with pytest.raises(Refusal, match="2 rooms a day"):
        server.hall.make({}, "here")
    server.hall.make({}, "elsewhere")
    with pytest.raises(Refusal, match="no space"):
        server.hall.make({}, "a third")
    monkeypatch.setattr(served, "MOST_BYTES", 100)
    al.say("move", turn=1, move=0)
    assert al.hears("end")["reason"] == "forfeit" and al.hears("news")["news"] == "too-long"
    (home / "served" / code / "large").write_bytes(bytes(2**20))
    clock.now += hall.SWEEP + 1
    server.hall.look_after()
    al.hears("room", is_playing=False, starts_at=0)
    al.order("start")
    assert "disk is full" in al.hears("declined")["message"]


def test_a_game_that_would_start_by_itself_on_a_full_disk_waits_for_its_owner(open_server, clock, home):
    server = open_server(Limits(3, 1))
    code = server.hall.make({"guests": 2}, "here")
    (large := home / "served" / code / "large").write_bytes(bytes(2**20))
    clock.now += hall.SWEEP + 1
    server.hall.look_after()
    al, bo = Visitor(server, code, "Al"), Visitor(server, code, "Bo")
    until(lambda: al.closed or "disk is full" in str(al.heard))
    assert not al.closed and not bo.closed
    large.unlink()
    clock.now += hall.SWEEP + 1
    server.hall.look_after()
    al.order("start")
    assert bo.hears("start")


def test_no_refusal_speaks_of_a_host(server, monkeypatch):
    code = server.hall.make({}, "here")
    (watcher := Visitor(server, code, None)).order("start")
    wrong, hasty, garbled = Visitor(server, "WRONG", None), Visitor(server, code, None), Visitor(server, code, None)
    for _ in range(protocol.MESSAGES_A_SECOND):
        hasty.say("chatter")
    server.door.receive(garbled, "{")
    told = [watcher.hears("declined"), *(each.hears("refused") for each in (wrong, hasty, garbled))]
    for version, most in ((2, 100), (1, 100), (1, 1)):  # Of another protocol, silent after its hello, and one too many.
        monkeypatch.setattr(protocol, "CONNECTIONS", most)
        server.door.connect(peer := Mock(address="here", send=lambda text: told.append(json.loads(text))))
        server.door.receive(peer, json.dumps({"type": "hello", "version": version, "code": code, "key": "k" * 16}))
        server.door.dismiss_if_silent(peer)
    messages = {each["message"] for each in told if "message" in each}
    assert len(messages) == 7 and "host" not in str(messages)


def test_a_terminal_in_a_servers_room_reads_nothing_of_a_host(server, cleanup, clock):
    code, al, _ = server.duel(clock=30, settings={"turn_limit": 3})
    al.leave()
    guest, words = GuestSession(DEFAULT, "Al", SeatKey("", stored=True), cleanup), []
    al = Visitor(server, code, "Al")
    guest.send, handed = lambda text: server.door.receive(al, text), 0

    def look():
        """At the prompt after each message, as a terminal may."""
        nonlocal handed
        for message in al.heard[handed:]:
            handed += 1
            guest.deliver(message)
            words.extend([*notices(drain(guest)), getattr(guest.prompt, "text", "")])
        return guest.prompt

    until(lambda: isinstance(look(), Decision))
    until(lambda: server.hall.find(code).due)
    clock.now += 1  # So that no two turns fall due at the same time.
    guest.submit(0)
    words.append(guest.prompt.text)
    for turn in (2, 3):  # Time runs out for each in turn.
        al.hears("turn", turn=turn - 1)
        until(lambda: server.hall.find(code).due == clock.now + 30)
        clock.now += 30
        server.hall.look_after()
    until(lambda: isinstance(look(), GameOver))
    guest.deliver(NetworkError(""))
    drain(guest)
    assert {"Waiting for the server.", "Your time was up, so a bot moved for you."} <= {*words}
    assert "host" not in str(words) and guest.prompt.text == "The connection to the server has ended."


def test_limits_on_wrong_codes_and_connections(server, monkeypatch):
    code, _, _ = server.duel()
    reasons = [
        Visitor(server, "../../x", None).hears("refused")["reason"] for _ in range(protocol.WRONG_CODES_A_MINUTE + 1)
    ]
    assert reasons == ["code"] * protocol.WRONG_CODES_A_MINUTE + ["limit"] and Visitor(server, code, None).closed
    assert not Visitor(server, code, "Al").closed and not Visitor(server, code, None, address="elsewhere").closed
    assert server.hall.find(code, "x" * 16) is None and server.hall.find(code, "Bo".ljust(16, "k"))
    monkeypatch.setattr(switchboard, "FROM_ONE_ADDRESS", 2)
    assert [Visitor(server, code, None, address="elsewhere").closed for _ in range(2)] == [False, True]
    server.door.connect(silent := Mock(address="silent"))
    server.door.dismiss_if_silent(silent)
    assert "heard nothing" in silent.send.call_args[0][0]


@pytest.mark.parametrize("damage", ["{", "[]", '{"version": 2}'])
def test_a_damaged_room_is_named_in_the_log_and_left_alone(server, home, damage):
    code = server.hall.make({}, "here")
    (path := home / "served" / code / "room.json").write_text(damage)
    assert "cannot be opened" in Visitor(server, code, "Al").hears("refused")["message"]
    assert path.read_text() == damage and "cannot be opened" in server.log[-1] and code not in server.log[-1]


def test_a_room_of_version_1_opens_whole(home, open_server):
    copy_folder(ROOT / "tests/fixtures/served-1", home / "served")
    (folder,) = home.glob("served/*/")
    al = Visitor(open_server(), folder.name, "Al")
    room = al.hears("room")
    assert (room["owner"], room["clock"], room["bots"], room["house_rules"]) == (
        "Al",
        86400,
        [["Bohr", "ev"]],
        ["target=7"],
    )
    al.say("move", turn=4, move=0)
    assert al.hears("turn", turn=4) and al.hears("company")["players"][1] == {"name": "Bo", "status": "away"}


def test_a_server_offers_what_it_has_and_its_bots_can_run_it(farm, open_server):
    run("mods", "new", "big-bonus")
    rooms = open_server()
    for wish in ({"game": "pig"}, {"mods": ["shield", "big-bonus"]}):
        code = rooms.hall.make(wish | {"guests": 1, "bots": [{"kind": "search"}]}, "here")
        (al := Visitor(rooms, code, "Al")).hears("start")
        rooms.close()
        (al := Visitor(rooms := open_server(), code, "Al")).hears("start")
        for turn in range(1, 99):
            if al.hears("turn" if turn > 1 else "start", **({"turn": turn - 1} if turn > 1 else {}))["state"]["active"]:
                break
            al.say("move", turn=turn, decision=turn, move=0)
        assert al.hears("turn", seat=1) and not any("gave no move" in line for line in rooms.log)
    for wish in ({"game": "pig.py"}, {"mods": ["shield.py"]}, {"mods": ["campaign:1"]}):
        with pytest.raises(BadInput, match=r"no game|cannot load"):
            rooms.hall.make(wish, "here")
