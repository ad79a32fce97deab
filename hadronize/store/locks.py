"""Keeping a file to one process."""

import errno
import sys
from io import FileIO


def lock(file: FileIO) -> bool:
    """False if another process has it. The file itself is locked, so the lock dies with the process."""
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
        # Some POSIX file systems have no locks at all. Under wine a held lock sets no errno, so it is not asked.
        return sys.platform != "win32" and error.errno not in (errno.EACCES, errno.EAGAIN)
    return True
