import json
import random
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import pytest

import hadronize
from hadronize.games import DEFAULT
from hadronize.net.guest import Refused, read
from hadronize.plugins.mods import parse_mods
from hadronize.session.host import LINGER, HostSession
from hadronize.session.prompts import Command, Decision, GameOver, Lobby, Waiting
from hadronize.session.updates import Closed, Decided, Declined, Failed, Finished, Started, TakenBack, Written
from hadronize.store.rebuild import open_record
from hadronize.store.rooms import read_room
from tests.helpers import lines_of, turns_of, write
from tests.mods.tables import Position, mod_sets
from tests.session.tables import Clock, Wire, drain, hosted, joined, notices, only


def play(host, guest, turns, move=1):
    """The host's bot and the guest, up to that turn. What the guest heard."""
    heard = []
    while True:
        drain(host)
        heard += drain(guest)
        if len(host.match.timeline) >= turns or host.match.result:
            return heard
        guest.submit(move)


def test_the_lobby_waits_for_enough_guests(cleanup, clock):
    host = hosted(cleanup, clock, "Al:human", guests=None)
    host.do(Command.START)
    assert isinstance(drain(host)[0], Declined) and not host.prompt.automatic
    guest = joined(cleanup, host, "Bo")
    assert notices(drain(host)) == ["Bo is at the table."] and not only(Started, drain(guest))
    assert isinstance(guest.prompt, Lobby) and "You are in" in guest.prompt.text
    host.do(Command.START)
    assert [only(Started, drain(each))[0].people for each in (host, guest)] == [(0,), (1,)]
    assert (host.prompt, guest.prompt) == (Decision(1, 0, (0, 1)), Waiting("Waiting for Al."))
    for act in (
        *(partial(at.do, each) for at in (host, guest) for each in (Command.HINT, Command.UNDO)),
        lambda: guest.submit(0),
    ):
        act()
    assert len(only(Declined, drain(host) + drain(guest))) == 5 and not host.match.timeline


def test_a_whole_game_and_a_rematch_reach_a_guest_and_a_spectator(cleanup, clock, home):
    host = hosted(cleanup, clock, "Al:ev")
    guest, watcher = joined(cleanup, host, "Bo"), joined(cleanup, host, None)
    heard = play(host, guest, 300)
    assert tuple(played.turn for played in only(Decided, heard)) == host.match.timeline
    assert only(Written, drain(watcher)) == only(Written, heard) and only(Finished, heard)[0].table.seed == 8
    assert isinstance(guest.prompt, GameOver) and not guest.prompt.commands
    host.do(Command.REMATCH)
    drain(host)
    assert only(Started, drain(guest))[0].people == (0,) and len(list(home.glob("rooms/*"))) == 1


def test_a_bot_moves_once_for_a_slow_guest_when_the_time_is_up(cleanup, clock):
    host = hosted(cleanup, clock, "Al:ev", bot_after=30)
    guest = joined(cleanup, host, "Bo")
    play(host, guest, 1)
    clock.now = 29.9
    assert drain(host) == [] and host.prompt == Waiting("Waiting for Bo.", (Command.HAND_OVER,))
    clock.now = 30
    assert notices(drain(host)) == ["A bot moved for Bo."]
    heard = drain(guest)
    assert [played.turn.turn for played in only(Decided, heard)] == [2, 3] and guest.prompt.turn == 4
    assert notices(heard) == ["The host stopped waiting, and had a bot move for you."]
    clock.now = 59.9
    assert drain(host) == []


def test_a_bot_keeps_the_seat_of_a_guest_who_is_away_until_they_are_back(cleanup, clock):
    host = hosted(cleanup, clock, "Al:human")
    guest = joined(cleanup, host, "Bo")
    drain(host)
    guest.wire.cut()
    host.submit(0)
    clock.now = 10**6
    assert len(only(Decided, drain(host))) == 1 and host.prompt.text == "Waiting for Bo to come back."
    host.do(Command.HAND_OVER)
    assert notices(drain(host)) == ["A bot now plays for Bo."]
    host.submit(0)
    assert len(only(Decided, drain(host))) == 2
    Wire(host, guest, "Bo")
    host.submit(0)
    drain(host)
    assert len(only(Decided, drain(guest))) == 5 and guest.prompt.turn == 6


@pytest.mark.parametrize("comes_back", [True, False])
def test_the_host_lingers_for_a_guest_who_missed_the_ending(cleanup, clock, home, comes_back):
    host = hosted(cleanup, clock, "Al:human", settings={"turn_limit": 1})
    guest = joined(cleanup, host, "Bo")
    drain(host)
    guest.wire.cut()
    host.submit(0)
    host.leave()
    clock.now = LINGER - 0.1
    assert not only(Closed, drain(host)) and list(home.glob("rooms/*"))
    if comes_back:
        Wire(host, guest, "Bo")
    else:
        clock.now = LINGER
    assert only(Closed, drain(host)) and not list(home.glob("rooms/*"))
    assert bool(only(Finished, drain(guest))) == comes_back


