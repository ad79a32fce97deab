"""`hadronize arena`: many games between bots."""

from contextlib import closing, nullcontext
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from hadronize.arena.defaults import GAMES, MOVE_TIME, STARTUP_TIME
from hadronize.bots.loading import kind_of, parse_entrant
from hadronize.cli import options
from hadronize.core.chance import parse_seed, random_seed
from hadronize.core.errors import BadInput, HadronizeError
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend
from hadronize.terminal.streams import warn

if TYPE_CHECKING:
    from hadronize.arena.sprt import Sprt

SPRT_GAMES = 100_000
EXAMPLES = """\b
Examples:
  hadronize arena ev rng -n 10000
  hadronize arena ./mine.py ev --sprt
  hadronize arena expert ev --seats 4
  hadronize arena ev rng charm mimic --seats 2
  hadronize arena class/*/bot.py --seats 4 --skip-broken --html results.html
"""


class Claim(StrEnum):
    better = "better"
    not_worse = "not-worse"


@options.with_appearance(screen=False, translated=False)
def arena(
    appearance: Appearance,
    kinds: Annotated[
        list[str],
        typer.Argument(
            metavar="KIND KIND...", help="The entrants. NAME=KIND names one.", autocompletion=options.complete_kind
        ),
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
    jobs: options.Jobs = None,
    move_time: Annotated[float, typer.Option(metavar="S", help="Seconds for a move by your own bot.")] = MOVE_TIME,
    startup_time: Annotated[float, typer.Option(metavar="S", help="Seconds more for it to start.")] = STARTUP_TIME,
    keep_going: Annotated[bool, typer.Option("--keep-going", help="Play on past 20 forfeits by one entrant.")] = False,
    skip_broken: Annotated[
        bool, typer.Option("--skip-broken", help="Put out entrants that do not load or keep forfeiting, and play on.")
    ] = False,
    one_game: Annotated[
        bool, typer.Option("--one-game", help="Play just the game of --seed, seated as listed.")
    ] = False,
    require: Annotated[
        Claim | None, typer.Option(case_sensitive=False, help="Exit 3 unless this is shown of the first entrant.")
    ] = None,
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
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="Write the standings for a spreadsheet.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", readable=False, help="Write the report as one web page.")
    ] = None,
    game: options.GameName = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    preset: options.PresetName = None,
) -> None:
    """Find out which bot is better, and how sure that is."""
    from hadronize.arena import exports
    from hadronize.arena.entrants import name_entrants, read_entries
    from hadronize.arena.findings import is_shown
    from hadronize.arena.plan import Plan
    from hadronize.arena.recording import Recording
    from hadronize.arena.run import Arena
    from hadronize.arena.text import failure_messages, report_lines
    from hadronize.terminal.progress import progress_bar

    table = options.read_table(game, seed, settings, mods, preset=preset)
    test = _read_sprt(sprt, require, {"elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta})
    if resume and not record:
        raise BadInput("--resume goes on from a record. Add --record FILE.")
    if one_game and (table.seed is None or seats or games or sprt or record):
        raise BadInput("--one-game plays the game of a --seed, and takes no --seats, --games, --sprt or --record.")
    exports.check_paths(csv=csv, html=html, record=record)
    recording = Recording(record, warn, resume=resume) if record else None
    if table.seed is None:
        earlier = recording.run.get("seed") if recording else None
        table = table._replace(seed=random_seed() if earlier is None else parse_seed(earlier))

    entries = read_entries(kinds)
    entrants = [parse_entrant(kind, table.game) for _, kind in entries]
    least = 0 if preset is None or one_game else table.game.find_preset(preset).seats
    plan = Plan(
        table,
        entrants,
        max(len(entrants), least) if seats is None else seats,
        games if games is not None else SPRT_GAMES if sprt else GAMES,
        move_time,
        startup_time,
        luck_adjusted,
        recorded=bool(record),
        names=name_entrants([name for name, _ in entries], [kind_of(entrant) for entrant in entrants]),
        one_game=one_game,
    )
    run = Arena(plan, test, keep_going=keep_going, skip_broken=skip_broken, recording=recording)
    frontend, interrupt = make_frontend(appearance), None
    try:
        with progress_bar(frontend.appearance) as progress, closing(recording) if recording else nullcontext():
            run.run(jobs, None, progress)
    except KeyboardInterrupt as error:
        run.stopped, interrupt = "interrupted", error

    report = run.report()
    unwritten = exports.write(report, run.plan, csv=csv, html=html)  # First, in case stdout is a closed pipe.
    if appearance.json:
        frontend.echo(report.as_dict())
    else:
        frontend.print(report_lines(report, run.plan))
    for message in failure_messages(report):
        warn(f"\n{message}")
    if unwritten:
        raise HadronizeError("\n".join(unwritten))
    if interrupt:
        raise interrupt
    if require and not (run.plan.names[0] == plan.names[0] and is_shown(run.tally, run.sprt, require.value)):
        warn(f"It was not shown that {plan.names[0]} is {require.replace('-', ' ')}.")
        raise typer.Exit(3)
    raise typer.Exit(1 if report.first_forfeit else 0)


def _read_sprt(wanted: bool, require: Claim | None, flags: dict[str, float | None]) -> "Sprt | None":
    from hadronize.arena.findings import NOT_WORSE
    from hadronize.arena.sprt import Sprt

    terms = {name: value for name, value in flags.items() if value is not None}
    if terms and not wanted:
        raise BadInput(f"--{next(iter(terms))} is a term of the SPRT. Add --sprt.")
    if require == Claim.better and terms.get("elo0", 0) < 0:
        raise BadInput("With --elo0 below 0, a pass does not show that a bot is better. Use --require not-worse.")
    if require == Claim.not_worse and not terms.keys() & {"elo0", "elo1"}:
        terms |= {"elo0": NOT_WORSE, "elo1": 0}
    return Sprt(**terms) if wanted else None
