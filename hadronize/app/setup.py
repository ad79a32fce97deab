"""The questions that set up a table. They ask only for what the flags left open."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from getpass import getuser
from pathlib import Path

from hadronize.core.chance import parse_seed
from hadronize.core.errors import BadInput
from hadronize.core.game import SEARCH, Game, Preset, Setting
from hadronize.core.language import N_, tr
from hadronize.core.names import NAMES, fold, parse_name, translate_you
from hadronize.core.punctuation import bracketed
from hadronize.core.retelling import retold
from hadronize.core.table import HUMAN, Player, Table, short_name
from hadronize.core.text import Text, say
from hadronize.core.wording import listed
from hadronize.folder import home
from hadronize.games import DEFAULT
from hadronize.plugins.games import all_games
from hadronize.plugins.kinds import parse_kind, split_file
from hadronize.plugins.mods import all_settings, load_mods, parse_mods, parse_settings, seat_counts
from hadronize.plugins.registry import by_name, mod_plugins
from hadronize.present.questions import among_tiles, ask, confirm, select, several
from hadronize.present.scenes import Choice, Flow
from hadronize.store.preferences import last_name, last_table, remember_name

OTHER_RULES, RIVAL, EACH = "other rules", "rival", "each"  # The choices that can stand in for a level.
# Translators: {about} says what the bot does, such as "plays at random".
LEVEL_BOTS = {"easy": N_("easy bot, {about}"), "normal": N_("normal bot, {about}"), "expert": N_("expert bot, {about}")}


def parse_player(text: str, taken: Iterable[str] = ()) -> str:
    """As `parse_name`, in a field that offers the name "You" in translation."""
    return parse_name(NAMES[0] if text.strip() == translate_you(NAMES[0]) else text, taken)


def game_choice(game: Game) -> Choice:
    return Choice(game.worded(game.title), game.worded(game.about))


def loaded_game_choice(name: str, game: Game | BadInput) -> Choice:
    """A game that does not load is given as its error, and cannot be chosen."""
    return game_choice(game) if isinstance(game, Game) else Choice(name, tr("it does not load"), str(game))


def ask_own_name(lead: Iterable[Text] = ()) -> Flow[str]:
    """The last answer is the default, so that a guest who crashed gets back to the same seat with Enter."""
    try:
        default = parse_name(last_name() or getuser().title())
    except (BadInput, OSError, KeyError, ImportError):
        default = "Guest"
    remember_name(name := (yield from ask(tr("Your name"), parse_name, default, lead)))
    return name


def last_table_under(given: Table, *, game_open: bool) -> Table | None:
    """The last table, if the flags allow it, with whatever they change."""
    last = last_table()
    if not last or not (game_open or last.game is given.game):
        return None
    if given.mods and given.mods != last.mods:  # The settings of its own mods go with them.
        last = last._replace(settings={key: value for key, value in last.settings.items() if key in last.game.settings})
    return last._replace(seed=given.seed, settings=given.settings or last.settings, mods=given.mods or last.mods)


def ask_game(table: Table) -> Flow[Table]:
    found = all_games() | ({table.game.name: table.game} if table.game.file else {})
    choices = [(loaded_game_choice(name, game), game) for name, game in found.items()]
    current = next((index for index, name in enumerate(found) if name == table.game.name), 0)
    if isinstance(chosen := (yield from select(tr("Which game?"), choices, current)), BadInput):
        raise chosen
    return table._replace(game=chosen)


def _ask_level(game: Game, levels: Mapping[str, str], question: str, *others: tuple[Choice, str]) -> Flow[str]:
    """Returns the English label of a level, or the value of one of the `others`."""
    if len(levels) == 1:
        return next(iter(levels))
    choices = [*((Choice(game.worded(label), game.kinds[kind]), label) for label, kind in levels.items()), *others]
    return (yield from select(question, choices, list(levels).index("Normal")))


def fill_seats(table: Table, seats: int, kind: str = "bot") -> Table:
    """Bots take the seats that are left, up to that many. If nobody is named, the first seat is yours."""
    players = table.players or (Player(NAMES[0], HUMAN),)
    free = [name for name in NAMES[1:] if fold(name) not in {fold(player.name) for player in players}]
    bots = (Player(name, parse_kind(kind, table.game)) for name in free[: max(0, seats - len(players))])
    return table._replace(players=(*players, *bots))


def with_preset(table: Table, preset: Preset) -> Table:
    return table._replace(settings=preset.settings, mods=preset.mods)


def preset_choices(game: Game) -> list[tuple[Choice, Preset]]:
    """A choice for each preset, with a digit for its key."""
    presets = enumerate(game.presets.values(), 1)
    return [(_preset_choice(game, preset)._replace(key=str(key)), preset) for key, preset in presets]


def _preset_choice(game: Game, preset: Preset) -> Choice:
    return Choice(game.worded(preset.title), game.worded(preset.about))


def rules_choices(table: Table) -> list[tuple[Choice, Table]]:
    """Each preset that changes the rules, with the table under it."""
    presets = (preset for preset in table.game.presets.values() if preset.settings)
    return [(_preset_choice(table.game, preset), with_preset(table, preset)) for preset in presets]


def ask_rival() -> Flow[Table]:
    """A game of high energy, against one of the campaign's rivals."""
    from hadronize.campaign.entries import content
    from hadronize.campaign.progress import Progress
    from hadronize.present.campaign import rival_tile
    from hadronize.store.runs import all_runs

    beaten = Progress(list(all_runs().values())).beaten
    rivals = sorted(content().rivals.values(), key=lambda rival: rival.key not in beaten)
    tiles = [rival_tile(rival, is_beaten=rival.key in beaten) for rival in rivals]
    first = N_("Beat {name} in the campaign first.")
    barred = ["" if rival.key in beaten else tr(first, name=retold(rival.name)) for rival in rivals]
    status = say("{beaten} of {total} rivals beaten", beaten=len(beaten), total=len(rivals))
    rival = rivals[(yield from among_tiles(tr("Whom will you play?"), tiles, (), [status], why_not=barred))]
    table = Table(DEFAULT, (Player(NAMES[0], HUMAN), Player(rival.name, rival.kind)))
    return with_preset(table, DEFAULT.presets["high-energy"])


