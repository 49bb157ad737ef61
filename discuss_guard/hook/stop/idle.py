"""The idle path: tells, without reading any discussion, that a stop has nothing to do in a workspace."""

import contextlib

from discuss_guard import __version__
from discuss_guard.check.git_activity import GitActivity
from discuss_guard.errors import GuardError
from discuss_guard.hook.event import StopEvent
from discuss_guard.hook.stop import traces
from discuss_guard.hook.stop.loop_guard import LoopGuard
from discuss_guard.sources.config.discovery import find_top, guess_root_path, read_config_file
from discuss_guard.sources.snapshot.cache import Cache
from discuss_guard.sources.worktree.scan import Scan, snapshot_stamp, stamp

IDLE_STAMP = "idle"


class IdleCheck:
    """One look at a workspace. If it is not idle, the full turn goes on with the scan made here."""

    def __init__(self, folder: str, event: StopEvent) -> None:
        self.folder = folder
        self.scan: Scan | None = None
        self.holds_in_a_row = 0
        try:
            self.is_idle = self._look(event)
        except (OSError, GuardError):
            self.is_idle = False  # the full turn meets the same error, and reports it

    def _look(self, event: StopEvent) -> bool:
        config_data = read_config_file(self.folder)
        root_path = guess_root_path(self.folder, config_data)
        if root_path is None:
            return False
        cache = Cache(root_path)
        loop_guard = LoopGuard(cache, event)
        self.holds_in_a_row = loop_guard.holds_in_a_row
        self.scan = Scan(root_path, self.folder)
        if loop_guard.was_held or cache.read(IDLE_STAMP) != idle_stamp(self.scan, config_data, event):
            return False
        if event.can_write and cache.read(event.deferred_file):
            return False
        with contextlib.suppress(OSError):  # read-only, with nothing to save
            cache.touch(traces.last_run(event.agent))
            GitActivity(cache, find_top(self.folder)).save()  # what git has done so far changed no discussion
        return True


def idle_stamp(scan: Scan, config_data: bytes, event: StopEvent) -> bytes:
    """While this stays the same, a stop has nothing to do."""
    return stamp(__version__, event.clock, config_data, snapshot_stamp(scan.root_path), scan.files, scan.failures)
