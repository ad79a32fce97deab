"""The entrants' names, and the files that a pattern stands for."""

import glob
import os
import re
from collections.abc import Iterable, Sequence

from hadronize.core.errors import BadInput
from hadronize.core.names import fold, is_control
from hadronize.core.table import short_name
from hadronize.core.wording import brief
from hadronize.plugins.kinds import split_file

MAX_NAME = 60  # Characters.


def read_entries(texts: Iterable[str]) -> list[tuple[str | None, str]]:
    """Split each KIND or NAME=KIND into a name, or None, and a kind. A pattern gives an entry for each file."""
    entries: list[tuple[str | None, str]] = []
    for text in texts:
        # An = can also be in a command, or in a path such as lr=0.1/bot.py.
        named = re.fullmatch(r"([^:/\\=]*)=(.*)", text, re.DOTALL) if not _files(text) else None
        name, kind = named.groups() if named else (None, text)
        kinds = _files(kind) or [kind]
        if name is not None and kinds[1:]:
            raise BadInput(f"{brief(kind)} is {len(kinds)} files, so it cannot have the one name {brief(name)}.")
        entries += [(name, each) for each in kinds]
    return entries


def _files(kind: str) -> list[str]:
    """A kind for each file that this kind's path or pattern matches. Windows' shells do not expand patterns."""
    if not (file := split_file(kind.strip())):
        return []
    path, function = os.path.expanduser(file[0]), kind.strip()[len(file[0]) :]  # noqa: PTH111
    paths = [path] if os.path.lexists(path) else sorted(glob.glob(path, recursive=True))  # noqa: PTH207
    return [each + function for each in paths]


def name_entrants(given: Sequence[str | None], kinds: Sequence[str]) -> list[str]:
    """A different name for each entrant: its given name, or the shortest that tells it from the rest."""
    for index, name in enumerate(given):
        if name is None:
            continue
        if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME or any(map(is_control, name)):
            raise BadInput(f"{brief(name)} cannot name an entrant. Use 1 to {MAX_NAME} visible characters.")
        if fold(name.strip()) in (fold(other.strip()) for other in given[:index] if other):
            raise BadInput(f"Two entrants are named {brief(name)}. Give each a different name.")

    paths = {
        kind: (*re.split(r"[/\\]", file[0])[:-1], short_name(kind))
        for name, kind in zip(given, kinds, strict=True)
        if not name and (file := split_file(kind))
    }
    names = [
        name.strip() if name else _from_path(paths[kind], set(paths.values())) if kind in paths else kind
        for name, kind in zip(given, kinds, strict=True)
    ]
    return [
        f"{name} #{number}" if names.count(name) > 1 and not own else name
        for number, (name, own) in enumerate(zip(names, given, strict=True), 1)
    ]


def _from_path(path: tuple[str, ...], paths: set[tuple[str, ...]]) -> str:
    """The file's name, or if others have that too, the fewest folders in a row that no other has in that place."""
    rivals = [other for other in paths if other[-1] == path[-1] and other != path]
    if not rivals:
        return path[-1]
    for length in range(1, len(path)):
        for end in range(-1, length - len(path) - 1, -1):
            part = path[end - length : end]
            if all(other[end - length : end] != part for other in rivals):
                return "/".join(part)
    return "/".join(path)
