"""`hadronize join`: play or watch at a host's table."""

from contextlib import ExitStack, closing
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.core.errors import BadInput
from hadronize.core.names import parse_name
from hadronize.core.table import HUMAN, Table
from hadronize.drivers.bots import load_bot
from hadronize.drivers.kinds import parse_players
from hadronize.net.address import Address, parse_address
from hadronize.store.keys import new_key, seat_key
from hadronize.terminal.front import Front, make_front
from hadronize.terminal.look import Look, Speed

EXAMPLES = """\b
Examples:
  hadronize join 192.168.1.20:7426/K7QM2XWP
  hadronize join wss://example.org/K7QM2XWP -p Cy:./mine.py
"""


def join(
    address: Annotated[str, typer.Argument(help="HOST:PORT/CODE as the host printed it, or a ws:// or wss:// URL.")],
    players: options.Players = None,
    watch: Annotated[bool, typer.Option("--watch", help="Come as a spectator.")] = False,
    patience: Annotated[
        float, typer.Option(metavar="S", min=0, help="Seconds to keep trying when the connection drops.")
    ] = 300,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = Speed.normal,
    theme: options.Colors = None,
    bell: options.Bell = True,
) -> None:
    """Join a game that a friend is hosting."""
    from hadronize.net.visit import Refused
    from hadronize.terminal.setup import ask_own_name

    room = parse_address(address)
    if players and (watch or players[1:]):
        raise BadInput("A guest takes one seat or none. Give one -p NAME:KIND, or --watch.")
    name = parse_name(players[0].partition(":")[0]) if players else None
    front = make_front(Look(plain, json, speed, theme, bell=bell))
    asked = not players and not watch
    while True:
        try:
            return _visit(room, ask_own_name(front.questions) if asked else name, players, patience, front)
        except Refused as refusal:
            if not asked or refusal.reason != "name":
                raise
            front.questions.say(str(refusal))


def _visit(room: Address, name: str | None, players: list[str] | None, patience: float, front: Front) -> None:
    from hadronize.net.link import Link, knock
    from hadronize.net.visit import Visit
    from hadronize.terminal.visiting import Visiting

    with ExitStack() as cleanup:
        key = new_key() if name is None else seat_key(room.code, name, cleanup)
        game, bot = knock(room, key), None
        if players and (kind := parse_players(players, game)[0].kind) != HUMAN:
            with front.loading():
                bot = load_bot(kind, game, Table(game).unmodded_rules(), cleanup)
        link = cleanup.enter_context(closing(Link(room, key, name, patience, front.note)))
        Visiting(Visit(game, name), link, front, bot).run()
