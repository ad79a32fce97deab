"""The user's folder, and the small JSON files in it."""

import json
import os
from contextlib import suppress
from pathlib import Path

from hadronize.core.rules import Json


def home() -> Path:
    if override := os.environ.get("HADRONIZE_HOME"):
        return Path(override).expanduser()
    from platformdirs import user_data_path

    return user_data_path("hadronize", appauthor=False)


def read_json(name: str) -> Json:
    """The file of this name. Nothing here is worth an error, so damage reads as empty."""
    try:
        value = json.loads((home() / name).read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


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
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        return False
    return True


def remove(name: str) -> None:
    with suppress(OSError):
        (home() / name).unlink()
