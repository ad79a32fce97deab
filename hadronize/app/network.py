"""Hosting a table, and joining one."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from hadronize.app.playing import Start
from hadronize.app.room import room_menu
from hadronize.app.setup import ask_game, ask_own_name, rules_choices
from hadronize.bots.base import Bot
from hadronize.bots.loading import load_bot
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.names import fold, parse_name
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.text import Text
from hadronize.core.wording import brief
from hadronize.net.address import EVERYWHERE, LOOPBACK, PATIENCE, PORT, Address, parse_address, parse_server, seat_in
from hadronize.net.guest import Refused
from hadronize.net.protocol import new_code
from hadronize.plugins.kinds import is_mod_file, parse_players
from hadronize.plugins.mods import load_mods, load_rules, mod_files, name_of, parse_mods, with_copies
from hadronize.present.frontend import Frontend
from hadronize.present.questions import as_lines, ask, select, with_back
from hadronize.present.scenes import Choice, Flow
from hadronize.present.table import play
from hadronize.session.companions import FoundingSession
from hadronize.session.guest import GuestSession
from hadronize.session.host import HostSession
from hadronize.session.planning import rules_of
from hadronize.store.rooms import RoomFile, SeatKey, new_secret, seat_key


def ask_and_host(frontend: Frontend, given: Table, start: Callable[[], Start], *, game_open: bool) -> Flow[None]:
    def questions() -> Flow[tuple[Table, str, str]]:
        table = (yield from ask_game(given)) if game_open else given
        if not table.house_rules and (choices := rules_choices(table)):
            table = yield from select(tr("Which rules?"), [(Choice(tr("Standard")), table), *choices])
        table = table._replace(players=(Player((yield from ask_own_name()), HUMAN),))
        near = Choice(tr("Only this machine"), tr("for a tunnel or a proxy"))
        reach = [(Choice(tr("Anyone on this network")), EVERYWHERE), (near, LOOPBACK)]
        reach.append((Choice(tr("Anyone with the link"), tr("on a server that runs 'hadronize serve'")), ""))
        bind = yield from select(tr("Who can reach the table?"), reach)
        return table, bind, "" if bind else (yield from ask(tr("The server's address"), parse_server))

    table, bind, server = yield from with_back(questions)
    if server:
        return (yield from host_at(frontend, server, table, start()))
    yield from host(frontend, table, start(), RoomFile(bind, PORT, "", None))


def _with_own_seat(frontend: Frontend, table: Table, guests: int | None) -> Flow[Table]:
    """A person who has named no seat takes one, unless the guests alone make a table."""
    if table.players or not frontend.attended or (guests or 0) >= table.game.seats[0]:
        return table
    return table._replace(players=(Player((yield from ask_own_name()), HUMAN),))


def host(frontend: Frontend, table: Table, start: Start, room: RoomFile, guests: int | None = None) -> Flow[None]:
    table = yield from _with_own_seat(frontend, table, guests)
    own = len(table.players)
    table.game.check_seats(own + guests if guests else max(table.game.seats[0], own + 1))
    with ExitStack() as cleanup:
        with frontend.loading():
            session = HostSession(
                table,
                load_rules(table),
                cleanup,
                room._replace(code=new_code()),
                time.monotonic,
                guests=guests,
                shuffle=start.shuffle,
                record_path=start.record,
                page=frontend.guest_page(),
            )
        session.listen(cleanup)
        yield from play(session, frontend, room_menu)


def host_at(
    frontend: Frontend, server: str, table: Table, start: Start, guests: int | None = None, clock: float | None = None
) -> Flow[None]:
    """Make a room on that server, and sit there. Without a seat, the terminal watches."""
    from hadronize.net.making import make_room

    if table.seed is not None or start.record:
        raise BadInput(
            tr(
                "A server deals its own games, so --seed and --record do not go with --server."
                " Your own record is kept for 'hadronize replay'."
            )
        )
    for mod in filter(None, [*mod_files(list(map(name_of, table.mods))), table.game.file]):
        told = N_("A server loads only the mods that it has, and {mod} is a file. Host it without --server.")
        raise BadInput(tr(told, mod=mod))
    table = yield from _with_own_seat(frontend, table, guests)
    if not table.players and not guests:
        raise BadInput(tr("Take a seat with -p NAME:KIND, or give --guests N to start when N have joined."))
    with ExitStack() as cleanup:
        with frontend.loading():
            bots = [
                None if kind == HUMAN else load_bot(kind, table, cleanup, isolated=True) for _, kind in table.players
            ]
        wish = {"shuffle": start.shuffle, "clock": clock, "guests": len(table.players) + guests if guests else 0}
        own, link = make_room(server, rules_of(table) | wish)
        address = parse_address(own)
        seats: list[tuple[str | None, SeatKey, Bot | None]] = [
            (name, seat_key(address.code, name, cleanup), bot)
            for (name, _), bot in zip(table.players, bots, strict=True)
        ]
        (name, key, bot), *rest = seats or [(None, SeatKey(new_secret(), stored=False), None)]
        session = FoundingSession(table.game, name, key, cleanup, bot)
        session.found(address, link, [GuestSession(table.game, *seat[:2], cleanup, seat[2]) for seat in rest], cleanup)
        yield from play(session, frontend, room_menu)


def ask_and_join(frontend: Frontend) -> Flow[None]:
    def check(text: str) -> str:
        parse_address(link := text.split("join ")[-1].strip("'\" "))
        seat_in(link)
        return link

    def questions() -> Flow[tuple[str, bool]]:
        link = yield from ask(tr("The address that the host shows"), check)
        ways = [(tr("verb::Play"), False), (tr("verb::Watch"), True)]
        return link, not seat_in(link) and (yield from select(tr("Play or watch?"), ways))

    link, watch = yield from with_back(questions)
    yield from join(frontend, link, None, watch=watch)


def join(
    frontend: Frontend,
    link: str,
    player: str | None,
    *,
    watch: bool,
    patience: float = PATIENCE,
    mods: Sequence[str] = (),
) -> Flow[None]:
    """The `player` is a NAME:KIND. Without one, a person is asked for a name, until the host accepts one."""
    room = parse_address(link)
    if not watch and (seat := seat_in(link)):
        if player and fold(player.partition(":")[0].strip()) != fold(seat[0]):
            told = N_("That link is to the seat of {name}. Give that name with -p, or leave -p out.")
            raise BadInput(tr(told, name=brief(seat[0])))
        return (yield from _join(frontend, room, parse_name(seat[0]), player, patience, mods, seat[1]))
    if player or watch:
        name = parse_name(player.partition(":")[0]) if player else None
        return (yield from _join(frontend, room, name, player, patience, mods))
    lead: list[Text] = []
    while True:
        try:
            return (yield from _join(frontend, room, (yield from ask_own_name(lead)), None, patience, mods))
        except Refused as refusal:
            if refusal.reason != "name":
                raise
            lead = as_lines(refusal)


def _join(
    frontend: Frontend,
    room: Address,
    name: str | None,
    player: str | None,
    patience: float,
    mods: Sequence[str],
    given: str = "",
) -> Flow[None]:
    from hadronize.net import client

    with ExitStack() as cleanup:
        key = SeatKey(new_secret(), stored=False) if name is None else seat_key(room.code, name, cleanup, given)
        game, hosts_mods = client.ask_game(room, key.secret)
        table, bot = Table(game), None
        copies = [mod for mod in parse_mods(mods, game) if is_mod_file(mod)]  # A bundled one is run anyway.
        if copies and hosts_mods:
            with_copies(hosts_mods, copies)
        with frontend.loading():
            load_mods(game, copies)  # One that does not load is refused before a seat is taken.
        if player and (kind := parse_players([player], table.game)[0].kind) != HUMAN:
            with frontend.loading():
                bot = load_bot(kind, table, cleanup, isolated=True)
        session = GuestSession(table.game, name, key, cleanup, bot, copies)
        session.warn_of(hosts_mods)
        session.connect(room, patience, cleanup)
        yield from play(session, frontend, room_menu)
