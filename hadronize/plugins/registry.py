"""Mods and games by name: the bundled ones, those in the user's folder, and those of installed packages.

No code is run here. Packages are looked through only for a name that is not bundled, or for a list.
"""

import ast
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hadronize.core.errors import BadInput
from hadronize.core.game import Game
from hadronize.core.language import tr
from hadronize.core.names import one_line
from hadronize.core.needs import PACKAGE, PLUGIN_NAME, VERSION, Need
from hadronize.core.table import short_name
from hadronize.core.wording import listed
from hadronize.folder import home
from hadronize.games import GAMES

MODS_GROUP, GAMES_GROUP = "hadronize.mods", "hadronize.games"
MAX_ABOUT = 200  # Characters of a description.


class Plugin(NamedTuple):
    name: str
    about: str = ""
    file: str = ""  # Its path, unless it is bundled or a package's.
    target: str = ""  # A package's entry point: "module" or "module:name".
    package: str = ""
    version: str = ""

    @property
    def is_bundled(self) -> bool:
        return not (self.file or self.package)

    @property
    def origin(self) -> str:
        return self.file or (f"{self.package} {self.version}" if self.package else "bundled")

    @property
    def need(self) -> Need:
        return Need(self.name, self.package, self.version, self.file)


def mods_folder() -> Path:
    return home() / "mods"


def mod_plugins(game: Game) -> Iterator[Plugin]:
    if game.effects:
        yield from (Plugin(name, about) for name, about in game.effects.bundled.items())
        yield from _in_folder()
        yield from installed(MODS_GROUP)


def game_plugins() -> Iterator[Plugin]:
    yield from (Plugin(game.name, game.about) for game in GAMES.values())
    yield from installed(GAMES_GROUP)


def plain_name(text: str) -> str:
    return text.strip().lower().replace("_", "-")


def find(name: str, plugins: Iterable[Plugin]) -> Plugin | None:
    """The plug-in of that name. A bundled one always keeps its name. Raises BadInput if two others share it."""
    found = []
    for plugin in (each for each in plugins if each.name == name):
        if plugin.is_bundled:
            return plugin
        found.append(plugin)
    if found[1:]:
        raise BadInput(clash(found))
    return found[0] if found else None


def clash(alike: Sequence[Plugin]) -> str:
    """The message for plug-ins that share a name."""
    first, *others = alike
    if first.is_bundled:
        return f"The name {first.name} is a bundled one's, so {listed(each.origin for each in others)} cannot use it."
    origins = listed((each.origin for each in alike), "and")
    # Translators: {name} is a mod's or a game's, and {origins} are files or packages.
    return tr("The name {name} is in {origins}. Remove or rename one.", name=first.name, origins=origins)


def by_name(plugins: Iterable[Plugin]) -> dict[str, list[Plugin]]:
    named: dict[str, list[Plugin]] = {}
    for plugin in plugins:
        named.setdefault(plugin.name, []).append(plugin)
    return named


def is_in_folder(path: str) -> bool:
    return Path(path).parent == mods_folder().resolve()


def located(path: str) -> str:
    """The path of a mod's file. If that is gone, a file of the same name in the user's folder stands in for it."""
    with suppress(OSError):
        if not Path(path).exists() and (own := mods_folder().resolve() / short_name(path)).is_file():
            return str(own)
    return path


def _in_folder() -> Iterator[Plugin]:
    """The mods in the user's folder. A file whose name begins with _ or a dot is a helper, or an editor's."""
    with suppress(OSError):
        for path in sorted(mods_folder().resolve().iterdir()):
            if path.suffix.lower() == ".py" and PLUGIN_NAME.fullmatch(name := plain_name(path.stem)):
                yield Plugin(name, _about(path), str(path))


def _about(path: Path) -> str:
    """A mod's description, from its MOD or its docstring, as far as that can be read without running it."""
    from hadronize.plugins.files import read_source

    with suppress(BadInput, SyntaxError, ValueError, RecursionError):
        for statement in (tree := ast.parse(read_source(str(path)))).body:
            match statement:
                case ast.Assign([ast.Name("MOD")], ast.Call(args=[ast.Constant(str(about)), *_])):
                    return one_line(about, MAX_ABOUT)
        return one_line((ast.get_docstring(tree) or "").partition("\n\n")[0], MAX_ABOUT)
    return ""


@cache
def installed(group: str) -> tuple[Plugin, ...]:
    if sys.platform == "emscripten":  # The site has no packages.
        return ()
    from importlib.metadata import distributions

    found: dict[tuple[str, str], Plugin] = {}
    for package in distributions():
        with suppress(Exception):  # One with damaged metadata must not hide the others.
            for point in package.entry_points.select(group=group):
                name, about = plain_name(point.name), one_line(package.metadata["Summary"] or "", MAX_ABOUT)
                if (
                    PLUGIN_NAME.fullmatch(name)
                    and PACKAGE.fullmatch(package.name)
                    and VERSION.fullmatch(package.version)
                ):
                    plugin = Plugin(name, about, "", point.value, package.name, package.version)
                    found.setdefault((name, plain_name(package.name)), plugin)
    return tuple(found[key] for key in sorted(found))