def test_a_host_who_quits_in_mid_game_says_goodbye_and_can_resume(cleanup, clock, home):
    host = hosted(cleanup, clock, "Al:ev")
    guest = joined(cleanup, host, "Bo")
    play(host, guest, 3)
    host.leave()
    assert (
        isinstance(drain(host)[0], Closed) and "hadronize resume" in host.how_to_go_on() and list(home.glob("rooms/*"))
    )
    assert "The host has left" in str(only(Failed, drain(guest))[0].error)


def reopened(cleanup, clock, home, turns):
    """The host again, from a copy of its save that ends after that many turns."""
    (save,) = home.glob("saves/*")
    start, *rest = lines_of(save.read_text())[: turns + 1]
    record = open_record(start)
    for line in rest:
        record.add(line)
    host = HostSession(record.table, record.match.rules, cleanup, read_room(save), clock)
    host.resume(record.match, record.lines)
    return host


@pytest.mark.parametrize("restarts", [True, False])
@pytest.mark.parametrize("host_plays_on", [0, 14])
def test_a_guest_keeps_the_turns_that_the_host_has_lost(cleanup, clock, home, restarts, host_plays_on):
    with ExitStack() as first:
        host = hosted(first, clock, "Al:ev", settings={"target": 90})
        guest = joined(first if restarts else cleanup, host, "Bo")
        play(host, guest, 17, move=0)
    (own,) = home.glob("joined/*")
    whole = own.read_text()

    host = reopened(cleanup, clock, home, 5)
    host.do(Command.HAND_OVER)
    while len(host.match.timeline) < 5 + host_plays_on:
        host.poll()
    if restarts:
        guest = joined(cleanup, host, "Bo")
    else:
        Wire(host, guest, "Bo")
    heard = drain(guest)
    (kept,) = set(home.glob("joined/*")) - {own}
    assert kept.read_text() == whole and f"had 17 turns. Yours is kept in {kept}." in "".join(notices(heard))
    assert len(turns_of(lines_of(own.read_text()))) == 5 + host_plays_on == guest.prompt.turn - 1
    play(host, guest, 21)
    assert turns_of(lines_of(own.read_text()))[-1]["turn"] == 21


def test_rejoining_the_same_game_only_adds_to_the_record(cleanup, clock, home):
    host = hosted(cleanup, clock, "Al:ev")
    with ExitStack() as first:
        play(host, joined(first, host, "Bo"), 5)
    host.do(Command.HAND_OVER)
    drain(host)
    heard = drain(joined(cleanup, host, "Bo"))
    (own,) = home.glob("joined/*")
    assert len(turns_of(lines_of(own.read_text()))) == 7 and not any("kept" in text for text in notices(heard))


@pytest.mark.parametrize("name", ["bosons", "everything"])
def test_a_guest_answers_questions_without_running_the_mod(cleanup, name):
    mods = parse_mods(mod_sets()[name], DEFAULT)
    host, pick = hosted(cleanup, Clock(), "Al:human", "Bo:ev", mods=mods), random.Random(1)
    Path("everything.py").unlink()
    guest, answered = joined(cleanup, host, "Cy"), 0
    while True:
        drain(host), drain(guest)
        if isinstance(host.prompt, GameOver):
            break
        session = host if isinstance(host.prompt, Decision) else guest
        if session is guest and host.match.state.question and (answered := answered + 1) == 1:
            guest.wire.cut()
            guest.wire = Wire(host, guest, "Cy")
            drain(guest)
        assert session.prompt.moves == host.match.model.moves(host.match.state)
        session.submit(pick.choice(session.prompt.moves))
    assert answered and isinstance(guest.prompt, GameOver)


def test_an_answer_that_is_sent_twice_does_not_answer_the_next_question(cleanup):
    source = (
        "from hadronize import *\nMOD = Mod('x')\ndef before(e, s, c):\n for text in 'ab': c.ask(1, text, ['c', 'd'])"
    )
    host = hosted(cleanup, Clock(), "Al:ev", mods=(write("twice.py", source),))
    guest = joined(cleanup, host, "Cy")
    for _ in range(2):
        drain(host)
        guest.send(json.dumps({"type": "move", "turn": 1, "move": 1, "decision": 2}))
    drain(host)
    assert host.match.state.question.text == "b" and len(host.match.steps) == 2


