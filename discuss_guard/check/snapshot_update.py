"""Counts a turn on the mtime clock, and saves it.

The cache keeps each outline as the last turn left it, so that the next turn can tell what it withdrew.
"""

import json
import os
import time
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from discuss_guard import __version__
from discuss_guard.check.ignored_records import with_ignored_records_seen
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Change, Discussion
from discuss_guard.rounds.combine import with_mtimes
from discuss_guard.rounds.compare import changed_records, compare, detect_renames
from discuss_guard.rules.finding import Trigger
from discuss_guard.sources.config.workspace import open_workspace
from discuss_guard.sources.disk.files import remove
from discuss_guard.sources.snapshot.lock import LOCK_FILE, locked
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.sources.worktree.scan import snapshot_stamp, stamp
from discuss_guard.text.digest import Content, digest, short_hash
from discuss_guard.workspace.files import DiscussionFiles, File, FileKind

_STAMPS = "stamps.json"
_CHECKOUT_SECONDS = 10


class TurnChange(NamedTuple):
    discussion: Discussion
    trigger: Trigger
    edited_records: Collection[str] = ()


class SnapshotUpdate:
    """Brings the snapshot up to the working tree. The caller holds the lock.

    The cache keeps a stamp for each discussion, so that only those whose stamp changed are read.
    """

    def __init__(self, worktree: Worktree, *, rebuild_if_damaged: bool = False) -> None:
        workspace = worktree.workspace
        if worktree.scan.snapshot_stamp != snapshot_stamp(workspace.root_path):
            worktree = Worktree(workspace)  # another process has saved what may be newer than our scan
        self.worktree = worktree
        self._workspace = workspace
        self._file = workspace.snapshot_file()
        self.rebuild_note: str | None = None
        if rebuild_if_damaged:
            self.snapshot, self.rebuild_note = self._file.load_or_rebuild()
        else:
            self.snapshot = self._file.load()
        self.config = workspace.config(self.snapshot)
        self._decisions: dict[str, bytes] = {}
        """The decisions of the changed discussions, by path. Loading all decisions would slow every turn."""
        self._context = CheckContext(
            workspace.root, self.config, workspace.layout, time.time(), worktree, self._decisions
        )
        self._started_at = workspace.cache.touch(LOCK_FILE)
        self._stamps = _read_stamps(worktree, self._cache_key())
        self.changes: list[TurnChange] = []
        """The changes that may trigger a rule."""
        self.changed: list[Discussion] = []
        """Every discussion that got a new state."""
        self.notes: list[str] = []
        self.unchecked = worktree.unchecked()
        self.is_complete = True
        """True if the next turn may take the idle path."""

    def count(self, *, new_turn: bool = True, is_ours: Callable[[str], bool] = lambda key: True) -> None:
        """Compares each discussion that changed. `is_ours` says whether this conversation may have touched it."""
        self._follow_renames_and_deletions()
        changed = _keys_to_compare(self.worktree, self._stamps, self.snapshot.states)
        for key in changed:
            self._stamps.pop(key, None)
            is_up_to_date = self._update(key, new_turn, is_ours)
            if is_up_to_date and self.worktree.is_older_than(key, self._started_at):
                self._stamps[key] = self.worktree.stamp(key)
            else:
                self.is_complete = False
        self.notes += self.worktree.notes(set(changed))

    def save(self) -> None:
        self._file.save(self.snapshot)
        stamps = {key: value for key, value in self._stamps.items() if key in self.snapshot.states}
        self._workspace.cache.write_json(_STAMPS, {"key": self._cache_key(), "stamps": stamps})

    def discussion(self, key: str) -> Discussion | None:
        """A discussion that the snapshot has, with its saved state. None if it cannot be read."""
        files = self._read(key)
        return files and Discussion(key, files, self._context, self.snapshot.states[key])

    def changed_since(self, key: str, outline: bytes, digests: Mapping[str, str], saved_at: float) -> Discussion | None:
        """The discussion, with its change since it had that outline and those records. None if it is gone."""
        files = self._read(key) if key in self.snapshot.states and key in self.worktree.folders else None
        if files is None:
            return None
        self._keep_decisions(key, files)
        then = files.outline._replace(data=outline, digest=digest(outline))
        context = self._context.with_files(_FilesOlderThan(saved_at, self.worktree, key))
        earlier = Discussion(key, _with_untouched_records(then, digests, files), context) if outline else None
        return Discussion(key, files, self._context, self.snapshot.states[key], Change(earlier, touched=self.changed))

    def _follow_renames_and_deletions(self) -> None:
        states = self.snapshot.states
        gone_keys = [key for key in states if key not in self.worktree.folders and self.worktree.is_fully_listed(key)]
        gone = {key: states[key].files for key in gone_keys}
        if not gone:
            return
        new = {key: files for key in self.worktree.keys if key not in states and (files := self._read(key))}
        for key, old_key in detect_renames(gone, new).items():
            self.snapshot.put(key, states[old_key], old_key)
        for key in gone:
            self.snapshot.drop(key)
            remove(self._workspace.cache.path(_last_outline(key)))

    def _update(self, key: str, new_turn: bool, is_ours: Callable[[str], bool]) -> bool:
        """Compares one discussion. Returns whether the snapshot now has it as it is."""
        files = self._read(key)
        if files is None:
            return False
        stored = self.snapshot.states.get(key)
        before = with_ignored_records_seen(stored, files, key, self._workspace, self.config.compare)
        if before and not before.files.has_digests and self._was_checked_out_with_snapshot(files):
            before = before._replace(files=with_mtimes(before.files, files))
        state = compare(before, files, compare_by=self.config.compare, new_turn=new_turn)
        if state is before:
            adr_came_or_went = state.files.outline.linked_adrs != files.outline.linked_adrs
            if adr_came_or_went or state is not stored:
                self.snapshot.put(key, state._replace(files=files))
            self._workspace.cache.write(_last_outline(key), files.outline.data or b"")
            return True
        # An entry of the discuss-for-specs hook changes just by gaining digests. Only a higher count shows an edit.
        is_edit = before is not None and (before.files.has_digests or state.change_count > before.change_count)
        if is_edit and not is_ours(key):
            return False
        earlier = before and _before_the_turn(key, before.files, files, self.worktree, self._context)
        discussion = Discussion(key, files, self._context, state, Change(earlier, touched=self.changed))
        self.snapshot.put(key, state)
        self._workspace.cache.write(_last_outline(key), files.outline.data or b"")
        self.notes += discussion.unreadable_file_notes()
        self.changed.append(discussion)
        self._keep_decisions(key, files)
        if before is None:
            self.changes.append(TurnChange(discussion, Trigger.FIRST_SIGHT))
        elif state.round > before.round:
            self.changes.append(TurnChange(discussion, Trigger.NEW_ROUND))
        elif before.files.has_digests:
            edited = changed_records(before.files, files) & files.records.keys()
            self.changes.append(TurnChange(discussion, Trigger.EDITED_RECORD, edited))
        return True

    def _keep_decisions(self, key: str, files: DiscussionFiles) -> None:
        for name, file in files.records_of(FileKind.DECISION).items():
            self._decisions[f"{self._workspace.root}/{key}/{name}"] = file.data or b""

    def _read(self, key: str) -> DiscussionFiles | None:
        try:
            return self.worktree.read(key)
        except GuardError as error:
            self.unchecked.append(str(error))
            return None

    def _was_checked_out_with_snapshot(self, files: DiscussionFiles) -> bool:
        """True if git wrote the snapshot, then these files, and then its index, as a clone does.

        Where an entry has no digests, only this tells a clone from an edit.
        """
        index = os.path.join(self._workspace.top or self._workspace.folder, ".git", "index")
        if not os.path.isfile(index):
            return False
        earliest = os.path.getmtime(self._file.path)
        latest = min(earliest + _CHECKOUT_SECONDS, os.path.getmtime(index))
        return earliest <= files.outline.mtime and files.changed_at <= latest

    def _cache_key(self) -> str:
        """The stamps hold only for one snapshot file under one config."""
        config = json.dumps(self._workspace.config_values)
        return short_hash(stamp(__version__, config, snapshot_stamp(self._workspace.root_path)))


