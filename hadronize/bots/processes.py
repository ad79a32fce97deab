"""Ending a process together with all that it started."""

import os
import signal
import sys
from contextlib import suppress

_contained = False


def contained() -> bool:
    """Whether this process has called `contain`, as an arena's worker does."""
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


def keep_blas_to_one_thread() -> None:
    """Call this before NumPy loads. Our matrices are small, and more threads would only fight the other workers."""
    names = "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"
    # Each of those would overrule OMP_NUM_THREADS, so a number that the user has given goes into them all.
    given = next(filter(None, map(os.environ.get, ("OMP_NUM_THREADS", *names))), "1").partition(",")[0]
    for name in names:
        os.environ.setdefault(name, given)


def die_with(parent: int) -> None:
    """End this contained process, and all that it started, once that pipe from its parent is closed.

    A thread could not watch for that, since a bot that is stuck in a regular expression lets no other thread run.
    On Windows, the parent's `adopt` does it.
    """
    if sys.platform != "win32" and os.fork() == 0:
        try:
            os.closerange(0, parent)
            os.closerange(parent + 1, 4096)
            os.read(parent, 1)
        finally:
            os.killpg(0, signal.SIGKILL)


def adopt(child: int) -> None:
    """On Windows, have a child end when this process does. Elsewhere, the child watches for that itself."""
    if sys.platform == "win32":
        _join_job(child)


def kill_group(leader: int) -> None:
    """Kill a process group. On Windows there is no need: a contained process takes its children with it."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


if sys.platform == "win32":

    def _join_job(pid: int | None = None) -> None:
        """Put a process, or this one, in a job that is killed when this one ends."""
        import ctypes

        kernel32 = ctypes.WinDLL("kernel32")
        if pid is None:
            kernel32.SetConsoleCtrlHandler(None, True)  # Children inherit this deafness to Ctrl-C.
        kernel32.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel32.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, all zero but for KILL_ON_JOB_CLOSE in its LimitFlags.
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        limits[4] = 0x2000
        kernel32.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        kernel32.OpenProcess.restype = ctypes.c_void_p
        process = -1 if pid is None else kernel32.OpenProcess(0x0101, False, pid)  # To set a quota, and to terminate.
        kernel32.AssignProcessToJobObject(job, ctypes.c_void_p(process))
