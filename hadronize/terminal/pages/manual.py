"""The rules page, for `?` and for `hadronize rules`."""

from typing import Any

from rich.text import Text

from hadronize.core.game import Game
from hadronize.core.table import HUMAN, short_name
from hadronize.games.view import View, heading


def rules_page(view: View[Any]) -> list[Text]:
    table, lines = view.table, view.manual()
    if table.mods and table.game.effects:
        lines += [Text(), heading("Mods in this game")]
        for mod in table.mods:
            lines.append(Text(f"{short_name(mod)}: {table.game.effects.bundled.get(mod, 'a mod from a file')}."))
    return lines


def house_rules_page(view: View[Any]) -> list[Text]:
    game = view.table.game
    lines = [Text(), heading("House rules")] if game.settings or game.effects else []
    for key, setting in game.settings.items():
        lines.append(Text(f"--set {key}={setting.default}: {setting.about} ({setting.limits})"))
    for name, about in game.effects.bundled.items() if game.effects else ():
        lines.append(Text(f"--mod {name}: {about}"))
    return lines


def kinds_page(game: Game) -> list[Text]:
    kinds = [(HUMAN, "a person at the keyboard (also manual)")]
    for kind, bot in game.bots.items():
        kinds.append((kind, f"{bot.about} (also {', '.join(bot.aliases)})" if bot.aliases else bot.about))
    kinds += [
        ("FILE.py", "your Python function `choose`; FILE.py::other names another"),
        ("cmd:COMMAND", "your program, in any language"),
    ]
    return [
        heading(f"Kinds of player in {game.title}, for -p NAME:KIND and the arena"),
        *(Text.assemble("  ", (kind, "name"), " " * (13 - len(kind)), about) for kind, about in kinds),
        Text(),
        Text("Start your own with: hadronize bots new mine.py"),
        Text("Your own bots run as you, with no sandbox.", "faint"),
    ]
