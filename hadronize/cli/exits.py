"""From every way of stopping to one message and an exit code. No traceback gets past here."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import typer
from typer.core import TyperGroup

from hadronize.core.errors import BadInput, HadronizeError
from hadronize.core.language import tr
from hadronize.core.wording import sentences
from hadronize.present.scenes import Quit
from hadronize.terminal.input.lines import InputEnded
from hadronize.terminal.streams import Stopped, warn

CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if os.name == "nt" else (errno.EPIPE,)


def _leave(code: int, message: str = "") -> typer.Exit:
    with suppress(OSError):
        if message:
            warn(message)
    return typer.Exit(code)


@contextmanager
def _exits() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except typer.Exit:
        raise
    except Quit:
        raise _leave(0) from None
    except KeyboardInterrupt as error:
        raise _leave(128 + error.number if isinstance(error, Stopped) else 130) from None
    except (InputEnded, EOFError):
        raise _leave(1, tr("The input ended before the game did.")) from None
    except HadronizeError as error:
        # Translators: {problem} is one or more whole sentences.
        raise _leave(2 if isinstance(error, BadInput) else 1, tr("Error: {problem}", problem=error)) from None
    except typer.TyperException as error:
        # Shown by us, since it may quote an argument with control characters in it.
        context, message = getattr(error, "ctx", None), getattr(error, "format_message", error.__str__)()
        raise _leave(2, f"Error: {message}\nSee '{context.command_path if context else 'hadronize'} --help'.") from None
    except Exception as error:
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):  # It came during a late import.
            raise _leave(130) from None
        if isinstance(error, OSError) and error.errno in CLOSED_PIPE:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or the last flush would fail aloud.
            raise _leave(0) from None
        if os.environ.get("HADRONIZE_DEBUG"):
            raise
        told = tr("Error: {problem}", problem=f"{type(error).__name__}: {error}.")
        advice = tr("This is a fault in Hadronize. {variable} shows where.", variable="HADRONIZE_DEBUG=1")
        raise _leave(1, told if isinstance(error, OSError) else sentences(told, advice)) from None


class Guarded(TyperGroup):
    def make_context(self, *args: Any, **kwargs: Any) -> Any:
        with _exits():
            return super().make_context(*args, **kwargs)

    def invoke(self, ctx: Any) -> Any:
        with _exits():
            return super().invoke(ctx)
