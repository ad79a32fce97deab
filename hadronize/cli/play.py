"""`hadronize`: set up a game, and play it."""

from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

import hadronize
from hadronize.cli import options
from hadronize.cli.resume import resume_game
from hadronize.core.chance import random_seed
from hadronize.core.match import Match
from hadronize.drivers.mods import load_rules
from hadronize.store.writer import refuse_existing
from hadronize.terminal.appearance import Appearance, Speed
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
    speed: options.Pace = Speed.normal,
    theme: options.Colors = None,
    record: options.Record = None,
    version: Annotated[
        bool, typer.Option("--version", is_eager=True, callback=_version, help="Show the version.")
    ] = False,
) -> None:
    """A quark game for two to six players. Pick who observes each new quark: yourself to score, or a rival to steal."""
    if context.invoked_subcommand:
        return options.refuse_early_flags(context)
    from hadronize.session.local import LocalSession
    from hadronize.session.shell import command_for
    from hadronize.terminal.loop import run

    table = options.read_table(game, seed, settings, mods, players)
    if record:
        refuse_existing(record)
    frontend = make_frontend(Appearance(plain, json, speed, theme))
    if not players:
        from hadronize.store.preferences import remember_table
        from hadronize.terminal.pages.setup import ask_table

        house_rules = bool(settings or mods)
        chosen = ask_table(
            frontend.questions,
            table,
            game_open=not (game or house_rules),
            may_resume=not (game or house_rules or seed or record),
        )
        if isinstance(chosen, Path):
            return resume_game(chosen, frontend, own=True, tutor=tutor or None)
        remember_table(table := chosen)
        frontend.questions.say(
            f"To skip these questions next time: {command_for(table)}{' --shuffle' if shuffle else ''}"
        )
    table.game.check_seats(len(table.players))
    if table.seed is None:
        table = table._replace(seed=random_seed())
    with ExitStack() as cleanup:
        with frontend.loading():
            session = LocalSession(table, load_rules(table), cleanup, tutor=tutor, record_path=record)
        session.begin(Match(table.shuffled() if shuffle else table, session.rules))
        return run(session, frontend)
