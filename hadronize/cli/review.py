"""`hadronize review`: what was luck, and what was play."""

from hadronize.cli import options
from hadronize.cli.records import read_game
from hadronize.terminal.front import make_front
from hadronize.terminal.look import Look


def review(
    file: options.File = None,
    pick: options.Pick = None,
    plain: options.Plain = False,
    json: options.Json = False,
    theme: options.Colors = None,
) -> None:
    """Chart a game, find its costly moves, and tell luck from play."""
    from hadronize.games.view import make_view
    from hadronize.terminal.review import review_json, review_page

    front = make_front(Look(plain, json, theme=theme))
    saved = read_game(file, pick)
    view = make_view(saved.table, saved.match.rules)
    if json:
        front.echo(review_json(saved.match, view))
    else:
        front.print(review_page(saved.match, view, front.look))
