"""Hosting a table, and joining one."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack

from hadronize.app.playing import Start
from hadronize.app.setup import ask_game, ask_own_name, with_preset
from hadronize.bots.loading import load_bot
from hadronize.core.names import parse_name
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.text import Text
from hadronize.net.address import EVERYWHERE, PATIENCE, PORT, Address, parse_address
from hadronize.net.guest import Refused
from hadronize.net.protocol import new_code
from hadronize.plugins.kinds import is_mod_file, parse_players
from hadronize.plugins.mods import load_mods, load_rules, parse_mods, with_copies
from hadronize.present.frontend import Frontend
from hadronize.present.questions import as_lines, ask, select, with_back
from hadronize.present.scenes import Choice, Flow
from hadronize.present.table import play
from hadronize.session.guest import GuestSession
from hadronize.session.host import HostSession
from hadronize.store.rooms import RoomFile, SeatKey, new_secret, seat_key


def ask_and_host(frontend: Frontend, given: Table, start: Callable[[], Start], *, game_open: bool) -> Flow[None]:
    def questions() -> Flow[tuple[Table, str]]:
        table = (yield from ask_game(given)) if game_open else given
        if not table.house_rules and (presets := [each for each in table.game.presets.values() if each.settings]):
            choices = [(Choice(each.title, each.about), with_preset(table, each)) for each in presets]
            table = yield from select("Which rules?", [(Choice("Standard"), table), *choices])
        table = table._replace(players=(Player((yield from ask_own_name()), HUMAN),))
        near = Choice("Only this machine", "for a tunnel or a proxy")
        reach = [(Choice("Anyone on this network"), EVERYWHERE), (near, "127.0.0.1")]
        return table, (yield from select("Who can reach the table?", reach))

    table, bind = yield from with_back(questions)
    yield from host(frontend, table, start(), RoomFile(bind, PORT, "", None))


def host(frontend: Frontend, table: Table, start: Start, room: RoomFile, guests: int | None = None) -> Flow[None]:
    if not table.players and frontend.attended and (guests or 0) < table.game.seats[0]:
        table = table._replace(players=(Player((yield from ask_own_name()), HUMAN),))
    own = len(table.players)
    table.game.check_seats(own + guests if guests else max(table.game.seats[0], own + 1))
    with ExitStack() as cleanup:
        with frontend.loading():
            session = HostSession(
                table,
                rules := load_rules(table),
                cleanup,
                room._replace(code=new_code()),
                time.monotonic,
                guests=guests,
                shuffle=start.shuffle,
                record_path=start.record,
                page=frontend.guest_page(table, rules),
            )
        session.listen(cleanup)
        yield from play(session, frontend)


def ask_and_join(frontend: Frontend) -> Flow[None]:
    def questions() -> Flow[tuple[Address, bool]]:
        address = yield from ask("The address that the host shows", lambda text: parse_address(text.split("join ")[-1]))
        return address, (yield from select("Play or watch?", [("Play", False), ("Watch", True)]))

    address, watch = yield from with_back(questions)
    yield from join(frontend, address, None, watch=watch)


def join(
    frontend: Frontend,
    room: Address,
    player: str | None,
    *,
    watch: bool,
    patience: float = PATIENCE,
    mods: Sequence[str] = (),
) -> Flow[None]:
    """The `player` is a NAME:KIND. Without one, a person is asked for a name, until it is one that the host takes."""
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
    frontend: Frontend, room: Address, name: str | None, player: str | None, patience: float, mods: Sequence[str]
) -> Flow[None]:
    from hadronize.net import client

    with ExitStack() as cleanup:
        key = SeatKey(new_secret(), stored=False) if name is None else seat_key(room.code, name, cleanup)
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
        yield from play(session, frontend)
