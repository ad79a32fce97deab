"""The list of the mods and games that can be named, and the files that authors start from."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from hadronize.core.errors import BadInput, HadronizeError
from hadronize.core.names import printable
from hadronize.core.needs import PLUGIN_NAME
from hadronize.core.retelling import unreadable_catalogs
from hadronize.core.rules import Json
from hadronize.core.table import Table
from hadronize.core.text import Text, heading
from hadronize.core.wording import brief
from hadronize.games import DEFAULT
from hadronize.plugins.games import find_game
from hadronize.plugins.kinds import is_mod_file
from hadronize.plugins.mods import load_rules, parse_mods
from hadronize.plugins.registry import Plugin, by_name, clash, find, game_plugins, mod_plugins, mods_folder, plain_name
from hadronize.present.frontend import Frontend

STARTER = '''from hadronize import Hadronized, Mod, Scored, Setting

MOD = Mod(
    "A big hadron scores a bonus.",
    settings={"bonus": Setting(1, range(10), "the points for a hadron of three or more")},
)


def after(event, state, context):
    """It is called after each event. Return another event, several, or nothing."""
    if isinstance(event, Hadronized) and event.count >= 3:
        return Scored(event.seat, context.settings["bonus"])
    return None
'''


def print_plugins(frontend: Frontend) -> None:
    """Each plug-in that is not bundled is loaded, to find any that is broken."""
    mods = list(_rows("mod", mod_plugins(DEFAULT), _load_mod))
    games = list(_rows("game", game_plugins(), lambda name: find_game(name).about))
    if frontend.json:
        return frontend.echo(*mods, *games)
    lines, width = list[Text](), max(len(row["name"]) for row in (*mods, *games)) + 2
    for title, rows in (("Mods, for --mod", mods), ("Games, for --game", games)):
        lines.append(heading(title))
        for row in rows:
            about, origin = Text(row["about"]), (f" ({printable(row['from'])})", "faint")
            lines.append(Text.assemble("  ", (row["name"].ljust(width), "name"), about, origin))
            lines += [Text(" " * (width + 2) + printable(each), "bad") for each in row["problem"].splitlines()]
        lines.append(Text())
    lines += [Text(printable(f"Your own mods go in {mods_folder()}")), Text("Start one with: hadronize mods new NAME")]
    return frontend.print(lines)


def _load_mod(name: str) -> str:
    return load_rules(Table(DEFAULT, mods=parse_mods([name], DEFAULT))).mod_infos[0].about


def _rows(kind: str, plugins: Iterator[Plugin], load: Callable[[str], str]) -> Iterator[Json]:
    for name, alike in by_name(plugins).items():
        for plugin in alike:
            about, problem = plugin.about, "" if plugin.is_bundled or not alike[1:] else clash(alike)
            if not plugin.is_bundled and not problem:
                try:
                    about, problem = load(name), unreadable_catalogs(name)
                except HadronizeError as error:
                    problem = str(error)
            yield {"type": kind, "name": name, "about": about, "from": plugin.origin, "problem": problem}


def write_starter(text: str) -> tuple[Path, str]:
    """Write a new mod. Returns its file, and the name to give --mod."""
    path, name = Path(text), text
    if not is_mod_file(text):
        if not PLUGIN_NAME.fullmatch(name := plain_name(text)):
            raise BadInput(f"{brief(text)} cannot name a mod. Use up to 40 letters, digits and -, as in big-bonus.")
        if taken := find(name, mod_plugins(DEFAULT)):
            raise BadInput(
                f"There is a mod {name} already ({taken.origin}), and it was left as it is. Use another name."
            )
        path = mods_folder() / f"{name}.py"
        with suppress(OSError):  # Writing the file then fails, and gives the reason.
            path.parent.mkdir(parents=True, exist_ok=True)
    write_new_file(path, STARTER)
    return path, name


def write_new_file(path: Path, source: str) -> None:
    try:
        with path.open("x", encoding="utf-8") as out:
            out.write(source)
    except FileExistsError:
        raise BadInput(f"{path} already exists, and was left as it is. Name a new file.") from None
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Name a file in a writable folder.") from None
