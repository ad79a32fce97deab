"""The questions that lay a table. They ask only for what the flags left open."""

from functools import partial
from getpass import getuser
from pathlib import Path

from hadronize.core.chance import parse_seed
from hadronize.core.errors import BadInput
from hadronize.core.game import Game, Setting
from hadronize.core.names import fold, parse_name
from hadronize.core.table import HUMAN, Player, Table
from hadronize.core.wording import listed
from hadronize.pages.tables import NAMES
from hadronize.plugins.kinds import parse_kind, split_file
from hadronize.plugins.mods import all_settings, load_mods, parse_mods, parse_settings
from hadronize.store.preferences import last_name, last_table, remember_name
from hadronize.terminal.input.questions import Questions


def ask_own_name(ask: Questions) -> str:
    """The last answer is the default, so that a guest who crashed gets back to the same seat with Enter."""
    try:
        default = parse_name(last_name() or getuser().title())
    except (BadInput, OSError, KeyError, ImportError):
        default = "Guest"
    remember_name(name := ask.text("Your name", parse_name, default))
    return name


def last_table_under(given: Table, *, game_open: bool) -> Table | None:
    """The last table, if the flags allow it, with whatever they change."""
    last = last_table()
    if not last or not (game_open or last.game is given.game):
        return None
    if given.mods and given.mods != last.mods:  # The settings of its own mods go with them.
        last = last._replace(settings={key: value for key, value in last.settings.items() if key in last.game.settings})
    return last._replace(seed=given.seed, settings=given.settings or last.settings, mods=given.mods or last.mods)


def _ask_level(ask: Questions, game: Game, question: str, *others: tuple[str, str]) -> str:
    levels = game.levels
    if len(levels) == 1:
        return levels[0][1]
    return ask.select(question, [*levels, *others], [label for label, _ in levels].index("Normal"))


def ask_quick(ask: Questions, table: Table) -> Table:
    kind = _ask_level(ask, table.game, "How good an opponent?")
    bots = [Player(name, kind) for name in NAMES[1 : table.game.seats[0]]]
    return ask_presets(ask, table._replace(players=(Player(NAMES[0], HUMAN), *bots)))


def ask_custom(ask: Questions, table: Table) -> tuple[Table, bool]:
    """The table, and whether to shuffle its seats. A table of any size takes five questions."""
    game = table.game
    people = ask.text("Who is playing here? Names, with commas between", partial(_parse_people, game), NAMES[0])
    counts = [count - len(people) for count in game.seats if count >= len(people)]
    bots = ask.select("How many bots?", [(str(count), count) for count in counts]) if counts[1:] else counts[0]
    level = _ask_level(ask, game, "How good?", ("Choose each: any stock bot, or your own", "")) if bots else ""

    players = [Player(name, HUMAN) for name in people]
    for name in [name for name in NAMES[1:] if fold(name) not in map(fold, people)][:bots]:
        players.append(Player(name, level or ask_kind(ask, game, name, parse_kind("bot", game))))
    table, shuffle = _ask_house_rules(ask, ask_presets(ask, table._replace(players=tuple(players))))
    return ask_seed(ask, table), shuffle


def _parse_people(game: Game, text: str) -> list[str]:
    names: list[str] = []
    for name in text.split(",") if fold(text) != "nobody" else ():
        names.append(parse_name(name, names))
    if len(names) > game.seats[-1]:
        game.check_seats(len(names))
    return names


def _ask_house_rules(ask: Questions, table: Table) -> tuple[Table, bool]:
    game = table.game
    choices: list[tuple[str, tuple[str, str]]] = [("Random seats: anyone may move first", ("shuffle", ""))]
    for key, setting in game.settings.items():
        if not setting.presets and key not in table.settings:
            choices.append((f"{key}: change {setting.about}", ("setting", key)))
    if game.effects and not table.mods:
        choices += [(f"{mod}: {about}", ("mod", mod)) for mod, about in game.effects.bundled.items()]
        choices.append(("your own mod: a Python file", ("file", "")))

    chosen = ask.several("Any house rules?", choices)
    for kind, name in chosen:
        if kind == "setting":
            table = ask_setting(ask, table, name, game.settings[name])
        elif kind != "shuffle":
            table = with_mod(table, name) if name else ask.text("FILE.py", partial(with_mod, table))
    return ask_mod_settings(ask, table), ("shuffle", "") in chosen


def ask_mod_settings(ask: Questions, table: Table) -> Table:
    known = all_settings(table.game, load_mods(table.game, table.mods))
    keys = [key for key in known if key not in table.game.settings and key not in table.settings]
    for key in keys if keys and ask.confirm(f"Change {listed(keys)}?") else ():
        table = ask_setting(ask, table, key, known[key])
    return table


def ask_seed(ask: Questions, table: Table) -> Table:
    if table.seed is not None:
        return table
    return table._replace(
        seed=ask.text("Seed", lambda text: None if text.lower() == "random" else parse_seed(text), "random")
    )


def ask_setting(ask: Questions, table: Table, key: str, setting: Setting) -> Table:
    return ask.text(
        f"{setting.about.capitalize()} ({setting.limits})", partial(_with_setting, table, key), str(setting.default)
    )


def ask_kind(ask: Questions, game: Game, name: str, default: str) -> str:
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
    return table._replace(settings=parse_settings(table.game, {**table.settings, key: value}, table.mods))


def ask_presets(ask: Questions, table: Table) -> Table:
    for key, setting in table.game.settings.items():
        if setting.presets and key not in table.settings:
            choices = [(f"{label.title()}: {value} {key} each", value) for label, value in setting.presets]
            default = [value for _, value in choices].index(setting.default)
            table = _with_setting(table, key, ask.select("How long a game?", choices, default))
    return table


def with_mod(table: Table, text: str) -> Table:
    mods = parse_mods([*table.mods, text], table.game)
    if split_file(mods[-1]):
        _check_exists(mods[-1])
    return table._replace(mods=mods)
