"""What a loader takes and returns, and the loaders of the working tree and of one commit. `index.py` has the third."""

import time
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from discuss_guard.check.git_activity import GitActivity
from discuss_guard.check.ignored_records import with_ignored_records_seen
from discuss_guard.check.result import Scope
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext, Source
from discuss_guard.ledger.discussion import NOTHING_UNSTAGED, Unstaged
from discuss_guard.names import DEFAULT_ROOTS
from discuss_guard.project import Project, left_out_message
from discuss_guard.rounds.combine import with_unedited_from
from discuss_guard.rounds.compare import FilesByKey, State, compare, earlier_states, without_a_round
from discuss_guard.sources.config.discovery import find_top
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.git.command import UNSHALLOW, Git, GitError, HiddenHistory, staged_changes, unstaged_paths
from discuss_guard.sources.git.history import History
from discuss_guard.sources.git.patch import INDEX, Difference
from discuss_guard.sources.git.tree import SparseCheckout, Tree, TreeReader, linked_root, open_root
from discuss_guard.sources.snapshot.format import Snapshot
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.workspace.config import Clock
from discuss_guard.workspace.files import DiscussionFiles, WorkspaceFiles


class CheckOptions(NamedTuple):
    """What to check, as the command line or the Action's inputs say."""

    start: str
    """The folder from which the workspace is looked for."""
    clock: Clock = Clock.AUTO
    rev: str | None = None
    base: str | None = None
    staged: bool = False
    keys: Sequence[str] = ()
    everything: bool = False
    threshold: int | None = None
    record: bool = False
    """True if the turn is first counted and saved, as the stop hook would."""
    every_adr: bool = False
    """True if the user asked for everything. Otherwise ADRs are checked only for the faults that the change adds."""

    @property
    def scope(self) -> Scope:
        if self.keys:
            return Scope.NAMED
        if self.everything:
            return Scope.ALL
        if self.base:
            return Scope.BASE
        if self.staged:
            return Scope.STAGED
        return Scope.ACTIVE

    @property
    def needs_git(self) -> bool:
        """False if the check can go on from the snapshot alone when git fails."""
        return self.clock == Clock.GIT or self.staged or self.base is not None


class EarlierFiles(NamedTuple):
    """The workspace before the change that is being checked."""

    discussions: FilesByKey
    workspace_files: TreeReader
    difference: Difference
    paths_at_base: Collection[str] = ()
    """Under --base, the paths under the root at the base's tip."""
    adrs_at_base: Collection[str] = ()


class LoadedDiscussions(NamedTuple):
    workspace: Workspace
    source: Source
    context: CheckContext
    files: FilesByKey
    """The discussions as they are now."""
    files_as_git_sees: Mapping[str, DiscussionFiles] = {}
    """For the discussions on disk that differ from HEAD's: their files after git's ignore rules and filters."""
    earlier: EarlierFiles | None = None
    """The discussions as they were at the merge base, or else before the staged changes."""
    at_head: EarlierFiles | None = None
    """For the working tree, the discussions of the last commit."""
    merge_parents: Sequence[EarlierFiles] = ()
    """For the merge commit that is about to be made. HEAD comes first."""
    histories: Sequence[History] = ()
    """One for each commit that `files` follow: several for a merge, and none on the mtime clock."""
    git_failure: str | None = None
    """Why there is no history, though the clock asks for it."""
    snapshot_keys: Collection[str] = ()
    """For the working tree, the discussions that the stop hook has counted."""
    from_snapshot: Mapping[str, State] = {}
    """What the mtime clock counts for `files`."""
    unstaged: Callable[[str], Unstaged] = lambda key: NOTHING_UNSTAGED
    notes: Sequence[str] = ()
    unchecked: Sequence[str] = ()


class NothingToCheck(Exception):
    """A loader found nothing to check, which is a pass. The message says why."""

    @classmethod
    def no_root(cls, workspace: Workspace | None, where: str = "here or above") -> "NothingToCheck":
        root = workspace.root if workspace else DEFAULT_ROOTS[0]
        return cls(f"No {root} folder {where}, so there is nothing to check.")


