"""The user's folder, and the small JSON files in it."""

import json
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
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
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        draft.write_bytes(content)
        if path in _damaged and not (kept := path.with_suffix(".damaged")).exists():  # It may yet be mended by hand.
            with suppress(FileNotFoundError):
                path.replace(kept)
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        return False
    return True


def remove(name: str) -> None:
    with suppress(OSError):
        (home() / name).unlink()
