"""The set-up flow. It asks only for what the flags left open."""

from collections.abc import Callable
from functools import partial
from getpass import getuser
from pathlib import Path

from hadronize.core.chance import parse_seed
from hadronize.core.errors import BadInput
from hadronize.core.game import Game
from hadronize.core.names import parse_name
from hadronize.core.table import HUMAN, Player, Table, short_name
from hadronize.core.wording import brief
from hadronize.drivers.kinds import parse_kind, split_file
from hadronize.drivers.mods import parse_mods
from hadronize.games import GAMES
from hadronize.store import saves
from hadronize.store.preferences import last_name, last_table, remember_name
from hadronize.store.rebuild import Record
from hadronize.terminal.input.questions import Questions

NAMES = ("You", "Bohr", "Curie", "Dirac", "Fermi", "Meitner", "Noether")


def ask_table(ask: Questions, given: Table, *, game_open: bool, may_resume: bool) -> Table | Path:
    """The table to play at, or a save to resume."""
    choices: list[tuple[str, Callable[[], Table | Path]]] = [
        ("Quick game: you against a bot", partial(_quick, ask, given)),
        ("Custom game: choose the players and rules", partial(_custom, ask, given)),
    ]
    last = last_table()
    if last and (game_open or last.game is given.game):
        again = last._replace(seed=given.seed, settings=given.settings or last.settings, mods=given.mods or last.mods)
        choices.append((f"Last table again: {describe(again)}", lambda: again))
    path = next(saves.unfinished(), None) if may_resume else None
    if path and (saved := saves.read_save(path)):
        choices.append((f"Resume: {describe_save(saved)}", lambda: path))
    for game in GAMES.values() if game_open else ():
        if game is not given.game:
            other = partial(ask_table, ask, given._replace(game=game), game_open=False, may_resume=False)
            choices.append((f"{game.title}: {game.about}", other))
    return ask.select(f"{given.game.title}: what shall we play?", choices)()


def describe(table: Table) -> str:
    players = [name if kind == HUMAN else f"{name} ({short_name(kind)})" for name, kind in table.players]
    return f"{table.game.title}, " + ", ".join(players + table.house_rules)


def describe_save(saved: Record) -> str:
    return f"turn {saved.match.state.turn} of {describe(saved.table)}"


def ask_own_name(ask: Questions) -> str:
    """The last answer is the default, so that a guest who crashed gets back to the same seat with Enter."""
    try:
        default = parse_name(last_name() or getuser().title())
    except (BadInput, OSError, KeyError, ImportError):
        default = "Guest"
    remember_name(name := ask.text("Your name", parse_name, default))
    return name


def _quick(ask: Questions, table: Table) -> Table:
    levels = {bot.level: kind for kind, bot in table.game.bots.items() if bot.level} or {"normal": "bot"}
    kind = levels["normal"]
    if len(levels) > 1:
        labelled = [(level.title(), kind) for level, kind in levels.items()]
        kind = ask.select("How good an opponent?", labelled, list(levels).index("normal"))
    bots = [Player(name, kind) for name in NAMES[1 : table.game.seats[0]]]
    return _ask_presets(ask, table._replace(players=(Player(NAMES[0], HUMAN), *bots)))


def _custom(ask: Questions, table: Table) -> Table:
    game = table.game
    if table.seed is None:
        table = table._replace(
            seed=ask.text("Seed", lambda text: None if text.lower() == "random" else parse_seed(text), "random")
        )
    count = game.seats[0]
    if len(game.seats) > 1:
        count = ask.text(f"How many players ({game.seat_limits})", partial(_parse_count, game), str(count))
    players: list[Player] = []
    for seat in range(count):
        taken = [player.name for player in players]
        default = next(name for name in NAMES[seat:] + NAMES if name.lower() not in map(str.lower, taken))
        name = ask.text(f"Name of player {seat + 1}", partial(parse_name, taken=taken), default)
        players.append(Player(name, _ask_kind(ask, game, name, HUMAN if seat == 0 else parse_kind("bot", game))))
    return _ask_house_rules(ask, _ask_presets(ask, table._replace(players=tuple(players))))


def _parse_count(game: Game, text: str) -> int:
    if text not in map(str, game.seats):
        raise BadInput(f"{game.title} takes {game.seat_limits} players, not {brief(text)}.")
    return int(text)


def _ask_kind(ask: Questions, game: Game, name: str, default: str) -> str:
    choices = [("human: a person at this keyboard", HUMAN)]
    choices += [
        (f"{kind}: {bot.level + ' bot, ' if bot.level else ''}{bot.about}", kind) for kind, bot in game.bots.items()
    ]
    choices.append(("your own: a Python file or a program", ""))
    kind = ask.select(f"Who plays as {name}?", choices, [kind for _, kind in choices].index(default))
    return kind or ask.text("FILE.py or cmd:COMMAND", partial(_parse_own_kind, game))


def _parse_own_kind(game: Game, text: str) -> str:
    kind = parse_kind(text, game)
    if file := split_file(kind):
        _check_exists(file[0])
    return kind


def _check_exists(path: str) -> None:
    if not Path(path).is_file():
        raise BadInput(f"There is no file {path}.")


def _with_setting(table: Table, key: str, value: object) -> Table:
    return table._replace(settings=table.game.parse_settings({**table.settings, key: value}))


def _ask_presets(ask: Questions, table: Table) -> Table:
    for key, setting in table.game.settings.items():
        if setting.presets and key not in table.settings:
            choices = [(f"{label.title()}: {value} {key} each", value) for label, value in setting.presets]
            default = [value for _, value in choices].index(setting.default)
            table = _with_setting(table, key, ask.select("How long a game?", choices, default))
    return table


def _ask_house_rules(ask: Questions, table: Table) -> Table:
    game = table.game
    keys = [key for key, setting in game.settings.items() if not setting.presets and key not in table.settings]
    mods_open = game.effects is not None and not table.mods
    if not (keys or mods_open) or not ask.confirm("Any house rules?"):
        return table
    for key in keys:
        setting = game.settings[key]
        question = f"{setting.about.capitalize()} ({setting.limits})"
        table = ask.text(question, partial(_with_setting, table, key), str(setting.default))
    while mods_open and game.effects:
        choices = [("No more" if table.mods else "None", "")]
        choices += [(f"{mod}: {about}", mod) for mod, about in game.effects.bundled.items() if mod not in table.mods]
        mod = ask.select("Add a mod?", [*choices, ("your own: a Python file", "file")])
        if not mod:
            break
        table = ask.text("FILE.py", partial(_with_mod, table)) if mod == "file" else _with_mod(table, mod)
    return table


def _with_mod(table: Table, text: str) -> Table:
    mods = parse_mods([*table.mods, text], table.game)
    if split_file(mods[-1]):
        _check_exists(mods[-1])
    return table._replace(mods=mods)