def load_worktree(options: CheckOptions) -> LoadedDiscussions:
    project = Project.open(options.start)
    if not project.has_root and not project.files.adr_paths:
        absent = _workspace_not_on_disk(options)
        if absent is None:
            raise NothingToCheck.no_root(project.workspace)
        project = Project(absent)
    workspace, sparse = project.workspace, project.sparse_checkout
    worktree = Worktree(workspace, is_left_out=sparse.leaves_out)
    snapshot = workspace.snapshot_file().load(worktree)
    config = workspace.config(snapshot).with_threshold(options.threshold)
    files = {}
    unchecked = worktree.unchecked()
    for key in worktree.keys:
        try:
            files[key] = worktree.read(key)
        except GuardError as error:
            unchecked.append(str(error))
    from_snapshot = {}
    stored = {}
    if options.clock != Clock.GIT:
        stored = stored_states(snapshot, files, workspace)
        for key, now in files.items():
            before = with_ignored_records_seen(stored.get(key), now, key, workspace, config.compare)
            from_snapshot[key] = compare(before, now, compare_by=config.compare)
    context = CheckContext(workspace.root, config, workspace.layout, time.time(), worktree)
    loaded = LoadedDiscussions(
        workspace,
        Source.WORKTREE,
        context,
        files,
        snapshot_keys=stored.keys(),
        from_snapshot=from_snapshot,
        notes=worktree.notes(files),
        unchecked=unchecked,
    )
    loaded = _with_git(loaded, options)
    return loaded._replace(unchecked=[*unchecked, *_left_out_messages(loaded, sparse)])


def _left_out_messages(loaded: LoadedDiscussions, sparse: SparseCheckout) -> list[str]:
    """One for the root, and for each ADR folder, that a sparse checkout leaves out wholly or in part."""
    workspace, on_disk = loaded.workspace, loaded.context.files
    folders = [workspace.root, *loaded.context.config.adr_dirs]
    if loaded.at_head:
        committed = loaded.at_head.workspace_files
        names = set(committed.paths_under_root).difference(on_disk.paths_under_root)
        missing = [f"{workspace.root}/{name}" for name in names if workspace.layout.possible_owners(name)]
        missing += set(committed.adr_paths).difference(on_disk.adr_paths)
    else:
        missing = folders if is_empty(on_disk) else []
    paths = [f"{path}/" for path in missing if sparse.leaves_out(path)]
    left_out = [folder for folder in folders if any(path.startswith(f"{folder}/") for path in paths)]
    return [f"{left_out_message(workspace, [folder])}, or use --clock git." for folder in left_out]


def _workspace_not_on_disk(options: CheckOptions) -> Workspace | None:
    """A workspace whose root the change since --base deletes, or a sparse checkout leaves out."""
    try:
        git = Git(find_top(options.start))
        at_head = Tree(git, git.head()).find_workspace(options.start)
    except GitError:
        return None
    if at_head and any(map(SparseCheckout(at_head).leaves_out, [at_head.root, *at_head.config().adr_dirs])):
        return at_head
    return Tree(git, git.require_commit(options.base)).find_workspace(options.start) if options.base else None


def stored_states(snapshot: Snapshot, files: FilesByKey, workspace: Workspace) -> dict[str, State]:
    """The snapshot's state for each of these discussions. What git may have brought since the last stop is no round."""
    stored = earlier_states(snapshot.states, files)
    changed = [key for key, state in stored.items() if state.files.outline.digest != files[key].outline.digest]
    if not changed:
        return stored
    activity = GitActivity(workspace.cache, workspace.top)
    if activity.is_first_turn or not activity.moves:
        return stored
    return stored | {key: without_a_round(stored[key], files[key], activity.may_discard) for key in changed}


