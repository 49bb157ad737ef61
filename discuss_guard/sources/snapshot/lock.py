"""One writer of the snapshot and the cache at a time."""

import contextlib

from discuss_guard.sources.disk.lock import locked_path
from discuss_guard.sources.snapshot.cache import Cache

LOCK_FILE = "lock"
HOOK_TIMEOUT_SECONDS = 3
COMMAND_TIMEOUT_SECONDS = 30


def locked(cache: Cache, timeout: float = HOOK_TIMEOUT_SECONDS) -> contextlib.AbstractContextManager[None]:
    return locked_path(cache.writable_path(LOCK_FILE), timeout)
