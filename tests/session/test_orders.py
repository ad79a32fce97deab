"""A host's room as its owner runs it, and as its guests come and go."""

import json
from contextlib import ExitStack
from unittest.mock import Mock

import pytest

from hadronize.games import DEFAULT
from hadronize.net.guest import Refused
from hadronize.net.orders import Order, RoomState
from hadronize.net.protocol import NetworkError, Presence, Roster
from hadronize.session.companions import FoundingSession
from hadronize.session.host import HostSession
from hadronize.session.prompts import Command, Decision, GameOver, Lobby
from hadronize.session.turn_clock import GRACE
from hadronize.session.updates import Declined, Started
from hadronize.store.rooms import RoomFile, SeatKey
from hadronize.web.guests import HostedPage
from tests.session.tables import Wire, drain, hosted, joined, notices, only, table
from tests.session.test_network import reopened, to_a_card


def finish(host, *guests):
    while not isinstance(host.prompt, GameOver):
        for each in (host, *guests):
            drain(each)
            if isinstance(each.prompt, Decision):
                each.submit(each.prompt.moves[0])
    for each in (host, *guests):
        drain(each)


def names(host):
    return [player.name for player in host.match.players]


def test_bots_wait_for_a_person_when_everyone_has_dropped(cleanup, clock):
    host = hosted(cleanup, clock, guests=2, bot_after=100)
    al, bo = joined(cleanup, host, "Al"), joined(cleanup, host, "Bo")
    drain(host)
    al.wire.cut(), bo.wire.cut()
    clock.now = 10**6
    drain(host)
    assert not host.match.steps
    Wire(host, bo, "Bo")
    drain(host)
    assert not host.match.steps and host.seconds_left == GRACE
    clock.now += GRACE
    drain(host), drain(bo)
    assert len(host.match.steps) == 1 and 99 < bo.seconds_left <= 100


def test_a_guest_who_comes_back_learns_that_the_clock_is_off(cleanup, clock):
    host = hosted(cleanup, clock, guests=2, bot_after=100)
    al, _ = joined(cleanup, host, "Al"), joined(cleanup, host, "Bo")
    drain(host), drain(al)
    assert al.seconds_left
    al.wire.cut()
    host.order(Order("clock", {"seconds": None}))
    drain(host)
    Wire(host, al, "Al")
    drain(al)
    assert al.seconds_left is None


def test_taking_a_card_back_buys_no_time(cleanup, clock):
    host = hosted(cleanup, clock, "Al:ev", mods=("bosons",), settings={"first_cards": 2}, bot_after=30)
    to_a_card(host, guest := joined(cleanup, host, "Bo"))
    clock.now, card = 20, host.match.steps[-1].move
    for act in (lambda: guest.do(Command.TAKE_BACK), lambda: guest.submit(card)):
        act(), drain(host), drain(guest)
        assert host.seconds_left == 10


def test_a_rematch_is_for_those_who_stayed_and_those_who_have_come(cleanup, clock):
    host = hosted(cleanup, clock, "Al:ev", guests=2, settings={"target": 2})
    bo, cy = joined(cleanup, host, "Bo"), joined(cleanup, host, "Cy")
    drain(host)
    finish(host, bo, cy)
    bo.wire.cut()
    di = joined(cleanup, host, "Di")
    assert not only(Started, drain(di)) and isinstance(di.prompt, Lobby)
    host.do(Command.REMATCH)
    drain(host)
    assert names(host) == ["Cy", "Al", "Di"] and only(Started, drain(di))[0].people == (2,)


def test_the_game_and_its_bots_change_between_games_and_an_old_guest_is_told(cleanup, clock):
    host = hosted(cleanup, clock, "Al:expert", guests=2, settings={"target": 6})
    bo, heard = joined(cleanup, host, "Bo"), []
    old = Mock(address="here", send=heard.append)
    host.room.connect(old)
    host.room.receive(old, json.dumps({"type": "hello", "version": 1, "code": "ROOM", "key": "k" * 16}))
    host.room.receive(old, '{"type":"sit","name":"Old"}')
    drain(host)
    host.order(change := Order("rules", {"game": "black-hole"}))
    assert "until this game is over" in only(Declined, drain(host))[0].text
    host.order(Order("replace", {"name": "Old"}))
    finish(host, bo)
    host.room.connect(old)
    host.room.receive(old, json.dumps({"type": "hello", "version": 1, "code": "ROOM", "key": "k" * 16}))
    host.room.receive(old, '{"type":"sit","name":"Old"}')
    host.order(change)
    assert {json.loads(text)["type"] for text in heard} <= {
        "welcome",
        "company",
        "game",
        "start",
        "turn",
        "end",
        "refused",
    }
    assert "The next game is Black Hole. Join again" in heard[-1]
    host.order(Order("bot", {"kind": "normal"}))
    assert "The table is full" in only(Declined, drain(host))[0].text
    host.do(Command.REMATCH)
    drain(host)
    heard = drain(bo)
    assert "The next game is Black Hole." in notices(heard)
    assert only(Started, heard)[0].match.players == (("Bo", "guest"), ("Al", "search"))