def keys_changed_since_last_save(worktree: Worktree) -> list[str]:
    """A forecast of the discussions that an update will compare. It needs no lock."""
    stamps = _read_stamps(worktree)
    return _keys_to_compare(worktree, stamps, followed=stamps)


def _keys_to_compare(worktree: Worktree, stamps: dict[str, object], followed: Collection[str]) -> list[str]:
    """The discussions that have a new stamp, and are followed already or active."""
    keys = [key for key in worktree.keys if key in followed or worktree.is_active(key)]
    return [key for key in keys if stamps.get(key) != worktree.stamp(key)]


def _read_stamps(worktree: Worktree, cache_key: str | None = None) -> dict[str, object]:
    cached = worktree.workspace.cache.read_json(_STAMPS)
    stamps = cached.get("stamps")
    return stamps if isinstance(stamps, dict) and cache_key in (None, cached.get("key")) else {}


def has_nothing_to_count(worktree: Worktree) -> bool:
    """True if there is no discussion and no snapshot. Then not even the cache is written."""
    return not worktree.keys and not worktree.unchecked() and not worktree.scan.snapshot_stamp


def count_turn(folder: str) -> dict[str, Change]:
    """`check --record`, for agents that have no stop hook. Returns what the turn did to each discussion."""
    worktree = Worktree(open_workspace(folder))
    if has_nothing_to_count(worktree):
        return {}
    with locked(worktree.workspace.cache):
        update = SnapshotUpdate(worktree)
        update.count()
        update.save()
    return {discussion.key: discussion.change for discussion in update.changed if discussion.change}


