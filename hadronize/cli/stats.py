"""`hadronize stats`."""

from hadronize.cli import options
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend


def stats(plain: options.Plain = False, json: options.Json = False, theme: options.Colors = None) -> None:
    """Count your games, and your wins against each kind of opponent."""
    from hadronize.store.stats import gather
    from hadronize.terminal.pages.stats import stats_page

    frontend = make_frontend(Appearance(plain, json, theme=theme))
    found = gather(frontend.note)
    if json:
        frontend.echo(found)
    else:
        frontend.print(stats_page(found))
