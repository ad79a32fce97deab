"""The user's folder, and the small JSON files in it."""

import json
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from hadronize.core.rules import Json

_warn: Callable[[str], None] = warnings.warn
_damaged: set[Path] = set()


def home() -> Path:
    if override := os.environ.get("HADRONIZE_HOME"):
        return Path(override).expanduser()
    from platformdirs import user_data_path

    folder = user_data_path("hadronize", appauthor=False)
    if sys.platform == "darwin" and not folder.exists():
        # platformdirs once ignored XDG_DATA_HOME there, so the saves may be where it put them then.
        earlier = Path.home() / "Library/Application Support/hadronize"
        return earlier if earlier.exists() else folder
    return folder


def report_damage_to(warn: Callable[[str], None]) -> None:
    global _warn
    _warn = warn


def damaged(name: str, cause: object) -> None:
    """Say so, once for each file. No such file is worth stopping for."""
    if (path := home() / name) not in _damaged:
        _damaged.add(path)
        _warn(f"{path} is damaged: {str(cause).rstrip('.')}. What is wrong in it is ignored.")


def read_json(name: str) -> Json | None:
    """The file of this name, unless it is missing or damaged."""
    try:
        value = json.loads((home() / name).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        damaged(name, f"it cannot be read ({error.strerror})")
    except (ValueError, RecursionError) as error:
        damaged(name, f"it is not JSON ({error})")
    else:
        if isinstance(value, dict):
            return value
        damaged(name, "it is not a JSON object")
    return None


def write_json(name: str, value: Json) -> bool:
    return write_file(name, json.dumps(value, indent=1).encode())


def write_file(name: str, content: bytes) -> bool:
    """Write the file whole or not at all, and say which. Only this user can read it: some hold keys to seats."""
    path = home() / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path in _damaged:
            _keep_damaged(name)
        write_whole(path, content, 0o600)
    except OSError:
        return False
    return True


def _keep_damaged(name: str) -> None:
    """Keep it to be mended by hand. One that is only partly wrong is kept once, since the next has its faults too."""
    path = home() / name
    names = (path.with_suffix(".damaged" if number == 1 else f".{number}.damaged") for number in count(1))
    if path.exists() and not (path.with_suffix(".damaged").exists() and read_json(name) is not None):
        path.replace(next(kept for kept in names if not kept.exists()))


def write_whole(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Raises OSError if that fails, and then any earlier file is as it was."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        draft.touch(mode)
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def remove(name: str) -> None:
    with suppress(OSError):
        (home() / name).unlink()