def _before_the_turn(
    key: str, stored: DiscussionFiles, now: DiscussionFiles, worktree: Worktree, context: CheckContext
) -> Discussion | None:
    """The discussion with its last outline, and with only the records that are untouched since.

    None if the cache does not have the outline that the snapshot has.
    """
    cache = worktree.workspace.cache
    data = cache.read(_last_outline(key))
    if not data or digest(data) != stored.outline.digest:
        return None
    digests = {name: file.digest for name, file in stored.records.items()}
    files = _with_untouched_records(stored.outline._replace(data=data), digests, now)
    saved_at = os.path.getmtime(cache.path(_last_outline(key)))
    return Discussion(key, files, context.with_files(_FilesOlderThan(saved_at, worktree, key)))


def _with_untouched_records(outline: File, digests: Mapping[str, str | None], now: DiscussionFiles) -> DiscussionFiles:
    untouched = {name: file for name, file in now.records.items() if digests.get(name) == file.digest}
    return DiscussionFiles.of(now.outline_name, outline, untouched)


def _last_outline(key: str) -> str:
    """The name of the cache file that holds the discussion's outline as the last turn left it."""
    return f"outline-{short_hash(key)}"


class _FilesOlderThan:
    """The working tree, less the files of other discussions and the ADRs that were written after a given time."""

    def __init__(self, time: float, worktree: Worktree, key: str) -> None:
        self._time = time
        self._worktree = worktree
        self._own_folder = f"{worktree.workspace.root}/{key}/"
        self.paths_under_root = worktree.paths_under_root
        self.adr_paths = worktree.adr_paths

    def exists(self, path: str) -> bool:
        return self._worktree.exists(path)

    def content(self, path: str) -> Content | None:
        content = self._worktree.content(path)
        if content is None or path.startswith(self._own_folder):
            return content
        return content if os.path.getmtime(os.path.join(self._worktree.workspace.folder, path)) <= self._time else None
