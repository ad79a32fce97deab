"""`hadronize review`: what was luck, and what was play."""

from hadronize.cli import options
from hadronize.cli.records import read_game
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend


def review(
    file: options.File = None,
    pick: options.Pick = None,
    plain: options.Plain = False,
    json: options.Json = False,
    theme: options.Colors = None,
) -> None:
    """Chart a game, find its costly moves, and tell luck from play."""
    from hadronize.coach.review import review_json
    from hadronize.games.view import make_view
    from hadronize.terminal.pages.review import review_page

    frontend = make_frontend(Appearance(plain, json, theme=theme))
    saved = read_game(file, pick)
    match = saved.match
    match.table = saved.table
    if json:
        frontend.echo(review_json(match))
    else:
        frontend.print(review_page(match, make_view(match.table, match.rules)))