def test_a_guest_of_the_first_release_is_told_to_upgrade_before_it_sits(cleanup):
    heard = []
    for mods in (("bosons",), ("steal-again",)):
        room, peer = hosted(cleanup, Clock(), "Al:ev", mods=mods).room, Mock(address="here", send=heard.append)
        room.connect(peer)
        room.receive(peer, json.dumps({"type": "hello", "version": 1, "code": "ROOM", "key": "k" * 16}))
    refused, welcome = map(json.loads, heard)
    assert (refused["reason"], welcome["type"]) == ("version", "welcome") and "Upgrade" in refused["message"]


@pytest.mark.parametrize("damage", [lambda data: b"mine\n" + data, lambda data: data.replace(b"\n", b"\n,\n", 1)])
def test_a_guests_record_that_cannot_be_read_is_kept_whole(cleanup, clock, home, damage):
    host = hosted(cleanup, clock, "Al:ev")
    with ExitStack() as first:
        play(host, joined(first, host, "Bo"), 3)
    (own,) = home.glob("joined/*")
    sound = own.read_bytes()
    own.write_bytes(damage(sound))
    told = notices(drain(joined(cleanup, host, "Bo")))
    (kept,) = set(home.glob("joined/*")) - {own}
    assert kept.read_bytes() == damage(sound) and own.read_bytes().startswith(sound)
    assert any(str(kept) in each and "line" in each for each in told)


def test_both_ends_name_the_cause_when_a_line_is_too_large_for_a_guest(cleanup, clock, monkeypatch):
    host = hosted(cleanup, clock, "Al:ev")
    guest = joined(cleanup, host, "Bo")
    play(host, guest, 3)
    monkeypatch.setattr("hadronize.net.protocol.HOST_MESSAGE_BYTES", 100)
    heard = []
    guest.wire.send = heard.append
    host.do(Command.HAND_OVER)
    assert any("shorter texts" in text for text in notices(drain(host)))
    with pytest.raises(Refused, match="shorter texts"):
        read(heard[0])


def test_no_line_is_sent_before_it_is_saved(cleanup, clock, home):
    host = hosted(cleanup, clock, "Al:ev", settings={"target": 3})
    guest = joined(cleanup, host, "Bo")
    deliver, saved_first = guest.wire.send, []

    def check(text):
        if (line := json.loads(text))["type"] in ("start", "turn", "end"):
            last = lines_of("".join(path.read_text() for path in home.glob("saves/*")))[-1:]
            saved_first.append(
                [(each["type"], each.get("turn")) for each in last] == [(line["type"], line.get("turn"))]
            )
        deliver(text)

    guest.wire.send = check
    while not (drain(host) + drain(guest) and host.match.result):
        if isinstance(guest.prompt, Decision):
            guest.submit(0)
    assert len(saved_first) == len(host.match.timeline) + 2 and all(saved_first)


def to_a_card(host, guest):
    """Play on until the guest has played a card that it could take back."""
    while not (isinstance(guest.prompt, Decision) and Command.TAKE_BACK in guest.prompt.commands):
        if isinstance(guest.prompt, Decision):
            guest.submit(0 if host.match.state.question else guest.prompt.moves[-1])
        drain(host), drain(guest)


def test_a_guest_takes_a_card_back_and_everyone_follows(cleanup, clock, home):
    host = hosted(cleanup, clock, "Al:ev", mods=("bosons",), settings={"first_cards": 2})
    guest, watcher = joined(cleanup, host, "Bo"), joined(cleanup, host, None)
    to_a_card(host, guest)
    drain(watcher)
    card, steps = host.match.card_to_take_back[0], len(host.match.steps)
    watcher.send(json.dumps({"type": "back", "turn": host.match.state.turn, "decision": steps + 1}))
    assert not drain(host)
    guest.do(Command.TAKE_BACK)
    assert [only(TakenBack, drain(each)) for each in (host, guest, watcher)] == [[TakenBack(card)]] * 3
    assert len(host.match.steps) == steps - 1 and card in host.match.state.playable and not host.match.undos
    guest.do(Command.TAKE_BACK)
    assert only(Declined, drain(guest))

    guest.wire.cut()
    guest._close_save()
    guest = joined(cleanup, host, "Bo")
    assert not [text for text in notices(drain(guest)) if "earlier save" in text]
    while not host.match.result:
        guest.submit(0) if isinstance(guest.prompt, Decision) else None
        drain(host), drain(guest)
    for path in (*home.glob("saves/*"), *home.glob("joined/*_1.jsonl")):
        (match,) = hadronize.read_records(path)
        assert match.timeline == host.match.timeline and not match.result.undos


def test_a_card_is_not_taken_back_after_a_draw_or_another_seats_answer():
    for hands, moves in ((["collider", ""], ["collider", 0]), (["photon", "higgs"], ["photon", 0])):
        match = hadronize.new_match(2, mods=["bosons"], state=Position(hands).state)
        for move in moves:
            match.submit(match.state.playable.get(move, move))
            assert not match.card_to_take_back
