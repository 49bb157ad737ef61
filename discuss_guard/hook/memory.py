"""What the hook keeps in the cache between stops: whom it held, whether all is quiet, and how it fared."""

import json
import os
import time

from discuss_guard import __version__
from discuss_guard.core.names import SNAPSHOT
from discuss_guard.hook.stop import Stop
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.scan import Entry, file_stamp, stamp

MAX_HOLDS = 3
FAILED = "Could not check: "
IDLE, FAULT, RAN = "idle", "last-fault", "ran-"
_HOLDS = "holds.json"
_CONVERSATIONS = 100


def idle_stamp(root: str, entries: list[Entry], config: bytes, clock: str) -> bytes:
    """While this stays the same, a stop has nothing to do."""
    return stamp(__version__, clock, config, file_stamp(os.path.join(root, SNAPSHOT)), entries)


class LastStop:
    """A conversation's last stop, remembered from the first time that it was held."""

    def __init__(self, cache: Cache, stop: Stop) -> None:
        self._cache, self._stop = cache, stop
        self._all = cache.read_json(_HOLDS)
        self._streak, self._when, self._id, self._repeated = 0, 0.0, "", False
        match self._all.get(stop.conversation):
            case [int(streak), float(when), str(id), bool(repeated)]:
                self._streak, self._when, self._id, self._repeated = streak, when, id, repeated

    @property
    def streak(self) -> int:
        """How many stops in a row were held before this one."""
        # No stop calls us three times, so by then the id is one that does not tell stops apart.
        return 0 if self._overlaps() or (self._repeated and self._id == self._stop.id) else self._streak

    @property
    def is_pending(self) -> bool:
        return self._streak > 0

    def is_this_one(self, saw_a_change: bool) -> bool:
        """Cursor and Copilot also run Claude Code's hooks, so one stop can call us twice."""
        if self._overlaps():
            return True
        is_repeat = self._id == self._stop.id != "" and not self._repeated and not saw_a_change
        if is_repeat:
            self._save([self._streak, self._when, self._id, True])
        return is_repeat

    def replace(self, streak: int) -> None:
        if streak or self._when:
            self._save([streak, time.time(), self._stop.id, False])

    def _overlaps(self) -> bool:
        """It was saved while we were already running."""
        return self._stop.started < self._when <= time.time()

    def _save(self, entry: list[object]) -> None:
        self._all.pop(self._stop.conversation, None)
        recent = [*self._all.items(), (self._stop.conversation, entry)][-_CONVERSATIONS:]
        self._cache.write(_HOLDS, json.dumps(dict(recent)).encode())
