"""Counts a turn on the mtime clock, and saves it. What git brought during the turn is no round."""

import contextlib
import functools
import json
import time
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, NamedTuple

from discuss_guard import __version__
from discuss_guard.check.git_activity import GitActivity
from discuss_guard.check.ignored_records import with_ignored_records_seen
from discuss_guard.check.last_outlines import FilesOlderThan, LastOutlines, record_digests, with_untouched_records
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Change, Discussion, Trigger
from discuss_guard.rounds.compare import State, compare, detect_renames, without_a_round
from discuss_guard.sources.config.workspace import open_workspace
from discuss_guard.sources.git.ignore_files import ignore_snapshot
from discuss_guard.sources.snapshot.lock import LOCK_FILE, locked
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.sources.worktree.scan import snapshot_stamp, stamp
from discuss_guard.text.digest import digest, short_hash
from discuss_guard.workspace.files import DiscussionFiles, FileKind

if TYPE_CHECKING:
    from discuss_guard.rounds.brought import Version

_STAMPS = "stamps.json"


class TurnChange(NamedTuple):
    discussion: Discussion
    trigger: Trigger
    is_only_a_round: bool = False
    """True if it leaves the items and every record alone, so that only the count can give a new finding."""


class SnapshotUpdate:
    """Brings the snapshot up to the working tree. The caller holds the lock.

    The cache keeps a stamp for each discussion, so that only those whose stamp changed are read.
    """

    def __init__(
        self, worktree: Worktree, *, rebuild_if_damaged: bool = False, only_new_items_count: bool = False
    ) -> None:
        workspace = worktree.workspace
        if worktree.scan.snapshot_stamp != snapshot_stamp(workspace.root_path):
            worktree = Worktree(workspace)  # another process has saved what may be newer than our scan
        self.worktree = worktree
        self._workspace = workspace
        self._file = workspace.snapshot_file()
        self.rebuild_note: str | None = None
        if rebuild_if_damaged:
            self.snapshot, self.rebuild_note = self._file.load_or_rebuild(worktree)
        else:
            self.snapshot = self._file.load(worktree)
        self.config = workspace.config(self.snapshot)
        self._decisions: dict[str, bytes] = {}
        """The decisions of the changed discussions, by path. Loading all decisions would slow every turn."""
        self._context = CheckContext(
            workspace.root, self.config, workspace.layout, time.time(), worktree, self._decisions
        )
        self._started_at = workspace.cache.touch(LOCK_FILE)
        stamps = workspace.cache.read_json(_STAMPS).get(self._cache_key())
        self._stamps = stamps if isinstance(stamps, dict) else {}
        self._only_new_items_count = only_new_items_count
        self._last_outlines = LastOutlines(worktree)
        self._git = GitActivity(workspace.cache, workspace.top)
        self._gone: list[Discussion] = []
        """The discussions that the turn deleted, as they were before it, without their records."""
        self.changes: list[TurnChange] = []
        """The changes that may trigger a rule."""
        self.changed: list[Discussion] = []
        """Every discussion that got a new state."""
        self.notes: list[str] = []
        self.unchecked = worktree.unchecked()
        self.is_complete = True
        """True if the next turn may take the idle path."""

    def count(
        self, *, new_turn: bool = True, keys_of_others: Callable[[list[str]], Collection[str]] = lambda keys: ()
    ) -> None:
        """Compares each discussion that changed. `keys_of_others` picks those that this conversation did not touch."""
        self._follow_renames_and_deletions()
        followed = [key for key in self.worktree.keys if key in self.snapshot.states or self.worktree.is_active(key)]
        changed = [key for key in followed if self._stamps.get(key) != self.worktree.stamp(key)]
        others = keys_of_others(changed)
        for key in changed:
            self._stamps.pop(key, None)
            is_up_to_date = self._update(key, new_turn, is_ours=key not in others)
            if is_up_to_date and self.worktree.is_older_than(key, self._started_at):
                self._stamps[key] = self.worktree.stamp(key)
            else:
                self.is_complete = False
        self._copy_inactive_outlines()
        self.notes += self.worktree.notes(set(changed))

    def save(self) -> None:
        if self.snapshot.is_changed or self.worktree.scan.snapshot_stamp:
            ignore_snapshot(self._workspace.root_path)
        self._file.save(self.snapshot)
        self._git.save()
        stamps = {key: value for key, value in self._stamps.items() if key in self.snapshot.states}
        self._workspace.cache.write_json(_STAMPS, {self._cache_key(): stamps})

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
        context = self._context.with_files(FilesOlderThan(saved_at, self.worktree, key))
        earlier = Discussion(key, with_untouched_records(then, digests, files), context) if outline else None
        return Discussion(key, files, self._context, self.snapshot.states[key], self._change(earlier))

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
            if files := self._last_outlines.files_of(key, states[key]):
                self._gone.append(Discussion(key, files._replace(records={}), self._context))
            self.snapshot.drop(key)
        self._last_outlines.keep_only([*states, *self.worktree.folders])

    def _copy_inactive_outlines(self) -> None:
        """The snapshot leaves these out. When a turn edits one, the copy tells its old items from new ones."""
        inactive = [key for key in self.worktree.keys if key not in self._stamps and not self.worktree.is_active(key)]
        for key in self._last_outlines.missing_among(inactive) if inactive else ():
            with contextlib.suppress(GuardError):  # it is reported when the discussion becomes active
                self._last_outlines.save(key, self.worktree.read(key))

    def _update(self, key: str, new_turn: bool, is_ours: bool) -> bool:
        """Compares one discussion. Returns whether the snapshot now has it as it is."""
        files = self._read(key)
        if files is None:
            return False
        stored = self.snapshot.states.get(key)
        before = with_ignored_records_seen(stored, files, key, self._workspace, self.config.compare)
        if before is None:
            then = self._last_outlines.files_outside_snapshot(key, files)
        else:
            then = self._last_outlines.files_of(key, before)
        if self._git.moves and compare(before, files, compare_by=self.config.compare) is not before:
            before, then = self._with_gits_changes(key, before, then, files)
        state = compare(before, files, compare_by=self.config.compare, new_turn=new_turn)
        if state is before:
            adr_came_or_went = state.files.outline.linked_adrs != files.outline.linked_adrs
            if adr_came_or_went or state is not stored:
                self.snapshot.put(key, state._replace(files=files))
            self._last_outlines.save(key, files)
            return True
        if before and not is_ours:
            if self._git.moves and then and then.fingerprint == before.files.fingerprint:
                self.snapshot.put(key, before)  # the next turn will not know what git brought
                self._last_outlines.save(key, then)
            return False
        earlier = then and self._as_it_was(key, then, files)
        discussion = Discussion(key, files, self._context, state, self._change(earlier))
        is_only_a_round = then is not None and self._is_only_a_round(discussion, then)
        self.snapshot.put(key, state)
        self._last_outlines.save(key, files)
        self.notes += discussion.unreadable_file_notes()
        self.changed.append(discussion)
        self._keep_decisions(key, files)
        if before is None:
            if self._is_this_turns_work(then, files) and is_ours:
                self.changes.append(TurnChange(discussion, Trigger.FIRST_SIGHT))
        elif state.round > before.round:
            self.changes.append(TurnChange(discussion, Trigger.NEW_ROUND, is_only_a_round))
        else:
            self.changes.append(TurnChange(discussion, Trigger.EDITED_RECORD))
        return True

    def _is_only_a_round(self, discussion: Discussion, then: DiscussionFiles) -> bool:
        if self._git.moves or self._gone or record_digests(then) != record_digests(discussion.files):
            return False
        if self._last_outlines.is_older_than_other_files(discussion.key):
            return False
        return discussion.earlier is not None and discussion.confirms_the_same_as(discussion.earlier)

    def _with_gits_changes(
        self, key: str, before: State | None, then: DiscussionFiles | None, now: DiscussionFiles
    ) -> tuple[State | None, DiscussionFiles | None]:
        """The state and the files as they would be, had the turn done nothing but run git."""
        from discuss_guard.rounds.brought import has_lost_lines, with_only_gits_changes

        versions = self._brought_versions
        brought = now if versions is None else with_only_gits_changes(then, now, versions.get(key, []))
        if before is None or brought is None:
            return before, brought
        if then is None and brought.fingerprint != now.fingerprint:
            return before, brought  # without the last outline, we cannot count a part of the change
        has_discarded_work = self._git.may_discard and (then is None or has_lost_lines(then.outline, brought.outline))
        return without_a_round(before, brought, has_discarded_work), brought

    @functools.cached_property
    def _brought_versions(self) -> "dict[str, list[Version]] | None":
        """None if git cannot be asked. Then every change is taken for git's."""
        from discuss_guard.check.brought_files import versions_by_key
        from discuss_guard.sources.git.command import GitError

        try:
            return versions_by_key(self._git.moves, self._workspace)
        except GitError as error:
            if not self._git.is_first_turn:
                self.notes.append(f"This turn is not counted, as its work cannot be told from git's: {error}")
            return None

    def _is_this_turns_work(self, then: DiscussionFiles | None, now: DiscussionFiles) -> bool:
        """For a discussion that is not in the snapshot yet. At the first turn, only git can tell new from old."""
        if then:
            return then.fingerprint != now.fingerprint
        return self._workspace.top is not None or not self._git.is_first_turn

    def _as_it_was(self, key: str, then: DiscussionFiles, now: DiscussionFiles) -> Discussion:
        """The discussion before the turn's own work, without the records that were edited since."""
        files = with_untouched_records(then.outline, record_digests(then), now)
        deleted = {name: file for name, file in then.records.items() if name not in now.records}
        files = files._replace(records={**deleted, **files.records})  # the items that link to these had a record
        if self._git.moves:  # a newer file elsewhere may be one that git brought
            return Discussion(key, files, self._context)
        older_files = FilesOlderThan(self._last_outlines.saved_at(key), self.worktree, key)
        return Discussion(key, files, self._context.with_files(older_files))

    def _change(self, earlier: Discussion | None) -> Change:
        return Change(earlier, self._only_new_items_count, self.changed, workspace_before=self._before_the_turn)

    def _before_the_turn(self) -> list[Discussion]:
        """The discussions that the turn changed or deleted. Reading the others would slow every turn."""
        return [*self._gone, *(discussion.earlier for discussion in self.changed if discussion.earlier)]

    def _keep_decisions(self, key: str, files: DiscussionFiles) -> None:
        for name, file in files.records_of(FileKind.DECISION).items():
            self._decisions[f"{self._workspace.root}/{key}/{name}"] = file.data or b""

    def _read(self, key: str) -> DiscussionFiles | None:
        try:
            return self.worktree.read(key)
        except GuardError as error:
            self.unchecked.append(str(error))
            return None

    def _cache_key(self) -> str:
        """The stamps hold only for one snapshot file under one config."""
        config = json.dumps(self._workspace.config_values)
        return short_hash(stamp(__version__, config, snapshot_stamp(self._workspace.root_path)))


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
