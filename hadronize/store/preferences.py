"""The settings, the last table that was set up, and the name last used over the network."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from hadronize.core.decoding import check_version, field
from hadronize.core.errors import BadInput
from hadronize.core.names import parse_name
from hadronize.core.rules import Json
from hadronize.core.table import Table
from hadronize.core.wording import brief, listed
from hadronize.plugins.games import find_game
from hadronize.plugins.kinds import parse_players, program_folder
from hadronize.plugins.mods import parse_mods, stored_settings
from hadronize.store.home import damaged, read_json, version_of, write_json

T = TypeVar("T")

FILE = "preferences.json"
VERSION = 1


def remember_table(table: Table) -> None:
    if table.game.file:  # The home menu would have to run it, to offer it again.
        return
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
    _update("options", (_stored("options", dict) or {}) | {name: value})


def read_options(allowed: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """The stored options that have an allowed value. An unknown option is a later release's, and is left alone."""
    options = {}
    for name, value in (_stored("options", dict) or {}).items():
        if value in allowed.get(name, ()):
            options[name] = value
        elif name in allowed:
            damaged(FILE, f"its {name} is {brief(value)}, not {listed(allowed[name])}")
    return options


def last_name() -> str:
    try:
        return "" if (name := _stored("name", str)) is None else parse_name(name)
    except BadInput as error:
        damaged(FILE, error)
        return ""


def last_table() -> Table | None:
    if (last := _stored("last_table", dict)) is None:
        return None
    try:
        game = find_game(field(last, "game", str), files=False)
        players = parse_players(map(str, field(last, "players", list)), game)
        game.check_seats(len(players))
        mods = parse_mods(field(last, "mods", list), game)
        settings = stored_settings(game, field(last, "settings", dict), mods)
        return Table(game, players, None, settings, mods, field({"folder": ""} | last, "folder", str))
    except BadInput as error:
        damaged(FILE, f"in its last_table, {error}")
        return None


def _read() -> Json:
    stored = read_json(FILE) or {}
    try:
        check_version(version_of(stored), VERSION)
    except BadInput as error:
        damaged(FILE, error)
        return {}
    return stored


def _stored(key: str, kind: type[T]) -> T | None:
    stored = _read()
    try:
        return field(stored, key, kind) if key in stored else None
    except BadInput as error:
        damaged(FILE, error)
        return None


def _update(key: str, value: object) -> None:
    write_json(FILE, {"version": VERSION} | _read() | {key: value})
