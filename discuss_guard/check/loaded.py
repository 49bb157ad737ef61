"""What each of the three loaders takes, and what it returns."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from discuss_guard.check.result import Scope
from discuss_guard.ledger.context import CheckContext, Source, WorkspaceFiles
from discuss_guard.ledger.discussion import NOTHING_UNSTAGED, Unstaged
from discuss_guard.names import DEFAULT_ROOTS
from discuss_guard.rounds.compare import FilesByKey, State
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.git.history import History
from discuss_guard.workspace.config import Clock
from discuss_guard.workspace.files import DiscussionFiles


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
    workspace_files: WorkspaceFiles
    paths_at_base: Collection[str] = ()
    """Under --base, the paths under the root at the base's tip."""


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
    history: History | None = None
    """None on the mtime clock."""
    from_snapshot: Mapping[str, State] = {}
    """What the mtime clock counts for `files`."""
    unstaged: Callable[[str], Unstaged] = lambda key: NOTHING_UNSTAGED
    notes: Sequence[str] = ()
    unchecked: Sequence[str] = ()


class NothingToCheck(Exception):
    """A loader found nothing to check, which is a pass. The message says why."""


def no_root(workspace: Workspace | None, where: str = "here or above") -> NothingToCheck:
    root = workspace.root if workspace else DEFAULT_ROOTS[0]
    return NothingToCheck(f"No {root} folder {where}, so there is nothing to check.")
