"""Loads the commit that is about to be made."""

import functools
import time
from collections.abc import Mapping, Sequence

from discuss_guard.check.load import (
    CheckOptions,
    LoadedDiscussions,
    NothingToCheck,
    earlier_files,
    is_empty,
    load_merge_base,
    stored_states,
)
from discuss_guard.check.result import Scope
from discuss_guard.check.unrelated_commit import NO_STAGED_DISCUSSION
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext, Source
from discuss_guard.ledger.discussion import Unstaged
from discuss_guard.rounds.combine import has_seen, snapshot_count_holds
from discuss_guard.rounds.compare import FilesByKey, State, changed_records
from discuss_guard.sources.config.discovery import find_workspace
from discuss_guard.sources.config.workspace import Workspace, open_workspace
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.git.command import unstaged_paths
from discuss_guard.sources.git.history import History
from discuss_guard.sources.git.tree import Tree, TreeReader, adr_folders_from_top, linked_root, open_root
from discuss_guard.sources.snapshot.format import Snapshot
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.workspace.config import Clock, Config, Level
from discuss_guard.workspace.files import DiscussionFiles


def load_index(
    options: CheckOptions, index: Tree, merged: Sequence[str] = (), is_amend: bool = False
) -> LoadedDiscussions:
    """`merged` are the commits that it merges into HEAD. It never writes."""
    git, head = index.git, index.commit
    _refuse_linked_root(options.start, index)
    workspace = index.find_workspace(options.start) or Tree(git, head).find_workspace(options.start)
    if workspace is None:
        raise NothingToCheck.no_root(workspace, "is in the index")
    may_concern_us = merged or index.deletes_files or _has_staged_discussion(index, workspace)
    if options.scope == Scope.STAGED and not may_concern_us:
        raise NothingToCheck(NO_STAGED_DISCUSSION)

    snapshot = None
    worktree = Worktree(workspace)
    notes = []
    if options.clock == Clock.GIT:
        now = float(git.commit_time(head) if head else 0)
    else:
        now = time.time()
        try:
            snapshot = workspace.snapshot_file().load(worktree)
        except GuardError as error:  # the commit does not depend on local state
            notes.append(f"Counting commits alone: {error}")
    config = workspace.config(snapshot).with_threshold(options.threshold)
    reader = open_root(index, workspace)
    if is_empty(reader) and not options.base:
        raise NothingToCheck.no_root(workspace, "is in the index")
    staged = reader.read_all(now)
    parents = [TreeReader(Tree(git, commit), workspace, reader.known_contents) for commit in (head, *merged)]
    committed = earlier_files(parents[0], Source.INDEX)
    earlier = load_merge_base(reader, options.base, Source.INDEX) if options.base else committed
    unstaged_names = reader.names_by_key(unstaged_paths(git, workspace.prefix + workspace.root))
    local = _SnapshotAndWorktree(worktree, snapshot, staged, unstaged_names, config)
    return LoadedDiscussions(
        workspace,
        Source.INDEX,
        CheckContext(workspace.root, config, workspace.layout, now, reader),
        staged,
        earlier=earlier,
        merge_parents=[earlier_files(parent, Source.INDEX) for parent in parents] if merged else (),
        histories=[History(each, reader.adr_paths) for each in (_parents_of(parents[0]) if is_amend else parents)],
        from_snapshot=local.states_for_commit(committed.discussions),
        unstaged=local.unstaged,
        notes=[*notes, *reader.notes()],
    )


def _parents_of(reader: TreeReader) -> list[TreeReader]:
    """For a first commit, the empty tree."""
    git, commit = reader.tree.git, reader.tree.commit
    trees = [Tree(git, parent) for parent in git.parents(commit)] if commit else []
    return [TreeReader(tree, reader.workspace, reader.known_contents) for tree in trees or [Tree(git, None)]]


def _refuse_linked_root(start: str, index: Tree) -> None:
    """Refuses a commit that changes a root which lies behind a symlink or in a submodule."""
    folder = find_workspace(start)
    try:
        on_disk = open_workspace(folder) if folder else None
        if on_disk is None or not on_disk.is_root_linked:
            return
    except GuardError:
        return  # the commit does not depend on the config on disk
    real_root = f"{relative(on_disk.root_path, index.git.top)}/"
    for path in index.staged:
        if f"{path}/".startswith(real_root) or real_root.startswith(f"{path}/"):
            raise linked_root(on_disk)


def _has_staged_discussion(index: Tree, workspace: Workspace) -> bool:
    """True also for a staged ADR, which may be an item's record."""
    adr_folders = tuple(f"{folder}/" for folder in adr_folders_from_top(workspace).values())
    if any(path.startswith(adr_folders) for path in index.staged):
        return True
    root = f"{workspace.prefix}{workspace.root}/"
    under_root = [path.removeprefix(root) for path in index.staged if path.startswith(root)]
    layout = workspace.layout
    return any(map(layout.possible_owners, under_root)) or bool(layout.outlines_too_deep(under_root))


class _SnapshotAndWorktree:
    """What the snapshot and the working tree add to the index."""

    def __init__(
        self,
        worktree: Worktree,
        snapshot: Snapshot | None,
        staged: FilesByKey,
        unstaged_names: Mapping[str, set[str]],
        config: Config,
    ) -> None:
        self._unstaged_names = unstaged_names
        self._worktree = worktree
        self._staged = staged
        self._config = config
        self._stored = stored_states(snapshot, staged, worktree.workspace) if snapshot else {}
        self._on_disk = functools.cache(self._read)

    def states_for_commit(self, committed: FilesByKey) -> dict[str, State]:
        """The snapshot's counts that still hold for the staged files."""
        states = {}
        for key, stored in self._stored.items():
            if stored.change_count == 0:
                continue
            if snapshot_count_holds(stored, self._staged_as_on_disk(key), self._staged[key], committed.get(key)):
                states[key] = stored
        return states

    def _staged_as_on_disk(self, key: str) -> DiscussionFiles:
        """The staged files with the digests that the snapshot would have, as a filter can change a file's bytes."""
        staged = self._staged[key]
        on_disk = self._on_disk(key)
        records = dict(staged.records)
        for name in staged.records.keys() - self._unstaged_names.get(key, set()):
            if on_disk and name in on_disk.records:
                records[name] = on_disk.records[name]
        return staged._replace(records=records)

    def unstaged(self, key: str) -> Unstaged:
        on_disk = self._on_disk(key) if key in self._unstaged_names else None
        if on_disk is None:
            return Unstaged()
        differing = changed_records(self._staged[key], on_disk) & self._unstaged_names[key]
        records = {name: file for name, file in on_disk.records.items() if name in differing}
        stored = self._stored.get(key)
        if stored and has_seen(stored, records):
            level = self._config.for_discussion(key).level(stored.change_count)
            return Unstaged(records, would_reset_count=level == Level.OK)
        return Unstaged(records)

    def _read(self, key: str) -> DiscussionFiles | None:
        try:
            return self._worktree.read(key) if key in self._worktree.folders else None
        except GuardError:
            return None  # the commit does not depend on the working tree
