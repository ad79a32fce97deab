"""`hadronize`: set up a game, and play it."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

import hadronize
from hadronize.cli import options
from hadronize.cli.resume import resume_game
from hadronize.cli.start import remember, start_game
from hadronize.store.writer import refuse_existing
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend

EXAMPLES = """\b
Examples:
  hadronize                                     set up a game and play
  hadronize -p Alice:human -p Bob:expert        skip the questions
  hadronize -s 8 -p a:bot -p b:bot -p c:bot     watch a seeded bot game
  hadronize arena expert ev -n 200              find out which bot is better
  hadronize host -p Alice:human                 play with distant friends
"""


def _version(wanted: bool) -> None:
    if wanted:
        print(f"hadronize {hadronize.__version__}")
        raise typer.Exit


def play(
    context: typer.Context,
    seed: options.Seed = None,
    players: options.Players = None,
    shuffle: options.Shuffle = False,
    game: options.GameName = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    tutor: options.Tutor = False,
    plain: options.Plain = False,
    json: options.Json = False,
    speed: options.Pace = None,
    theme: options.Colors = None,
    ascii_only: options.Ascii = None,
    mouse: options.Mouse = None,
    record: options.Record = None,
    version: Annotated[
        bool, typer.Option("--version", is_eager=True, callback=_version, help="Show the version.")
    ] = False,
) -> None:
    """A quark game for two to six players. Pick who observes each new quark: yourself to score, or a rival to steal."""
    if context.invoked_subcommand:
        return options.refuse_early_flags(context)
    table = options.read_table(game, seed, settings, mods, players)
    if record:
        refuse_existing(record)
    game_open = not (game or settings or mods)
    may_resume = game_open and not (seed or record)
    with closing(make_frontend(Appearance(plain, json, speed, theme, ascii_only=ascii_only, mouse=mouse))) as frontend:
        if not players and frontend.attended:
            from hadronize.cli.home import Home

            return Home(frontend, table, game_open=game_open, tutor=tutor, shuffle=shuffle, record=record).run()
        if not players:
            from hadronize.terminal.pages.piped_setup import ask_table

            chosen = ask_table(frontend.questions, table, game_open=game_open, may_resume=may_resume)
            if isinstance(chosen, Path):
                return resume_game(chosen, frontend, own=True, tutor=tutor or None)
            remember(table := chosen, frontend, shuffle=shuffle)
        return start_game(table, frontend, tutor=tutor, shuffle=shuffle, record=record)
