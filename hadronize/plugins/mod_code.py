"""Loading one mod's code. This imports the whole mod engine, so it is kept apart from what a plain game loads."""

import os
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from hadronize.core.cards import ModInfo
from hadronize.core.errors import BadInput
from hadronize.core.language import N_, tr
from hadronize.core.names import one_line
from hadronize.core.retelling import add_catalogs
from hadronize.core.table import short_name
from hadronize.mods.declaration import MAX_TEXT, Hook, LoadedMod, Mod, check_badge
from hadronize.plugins.files import UserFile, load_installed
from hadronize.plugins.functions import callable_in, function_of, wants_context
from hadronize.plugins.kinds import is_mod_file
from hadronize.plugins.registry import Plugin, located, mods_folder, plain_name


def load_mod(source: str, about: str, plugin: Plugin | None = None) -> LoadedMod:
    """Load a mod by a bundled name, a file's path, or the name of an installed `plugin`."""
    if is_mod_file(source) and not os.path.lexists(located(source)):
        message = N_("Cannot read {file}: there is no such file. Check the path, or put a copy in {folder}.")
        raise BadInput(tr(message, file=source, folder=mods_folder()))
    file = UserFile(located(source)) if is_mod_file(source) else None
    module = file.module if file else load_installed(plugin.target, plugin.origin) if plugin else _bundled(source)
    if plugin and not isinstance(module, ModuleType):
        raise BadInput(f"The mod {source}, of {plugin.origin}, does not load. Its entry point must name a module.")
    if file or plugin:
        add_catalogs(short_name(source), plain_name(Path(source).stem), getattr(module, "__file__", None))
    declared = found if isinstance(found := getattr(module, "MOD", None), Mod) else None
    before, after = (_hook(module, file, name, "event", "state") for name in ("before", "after"))
    start = _hook(module, file, "start", "state") if declared else None
    doubts, may_deal = tuple[str, ...](), bool(plugin or (declared and declared.cards))
    if file:
        from hadronize.plugins.doubts import examine_mod

        doubts, may_deal = examine_mod(file, declared)
    if not (before or after or start or (declared and (declared.cards or declared.turn_start))):
        message = f"{source} is not a mod. Define before(event, state), after(event, state) or both."
        raise BadInput(" ".join([f"{source} does nothing." if declared and doubts else message, *doubts]))

    about = declared.about_under({}) if declared else about or str(module.__doc__ or "").strip().partition("\n\n")[0]
    info = ModInfo(
        short_name(source), one_line(about, MAX_TEXT) or (plugin and plugin.about) or N_("a mod from a file")
    )
    if declared:
        badges = tuple(check_badge(*badge) for badge in declared.badges.items())
        info = ModInfo(*info[:2], tuple(declared.settings), tuple(card.face for card in declared.cards), badges)
    reload, bound = (load_mod, (source, about, plugin)), file.bound if file else _unwrapped if plugin else None
    return LoadedMod(info, declared, before, after, start, reload, bound, doubts, may_deal)


def _unwrapped(code: Callable[..., Any]) -> Callable[..., Any]:
    """A package's code needs no wrapper, since its modules are always in place."""
    return code


def _bundled(source: str) -> ModuleType:
    name, colon, argument = source.partition(":")
    module = import_module(f"hadronize.bundled_mods.{name.replace('-', '_')}")
    return cast(ModuleType, module.make(argument)) if colon else module


def _hook(module: ModuleType, file: UserFile | None, name: str, *arguments: str) -> Hook | None:
    """The module's hook of that name, made to take a context whether or not it wants one."""
    if not hasattr(module, name):
        return None
    if file:
        function, with_context = function_of(file, callable_in(file, name, *arguments), name, *arguments)
    else:
        function = getattr(module, name)
        try:
            with_context = wants_context(function, *arguments)
        except TypeError as error:
            raise BadInput(f"In {module.__name__}, {name} {error}.") from None
    return function if with_context else lambda *given: function(*given[:-1])
