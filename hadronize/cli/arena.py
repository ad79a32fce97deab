"""`hadronize arena`: many games between bots."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from hadronize.arena.plan import GAMES, MOVE_TIME, STARTUP_TIME, Plan
from hadronize.cli import options
from hadronize.core.chance import parse_seed, random_seed
from hadronize.core.errors import BadInput
from hadronize.drivers.bots import parse_entrant
from hadronize.store.reader import RecordFile
from hadronize.store.writer import RecordWriter, refuse_existing
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.streams import warn

SPRT_GAMES = 100_000
EXAMPLES = """\b
Examples:
  hadronize arena ev rng -n 10000
  hadronize arena ./mine.py ev --sprt
  hadronize arena expert ev --seats 4
  hadronize arena ev rng charm mimic --seats 2
"""


def arena(
    kinds: Annotated[
        list[str],
        typer.Argument(metavar="KIND KIND...", help="The entrants.", autocompletion=options.complete_kind),
    ],
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            "-n",
            metavar="N",
            help=f"Rounded up to whole deals. {GAMES}, or at most {SPRT_GAMES} with --sprt.",
        ),
    ] = None,
    seats: Annotated[
        int | None, typer.Option(metavar="N", help="Players in a game. One for each entrant by default.")
    ] = None,
    seed: options.Seed = None,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", metavar="N", help="Processes. All cores by default.")
    ] = None,
    move_time: Annotated[float, typer.Option(metavar="S", help="Seconds for a move by your own bot.")] = MOVE_TIME,
    startup_time: Annotated[float, typer.Option(metavar="S", help="Seconds more for it to start.")] = STARTUP_TIME,
    keep_going: Annotated[bool, typer.Option("--keep-going", help="Play on past 20 forfeits by one entrant.")] = False,
    luck_adjusted: Annotated[
        bool, typer.Option("--luck-adjusted", help="Subtract each game's luck, so that fewer are needed.")
    ] = False,
    sprt: Annotated[
        bool, typer.Option("--sprt", help="Stop as soon as it is clear whether the first of two is better.")
    ] = False,
    elo0: Annotated[
        float | None, typer.Option(metavar="ELO", help="SPRT: a lead that should fail. 0 by default.")
    ] = None,
    elo1: Annotated[
        float | None, typer.Option(metavar="ELO", help="SPRT: a lead that should pass. 20 by default.")
    ] = None,
    alpha: Annotated[
        float | None, typer.Option(metavar="P", help="SPRT: the rate of false passes. 0.05 by default.")
    ] = None,
    beta: Annotated[
        float | None, typer.Option(metavar="P", help="SPRT: the rate of false fails. 0.05 by default.")
    ] = None,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="Keep every game in this new file.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from the games already in --record FILE.")] = False,
    game: options.GameName = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    plain: options.Plain = False,
    json: options.Json = False,
    theme: options.Colors = None,
) -> None:
    """Find out which bot is better, and how sure that is."""
    from hadronize.arena.run import Arena, recorded_seed
    from hadronize.arena.statistics import Sprt
    from hadronize.terminal.pages.arena_report import forfeit_story, progress_bar, report_page

    table = options.read_table(game, seed, settings, mods)
    terms = {
        name: value
        for name, value in (("elo0", elo0), ("elo1", elo1), ("alpha", alpha), ("beta", beta))
        if value is not None
    }
    if terms and not sprt:
        raise BadInput(f"--{next(iter(terms))} is a term of the SPRT. Add --sprt.")
    if resume and not record:
        raise BadInput("--resume goes on from a record. Add --record FILE.")
    resumed = record if resume and record and record.exists() else None
    if record and not resumed:
        refuse_existing(record)
    if table.seed is None:
        earlier = recorded_seed(resumed) if resumed else None
        table = table._replace(seed=random_seed() if earlier is None else parse_seed(earlier))
    entrants = [parse_entrant(kind, table.game) for kind in kinds]
    wanted = games if games is not None else SPRT_GAMES if sprt else GAMES
    plan = Plan(
        table,
        entrants,
        len(kinds) if seats is None else seats,
        wanted,
        move_time,
        startup_time,
        luck_adjusted,
        bool(record),
    )
    run = Arena(plan, Sprt(**terms) if sprt else None, keep_going=keep_going)
    frontend = make_frontend(Appearance(plain, json, theme=theme))
    open_record = (
        partial(run.resume, RecordFile(resumed, warn))
        if resumed
        else partial(RecordWriter.create, record, warn)
        if record
        else None
    )
    interrupt = None
    try:
        with progress_bar(plan.games, frontend.appearance) as progress:
            run.run(jobs, None, open_record, progress)
    except KeyboardInterrupt as error:
        run.stopped, interrupt = "interrupted", error
    report = run.report()
    if json:
        frontend.echo(report.as_dict())
    else:
        frontend.print(report_page(report, plan))
    if report.first_forfeit:
        warn("\n" + forfeit_story(report.first_forfeit, plan))
    if interrupt:
        raise interrupt
    raise typer.Exit(1 if report.first_forfeit else 0)
