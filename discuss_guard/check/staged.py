"""`check --staged`: what it means in each situation that a commit hook runs in, and how it loads the index."""

import functools
import os
import time
from collections.abc import Mapping

from discuss_guard.check.load import (
    CheckOptions,
    EarlierFiles,
    LoadedDiscussions,
    NothingToCheck,
    difference_to,
    is_empty,
    load_merge_base,
)
from discuss_guard.check.result import Result, Scope
from discuss_guard.check.run import run_check
from discuss_guard.check.unrelated_commit import NO_STAGED_DISCUSSION
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext, Source
from discuss_guard.ledger.discussion import Unstaged
from discuss_guard.names import DEFAULT_ROOTS
from discuss_guard.rounds.combine import has_seen, snapshot_count_holds
from discuss_guard.rounds.compare import FilesByKey, State, changed_records, compare, earlier_states
from discuss_guard.sources.config.discovery import find_top, find_workspace
from discuss_guard.sources.config.workspace import Workspace, open_workspace
from discuss_guard.sources.disk.paths import is_inside, relative
from discuss_guard.sources.git.command import Git, staged_changes, unstaged_paths
from discuss_guard.sources.git.history import History
from discuss_guard.sources.git.tree import Tree, TreeReader, adr_folders_from_top, linked_root, open_root
from discuss_guard.sources.snapshot.format import Snapshot
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.workspace.config import Clock, CompareBy, Config, Level
from discuss_guard.workspace.files import DiscussionFiles
from discuss_guard.workspace.layout import is_decision_document


def check_staged(options: CheckOptions) -> list[Result]:
    """One result for each workspace. Only a monorepo has several."""
    git = Git(find_top(options.start))
    # For a push that holds the first commit, pre-commit names only the branch.
    pushed = os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH")
    if pushed:
        return _check_push(options, git, pushed)
    if os.path.exists(git.path("MERGE_HEAD")):
        return [Result(options.clock, skip_reason="A merge never adds a round, so there is nothing to check.")]
    head = git.head()
    index = Tree(git, head, staged_changes(git, head))
    if index.staged:
        load = functools.partial(load_index, index=index)
        return [run_check(options._replace(start=start), load) for start in _touched_workspaces(options.start, index)]
    if "GIT_INDEX_FILE" in os.environ:  # git sets it for the hooks of a commit
        return [Result(options.clock, skip_reason="Nothing is staged, so there is nothing to check.")]
    # No commit is being made, as in `pre-commit run --all-files`.
    return _check_each_workspace(options._replace(staged=False), index)


def _check_push(options: CheckOptions, git: Git, pushed: str) -> list[Result]:
    options = options._replace(staged=False, clock=Clock.GIT, rev=pushed)
    base = os.environ.get("PRE_COMMIT_FROM_REF", "")
    if base.strip("0"):  # all zeros means a new branch
        options = options._replace(base=base)
    else:
        options = options._replace(base=None, everything=True)
    return _check_each_workspace(options, Tree(git, git.require_commit(pushed)))


def _check_each_workspace(options: CheckOptions, tree: Tree) -> list[Result]:
    """git runs hooks at the top. If that is in no workspace, this checks each workspace below it."""
    below = [] if find_workspace(options.start) else tree.workspaces_below(options.start)
    return [run_check(options._replace(start=start)) for start in below or [options.start]]


def _touched_workspaces(start: str, index: Tree) -> list[str]:
    """`start`, and the workspaces below it that the commit may concern."""
    outside_roots = [path for path in index.staged if not any(f"/{root}/" in f"/{path}" for root in DEFAULT_ROOTS)]
    if _takes_files_away(index) or any(is_decision_document(path.rpartition("/")[2]) for path in outside_roots):
        return list(dict.fromkeys([start, *index.workspaces_below(start)]))  # any of them may link to that file
    folders = {os.path.dirname(os.path.join(index.git.top, path)) for path in index.staged}
    workspaces = set(filter(None, map(find_workspace, folders))) - {start}
    return [start, *sorted(folder for folder in workspaces if is_inside(folder, start))]