def ask_quick(table: Table, *, piped: bool = False) -> Flow[Table]:
    """If the answers are `piped`, only the game's own levels are offered, since scripts rely on their numbers."""
    levels = table.game.levels if piped else table.levels
    presets = [each for each in table.game.presets.values() if each.settings and not (piped or table.house_rules)]
    others = [(Choice(tr("Other rules"), listed(map(table.game.preset_name, presets))), OTHER_RULES)] if presets else []
    if presets and (home() / "runs").is_dir():
        others.append((Choice(tr("A rival"), tr("one that you have beaten in the campaign")), RIVAL))
    if (level := (yield from _ask_level(table.game, levels, tr("How good an opponent?"), *others))) == RIVAL:
        return (yield from ask_rival())._replace(seed=table.seed)
    if level == OTHER_RULES:
        return (yield from ask_quick((yield from select(tr("Which rules?"), rules_choices(table)))))
    return (yield from ask_length(fill_seats(table, seat_counts(table)[0], levels[level])))


def ask_custom(table: Table, *, own_code: bool) -> Flow[tuple[Table, bool]]:
    """The table, and whether to shuffle its seats. A table of any size takes five questions."""
    game = table.game
    question = tr("Who is playing here? Names, with commas between")
    people = yield from ask(question, partial(_parse_people, game), translate_you(NAMES[0]))
    counts = [count - len(people) for count in seat_counts(table) if count >= len(people)] or [0]
    bots = (
        (yield from select(tr("How many bots?"), [(str(count), count) for count in counts]))
        if counts[1:]
        else counts[0]
    )
    each = Choice(tr("Choose each"), tr("any stock bot, or your own" if own_code else "any stock bot")), EACH
    # Translators: how good the bots should be.
    level = (yield from _ask_level(game, table.levels, tr("How good?"), each)) if bots else ""
    players = [Player(name, HUMAN) for name in people]
    for name in [name for name in NAMES[1:] if fold(name) not in map(fold, people)][:bots]:
        kind = table.levels.get(level) or (yield from ask_kind(game, name, parse_kind("bot", game), own_code=own_code))
        players.append(Player(name, kind))
    table = yield from ask_length(table._replace(players=tuple(players)))
    table, shuffle = yield from ask_house_rules(table, own_code=own_code)
    if level in table.levels:  # Under the house rules, another bot may be the expert.
        seated = (Player(name, kind if kind == HUMAN else table.levels[level]) for name, kind in players)
        table = table._replace(players=tuple(seated))
    return (yield from ask_seed(table)), shuffle


def _parse_people(game: Game, text: str) -> list[str]:
    names: list[str] = []
    for name in re.split("[,，、]", text) if fold(text) != "nobody" else ():  # A Japanese keyboard has the wide ones.
        names.append(parse_player(name, names))
    if len(names) > game.seats[-1]:
        game.check_seats(len(names))
    return names


