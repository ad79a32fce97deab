"""The set-up flow for answers that are piped in. Programs rely on its questions and their order, so neither changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from hadronize.core.errors import BadInput
from hadronize.core.game import Game
from hadronize.core.names import parse_name
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.wording import brief
from hadronize.games import GAMES
from hadronize.pages.tables import NAMES, describe, describe_save
from hadronize.plugins.kinds import parse_kind
from hadronize.store import saves
from hadronize.terminal.input.questions import Questions
from hadronize.terminal.pages.setup import (
    ask_kind,
    ask_mod_settings,
    ask_presets,
    ask_quick,
    ask_seed,
    ask_setting,
    last_table_under,
    with_mod,
)

FIRST_MODS = 3  # Those that are listed before "your own", which keeps its number.


def ask_table(ask: Questions, given: Table, *, game_open: bool, may_resume: bool) -> Table | Path:
    """The table to play at, or a save to resume."""
    choices: list[tuple[str, Callable[[], Table | Path]]] = [
        ("Quick game: you against a bot", partial(ask_quick, ask, given)),
        ("Custom game: choose the players and rules", partial(_custom, ask, given)),
    ]
    if again := last_table_under(given, game_open=game_open):
        choices.append((f"Last table again: {describe(again)}", lambda: again))
    path, saved = next(saves.to_go_on(), (None, None)) if may_resume else (None, None)
    if path and saved:
        choices.append((f"Resume: {', '.join(describe_save(saved, path))}", lambda: path))
    for game in GAMES.values() if game_open else ():
        if game is not given.game:
            other = partial(ask_table, ask, given._replace(game=game), game_open=False, may_resume=False)
            choices.append((f"{game.title}: {game.about}", other))
    return ask.select(f"{given.game.title}: what shall we play?", choices)()


def _custom(ask: Questions, table: Table) -> Table:
    game = table.game
    table = ask_seed(ask, table)
    count = game.seats[0]
    if len(game.seats) > 1:
        count = ask.text(f"How many players ({game.seat_limits})", partial(_parse_count, game), str(count))
    players: list[Player] = []
    for seat in range(count):
        taken = [player.name for player in players]
        default = next(name for name in NAMES[seat:] + NAMES if name.lower() not in map(str.lower, taken))
        name = ask.text(f"Name of player {seat + 1}", partial(parse_name, taken=taken), default)
        players.append(Player(name, ask_kind(ask, game, name, HUMAN if seat == 0 else parse_kind("bot", game))))
    return _ask_house_rules(ask, ask_presets(ask, table._replace(players=tuple(players))))


def _parse_count(game: Game, text: str) -> int:
    if text not in map(str, game.seats):
        raise BadInput(f"{game.title} takes {game.seat_limits} players, not {brief(text)}.")
    return int(text)


def _ask_house_rules(ask: Questions, table: Table) -> Table:
    game = table.game
    keys = [key for key, setting in game.settings.items() if not setting.presets and key not in table.settings]
    mods_open = game.effects is not None and not table.mods
    if not (keys or mods_open) or not ask.confirm("Any house rules?"):
        return table
    for key in keys:
        table = ask_setting(ask, table, key, game.settings[key])
    while mods_open and game.effects:
        choices = [("No more" if table.mods else "None", "")]
        mods = [(f"{mod}: {about}", mod) for mod, about in game.effects.bundled.items()]
        mods.insert(FIRST_MODS, ("your own: a Python file", "file"))
        mod = ask.select("Add a mod?", [*choices, *(choice for choice in mods if choice[1] not in table.mods)])
        if not mod:
            break
        table = ask.text("FILE.py", partial(with_mod, table)) if mod == "file" else with_mod(table, mod)
    return ask_mod_settings(ask, table)
