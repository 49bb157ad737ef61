"""One writer of the snapshot at a time. The system frees the lock when its holder dies."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator

from discuss_guard.core.errors import GuardError
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.files import OPEN_FLAGS

PATIENCE_SECONDS = 3

if sys.platform == "win32":
    import msvcrt

    def _take(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _take(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextlib.contextmanager
def locked(cache: Cache) -> Iterator[None]:
    path = cache.writable("lock")
    descriptor = os.open(path, os.O_RDWR | os.O_CREAT | OPEN_FLAGS, 0o666)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not _try(descriptor):
            if time.monotonic() > deadline:
                raise GuardError(
                    f"{path}: another discuss-guard holds this lock. If it hangs, end it or delete the file."
                )
            time.sleep(0.01)
        yield
    finally:
        os.close(descriptor)


def _try(descriptor: int) -> bool:
    try:
        _take(descriptor)
    except (BlockingIOError, PermissionError):
        return False
    return True
