"""`hadronize join`: play or watch at a host's table."""

from contextlib import ExitStack, closing
from typing import Annotated

import typer

from hadronize.bots.loading import load_bot
from hadronize.cli import options
from hadronize.core.errors import BadInput
from hadronize.core.names import parse_name
from hadronize.core.table import HUMAN, Table
from hadronize.net.address import Address, parse_address
from hadronize.plugins.kinds import parse_players
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.frontend import Frontend

PATIENCE = 300  # Seconds.
EXAMPLES = """\b
Examples:
  hadronize join 192.168.1.20:7426/K7QM2XWP
  hadronize join wss://example.org/K7QM2XWP -p Cy:./mine.py
"""


def join(
    address: Annotated[str, typer.Argument(help="HOST:PORT/CODE as the host printed it, or a URL.")],
    players: options.Players = None,
    watch: Annotated[bool, typer.Option("--watch", help="Come as a spectator.")] = False,
    patience: Annotated[
        float, typer.Option(metavar="S", min=0, help="Seconds to keep trying when the connection drops.")
    ] = PATIENCE,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
    bell: options.Bell = True,
) -> None:
    """Join a game that a friend is hosting."""
    room = parse_address(address)
    if players and (watch or players[1:]):
        raise BadInput("A guest takes one seat or none. Give one -p NAME:KIND, or --watch.")
    appearance = Appearance(plain, json, speed, theme, ascii_only=ascii_only, mouse=mouse, bell=bell)
    with closing(make_frontend(appearance)) as frontend:
        join_game(room, frontend, players, watch=watch, patience=patience)


def join_game(
    room: Address, frontend: Frontend, players: list[str] | None, *, watch: bool, patience: float = PATIENCE
) -> None:
    from hadronize.net.guest import Refused
    from hadronize.terminal.pages.setup import ask_own_name

    name = parse_name(players[0].partition(":")[0]) if players else None
    asked = not players and not watch
    while True:
        try:
            return _join(room, ask_own_name(frontend.questions) if asked else name, players, patience, frontend)
        except Refused as refusal:
            if not asked or refusal.reason != "name":
                raise
            frontend.questions.say(str(refusal))


def _join(room: Address, name: str | None, players: list[str] | None, patience: float, frontend: Frontend) -> None:
    from hadronize.net.client import ask_game
    from hadronize.session.guest import GuestSession
    from hadronize.store.seats import SeatKey, new_secret, seat_key
    from hadronize.terminal.loop import run

    with ExitStack() as cleanup:
        key = SeatKey(new_secret(), stored=False) if name is None else seat_key(room.code, name, cleanup)
        table, bot = Table(ask_game(room, key.secret)), None
        if players and (kind := parse_players(players, table.game)[0].kind) != HUMAN:
            with frontend.loading():
                bot = load_bot(kind, table, cleanup, isolated=True)
        session = GuestSession(table.game, name, key, cleanup, bot)
        session.connect(room, patience, cleanup)
        run(session, frontend)
