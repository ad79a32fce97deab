"""From the names of mods to the rules that they make."""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import Any

from hadronize.core.errors import BadInput
from hadronize.core.game import Game
from hadronize.core.names import is_control
from hadronize.core.rules import Rules
from hadronize.core.table import Table, short_name
from hadronize.core.wording import brief, listed, nearest
from hadronize.drivers.files import UserFile
from hadronize.drivers.functions import Function, callable_in, function_of, wants_context
from hadronize.drivers.kinds import absolute
from hadronize.mods.hooks import Hook, Mod
from hadronize.mods.rules import ModdedRules, UnloadedRules


def _is_file(mod: str) -> bool:
    return mod.lower().endswith(".py") and not any(map(is_control, mod))


def _check_mod(game: Game, mod: str) -> None:
    if game.effects is None:
        settings = f" Its house rules are the settings: {listed(game.settings, 'and')}." if game.settings else ""
        raise BadInput(f"{game.title} takes no mods, so {brief(mod)} cannot be used.{settings}")
    if mod not in game.effects.bundled and not _is_file(mod):
        known = game.effects.bundled
        raise BadInput(
            f"{game.title} has no mod {brief(mod)}.{nearest(mod, known)}"
            f" Use {listed([*known, 'a file such as ./mine.py'])}."
        )


def parse_mods(texts: Iterable[str], game: Game) -> tuple[str, ...]:
    """The mods as a record stores them: bundled names and absolute paths."""
    mods: list[str] = []
    for text in (str(text).strip() for text in texts):
        mod = absolute(text) if _is_file(text) else text.lower()
        _check_mod(game, mod)
        if mod in mods:
            raise BadInput(f"The mod {brief(text)} is named twice. Name it once.")
        mods.append(mod)
    return tuple(mods)


def load_rules(table: Table, *, run_files: bool = True) -> Rules[Any]:
    """The table's rules. Without `run_files`, no outside code is loaded, and they may serve only to read."""
    rules = table.unmodded_rules()
    if not table.mods:
        return rules
    for mod in table.mods:
        _check_mod(table.game, mod)
    effects = table.game.effects
    assert effects
    if not run_files and any(map(_is_file, table.mods)):
        return UnloadedRules(rules, effects, ())
    return ModdedRules(rules, effects, [_LoadedMod(mod) for mod in table.mods])


class _LoadedMod(Mod):
    def __init__(self, source: str) -> None:
        """From a bundled mod's name, or a file's path."""
        bundled = f"hadronize.bundled_mods.{source.replace('-', '_')}"
        file = UserFile(source) if _is_file(source) else None
        module = file.module if file else import_module(bundled)
        super().__init__(short_name(source), _hook(module, file, "before"), _hook(module, file, "after"))
        if not self.before and not self.after:
            raise BadInput(f"{source} is not a mod. Define before(event, state), after(event, state) or both.")
        self._source = source

    def __reduce__(self) -> tuple[Any, ...]:
        # Hooks cannot be pickled, so a pickled match loads its mods again.
        return _LoadedMod, (self._source,)


def _hook(module: ModuleType, file: UserFile | None, name: str) -> Hook | None:
    if not hasattr(module, name):
        return None
    if file:
        function, with_context = function_of(file, callable_in(file, name, "event", "state"), name, "event", "state")
    else:
        function, with_context = Function(hook := getattr(module, name), wants_context(hook, "event", "state"))
    return function if with_context else lambda event, state, _: function(event, state)
