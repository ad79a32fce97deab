"""Sessions joined in memory, on a clock that moves only when it is told to."""

import json

from hadronize.core.match import Match
from hadronize.core.table import Player, Table
from hadronize.games import DEFAULT
from hadronize.net.guest import hello, sit_or_watch
from hadronize.plugins.mods import load_rules
from hadronize.session.guest import GuestSession
from hadronize.session.host import HostSession
from hadronize.session.local import LocalSession
from hadronize.session.updates import Closed, Notice
from hadronize.store.rooms import RoomFile, SeatKey


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Wire:
    """A connection between a host's room and a guest's session."""

    address = "here"

    def __init__(self, host, guest, name):
        self.room, self.guest = host.room, guest
        guest.send = lambda text: self.room.receive(self, text)
        self.room.connect(self)
        guest.send(hello("ROOM", f"{name}".ljust(16, "k")))
        guest.send(sit_or_watch(name))

    def send(self, text):
        self.guest.deliver(json.loads(text))

    def close(self):
        pass

    def cut(self):
        self.room.disconnect(self)


def table(*players, seed=8, **rules):
    return Table(DEFAULT, tuple(Player(*player.split(":", 1)) for player in players), seed, **rules)


def local(cleanup, *players, tutor=False, **rules):
    seated = table(*players, **rules)
    session = LocalSession(seated, load_rules(seated), cleanup, tutor=tutor)
    session.begin(Match(seated, session.rules))
    return session


def hosted(cleanup, clock, *players, bot_after=None, guests=1, **rules):
    seated = table(*players, **rules)
    return HostSession(seated, load_rules(seated), cleanup, RoomFile("", 0, "ROOM", bot_after), clock, guests=guests)


def joined(cleanup, host, name):
    guest = GuestSession(DEFAULT, name, SeatKey("", stored=True), cleanup)
    guest.wire = Wire(host, guest, name)
    return guest


def drain(session):
    """All that has happened, up to where it waits."""
    updates = []
    while update := session.poll():
        updates.append(update)
        if isinstance(update, Closed):
            break
    return updates


def only(kind, updates):
    return [update for update in updates if isinstance(update, kind)]


def notices(updates):
    return [notice.text for notice in only(Notice, updates)]
