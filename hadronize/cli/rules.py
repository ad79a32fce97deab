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
    from hadronize.present.manual import whole_rules

    page = whole_rules(options.read_table(game, None, settings, mods))
    make_frontend(Appearance(plain, theme=theme)).print(page)
