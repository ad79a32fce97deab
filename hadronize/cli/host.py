"""`hadronize host`: open a table to other machines."""

import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.core.errors import BadInput
from hadronize.core.table import HUMAN, Player, Table
from hadronize.net.address import EVERYWHERE, PORT
from hadronize.plugins.mods import load_rules
from hadronize.store.writer import refuse_existing
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.frontend import Frontend

EXAMPLES = """\b
Examples:
  hadronize host -p Alice:human
  hadronize host --guests 3 --bot-after 60      a server with no seat of its own
"""


def host(
    players: options.Players = None,
    guests: Annotated[int | None, typer.Option(metavar="N", min=1, help="Start when this many have joined.")] = None,
    bind: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. The default is every network of this machine."),
    ] = EVERYWHERE,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = PORT,
    bot_after: Annotated[
        float | None, typer.Option(metavar="S", help="Let a bot move for a guest after this many seconds.")
    ] = None,
    seed: options.Seed = None,
    shuffle: options.Shuffle = False,
    game: options.GameName = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
    bell: options.Bell = True,
    record: options.Record = None,
) -> None:
    """Host a game for friends on other machines."""
    from hadronize.terminal.pages.setup import ask_own_name

    table = options.read_table(game, seed, settings, mods, players)
    if bot_after is not None and not 0 < bot_after < float("inf"):
        raise BadInput(f"{bot_after:g} does not work for --bot-after. Use a number of seconds above 0.")
    if record:
        refuse_existing(record)
    appearance = Appearance(plain, json, speed, theme, ascii_only=ascii_only, mouse=mouse, bell=bell)
    with closing(make_frontend(appearance)) as frontend:
        if not players and frontend.attended and (guests or 0) < table.game.seats[0]:
            table = table._replace(players=(Player(ask_own_name(frontend.questions), HUMAN),))
        bind = bind.strip().strip("[]") or EVERYWHERE
        host_game(table, frontend, bind, port, bot_after=bot_after, guests=guests, shuffle=shuffle, record=record)


def host_game(
    table: Table,
    frontend: Frontend,
    bind: str,
    port: int,
    *,
    bot_after: float | None = None,
    guests: int | None = None,
    shuffle: bool = False,
    record: Path | None = None,
) -> None:
    from hadronize.net.protocol import new_code
    from hadronize.session.host import HostSession
    from hadronize.store.rooms import RoomFile
    from hadronize.terminal.loop import run

    own = len(table.players)
    table.game.check_seats(own + guests if guests else max(table.game.seats[0], own + 1))
    room = RoomFile(bind, port, new_code(), bot_after)
    with ExitStack() as cleanup:
        with frontend.loading():
            session = HostSession(
                table,
                load_rules(table),
                cleanup,
                room,
                time.monotonic,
                guests=guests,
                shuffle=shuffle,
                record_path=record,
            )
        session.listen(cleanup)
        run(session, frontend)