def test_a_hand_over_outlasts_the_host(cleanup, clock, home):
    with ExitStack() as first:
        host = hosted(first, clock, "Al:human", guests=2)
        bo, _ = joined(first, host, "Bo"), joined(first, host, "Cy")
        drain(host)
        bo.wire.cut()
        host.submit(0)
        drain(host)
        host.do(Command.HAND_OVER)
        host.order(Order("replace", {"name": "Cy"}))
        drain(host)
        host.order(Order("clock", {"seconds": 90}))
        drain(host)
    host = reopened(cleanup, clock, home, 3)
    assert [status for _, status in host.room.roster.players] == ["here", "bot", "bot"] and host.room.state.clock == 90
    host.submit(0)
    drain(host)
    assert host.prompt.turn == 7 and "A bot has that seat" in refusal(host, "Cy")


def refusal(host, name, key=None):
    heard = []
    peer = Mock(address="here", send=heard.append)
    host.room.connect(peer)
    host.room.receive(
        peer, json.dumps({"type": "hello", "version": 1, "code": "ROOM", "key": key or name.ljust(16, "k")})
    )
    host.room.receive(peer, json.dumps({"type": "sit", "name": name}))
    return json.loads(heard[-1]).get("message")


def test_a_lost_key_is_replaced_once_and_only_when_the_owner_says(cleanup, clock):
    host = hosted(cleanup, clock, "Al:human")
    bo = joined(cleanup, host, "Bo")
    drain(host)
    host.order(unlock := Order("unlock", {"name": "Bo"}))
    assert only(Declined, drain(host)) == [Declined("Bo is here.")]
    bo.wire.cut()
    assert "key is missing" in refusal(host, "Bo", "n" * 16)
    host.order(unlock)
    assert not refusal(host, "Bo", "n" * 16) and "key is missing" in refusal(host, "Bo")


def test_a_removed_guest_stays_out_and_a_guest_gives_no_orders_but_can_react(cleanup, clock):
    host = hosted(cleanup, clock, "Al:human", guests=None)
    bo, cy, watcher = (joined(cleanup, host, name) for name in ("Bo", "Cy", None))
    for guest in (bo, watcher):
        guest.order(Order("remove", {"name": "Cy"}))
        for reaction in ("<b>free text", "nice", "ouch"):
            guest.order(Order("react", {"reaction": reaction}))
    told = [notices(drain(each)) for each in (host, bo, cy, watcher)]
    assert all("Bo: Nice one!" in each and "Bo: Ouch!" not in each for each in told)
    assert "Only the host can do that." in told[1] and "Take a seat to react." in told[3]
    assert "free text" not in str(told[2]) and list(host.room.keys) == ["Bo", "Cy"]
    host.order(Order("remove", {"name": "Cy"}))
    assert "removed" in refusal(host, "Cy") and "Cy has been removed from the room." in notices(drain(bo))


@pytest.mark.parametrize("junk", [{"bots": [1]}, {"clock": "x"}, {"game": "chess"}, {"owner": 1}])
def test_a_guest_checks_what_a_room_says_of_itself(cleanup, clock, junk):
    guest = joined(cleanup, hosted(cleanup, clock, "Al:human"), "Bo")
    drain(guest)
    with pytest.raises(NetworkError, match="wrong"):
        guest._guest.receive(guest.room_state.message() | junk)


def test_a_guest_whose_seat_a_bot_has_is_not_told_to_rejoin_until_the_owner_lets_them(cleanup, clock):
    host = hosted(cleanup, clock, "Al:human")
    bo = joined(cleanup, host, "Bo")
    drain(host), drain(bo)
    bo.deliver(Refused({"reason": "unseated", "message": ""}))
    assert drain(bo) and not bo.how_to_go_on()
    host.order(Order("replace", {"name": "Bo"}))
    host.order(Order("unlock", {"name": "Bo"}))
    assert not refusal(host, "Bo") and host.room.roster.players[1].status == "here"


@pytest.mark.parametrize(
    ("order", "guests", "told"),
    [
        ("replace", 2, "A bot has the seat of Cy for the rest of the game."),
        ("remove", None, "Cy has been removed from the room."),
    ],
)
def test_everyone_hears_just_once_that_a_guest_was_sent_away(cleanup, clock, order, guests, told):
    seated = table("Al:human")
    room = RoomFile("", 0, "ROOM", None)
    host = HostSession(seated, seated.unmodded_rules(), cleanup, room, clock, guests=guests, page=HostedPage())
    bo, _, heard = joined(cleanup, host, "Bo"), joined(cleanup, host, "Cy"), []
    host.room.connect(page := Mock(address="here", send=heard.append))
    host.room.receive(page, json.dumps({"type": "hello", "version": 1, "code": "ROOM", "key": "k" * 16, "page": True}))
    host.room.receive(page, '{"type":"watch"}')
    drain(host), drain(bo), heard.clear()
    host.order(Order(order, {"name": "Cy"}))
    on_page = [each["text"] for each in map(json.loads, heard) if each["type"] == "notice"]
    assert notices(drain(host)) == notices(drain(bo)) == on_page == [told]
    assert bo.room_state.roster == Roster(list(host.room.roster.players), 1)


def test_a_founder_is_not_asked_to_start_a_game_that_has_been_dealt(cleanup):
    founder = FoundingSession(DEFAULT, "Al", SeatKey("", stored=True), cleanup)
    state = RoomState(DEFAULT, is_standing=True, owner="Al", is_owner=True, you="Al")
    founder.deliver(Roster([Presence("Al")]).message())
    for change, is_asked in (({}, True), ({"starts_at": 2}, False), ({"is_playing": True}, False)):
        founder.deliver(json.loads(json.dumps(state._replace(**change).message())))
        drain(founder)
        assert founder.prompt.automatic != is_asked
