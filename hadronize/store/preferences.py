"""The settings, the last table that the set-up flow laid, and the name last used over the network."""

from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.rules import Json
from hadronize.core.table import Table
from hadronize.drivers.kinds import parse_players, program_folder
from hadronize.drivers.mods import parse_mods, stored_settings
from hadronize.games import find_game
from hadronize.store.home import read_json, write_json

FILE = "preferences.json"
VERSION = 1


def remember_table(table: Table) -> None:
    last = {
        "game": table.game.name,
        "players": [f"{name}:{kind}" for name, kind in table.players],
        "settings": dict(table.settings),
        "mods": list(table.mods),
        "folder": program_folder(table),
    }
    _update("last_table", last)


def remember_name(name: str) -> None:
    _update("name", name)


def remember_option(name: str, value: str) -> None:
    _update("options", read_options() | {name: value})


def read_options() -> Json:
    options = read_json(FILE).get("options")
    return options if isinstance(options, dict) else {}


def _update(key: str, value: object) -> None:
    write_json(FILE, {"version": VERSION} | read_json(FILE) | {key: value})


def last_name() -> str:
    return str(read_json(FILE).get("name", ""))


def last_table() -> Table | None:
    try:
        last = field(read_json(FILE), "last_table", dict)
        game = find_game(field(last, "game", str))
        players = parse_players(map(str, field(last, "players", list)), game)
        game.check_seats(len(players))
        mods = parse_mods(field(last, "mods", list), game)
        settings = stored_settings(game, field(last, "settings", dict), mods)
        return Table(game, players, None, settings, mods, str(last.get("folder") or ""))
    except BadInput:
        return None
