"""`hadronize review`: what was luck, and what was play."""

from contextlib import closing
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.cli.records import analyze, latest_game, print_review, read_game
from hadronize.core.errors import BadInput
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend


def review(
    file: options.File = None,
    pick: options.Pick = None,
    every: Annotated[
        bool, typer.Option("--all", help="Sum up one player's mistakes over all the games in FILE.")
    ] = False,
    player: Annotated[
        str | None,
        typer.Option(
            "--player", "-p", metavar="WHO", help="With --all: a name or a kind. You, or the first, by default."
        ),
    ] = None,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
) -> None:
    """Chart a game, find its costly moves, and tell luck from play."""
    if every and (pick or not file):
        raise BadInput("--all goes over every game in a FILE. Name one, and leave out --pick.")
    if player and not every:
        raise BadInput("--player says whose games --all sums up. Add --all.")
    with closing(make_frontend(Appearance(plain, json, speed, theme, ascii_only=ascii_only, mouse=mouse))) as frontend:
        if every and file:
            from hadronize.cli.habits import review_all

            return review_all(file, player, frontend)
        saved = read_game(path := file or latest_game(), pick, frontend)
        if frontend.appearance.on_screen:
            return analyze(saved, path, frontend, pick=pick)
        return print_review(saved, path, frontend)
