"""The errors that a user can meet. Each message is written to be shown as it is."""

from collections.abc import Iterable
from typing import Literal

Cause = Literal["error", "illegal", "timeout", "crash"]
CAUSES: tuple[Cause, ...] = ("error", "illegal", "timeout", "crash")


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


def brief(value: object, limit: int = 80) -> str:
    """A value as a message may quote it: escaped, and short."""
    try:
        text = repr(value)
    except Exception:
        text = f"a {type(value).__name__}"
    return text if len(text) <= limit else text[: limit - 3] + "..."


def listed(words: Iterable[object], last: str = "or") -> str:
    *others, final = map(str, words)
    return f"{', '.join(others)} {last} {final}" if others else final


def nearest(value: str, known: Iterable[str]) -> str:
    """A sentence that suggests the closest known word, if any is close."""
    from difflib import get_close_matches

    close = get_close_matches(value.lower(), list(known), n=1, cutoff=0.5)
    return f" Did you mean '{close[0]}'?" if close else ""


def users_part(error: BaseException) -> str:
    """The traceback of a user's code, without our own frames that called it."""
    import traceback

    trace = error.__traceback__
    while trace and str(trace.tb_frame.f_globals.get("__name__")).startswith("hadronize."):
        trace = trace.tb_next
    frames = traceback.format_tb(trace)[-12:] if trace else []
    return "".join(frames + traceback.format_exception_only(error)).rstrip()
