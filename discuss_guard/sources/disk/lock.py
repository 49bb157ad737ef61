"""An exclusive lock, which the system frees when its holder dies.

It is not the filelock package, because importing that would add 50 ms to every turn.
"""

import contextlib
import os
import sys
import time
from collections.abc import Iterator

from discuss_guard.errors import GuardError
from discuss_guard.sources.disk.files import OPEN_FLAGS

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


@contextlib.contextmanager
def locked_path(path: str, timeout: float) -> Iterator[None]:
    """Locks a file, which it creates if need be. Except on Windows, it can also lock a folder."""
    flags = os.O_RDONLY if os.path.isdir(path) else os.O_RDWR | os.O_CREAT | OPEN_FLAGS
    descriptor = os.open(path, flags, 0o666)
    try:
        deadline = time.monotonic() + timeout
        while not _try_lock(descriptor):
            if time.monotonic() > deadline:
                raise GuardError(f"{path}: another discuss-guard holds this lock. If it hangs, end it.")
            time.sleep(0.01)
        yield
    finally:
        os.close(descriptor)


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
