"""Counts a turn on the mtime clock, and saves it."""

import json
import os
import time
from collections.abc import Callable

from discuss_guard import __version__
from discuss_guard.clocks.paste import shell_for
from discuss_guard.core.compare import compare, moves, redated
from discuss_guard.core.discussion import Discussion, Setting
from discuss_guard.core.errors import GuardError
from discuss_guard.core.layout import Layout
from discuss_guard.core.state import Sight
from discuss_guard.core.text import short_hash
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.lock import locked
from discuss_guard.sources.scan import file_stamp, stamp
from discuss_guard.sources.site import Site, open_site
from discuss_guard.sources.worktree import Worktree


class Recording:
    """One look at the working tree. The caller holds the lock."""

    def __init__(self, site: Site, cache: Cache, *, rebuild: bool = False, here: str | None = None) -> None:
        self._site, self._cache, self._file = site, cache, site.snapshot_file(cache)
        self.snapshot, self.repairs = self._file.load_or_rebuild() if rebuild else (self._file.load(), [])
        self.config, self.here = site.config(self.snapshot), here
        layout = Layout(self.config)
        self._look = cache.touch("lock")
        self.worktree = tree = Worktree(site, layout)
        self.faults = tree.unchecked()
        self._setting = Setting(
            site.root, self.config, layout, time.time(), shell_for(site, "files", here), tree.paths(), tree.exists
        )
        cached = cache.read_json("stamps.json")
        self._stamps = cached if cached.get("") == self._seal() else {}
        self.rounds: list[Discussion] = []
        """The discussions for which a round was counted."""
        self.notes: list[str] = []
        self.is_complete = True
        """Until a file's stamp changes, another look would find nothing new."""

    def count(self, *, new_turn: bool = True, is_ours: Callable[[str], bool] = lambda key: True) -> None:
        """`is_ours` says whether the conversation may have touched a discussion."""
        states, tree = self.snapshot.states, self.worktree
        gone = {key: state for key, state in states.items() if key not in tree.folders and not tree.is_obscured(key)}
        new = {key: sight for key in tree.keys if gone and key not in states and (sight := self.sight(key))}
        for key, old_key in moves(gone, new).items():
            self.snapshot.put(key, gone[old_key], old_key)
        for key in gone:
            self.snapshot.drop(key)
        read = []
        for key in tree.keys:
            if (key in states or self.is_active(key)) and self._stamps.get(key) != tree.stamp(key):
                read.append(key)
                self._stamps.pop(key, None)
                if self._compare(key, new_turn, is_ours) and tree.is_older_than(key, self._look):
                    self._stamps[key] = tree.stamp(key)
                else:
                    self.is_complete = False
        self.notes += tree.notes(set(read))

    def save(self) -> None:
        self._file.save(self.snapshot)
        stamps = {key: value for key, value in self._stamps.items() if key in self.snapshot.states}
        self._cache.write("stamps.json", json.dumps({**stamps, "": self._seal()}).encode())

    def is_active(self, key: str) -> bool:
        return self.config.is_active(self.worktree.changed_at(key), self._setting.now)

    def sight(self, key: str) -> Sight | None:
        try:
            return self.worktree.look(key)
        except GuardError as error:
            self.faults.append(str(error))
            return None

    def discussion(self, key: str) -> Discussion | None:
        """With its saved state, or at first sight."""
        sight = self.sight(key)
        return sight and Discussion(key, sight, self.snapshot.states.get(key) or compare(None, sight), self._setting)

    def _compare(self, key: str, new_turn: bool, is_ours: Callable[[str], bool]) -> bool:
        """Whether the snapshot now has the discussion as it is."""
        before, sight = self.snapshot.states.get(key), self.sight(key)
        if sight is None:
            return False
        if before and not before.sight.mark and self._came_with_the_snapshot(sight):
            before = redated(before, sight)
        state = compare(before, sight, mtimes=self.config.compare, new_turn=new_turn)
        if state is before:
            return True
        # Taking over an entry that has no digests is nobody's edit, unless it would count against them.
        if before and (before.sight.mark or state.change_count > before.change_count) and not is_ours(key):
            return False
        discussion = Discussion(key, sight, state, self._setting)
        self.snapshot.put(key, state._replace(baseline=discussion.baseline))
        self.notes += discussion.remarks()
        if before and state.round > before.round:
            self.rounds.append(discussion)
        return True

    def _came_with_the_snapshot(self, sight: Sight) -> bool:
        """Without digests, only this tells a clone from an edit: git wrote both files at once, and then its index."""
        index = os.path.join(self._site.top or self._site.folder, ".git", "index")
        if not os.path.isfile(index):
            return False
        written = os.path.getmtime(self._file.path)
        return written <= sight.outline.mtime <= sight.changed_at <= min(written + 10, os.path.getmtime(index))

    def _seal(self) -> str:
        """The stamps hold only for one snapshot file under one config."""
        return short_hash(stamp(__version__, json.dumps(self._site.settings), file_stamp(self._file.path)))


def has_nothing_to_record(site: Site) -> bool:
    """Then not even the cache is written."""
    if os.path.lexists(site.snapshot_file().path):
        return False
    worktree = Worktree(site, Layout(site.config()))
    return not worktree.keys and not worktree.unchecked()


def record_turn(folder: str) -> None:
    """`check --record`, for agents that have no stop hook."""
    site = open_site(folder)
    if not has_nothing_to_record(site):
        cache = Cache(site.root_path)
        with locked(cache):
            recording = Recording(site, cache)
            recording.count()
            recording.save()
