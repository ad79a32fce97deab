"""Ending a process together with all that it started."""

import os
import signal
import sys
from contextlib import suppress

_contained = False


def contained() -> bool:
    return _contained


def contain() -> None:
    """Tie to this process whatever it starts from now on, and keep the terminal's Ctrl-C from them all."""
    global _contained
    _contained = True
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        _join_job()
    else:
        os.setsid()


def kill_group(leader: int) -> None:
    """On Windows there is nothing to do: a contained process takes the others with it."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


if sys.platform == "win32":

    def _join_job() -> None:
        import ctypes

        kernel32 = ctypes.WinDLL("kernel32")
        kernel32.SetConsoleCtrlHandler(None, True)  # Children inherit this deafness to Ctrl-C.
        kernel32.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel32.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, all zero but for KILL_ON_JOB_CLOSE in its LimitFlags.
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        limits[4] = 0x2000
        kernel32.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        kernel32.AssignProcessToJobObject(job, ctypes.c_void_p(-1))