def _with_git(loaded: LoadedDiscussions, options: CheckOptions) -> LoadedDiscussions:
    """Adds the merge base and the history, where the options ask for them."""
    if options.clock == Clock.MTIME and not options.base:
        return loaded
    workspace = loaded.workspace
    try:
        git = Git(workspace.top)
        if workspace.is_root_linked:
            raise linked_root(workspace)
        at_head = TreeReader(Tree(git, git.head()), workspace)
        committed = earlier_files(at_head, Source.WORKTREE)
        as_git_sees = _as_git_sees(loaded.files, committed.discussions, at_head)
        loaded = loaded._replace(files_as_git_sees=as_git_sees, at_head=committed)
    except GitError as error:
        if options.needs_git:
            raise
        return loaded._replace(git_failure=str(error))
    if options.base:
        loaded = loaded._replace(earlier=load_merge_base(at_head, options.base, Source.WORKTREE))
    if options.clock != Clock.MTIME:
        loaded = loaded._replace(histories=[History(at_head, loaded.context.files.adr_paths)])
    return loaded


def _as_git_sees(on_disk: FilesByKey, committed: FilesByKey, at_head: TreeReader) -> dict[str, DiscussionFiles]:
    """The discussions that differ from HEAD's, as `git add` would store them. A file is edited only if git says so."""
    fingerprints = {key: files.fingerprint for key, files in committed.items()}
    differing = {key: files for key, files in on_disk.items() if files.fingerprint != fingerprints.get(key)}
    if not differing:
        return {}
    git, workspace = at_head.tree.git, at_head.workspace
    paths = {*unstaged_paths(git, workspace.prefix + workspace.root), *staged_changes(git, at_head.tree.commit)}
    edited = at_head.names_by_key(paths)
    return {
        key: with_unedited_from(files, committed.get(key), edited.get(key, ()))
        for key, files in differing.items()
        if key in committed or key in edited  # git ignores the others whole
    }


def load_revision(options: CheckOptions) -> LoadedDiscussions:
    """The discussions of one commit. It looks at neither the working tree nor the wall clock."""
    git = Git(find_top(options.start))
    tip = git.require_commit(options.rev) if options.rev else git.head()
    base = git.require_commit(options.base) if options.base else None
    tree = Tree(git, tip)
    workspace = tree.find_workspace(options.start)
    if workspace is None and base:  # the change may delete it
        workspace = Tree(git, base).find_workspace(options.start)
    if workspace is None or tip is None:
        raise NothingToCheck.no_root(workspace, "is committed here or above")
    reader = open_root(tree, workspace)
    earlier = load_merge_base(reader, base, Source.REVISION) if base else None
    if is_empty(reader) and (earlier is None or is_empty(earlier.workspace_files)):
        raise NothingToCheck.no_root(workspace, "is committed")
    now = git.commit_time(tip)
    config = workspace.config().with_threshold(options.threshold)
    return LoadedDiscussions(
        workspace,
        Source.REVISION,
        CheckContext(workspace.root, config, workspace.layout, now, reader),
        reader.read_all(now),
        earlier=earlier,
        histories=[History(reader, reader.adr_paths)],
        notes=reader.notes(),
    )


def is_empty(files: WorkspaceFiles) -> bool:
    return not files.paths_under_root and not files.adr_paths


def load_merge_base(reader: TreeReader, base: str, source: Source) -> EarlierFiles:
    """The discussions where the reader's commit forked from `base`. Unrelated histories have none."""
    git, workspace, tip = reader.tree.git, reader.workspace, reader.tree.commit
    base_commit = git.require_commit(base)
    fork = git.ask("merge-base", base_commit, tip) if tip else None
    if fork is None and git.shallow_commits():
        raise HiddenHistory(f"this shallow clone hides the merge base with {base}. {UNSHALLOW}")
    earlier = earlier_files(TreeReader(Tree(git, fork), workspace, reader.known_contents), source, tip)
    if fork == base_commit:
        return earlier
    at_base = TreeReader(Tree(git, base_commit), workspace)
    return earlier._replace(paths_at_base=at_base.paths_under_root, adrs_at_base=at_base.adr_paths)


def earlier_files(reader: TreeReader, source: Source, tip: str | None = None) -> EarlierFiles:
    """The reader's commit, with its difference from the files that are being checked. `tip` is their revision."""
    target = {Source.REVISION: tip, Source.INDEX: INDEX, Source.WORKTREE: None}[source]
    difference = Difference(reader.tree.git, reader.workspace.prefix, reader.tree.commit, target)
    return EarlierFiles(reader.read_all(mtime=0), reader, difference)
