"""Command lines for a person to copy."""

import os
import re
import shlex
from collections.abc import Iterable
from pathlib import Path

from hadronize.core.table import Table
from hadronize.games import DEFAULT


def command(*words: str) -> str:
    """A command line, quoted for this system's shell."""
    return " ".join(["hadronize", *map(_quoted, words)])


def file_word(path: Path) -> str:
    """A path that cannot be taken for a flag, or for standard input."""
    return f".{os.sep}{path}" if str(path).startswith("-") else str(path)


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w:=./\\-]+", word) else '"' + word.replace('"', '\\"') + '"'


def game_flags(table: Table) -> Iterable[str]:
    if table.game is not DEFAULT:
        yield from ("--game", table.game.file or table.game.name)
    if table.seed is not None:
        yield from ("-s", str(table.seed))
    for name, kind in table.players:
        yield from ("-p", f"{name}:{kind}")
    for key, value in table.settings.items():
        yield from ("--set", f"{key}={value}")
    for mod in table.mods:
        yield from ("--mod", mod)


def command_for(table: Table) -> str:
    return command(*game_flags(table))
