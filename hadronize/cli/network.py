"""The commands that listen or connect."""

from pathlib import Path
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.cli.options import with_appearance
from hadronize.core.errors import BadInput
from hadronize.core.language import language, tr
from hadronize.net.address import (
    EVERYWHERE,
    LOOPBACK,
    PATIENCE,
    PORT,
    SERVE_PORT,
    WEB_PORT,
    parse_address,
    parse_server,
)
from hadronize.store.writer import refuse_existing
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import run

HOST_EXAMPLES = """\b
Examples:
  hadronize host -p Alice:human
  hadronize host --guests 3 --bot-after 60      with no seat of its own
  hadronize host --server https://example.org   a room that outlasts this terminal
"""
JOIN_EXAMPLES = """\b
Examples:
  hadronize join 192.168.1.20:7426/K7QM2XWP
  hadronize join wss://example.org/K7QM2XWP -p Cy:./mine.py
"""


@with_appearance(bell=True)
def host(
    appearance: Appearance,
    players: options.Players = None,
    guests: Annotated[int | None, typer.Option(metavar="N", min=1, help="Start when this many have joined.")] = None,
    bind: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. The default is every network of this machine.")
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
    preset: options.PresetName = None,
    record: options.Record = None,
    server: Annotated[
        str | None, typer.Option(metavar="URL", help="Make the room on a server that runs 'hadronize serve'.")
    ] = None,
) -> None:
    """Host a game for friends on other machines."""
    from hadronize.app import network
    from hadronize.app.playing import Start
    from hadronize.store.rooms import RoomFile

    table = options.read_table(game, seed, settings, mods, players, preset)
    if bot_after is not None and not 0 < bot_after < float("inf"):
        raise BadInput(tr("{value:g} does not work for --bot-after. Use a number of seconds above 0.", value=bot_after))
    start = Start(False, shuffle, record)
    if server is not None:
        if (bind, port) != (EVERYWHERE, PORT):
            raise BadInput(tr("With --server nothing listens here, so leave out --bind and --port."))
        url = parse_server(server)
        run(appearance, lambda frontend: network.host_at(frontend, url, table, start, guests, bot_after))
        return
    if record:
        refuse_existing(record)
    room = RoomFile(bind.strip().strip("[]") or EVERYWHERE, port, "", bot_after)
    run(appearance, lambda frontend: network.host(frontend, table, start, room, guests))


@with_appearance(bell=True)
def join(
    appearance: Appearance,
    address: Annotated[str, typer.Argument(help="HOST:PORT/CODE as the host printed it, or a URL.")],
    players: options.Players = None,
    watch: Annotated[bool, typer.Option("--watch", help="Come as a spectator.")] = False,
    patience: Annotated[
        float, typer.Option(metavar="S", min=0, help="Seconds to keep trying when the connection drops.")
    ] = PATIENCE,
    mods: Annotated[
        list[str] | None,
        typer.Option("--mod", metavar="FILE.py", help="Your own copy of the host's mod file, for previews and bots."),
    ] = None,
) -> None:
    """Join a game that a friend is hosting."""
    from hadronize.app import network

    parse_address(address)
    if players and (watch or players[1:]):
        raise BadInput(tr("A guest takes one seat or none. Give one -p NAME:KIND, or --watch."))
    player = players[0] if players else None
    run(
        appearance,
        lambda frontend: network.join(frontend, address, player, watch=watch, patience=patience, mods=mods or ()),
    )


def web(
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65535, help=f"{WEB_PORT} if it is free. 0 picks any.")
    ] = None,
    browser: Annotated[bool, typer.Option("--open/--no-open", help="Open the page in your browser.")] = True,
    lang: options.Language = None,
) -> None:
    """Play in a browser on this machine, with the same saves."""
    from hadronize.web.door import serve

    options.speak(lang)  # That is for this terminal. Without the flag, the page chooses its own.
    serve(port, None if lang is None else language(), open_browser=browser)


def serve(
    bind: Annotated[str, typer.Option(metavar="ADDRESS", help="Where to listen.")] = LOOPBACK,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = SERVE_PORT,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where visitors reach it, behind a proxy.")
    ] = None,
    site: Annotated[Path | None, typer.Option(metavar="DIR", help="Serve the static site in this folder too.")] = None,
    trust_proxy: Annotated[
        bool, typer.Option("--trust-proxy", help="Take each visitor's address from X-Forwarded-For.")
    ] = False,
    max_rooms: Annotated[int, typer.Option(metavar="N", min=1, help="The most rooms that it keeps.")] = 2000,
    max_disk: Annotated[int, typer.Option(metavar="MB", min=1, help="The most that they take on the disk.")] = 1000,
) -> None:
    """Keep a server, where anyone can make a room and send its link."""
    from hadronize.session.hall import Limits
    from hadronize.web.standing import serve

    public = "" if public_url is None else parse_server(public_url)
    serve(
        bind.strip().strip("[]") or LOOPBACK, port, public, site, Limits(max_rooms, max_disk), trust_proxy=trust_proxy
    )
