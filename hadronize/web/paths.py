"""Taking paths out of the page's messages, since a path in the user's folder means nothing in a browser."""

import re
from pathlib import Path

from hadronize.core.language import tr
from hadronize.core.text import Text
from hadronize.folder import home
from hadronize.store import saves

# A path ends in ASCII, since in Japanese no space comes between it and the next word.
REST_OF_PATH = r"(?:[/\\](?:[\w~-]+(?=[/\\]|\.\w)|(?a:[\w~-]+)))*(?a:\.\w+)*"


def without_paths(text: str) -> str:
    """Replace each path in the user's folder with words for what is stored there."""

    def named(found: re.Match[str]) -> str:
        words = _what_is_in(Path(found[0]))
        return words if text[: found.start()].strip()[-1:] not in ("", ".") else Text(words).capitalized().plain

    return re.sub(re.escape(str(home())) + REST_OF_PATH, named, text)


def _what_is_in(path: Path) -> str:
    if day := saves.day_of(path):
        return tr("in place of a path::the daily game of {day}", day=day)
    if found := re.match(r"(\d{4}-\d\d-\d\d)_(\d\d)-(\d\d)", path.name):
        return tr("in place of a path::the game of {day}, {time}", day=found[1], time=f"{found[2]}:{found[3]}")
    if path.parent.name in (saves.OWN, saves.JOINED):
        return tr("in place of a path::a saved game")
    if path.stem == "puzzles":
        return tr("in place of a path::the list of your puzzles")
    return tr(
        "in place of a path::your last table" if path.stem == "preferences" else "in place of a path::your storage"
    )
