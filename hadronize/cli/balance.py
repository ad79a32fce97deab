"""`hadronize balance`: what a mod's cards are worth."""

from contextlib import ExitStack
from typing import Annotated

import typer

from hadronize.cli import options
from hadronize.core.chance import random_seed
from hadronize.core.errors import BadInput
from hadronize.core.rules import as_json
from hadronize.core.wording import brief, listed
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend

GAMES, BOT = 800, "search:100"
EXAMPLES = """\b
Examples:
  hadronize balance --mod ./mine.py
  hadronize balance --preset cards -n 4000 --json
"""


@options.with_appearance(screen=False, translated=False)
def balance(
    appearance: Appearance,
    mods: options.Mods = None,
    games: Annotated[int, typer.Option("--games", "-n", metavar="N", help="More give narrower intervals.")] = GAMES,
    seats: Annotated[int | None, typer.Option(metavar="N", help="Players in a game. The fewest by default.")] = None,
    bot: Annotated[
        str, typer.Option(metavar="KIND", help="The stock bot in every seat.", autocompletion=options.complete_kind)
    ] = BOT,
    seed: options.Seed = None,
    jobs: options.Jobs = None,
    game: options.GameName = None,
    settings: options.Settings = None,
    preset: options.PresetName = None,
) -> None:
    """Measure whether a mod and its cards are balanced."""
    from hadronize.arena import runners
    from hadronize.arena.balance import make_balance_report
    from hadronize.arena.balance_games import card_names
    from hadronize.arena.plan import Plan, check_count
    from hadronize.arena.referee import GameResult
    from hadronize.plugins.mods import load_rules, seat_counts
    from hadronize.present.balance import balance_text
    from hadronize.terminal.progress import progress_bar

    table = options.read_table(game, seed, settings, mods, preset=preset)
    table = table._replace(seed=random_seed()) if table.seed is None else table
    aliases = {alias: name for name, each in table.game.bots.items() for alias in each.aliases}
    if not table.game.is_stock(kind := aliases.get(bot.lower(), bot.lower())):
        raise BadInput(f"{brief(bot)} is not a stock bot. Use {listed(table.game.kinds)}, or a budget such as {BOT}.")
    check_count("jobs", 1 if jobs is None else jobs)
    frontend, rules = make_frontend(appearance), load_rules(table)
    if seats is None:
        seats = seat_counts(table, rules)[0] if preset is None else table.game.find_preset(preset).seats
    plan, results, interrupt = Plan(table, [kind, kind], seats, games, is_balance=True), list[GameResult](), None
    try:
        with ExitStack() as cleanup, progress_bar(frontend.appearance) as progress:
            for more in runners.start(plan, jobs, None, cleanup)(range(games)):
                assert isinstance(more, list)
                results += more
                if progress:
                    progress(len(results), games)
    except KeyboardInterrupt as error:  # The games so far are still worth a report.
        interrupt = error

    report = make_balance_report(results, card_names(rules), seats)
    if appearance.json:
        run = {"game": table.game.name, "settings": dict(table.settings), "mods": table.mods, "seed": table.seed}
        frontend.echo(run | {"bot": kind} | as_json(report))
    else:
        frontend.print(balance_text(report, table, kind))
    if interrupt:
        raise interrupt
