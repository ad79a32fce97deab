"""The small JSON files in the user's folder, writing a file atomically, and locking one."""

import errno
import json
import os
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path

from hadronize.core.errors import clause, os_reason
from hadronize.core.language import tr
from hadronize.core.rules import Json
from hadronize.folder import home

_warn: Callable[[str], None] = warnings.warn
_damaged: set[Path] = set()


def report_damage_to(warn: Callable[[str], None]) -> None:
    global _warn
    _warn = warn


def damaged(name: str, cause: object) -> None:
    """Warn that a small file is damaged, once for each file. None of them is worth stopping for."""
    if (path := home() / name) not in _damaged:
        _damaged.add(path)
        # Translators: {cause} is a clause such as "it is not JSON". A technical one is in English.
        _warn(tr("{file} is damaged: {cause}. What is wrong in it is ignored.", file=path, cause=clause(cause)))


def read_json(name: str) -> Json | None:
    """The object in that file of the user's folder. None if the file is missing or damaged."""
    try:
        value = json.loads((home() / name).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        damaged(name, tr("it cannot be read ({reason})", reason=os_reason(error)))
    except (ValueError, RecursionError) as error:
        damaged(name, tr("it is not JSON ({reason})", reason=error))
    else:
        if isinstance(value, dict):
            return value
        damaged(name, tr("it is not a JSON object"))
    return None


def version_of(stored: Json) -> int:
    """A file that was written by hand may lack its version."""
    return version if type(version := stored.get("version")) is int else 1


def write_json(name: str, value: Json) -> bool:
    """Whether it was written. A file of a later version, which its reader has reported, is never replaced."""
    if home() / name in _damaged and version_of(read_json(name) or {}) > version_of(value):
        return False
    return write_file(name, json.dumps(value, indent=1).encode())


def write_file(name: str, content: bytes) -> bool:
    """Whether the file was written, which is whole or not at all. Only this user can read it, as some hold keys."""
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
    """Rename a damaged file, to be mended by hand. A partly wrong file is kept only once, as its faults persist."""
    path = home() / name
    names = (path.with_suffix(".damaged" if number == 1 else f".{number}.damaged") for number in count(1))
    if path.exists() and not (path.with_suffix(".damaged").exists() and read_json(name) is not None):
        path.replace(next(kept for kept in names if not kept.exists()))


def write_whole(path: Path, content: bytes, mode: int = 0o666, *, sync: bool = False) -> None:
    """Raises OSError if that fails, and then any earlier file is as it was."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        draft.touch(mode)
        with draft.open("wb") as file:
            file.write(content)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def remove(name: str) -> None:
    with suppress(OSError):
        (home() / name).unlink()


def lock(file: FileIO) -> bool:
    """False if another process holds the lock. The file itself is locked, so the lock dies with the process."""
    try:
        if sys.platform == "win32":
            import msvcrt

            file.seek(2**31 - 2)  # Windows bars readers from a locked byte, so take one far away.
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            file.seek(0)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some POSIX file systems have no locks at all. Under wine a held lock sets no errno, so Windows ignores it.
        return sys.platform != "win32" and error.errno not in (errno.EACCES, errno.EAGAIN)
    return True
