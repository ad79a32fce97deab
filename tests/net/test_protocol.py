"""Both ends of the protocol, joined in memory."""

import json
import random
from types import SimpleNamespace

import pytest

from hadronize import BadInput
from hadronize.core import record
from hadronize.core.match import Match
from hadronize.core.series import Series
from hadronize.core.table import Player, Table
from hadronize.games import DEFAULT
from hadronize.net import guest, protocol
from hadronize.net.address import parse_address, shown_addresses
from hadronize.net.guest import Guest
from hadronize.net.protocol import NetworkError
from hadronize.net.room import Room
from hadronize.net.seating import Seating
from tests.session.tables import Clock

SEED = 987654321
PLAN = Table(DEFAULT), Table(DEFAULT).unmodded_rules()


class Wire:
    """A connection, with a guest's end on it."""

    def __init__(self, room, name, *, code="ROOM", key=None, address="here", end=None):
        self.room, self.address, self.closed, self.heard = room, address, False, []
        self.guest = end or Guest(DEFAULT, name)
        room.connect(self)
        if code:
            room.receive(self, guest.hello(code, key or f"{name}".ljust(16, "k")))
            room.receive(self, guest.sit_or_watch(name))

    def send(self, text):
        self.heard.append(text)
        if self.last["type"] != "refused":
            self.guest.receive(guest.read(text))

    def close(self):
        self.closed = True

    @property
    def last(self):
        return json.loads(self.heard[-1])

    def flush(self):
        while self.guest.outbox:
            self.room.receive(self, self.guest.outbox.pop(0))


@pytest.fixture
def room():
    clock, news = Clock(), []
    room = Room("ROOM", *PLAN, Seating([], 2), clock, news.append, lambda: None)
    room.news, room.clock = news, clock
    return room


def begin(room):
    assert room.close_lobby([2])
    table = Table(DEFAULT, tuple(Player(name, "guest") for name in room.keys), SEED)
    match = Match(table, table.unmodded_rules())
    room.begin("0123456789abcdef", match, list(record.lines(match)), Series())
    return match


def advance(room, match):
    room.publish(record.turn_line(match.rules, match.submit(room.move)))
    if match.result:
        room.publish(record.end_line(match.result))


def play(room, match, wires, turns=300):
    while not match.result and len(match.timeline) < turns:
        (mover,) = (wire for wire in wires if wire.guest.to_move)
        mover.guest.move(mover.guest.seat)
        mover.flush()
        advance(room, match)


def test_a_whole_game_with_a_late_spectator_and_a_withheld_seed(room):
    wires = [Wire(room, "Al"), Wire(room, "Bo")]
    play(room, match := begin(room), wires, 5)
    wires.append(Wire(room, None))
    play(room, match, wires)
    for wire in wires:
        assert wire.guest.record.match.timeline == match.timeline
        assert [str(SEED) in text for text in wire.heard] == [False] * (len(wire.heard) - 1) + [True]
    assert room.news == ["Al is at the table.", "Bo is at the table.", "Watching: 1."]


def test_a_guest_who_leaves_the_lobby_frees_the_seat(room):
    al, _ = Wire(room, "Al"), Wire(room, "Bo")
    room.disconnect(al)
    Wire(room, "Cy")
    assert list(room.keys) == ["Bo", "Cy"] and "Al has left." in room.news


def test_each_refusal_has_its_reason(room):
    Wire(room, "Al")
    refused = {"code": Wire(room, "Bo", code="WRONG"), "name": Wire(room, "AL"), "version": Wire(room, "Bo", code=None)}
    room.receive(refused["version"], '{"type":"hello","version":2}')
    assert "control character" in Wire(room, "a\x1b[2J").last["message"]
    Wire(room, "Bo")
    refused["full"] = Wire(room, "Cy")
    begin(room)
    refused["started"] = Wire(room, "Cy")
    assert all(wire.closed and wire.last["reason"] == reason for reason, wire in refused.items())


