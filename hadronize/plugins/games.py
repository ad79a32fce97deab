"""From a game's name or file to the game."""

import sys
from collections.abc import Collection, Mapping
from functools import cache, partial
from importlib.util import module_from_spec, spec_from_loader
from inspect import isabstract
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from hadronize.core.chance import derive
from hadronize.core.decoding import field
from hadronize.core.errors import BadInput
from hadronize.core.game import Game, Setting
from hadronize.core.language import tr
from hadronize.core.needs import PLUGIN_NAME, Need
from hadronize.core.retelling import add_catalogs
from hadronize.core.rules import Json, Rules
from hadronize.core.wording import brief, listed, nearest, sentences
from hadronize.games import GAMES
from hadronize.plugins.kinds import absolute, is_mod_file
from hadronize.plugins.registry import MAX_ABOUT, Plugin, by_name, find, game_plugins, plain_name

if TYPE_CHECKING:
    from hadronize.games.plain.base import BaseGame


def find_game(text: str, *, files: bool = True) -> Game:
    """The game that a name or a path stands for. For a stranger's text, pass `files=False`, so that no file is run."""
    if game := GAMES.get((text := str(text).strip()).lower()):
        return game
    if files and is_mod_file(text):
        path = absolute(text)
        if not PLUGIN_NAME.fullmatch(name := plain_name(Path(path).stem)) or name in GAMES:
            raise BadInput(f"A game is named after its file, and {brief(name)} will not do. Rename it, as in pig.py.")
        return _load(Plugin(name, file=path))
    if plugin := find(plain_name(text), game_plugins()):
        return GAMES.get(plugin.name) or _load(plugin)
    raise unknown_game(text, by_name(game_plugins()))


def unknown_game(name: str, known: Collection[str]) -> BadInput:
    message = tr("There is no game {name}.", name=brief(name))
    games = tr("The games are {games}.", games=listed(known, "and"))
    return BadInput(sentences(message, nearest(name, known).strip(), games))


def all_games() -> dict[str, Game | BadInput]:
    """By name, each game, or the error that loading it gives."""
    found: dict[str, Game | BadInput] = {}
    for name in by_name(game_plugins()):
        try:
            found[name] = find_game(name)
        except BadInput as error:
            found[name] = error
    return found


@cache
def named_game(name: str) -> Game:
    """Enough of a game to list it by its name. No code is run."""
    from hadronize.games.plain import plain_game

    if name not in GAMES and not PLUGIN_NAME.fullmatch(name):
        raise BadInput(tr("There is no game {name}.", name=brief(name)))
    return GAMES.get(name) or plain_game(name)


def followed_game(need: Need, start: Json) -> Game:
    """The game of a record, which is read without its code."""
    from hadronize.games.plain.rules import FollowedRules

    given = {key: value for key, value in field(start, "settings", dict).items() if PLUGIN_NAME.fullmatch(key)}
    settings = {key: Setting("", (value,), "") for key, value in given.items() if PLUGIN_NAME.fullmatch(str(value))}
    return named_game(need.name)._replace(rules=partial(FollowedRules, start), settings=settings, need=need)


def real_game(game: Game) -> Game:
    """A record's game with its own rules. This runs the game's code."""
    if not (need := game.need):
        return game
    try:
        return find_game(need.file or need.name)
    except BadInput as error:
        raise BadInput(f"{error}\n{need.how_to_get}") from None


@cache
def _load(plugin: Plugin) -> Game:
    from hadronize.games.plain import plain_game
    from hadronize.games.plain.rules import paragraphs
    from hadronize.mods.declaration import check_setting
    from hadronize.plugins.doubts import examine_game

    game_class = _class_of(plugin)
    try:
        if (
            not isinstance(seats := game_class.seats, range)
            or not seats
            or seats.step != 1
            or not 2 <= seats[0] <= seats[-1] <= 6
        ):
            raise ValueError("seats is a range within 2 to 6, such as range(2, 5)")
        if not isinstance(game_class.settings, Mapping):
            raise ValueError("settings is a dict from names to Setting(default, allowed, about)")
        for key, setting in game_class.settings.items():
            check_setting(key, setting)
    except ValueError as error:
        raise BadInput(f"The game {plugin.name}, of {plugin.origin}, does not load: {error}.") from None
    settings = {key: setting._replace(presets=()) for key, setting in game_class.settings.items()}
    about, need = next(iter(paragraphs(game_class)), plugin.about)[:MAX_ABOUT], plugin.need
    rules = partial(_rules, plugin, examine_game(plugin.file, game_class) if plugin.file else ())
    return plain_game(plugin.name, rules, about=about, seats=seats, settings=settings, need=need)


def _rules(plugin: Plugin, doubts: tuple[str, ...], settings: Mapping[str, Any]) -> Rules[Any]:
    from hadronize.games.plain.rules import AuthorsRules

    rules = AuthorsRules(plugin.name, partial(_class_of, plugin), settings)
    rules.needs, rules.doubts = (plugin.need,), doubts
    return rules


@cache
def _class_of(plugin: Plugin) -> "type[BaseGame]":
    from hadronize.games.plain.base import BaseGame
    from hadronize.plugins.files import load_installed

    found = _run_file(plugin.file) if plugin.file else load_installed(plugin.target, plugin.origin)
    is_module = isinstance(found, ModuleType)
    given = (
        [each for each in vars(found).values() if getattr(each, "__module__", "") == found.__name__]
        if is_module
        else [found]
    )
    classes = list(dict.fromkeys(each for each in given if isinstance(each, type) and issubclass(each, BaseGame)))
    complete = [each for each in classes if not isabstract(each)]
    if classes and not complete:
        missing = listed(sorted(classes[-1].__abstractmethods__), "and")
        raise BadInput(f"The game {plugin.name}, of {plugin.origin}, does not load: it needs {missing}.")
    if len(complete) != 1:
        raise BadInput(f"{plugin.origin} is not a game. Define one subclass of hadronize.BaseGame in it.")
    add_catalogs(plugin.name, plugin.name, getattr(sys.modules.get(complete[0].__module__), "__file__", None))
    return complete[0]


def _run_file(path: str) -> ModuleType:
    """Run a game's file. Its module stays in `sys.modules`, so that states can be pickled for a bot's process."""
    from hadronize.plugins.files import loading, read_source

    spec, source = spec_from_loader(f"hadronize_game_{derive(path) % 2**48:012x}", None), read_source(path)
    assert spec
    sys.modules[spec.name] = module = module_from_spec(spec)
    vars(module).update(__file__=path, __user_file__=path)
    with loading(path):
        sys.path.append(str(Path(path).parent))  # It goes last, so as to hide no library.
        exec(compile(source, path, "exec"), vars(module))
    return module
