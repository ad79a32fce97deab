"""The set-up form: what it offers, and the table that its answers lay. Nothing in it can name outside code."""

from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from hadronize.core.chance import parse_seed, random_seed
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.game import Game, Setting
from hadronize.core.names import parse_name
from hadronize.core.rules import Json
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.wording import brief
from hadronize.games import GAMES, find_game
from hadronize.pages.tables import NAMES, describe_save
from hadronize.plugins.kinds import outside_code
from hadronize.plugins.mods import load_mods, parse_mods, parse_settings
from hadronize.store import saves
from hadronize.store.preferences import last_table
from hadronize.store.rooms import read_room

LISTED = 5  # Saves.


def home_message() -> Json:
    last = last_table()
    return {
        "type": "home",
        "games": [_offer(game) for game in GAMES.values()],
        "names": NAMES,
        "last": _answers(last) if last and not outside_code(last) else None,
        "saves": [
            {"name": path.stem, "progress": progress, "table": table}
            for path, (progress, table) in openable_saves().items()
        ],
    }


def openable_saves() -> dict[Path, tuple[str, str]]:
    """The latest that are unfinished, but not those that would run a file or a program, or open a room."""
    read = ((path, saved) for path, saved in saves.to_go_on() if not read_room(path))
    safe = ((path, saved) for path, saved in read if saved and not outside_code(saved.table))
    return {path: describe_save(saved, path) for path, saved in islice(safe, LISTED)}


def read_form(form: Json) -> Table:
    game = find_game(field(form, "game", str))
    players: list[Player] = []
    for player in field(form, "players", list):
        if (kind := field(player, "kind", str)) != HUMAN and kind not in game.bots:
            raise BadInput(f"{brief(kind)} cannot play from the page. Only people and stock bots can.")
        players.append(Player(parse_name(field(player, "name", str), [other.name for other in players]), kind))
    game.check_seats(len(players))

    for mod in field(form, "mods", list):
        if not isinstance(mod, str) or mod not in _bundled(game):
            raise BadInput(f"{brief(mod)} cannot be used from the page. Only the bundled mods can.")
    mods, seed = parse_mods(form["mods"], game), field(form, "seed", str).strip()
    settings = parse_settings(game, field(form, "settings", dict), mods)
    return Table(game, tuple(players), parse_seed(seed) if seed else random_seed(), settings, mods)


def _bundled(game: Game) -> dict[str, str]:
    return dict(game.effects.bundled) if game.effects else {}


def _offer(game: Game) -> Json:
    mods = [
        {
            "name": mod.name,
            "about": _bundled(game)[mod.name],
            "settings": _settings(mod.declared.settings if mod.declared else {}),
        }
        for mod in load_mods(game, list(_bundled(game)))
    ]
    levels = game.levels
    others = [(kind, kind) for kind, bot in game.bots.items() if not bot.level]
    kinds = [("Person", HUMAN), *((f"{label} bot", kind) for label, kind in levels + others)]
    return {
        "name": game.name,
        "title": game.title,
        "about": game.about,
        "least": game.seats[0],
        "most": game.seats[-1],
        "kinds": [{"kind": kind, "label": label} for label, kind in kinds],
        "bot": dict(levels)["Normal"],
        "settings": _settings(game.settings),
        "mods": mods,
    }


def _settings(settings: Mapping[str, Setting]) -> list[Json]:
    return [
        {"key": key, "about": about, "default": default}
        | ({"least": allowed[0], "most": allowed[-1]} if isinstance(allowed, range) else {"words": allowed})
        for key, (default, allowed, about, _) in settings.items()
    ]


def _answers(table: Table) -> Json:
    players = [player._asdict() for player in table.players]
    return {"game": table.game.name, "players": players, "settings": dict(table.settings), "mods": table.mods}