def test_only_the_right_seat_on_the_right_turn_moves(room):
    al, bo, watcher = Wire(room, "Al"), Wire(room, "Bo"), Wire(room, None)
    begin(room)
    for wire, turn, move, reason in (
        (bo, 1, 0, "seat"),
        (watcher, 1, 0, "seat"),
        (al, 2, 0, "stale"),
        (al, 1, 2, "illegal"),
    ):
        room.receive(wire, json.dumps({"type": "move", "turn": turn, "move": move}))
        assert wire.last["reason"] == reason and room.move is None and not wire.closed
    for move in (1, 0):
        room.receive(al, json.dumps({"type": "move", "turn": 1, "move": move}))
    assert room.move == 1 and al.last["reason"] == "stale"


def test_a_seat_comes_back_to_its_key_alone_and_a_lost_move_is_sent_again(room):
    al, bo = Wire(room, "Al"), Wire(room, "Bo")
    play(room, match := begin(room), [al, bo], 4)
    room.disconnect(al)
    al.guest.move(1)
    al.flush()
    assert bo.guest.roster.waiting_for("Al") == "Waiting for Al to come back." and room.move is None
    room.hand_over("Al")
    assert bo.guest.roster.players[0].status == "bot"
    assert Wire(room, "Al", key="x" * 16).last["reason"] == "name"
    again = Wire(room, "Al", end=al.guest)
    again.flush()
    advance(room, match)
    assert match.timeline[4].move == 1 and again.guest.record.match.timeline == match.timeline
    assert room.roster.players[0].status == "here" and not again.guest.was_played_for_us(
        match.timeline[-1], len(match.timeline)
    )
    room.publish(record.turn_line(match.rules, match.submit(0)))
    assert bo.guest.was_played_for_us(match.timeline[-1], len(match.timeline))


def test_limits(room):
    al = Wire(room, "Al")
    Wire(room, "Bo")
    begin(room)
    reasons = [Wire(room, None, code="WRONG").last["reason"] for _ in range(11)]
    assert reasons == ["code"] * 10 + ["limit"] and Wire(room, None).closed
    al = Wire(room, "Al")
    assert not al.closed and not Wire(room, None, address="elsewhere").closed
    room.clock.now = 61
    idle = [Wire(room, None, code=None) for _ in range(protocol.CONNECTIONS)]
    assert idle[0].closed and not al.closed and not Wire(room, None).closed
    room.dismiss_if_silent(idle[-1])
    room.dismiss_if_silent(al)
    assert idle[-1].closed and not al.closed
    assert [Wire(room, None).closed for _ in range(protocol.SPECTATORS)][-3:] == [False, True, True]
    for _ in range(protocol.MESSAGES_A_SECOND + 1):
        room.receive(al, '{"type":"chatter"}')
    assert al.closed and al.last["reason"] == "limit"


JUNK = [None, 1, -1, 1.5, True, "", "\x1b[2J", "\ud800" * 20, [], {}, [{}], "hello", "sit", "move", "start", "game"]


def test_rubbish_costs_only_its_own_connection(room):
    wires, pick = [Wire(room, "Al"), Wire(room, "Bo")], random.Random(1)
    match = begin(room)
    texts = [b"\x00", "", "[" * 4000, "x" * 5000, "[]", "{}"]
    texts += [
        json.dumps({key: pick.choice(JUNK) for key in ("type", "version", "code", "key", "name")}) for _ in range(300)
    ]
    for text in texts:
        room.receive(bad := Wire(room, None, code=None), text)
        assert bad.closed
    play(room, match, wires)
    assert wires[0].guest.record.ended


