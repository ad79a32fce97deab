"""From the names of mods to the rules that they make."""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import Any

from hadronize.core.errors import BadInput, brief, listed, nearest
from hadronize.core.game import Game, Rules
from hadronize.core.mods import Effects, Hook, Mod, ModdedRules, UnloadedRules
from hadronize.core.names import is_control
from hadronize.core.table import Table, short_name
from hadronize.drivers.files import function_in, load_file
from hadronize.drivers.kinds import absolute


def _is_file(mod: str) -> bool:
    return mod.lower().endswith(".py") and not any(map(is_control, mod))


def _effects(game: Game, mod: str) -> Effects[Any]:
    if game.effects is None:
        settings = f" Its house rules are the settings: {listed(game.settings, 'and')}." if game.settings else ""
        raise BadInput(f"{game.title} takes no mods, so {brief(mod)} cannot be used.{settings}")
    if mod not in game.effects.bundled and not _is_file(mod):
        known = game.effects.bundled
        raise BadInput(
            f"{game.title} has no mod {brief(mod)}.{nearest(mod, known)}"
            f" Use {listed([*known, 'a file such as ./mine.py'])}."
        )
    return game.effects


def parse_mods(texts: Iterable[str], game: Game) -> tuple[str, ...]:
    """The mods as a record stores them: bundled names and absolute paths."""
    mods: list[str] = []
    for text in (str(text).strip() for text in texts):
        mod = absolute(text) if _is_file(text) else text.lower()
        _effects(game, mod)
        if mod in mods:
            raise BadInput(f"The mod {brief(text)} is named twice. Name it once.")
        mods.append(mod)
    return tuple(mods)


def load_rules(table: Table, *, run_files: bool = True) -> Rules[Any]:
    """The table's rules. Without `run_files`, no outside code is loaded, and they may serve only to read."""
    rules = table.unmodded_rules()
    if not table.mods:
        return rules
    effects = [_effects(table.game, mod) for mod in table.mods][0]  # noqa: RUF015 (every name is checked)
    if not run_files and any(map(_is_file, table.mods)):
        return UnloadedRules(rules, effects, ())
    return ModdedRules(rules, effects, [_load_mod(mod, effects) for mod in table.mods])


def _load_mod(name: str, effects: Effects[Any]) -> Mod:
    module = load_file(name) if _is_file(name) else import_module(f"{effects.package}.{name.replace('-', '_')}")
    mod = Mod(short_name(name), _hook(module, "before"), _hook(module, "after"))
    if not mod.before and not mod.after:
        raise BadInput(f"{name} is not a mod. Define before(event, state), after(event, state) or both.")
    return mod


def _hook(module: ModuleType, name: str) -> Hook | None:
    if not hasattr(module, name):
        return None
    function, with_context = function_in(module, name, "event", "state")
    return function if with_context else lambda event, state, _: function(event, state)
