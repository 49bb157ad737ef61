"""One writer at a time. The system frees the lock when its holder dies.

The filelock package would add 50 ms to every turn.
"""

import contextlib
import os
import sys
import time
from collections.abc import Iterator

from discuss_guard.errors import GuardError
from discuss_guard.sources.disk.files import OPEN_FLAGS
from discuss_guard.sources.snapshot.cache import Cache

LOCK_FILE = "lock"
HOOK_TIMEOUT_SECONDS = 3
COMMAND_TIMEOUT_SECONDS = 30

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


@contextlib.contextmanager
def locked(cache: Cache, timeout: float = HOOK_TIMEOUT_SECONDS) -> Iterator[None]:
    path = cache.writable_path(LOCK_FILE)
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT | OPEN_FLAGS, 0o666)
    try:
        deadline = time.monotonic() + timeout
        while not _try_lock(descriptor):
            if time.monotonic() > deadline:
                cure = "If it hangs, end it or delete the file."
                raise GuardError(f"{path}: another discuss-guard holds this lock. {cure}")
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
