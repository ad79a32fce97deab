"""`hadronize rules`."""

from hadronize.cli import options
from hadronize.terminal.front import make_front
from hadronize.terminal.look import Look


def rules(
    game: options.GameName = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    plain: options.Plain = False,
    theme: options.Colors = None,
) -> None:
    """Show the rules, with examples and the house rules on offer."""
    from hadronize.games.view import make_view
    from hadronize.terminal.manual import house_rules_page, rules_page

    table = options.read_table(game, None, settings, mods)
    view = make_view(table, table.unmodded_rules())
    make_front(Look(plain, theme=theme)).print([*rules_page(view), *house_rules_page(view)])