def test_a_guest_takes_nothing_from_the_host_on_trust(room):
    wires, pick = [Wire(room, "Al"), Wire(room, "Bo")], random.Random(1)
    play(room, match := begin(room), wires, 4)
    refused = 0
    for _ in range(300):
        messages = [json.loads(text) for text in wires[0].heard]
        spoiled = pick.choice(messages)
        spoiled[pick.choice(list(spoiled))] = pick.choice(JUNK)
        end = Guest(DEFAULT, "Al")
        try:
            for message in messages:
                end.receive(message)
        except NetworkError as error:
            refused += 1
            assert str(error).isprintable()
        if end.record:
            taken = len(end.record.lines) - 1  # A turn that is refused has been tried, but is not in the record.
            assert end.record.match.timeline[:taken] == match.timeline[:taken]
    assert refused > 150
    with pytest.raises(NetworkError, match=r"^\\x1b\[2J$"):
        guest.read('{"type":"refused","message":"\\u001b[2J"}')
    with pytest.raises(NetworkError, match="id"):
        Guest(DEFAULT, None).receive({"type": "game", "id": "../../x", "backlog": 1})


def test_addresses(monkeypatch):
    assert parse_address(" 127.0.0.1:7426/ABC ") == ("ws://127.0.0.1:7426/ABC", "ABC", True)
    assert parse_address("wss://example.org/games/ABC/") == ("wss://example.org/games/ABC", "ABC", False)
    assert parse_address("http://127.0.0.1:7426/ABC") == parse_address("127.0.0.1:7426/ABC")
    assert parse_address("https://example.org/games/ABC").url == "wss://example.org/games/ABC"
    for text in ("host:1", "ftp://host/ABC", "host:99999/ABC", "/ABC"):
        with pytest.raises(BadInput):
            parse_address(text)
    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "192.0.2.7", "192.168.1.9", "169.254.0.1", ("fe80::1", 0, 0))]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert shown_addresses("0.0.0.0", 1, "ABC") == ["192.168.1.9:1/ABC", "192.0.2.7:1/ABC"]
    assert shown_addresses("::1", 1, "ABC") == ["[::1]:1/ABC"]


def test_version_1_on_the_wire(room):
    """A guest written from the docs alone says and hears exactly this."""
    al = Wire(room, "Al", code=None)
    room.receive(al, '{"type":"hello","version":1,"code":"room","key":"0123456789abcdef"}')
    room.receive(al, '{"type":"sit","name":"Al"}')
    Wire(room, "Bo")
    begin(room)
    room.receive(al, '{"type":"move","turn":9,"move":0}')
    room.say_goodbye()
    room.receive(al, "nonsense")
    assert al.heard[:2] + al.heard[3:4] + al.heard[5:] == [
        '{"type":"welcome","version":1,"game":"hadronize"}',
        '{"type":"company","players":[{"name":"Al","status":"here"}],"spectators":0}',
        '{"type":"game","id":"0123456789abcdef","seat":0,"backlog":1}',
        '{"type":"rejected","turn":9,"reason":"stale"}',
        '{"type":"bye"}',
        '{"type":"refused","reason":"malformed","message":"The host could not read a message: it is not JSON."}',
    ]


def test_a_phone_that_locks_in_the_lobby_keeps_its_seat_until_someone_needs_it():
    seating, phone, other = Seating([], 2), object(), object()
    seating.sit(phone, "p" * 16, "Pia")
    seating.leave(phone, "Pia", expected_back=True)
    seating.sit(other, "q" * 16, "Quin")
    assert seating.players == [("Pia", "away"), ("Quin", "here")]
    room = Room("ROOM", *PLAN, seating, lambda: 0, print, print)
    assert not room.close_lobby([2], all_here=True)
    seating.sit(phone, "p" * 16, "Pia")
    assert seating.players == [("Pia", "here"), ("Quin", "here")]

    for name in ("pia", "Rae"):  # The same person in another browser, and then a newcomer at a full table.
        seating.leave(phone, list(seating.guests)[name == "Rae"], expected_back=True)
        seating.sit(phone, name * 8, name)
    assert seating.players == [("Quin", "here"), ("Rae", "here")]
