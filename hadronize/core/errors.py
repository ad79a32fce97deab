"""The errors that a user can meet, and the tracebacks of their own code. Each is written to be shown as it is."""

import sys
from typing import Literal

from hadronize.core.language import N_, tr

Cause = Literal["error", "illegal", "timeout", "crash"]
CAUSES: tuple[Cause, ...] = ("error", "illegal", "timeout", "crash")
# Python has the system's reasons only in English. These are the common ones, for `os_reason`.
OS_REASONS = (
    N_("No such file or directory"),
    N_("Permission denied"),
    N_("No space left on device"),
    N_("Read-only file system"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File exists"),
)


class HadronizeError(Exception):
    """The base of every error that Hadronize raises on purpose."""


class BadInput(HadronizeError, ValueError):
    """An argument, an answer or a file was refused."""


class IllegalMove(HadronizeError, ValueError):
    """The rules do not allow this move, or the game is over."""


class BotError(HadronizeError):
    """A bot raised, answered illegally, ran out of time or died."""

    def __init__(self, message: str, cause: Cause = "error") -> None:
        super().__init__(message)
        self.cause = cause


class ModError(HadronizeError):
    """A mod raised, made an impossible state or answered without end."""


class TooManyOutcomes(HadronizeError):
    """A mod's draws are too many for a model to list."""


def os_reason(error: OSError) -> str:
    return tr(str(error.strerror))


def clause(cause: object) -> str:
    """A message without its full stop, to go inside a sentence."""
    return str(cause).rstrip(".。")


def user_traceback(error: BaseException) -> str:
    """The traceback of a user's code, without our own frames that called it."""
    import traceback

    trace = error.__traceback__
    while trace and str(trace.tb_frame.f_globals.get("__name__")).startswith("hadronize."):
        trace = trace.tb_next
    frames = traceback.format_tb(trace)[-12:] if trace else []
    return "".join(frames + traceback.format_exception_only(error)).rstrip() + how_to_install(error)


def how_to_install(error: BaseException) -> str:
    """Advice to add to a failed import's message, since pipx and uvx hide a user's other packages."""
    if not isinstance(error, ModuleNotFoundError) or not error.name or "." in error.name:
        return ""
    return (
        f"\nIf {error.name} is a package, add it to the Python that runs Hadronize, by its name on PyPI:"
        f"\n  under pipx:  pipx inject hadronize {error.name}"
        f"\n  under uvx:   uvx --with {error.name} --from ... hadronize ..."
        f"\n  otherwise:   {sys.executable} -m pip install {error.name}"
    )
