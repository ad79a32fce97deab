"""The last table that the set-up flow laid, and the name last used over the network."""

from hadronize.core.errors import BadInput
from hadronize.core.rebuild import field
from hadronize.core.table import Table
from hadronize.drivers.kinds import parse_players
from hadronize.drivers.mods import parse_mods
from hadronize.games import find_game
from hadronize.store.home import recall, remember

FILE = "preferences.json"
VERSION = 1


def remember_table(table: Table) -> None:
    last = {
        "game": table.game.name,
        "players": [f"{name}:{kind}" for name, kind in table.players],
        "settings": dict(table.settings),
        "mods": list(table.mods),
    }
    _update("last_table", last)


def remember_name(name: str) -> None:
    _update("name", name)


def _update(key: str, value: object) -> None:
    remember(FILE, {"version": VERSION} | recall(FILE) | {key: value})


def last_name() -> str:
    return str(recall(FILE).get("name", ""))


def last_table() -> Table | None:
    try:
        last = field(recall(FILE), "last_table", dict)
        game = find_game(field(last, "game", str))
        players = parse_players(map(str, field(last, "players", list)), game)
        game.check_seats(len(players))
        settings = game.parse_settings(field(last, "settings", dict))
        return Table(game, players, None, settings, parse_mods(field(last, "mods", list), game))
    except BadInput:
        return None
