"""The standard streams, made safe for any text on any terminal."""

import atexit
import codecs
import io
import locale
import os
import signal
import sys
from contextlib import suppress
from types import FrameType
from typing import TextIO

from hadronize.core.names import printable
from hadronize.draw.glyphs import TO_ASCII


class Stopped(KeyboardInterrupt):
    """A signal other than Ctrl-C. It unwinds the same way, so that everything is put back."""

    def __init__(self, number: int) -> None:
        self.number = number


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    from hadronize.core.text import cell_len

    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(TO_ASCII.get(ord(char)) or "?" * cell_len(char) for char in missing), error.end


def _stop(number: int, frame: FrameType | None) -> None:
    raise Stopped(number)


def prepare() -> None:
    codecs.register_error("hadronize", _stand_in)
    # Read here, because pipx starts Python with -E.
    chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed by whoever started us.
            setattr(sys, name, open(os.devnull, "r+", encoding="utf-8"))  # noqa: SIM115, PTH123
        stream = getattr(sys, name)
        if not isinstance(stream, io.TextIOWrapper):
            continue
        encoding = stream.encoding
        with suppress(LookupError):
            if chosen or not is_terminal(stream):
                encoding = codecs.lookup(chosen or "utf-8").name  # Pipes on Windows would be cp1252.
            elif name != "stdin" and os.name == "posix":
                # Python takes the C locale for UTF-8, but its terminal may not.
                encoding = codecs.lookup(locale.getencoding()).name
        stream.reconfigure(encoding=encoding, errors="replace" if name == "stdin" else "hadronize")
    for name in ("SIGTERM", "SIGHUP", "SIGQUIT"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # `nohup` keeps its say.
            signal.signal(number, _stop)


def is_terminal(stream: TextIO) -> bool:
    if not stream.isatty():
        return False
    if sys.platform == "win32":  # NUL claims to be a terminal, and only a console has a mode.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def is_dumb() -> bool:
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")


def has_screen() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout) and not is_dumb()


def claim_stdout() -> TextIO:
    """The real stdout, for us alone. Whatever else prints from now on, in any way, lands on stderr."""
    real = sys.stdout
    real.flush()
    if not is_terminal(real):
        real = os.fdopen(os.dup(real.fileno()), "w", encoding=real.encoding, errors=real.errors, newline="\n")
        atexit.register(_close_quietly, real)
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    return real


def _close_quietly(stream: TextIO) -> None:
    with suppress(OSError):  # Every write is flushed, so this failure has been dealt with once already.
        stream.close()


def broken_for(stream: TextIO, text: str) -> str:
    """Wrap wide text for a terminal. Text that goes down a pipe keeps its lines whole."""
    if text.isascii() or not is_terminal(stream):
        return text
    from hadronize.draw.wrapping import for_terminal

    with suppress(OSError):
        return for_terminal(text, (os.get_terminal_size(stream.fileno()).columns or 80) - 1)
    return text


def warn(text: str) -> None:
    print(broken_for(sys.stderr, printable(text)), file=sys.stderr, flush=True)
