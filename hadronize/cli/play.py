"""The commands that start something at this keyboard."""

import re
from contextlib import suppress
from datetime import date
from typing import Annotated

import typer

import hadronize
from hadronize.cli import options
from hadronize.cli.options import with_appearance
from hadronize.core.chance import parse_seed, random_seed
from hadronize.core.errors import BadInput
from hadronize.core.language import tr
from hadronize.core.wording import brief
from hadronize.games import DEFAULT
from hadronize.present.scenes import Flow
from hadronize.store.writer import refuse_existing
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import run
from hadronize.terminal.frontend import TerminalFrontend
from hadronize.terminal.input.lines import InputEnded

EXAMPLES = """\b
Examples:
  hadronize                                     set up a game and play
  hadronize --preset high-energy                play at once, with more to decide
  hadronize -p Alice:human -p Bob:expert        skip the questions
  hadronize -s 8 -p a:bot -p b:bot -p c:bot     watch a seeded bot game
  hadronize arena expert ev -n 200              find out which bot is better
  hadronize host -p Alice:human                 play with distant friends
"""


def _version(wanted: bool) -> None:
    if wanted:
        print(f"hadronize {hadronize.__version__}")
        raise typer.Exit


@with_appearance()
def play(
    appearance: Appearance,
    context: typer.Context,
    seed: options.Seed = None,
    players: options.Players = None,
    shuffle: options.Shuffle = False,
    game: options.GameName = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    preset: options.PresetName = None,
    tutor: options.Tutor = False,
    record: options.Record = None,
    version: Annotated[
        bool, typer.Option("--version", is_eager=True, callback=_version, help="Show the version.")
    ] = False,
) -> None:
    """A quark game for two to six players. Pick who observes each new quark: yourself to score, or a rival to steal."""
    from hadronize.app.playing import Start

    table = options.read_table(game, seed, settings, mods, players, preset)
    if preset is not None:
        from hadronize.app.setup import fill_seats

        table = fill_seats(table, table.game.find_preset(preset).seats)
    if record:
        refuse_existing(record)
    start, game_open = Start(tutor, shuffle, record), not (game or settings or mods)

    def flow(frontend: TerminalFrontend) -> Flow[None]:
        if table.players:
            return start.play(frontend, table)
        if frontend.attended:
            from hadronize.app.home import Home

            return Home(frontend, table, start, game_open=game_open).run()
        from hadronize.app.piped import ask_and_play

        return ask_and_play(frontend, table, start, game_open=game_open)

    run(appearance, flow)


@with_appearance(json=False)
def learn(appearance: Appearance, preset: options.PresetName = None) -> None:
    """Learn the game in two minutes."""
    from hadronize.app import practice

    run(appearance, lambda frontend: practice.learn(frontend, preset))


@with_appearance(json=False, screen=False)
def rules(
    appearance: Appearance,
    game: options.GameName = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    preset: options.PresetName = None,
) -> None:
    """Show the rules, with examples and the house rules on offer."""
    from hadronize.present.manual import whole_rules

    lines = whole_rules(options.read_table(game, None, settings, mods, preset=preset), flags=True)
    run(appearance, lambda frontend: frontend.print(lines))


@with_appearance()
def daily(
    appearance: Appearance,
    day: Annotated[str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="Play another day's game.")] = None,
) -> None:
    """Play today's game, which is the same for everyone."""
    from hadronize.app.practice import play_daily

    chosen = date.today() if day is None else _parse_date(day)
    run(appearance, lambda frontend: play_daily(frontend, chosen))


@with_appearance()
def campaign(
    appearance: Appearance,
    seed: options.Seed = None,
    tier: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=5, help="From 1 to 5. A win opens the next.")
    ] = None,
    bot: Annotated[
        str | None,
        typer.Option(
            metavar="KIND", help="Have this bot play a run. Nothing is saved.", autocompletion=options.complete_kind
        ),
    ] = None,
) -> None:
    """Win eight tables with three lives, taking an upgrade after each."""
    from hadronize.app import campaign
    from hadronize.bots.loading import parse_entrant

    number = options.read_table(None, seed).seed
    if bot is None:
        return run(appearance, lambda frontend: campaign.begin(frontend, number, tier))
    kind = str(parse_entrant(bot, DEFAULT))
    return run(appearance, lambda frontend: campaign.watch_bot(frontend, kind, number, tier))


def _parse_date(text: str) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", text.strip()):
            return date.fromisoformat(text.strip())
    raise BadInput(tr("{text} is not a date. Write YYYY-MM-DD, as in {date}.", text=brief(text), date=date.today()))


@with_appearance()
def puzzles(
    appearance: Appearance,
    seats: Annotated[int | None, typer.Option(metavar="N", help="Players at the table. Two by default.")] = None,
    count: Annotated[
        int | None, typer.Option("--list", metavar="N", min=1, help="Print this many, with their answers.")
    ] = None,
    seed: Annotated[str | None, typer.Option("--seed", "-s", metavar="N", help="Fix the positions.")] = None,
    lines: Annotated[
        bool, typer.Option("--lines", help="Forced wins of several decisions: with cards, or in the --game.")
    ] = False,
    game: options.GameName = None,
    rush: Annotated[bool, typer.Option("--rush", help="Every kind, ever harder, until three mistakes.")] = False,
) -> None:
    """Find the best move, or force a win."""
    from hadronize.app import puzzles

    found = options.read_table(game).game
    lines = lines or found is not DEFAULT
    if appearance.json and not count:
        raise BadInput(tr("--json prints puzzles, and does not ask them. Add --list N."))
    if rush and (count or lines or game or seats is not None):
        raise BadInput(tr("A rush has every kind of puzzle, so it takes no --list, --lines, --game or --seats."))
    if lines and not found.problems:
        raise BadInput(tr("{game} has no puzzles.", game=found.worded(found.title)))
    if lines and seats not in (None, 2):
        raise BadInput(tr("The forced wins are for two players. Leave out --seats."))
    DEFAULT.check_seats(2 if seats is None else seats)
    number = random_seed() if seed is None else parse_seed(seed)

    def flow(frontend: TerminalFrontend) -> Flow[None] | None:
        if rush:
            return puzzles.rush(frontend, number)
        if not count:
            return puzzles.solve_lines(frontend, found, number) if lines else puzzles.solve(frontend, seats, number)
        if lines:
            puzzles.list_lines(frontend, found, number, count)
        else:
            puzzles.list_puzzles(frontend, seats, number, count)
        return None

    with suppress(InputEnded):  # There is always another puzzle, so that is one way to stop.
        run(appearance, flow)
