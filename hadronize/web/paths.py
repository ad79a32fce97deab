"""Messages for the page, where a path in the user's folder would mean nothing to its reader."""

import re
from pathlib import Path

from hadronize.folder import home
from hadronize.store import saves


def without_paths(text: str) -> str:
    """Each such path is replaced by what is kept there."""

    def named(found: re.Match[str]) -> str:
        words = _what_is_in(Path(found[0]))
        return words if text[: found.start()].strip()[-1:] not in ("", ".") else words[0].upper() + words[1:]

    return re.sub(re.escape(str(home())) + r"(?:[/\\][\w~-]+)*(?:\.\w+)*", named, text)


def _what_is_in(path: Path) -> str:
    if day := saves.day_of(path):
        return f"the daily game of {day}"
    if found := re.match(r"(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)", path.name):
        return "the game of {}, {}:{}".format(*found.groups())
    if path.parent.name in (saves.OWN, saves.JOINED):
        return "a saved game"
    return {"puzzles": "the list of your puzzles", "preferences": "your last table"}.get(path.stem, "your storage")
