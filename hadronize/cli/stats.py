"""`hadronize stats`."""

import shutil

from hadronize.cli import options
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend


def stats(plain: options.Plain = False, json: options.Json = False, theme: options.Colors = None) -> None:
    """Count your games and wins, and chart your accuracy and your luck."""
    from hadronize.store.history import summaries
    from hadronize.store.stats import gather
    from hadronize.terminal.pages.stats import stats_page

    frontend = make_frontend(Appearance(plain, json, theme=theme))
    games = summaries(frontend.note)
    if json:
        frontend.echo(gather(games))
    else:
        frontend.print(stats_page(games, shutil.get_terminal_size().columns - 2, frontend.note))
