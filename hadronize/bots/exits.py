"""Keeping a user's code from ending the process of a program that has called us.

Such a bot shares the program's objects, so it cannot be moved to a process of its own. Instead, Python's ways of
ending a process raise SystemExit while it runs. A crash in compiled code cannot be caught.
"""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

ENDING = (signal.SIGTERM, signal.SIGABRT, signal.SIGSEGV, getattr(signal, "SIGKILL", signal.SIGTERM))
# Each function, and whether a call with these arguments would end this process.
EXITS: dict[tuple[Any, str], Callable[..., bool]] = {
    (os, "_exit"): lambda *_: True,
    (os, "abort"): lambda: True,
    (os, "kill"): lambda pid, number: pid == os.getpid() and _is_fatal(number),
    (signal, "raise_signal"): lambda number: _is_fatal(number),
}

_lock = threading.Lock()
_guarded: list[tuple[int, int]] = []  # Process and thread ids, so that a bot's fork may still end itself.
_originals: dict[tuple[Any, str], Callable[..., Any]] = {}


@contextmanager
def exits_as_errors() -> Iterator[None]:
    with _lock:
        if not _guarded:
            for (module, name), ends in EXITS.items():
                _originals[module, name] = original = getattr(module, name)
                setattr(module, name, _wrap(original, ends))
        _guarded.append(here := _here())
    try:
        yield
    finally:
        with _lock:
            _guarded.remove(here)
            for (module, name), original in () if _guarded else _originals.items():
                setattr(module, name, original)


def _here() -> tuple[int, int]:
    return os.getpid(), threading.get_ident()


def _is_fatal(number: int) -> bool:
    return number in ENDING and signal.getsignal(number) in (signal.SIG_DFL, None)


def _wrap(original: Callable[..., Any], ends: Callable[..., bool]) -> Callable[..., Any]:
    @wraps(original)
    def call(*arguments: Any, **keywords: Any) -> Any:
        if _here() in _guarded and ends(*arguments, *keywords.values()):
            raise SystemExit(f"it called {original.__name__}(), which would end the whole process")
        return original(*arguments, **keywords)

    return call
