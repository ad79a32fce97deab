"""`hadronize rules`."""

from hadronize.cli import options
from hadronize.terminal.appearance import Appearance
from hadronize.terminal.choose import make_frontend


def rules(
    game: options.GameName = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    plain: options.Plain = False,
    theme: options.Colors = None,
) -> None:
    """Show the rules, with examples and the house rules on offer."""
    from hadronize.games.view import make_view
    from hadronize.terminal.pages.manual import house_rules_page, rules_page

    table = options.read_table(game, None, settings, mods)
    view = make_view(table, table.unmodded_rules())
    make_frontend(Appearance(plain, theme=theme)).print([*rules_page(view), *house_rules_page(view)])
