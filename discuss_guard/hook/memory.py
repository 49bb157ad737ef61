"""What the hook keeps in the cache between stops: whom it held, whether all is quiet, and how it fared."""

import json
import os
import time

from discuss_guard import __version__
from discuss_guard.core.names import SNAPSHOT
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.scan import Entry, file_stamp, stamp

MAX_HOLDS = 3
IDLE, FAULT, RAN = "idle", "last-fault", "ran-"
_HOLDS = "holds.json"
_CONVERSATIONS = 100


def idle_stamp(root: str, entries: list[Entry], config: bytes, clock: str) -> bytes:
    """While this stays the same, a stop has nothing to do."""
    return stamp(__version__, clock, config, file_stamp(os.path.join(root, SNAPSHOT)), entries)


def last_hold(cache: Cache, conversation: str) -> tuple[int, float]:
    """How many stops in a row were held, and when the last one was."""
    match cache.read_json(_HOLDS).get(conversation):
        case [int(streak), float(when)] if streak > 0:
            return streak, when
    return 0, 0.0


def set_holds(cache: Cache, conversation: str, streak: int) -> None:
    """The caller holds the lock."""
    holds = cache.read_json(_HOLDS)
    if holds.pop(conversation, None) is None and not streak:
        return
    if streak:
        holds[conversation] = [streak, time.time()]
    cache.write(_HOLDS, json.dumps(dict(list(holds.items())[-_CONVERSATIONS:])).encode())


def is_same_stop(held_at: float, started: float) -> bool:
    """A hold made while we were already running is for this very stop: the agent called us twice."""
    return started < held_at <= time.time()
