"""`hadronize stats`."""

from hadronize.cli import options
from hadronize.terminal.front import make_front
from hadronize.terminal.look import Look


def stats(plain: options.Plain = False, json: options.Json = False, theme: options.Colors = None) -> None:
    """Count your games, and your wins against each kind of opponent."""
    from hadronize.store.stats import gather
    from hadronize.terminal.stats import stats_page

    front = make_front(Look(plain, json, theme=theme))
    found = gather(front.note)
    if json:
        front.echo(found)
    else:
        front.print(stats_page(found))