def load_index(options: CheckOptions, index: Tree) -> LoadedDiscussions:
    """The discussions of the commit that is about to be made. It never writes."""
    git, head = index.git, index.commit
    _refuse_linked_root(options.start, index)
    workspace = index.find_workspace(options.start) or Tree(git, head).find_workspace(options.start)
    if workspace is None:
        raise NothingToCheck.no_root(workspace, "is in the index")
    if options.scope == Scope.STAGED and not _has_staged_discussion(index, workspace) and not _takes_files_away(index):
        raise NothingToCheck(NO_STAGED_DISCUSSION)

    if options.clock == Clock.GIT:
        snapshot = None
        now = float(git.commit_time(head) if head else 0)
    else:
        snapshot = workspace.snapshot_file().load()
        now = time.time()
    config = workspace.config(snapshot).with_threshold(options.threshold)
    reader = open_root(index, workspace)
    if is_empty(reader) and not options.base:
        raise NothingToCheck.no_root(workspace, "is in the index")
    staged = reader.read_all(now)
    at_head = TreeReader(Tree(git, head), workspace, reader.known_contents)
    committed = EarlierFiles(at_head.read_all(now), at_head, difference_to(at_head, Source.INDEX))
    earlier = load_merge_base(reader, options.base, Source.INDEX) if options.base else committed
    unstaged_names = reader.names_by_key(unstaged_paths(git, workspace.prefix + workspace.root))
    local = _SnapshotAndWorktree(Worktree(workspace), snapshot, staged, unstaged_names, config)
    return LoadedDiscussions(
        workspace,
        Source.INDEX,
        CheckContext(workspace.root, config, workspace.layout, now, reader),
        staged,
        earlier=earlier,
        history=History(at_head, reader.adr_paths),
        from_snapshot=local.states_for_commit(committed.discussions),
        unstaged=local.unstaged,
        notes=reader.notes(),
    )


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


def _takes_files_away(index: Tree) -> bool:
    return None in index.staged.values()


def _has_staged_discussion(index: Tree, workspace: Workspace) -> bool:
    """True also for a staged ADR, which may be an item's record."""
    adr_folders = tuple(f"{folder}/" for folder in adr_folders_from_top(workspace).values())
    if any(path.startswith(adr_folders) for path in index.staged):
        return True
    root = f"{workspace.prefix}{workspace.root}/"
    under_root = [path.removeprefix(root) for path in index.staged if path.startswith(root)]
    return any(map(workspace.layout.possible_owners, under_root))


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
        self._stored = earlier_states(snapshot.states, staged) if snapshot else {}
        self._on_disk = functools.cache(self._read)

    def states_for_commit(self, committed: FilesByKey) -> dict[str, State]:
        """The snapshot's counts that still hold for the staged files."""
        states = {}
        for key in self._stored:
            stored = self._stored_with_digests(key)
            if stored is None or stored.change_count == 0:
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
        stored = self._stored_with_digests(key)
        if stored and has_seen(stored, records):
            level = self._config.for_discussion(key).level(stored.change_count)
            return Unstaged(records, would_reset_count=level == Level.OK)
        return Unstaged(records)

    def _stored_with_digests(self, key: str) -> State | None:
        """The snapshot's state. If the discuss-for-specs hook wrote it, the files on disk supply its digests."""
        stored = self._stored.get(key)
        if stored is None or stored.files.has_digests:
            return stored
        on_disk = self._on_disk(key)
        return on_disk and compare(stored, on_disk, compare_by=CompareBy.CONTENT, new_turn=False)

    def _read(self, key: str) -> DiscussionFiles | None:
        try:
            return self._worktree.read(key) if key in self._worktree.folders else None
        except GuardError:
            return None  # the commit does not depend on the working tree