def ask_house_rules(table: Table, *, own_code: bool) -> Flow[tuple[Table, bool]]:
    game = table.game
    choices = [(Choice(tr("Random seats"), tr("anyone may move first")), ("shuffle", ""))]
    keys = [key for key, setting in game.settings.items() if not setting.presets and key not in table.settings]
    settings = {key: (Choice(game.label(key), game.worded(game.settings[key].about)), ("setting", key)) for key in keys}
    choices += [choice for key, choice in settings.items() if key not in game.later_settings]
    if game.effects and not table.mods:
        choices += [
            (Choice(game.worded(mod), game.worded(about)), ("mod", mod)) for mod, about in game.effects.bundled.items()
        ]
        choices += [(Choice(tr("your own mod"), tr("a Python file")), ("mod", ""))] * own_code
    # These come last, so that the rest keep their numbers.
    choices += [choice for key, choice in settings.items() if key in game.later_settings]
    for name, (plugin, *_) in by_name(mod_plugins(game)).items() if not table.mods else ():
        about = game.worded(plugin.about, [name]) or tr("a mod of yours")
        choices += [] if plugin.is_bundled else [(Choice(name, about), ("mod", name))]
    chosen = yield from several(tr("Any house rules?"), choices)
    for kind, name in chosen:
        if kind == "setting":
            table = yield from ask_setting(table, name, game.settings[name])
        elif kind == "mod":
            table = yield from ask_mod(table, name)
    return (yield from ask_mod_settings(table)), ("shuffle", "") in chosen


def ask_mod(table: Table, name: str) -> Flow[Table]:
    """The table with the mod of that name, or else with one from a file."""
    # Translators: asks for the name of a Python file. Keep .py.
    return _with_mod(table, name) if name else (yield from ask(tr("FILE.py"), partial(_with_mod, table)))


def ask_mod_settings(table: Table, *, piped: bool = False) -> Flow[Table]:
    known, game = all_settings(table.game, mods := load_mods(table.game, table.mods)), table.game
    theirs = {key for mod in mods if mod.bound for key in mod.info.settings}
    later = set(game.later_settings) - theirs if piped else ()
    keys = [key for key in known if key not in (*game.settings, *table.settings, *later)]
    labels = [game.label(key, _owners(table)) for key in keys]
    # Translators: {settings} lists the names of house rules.
    if keys and (yield from confirm(tr("Change {settings}?", settings=listed(labels)))):
        for key in keys:
            table = yield from ask_setting(table, key, known[key])
    return table


def ask_seed(table: Table) -> Flow[Table]:
    if table.seed is not None:
        return table
    default = tr("seed::random")
    seed = yield from ask(
        # Translators: the number that fixes the deal.
        tr("Seed"),
        lambda text: None if fold(text) in ("random", fold(default)) else parse_seed(text),
        default,
    )
    return table._replace(seed=seed)


def ask_setting(table: Table, key: str, setting: Setting) -> Flow[Table]:
    about = table.game.worded(setting.about, _owners(table))
    about = about.capitalize() if about == setting.about else Text(about).capitalized().plain
    question, parse = (
        about + bracketed(setting.limits).plain,
        partial(setting.parse, table.game.label(key, _owners(table))),
    )
    return _with_setting(table, key, (yield from ask(question, parse, str(setting.default))))


def ask_length(table: Table) -> Flow[Table]:
    game = table.game
    for key, setting in game.settings.items():
        if setting.presets and key not in table.settings:
            values = [value for _, value in setting.presets]
            choices = [
                (Choice(_length(game, name), game.label_with(key, value)), value) for name, value in setting.presets
            ]
            value = yield from select(tr("How long a game?"), choices, values.index(setting.default))
            table = _with_setting(table, key, value)
    return table


def _length(game: Game, name: str) -> str:
    return name.title() if (shown := game.worded(name)) == name else Text(shown).capitalized().plain


def ask_kind(game: Game, name: str, default: str, *, own_code: bool) -> Flow[str]:
    choices = [(Choice(HUMAN, tr("a person at this keyboard")), HUMAN)]
    for kind, bot in game.bots.items():
        about = game.kinds[kind]
        if bot.level:
            about = tr(LEVEL_BOTS.get(bot.level, N_("{level} bot, {about}")), level=game.worded(bot.level), about=about)
        choices.append((Choice(kind, about), kind))
    choices += [(Choice(tr("a bot::your own"), tr("a Python file or a program")), "")] * own_code
    choices.append((Choice(SEARCH, game.kinds[SEARCH]), SEARCH))  # It comes last, so that the rest keep their numbers.
    question = tr("Who plays as {name}?", name=translate_you(name))
    kind = yield from select(question, choices, [kind for _, kind in choices].index(default))
    # Translators: asks for a Python file or a program. Keep .py and cmd: as they are.
    return kind or (yield from ask(tr("FILE.py or cmd:COMMAND"), lambda text: _existing(parse_kind(text, game))))


def _owners(table: Table) -> list[str]:
    """The mods whose own catalogs may have the words for a setting."""
    return list(map(short_name, table.mods))


def _existing(kind_or_mod: str) -> str:
    if (file := split_file(kind_or_mod)) and not Path(file[0]).is_file():
        raise BadInput(tr("There is no file {file}.", file=file[0]))
    return kind_or_mod


def _with_setting(table: Table, key: str, value: object) -> Table:
    return table._replace(settings=parse_settings(table.game, {**table.settings, key: value}, table.mods))


def _with_mod(table: Table, text: str) -> Table:
    mods = parse_mods([*table.mods, text], table.game)
    _existing(mods[-1])
    return table._replace(mods=mods)
