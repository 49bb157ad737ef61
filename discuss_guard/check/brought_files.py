"""Reads the discussions that git's moves have put into the working tree."""

from collections.abc import Sequence

from discuss_guard.rounds.brought import Version, has_lost_lines, with_only_gits_changes
from discuss_guard.rounds.compare import FilesByKey
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.git.command import Git, GitError
from discuss_guard.sources.git.reflog import Move
from discuss_guard.sources.git.tree import Tree, TreeReader
from discuss_guard.text.digest import Content
from discuss_guard.workspace.files import DiscussionFiles


class BroughtFiles:
    def __init__(self, moves: Sequence[Move], workspace: Workspace) -> None:
        self._moves = moves
        real_root = relative(workspace.root_path, workspace.folder)  # git has nothing behind a symlink
        self._workspace = Workspace(
            workspace.folder, workspace.top, {**workspace.config_values, "root": real_root}, None
        )
        self._contents: dict[str, Content] = {}
        self._discussions: dict[str | None, FilesByKey] = {}
        self.failure: str | None = None
        try:
            git = Git(workspace.top)
            for move in moves:
                self._read(git, move.revision, move.is_stash)
                self._read(git, move.previous)
        except GitError as error:
            self.failure = str(error)

    def without_the_turns_work(
        self, key: str, then: DiscussionFiles | None, now: DiscussionFiles
    ) -> DiscussionFiles | None:
        """The files with git's changes only. If git cannot be asked, every change is taken for git's."""
        if self.failure:
            return now
        versions = []
        for move in self._moves:
            if files := self._discussions[move.revision].get(key):
                versions.append(Version(files, move.is_new_work, self._discussions[move.previous].get(key)))
        return with_only_gits_changes(then, now, versions)

    def has_discarded_work(self, then: DiscussionFiles | None, brought: DiscussionFiles) -> bool:
        """True if a checkout, reset or stash took away what the outline had gained in the rounds so far."""
        may_discard = any(move.may_discard for move in self._moves)
        return may_discard and (then is None or has_lost_lines(then.outline, brought.outline))

    def _read(self, git: Git, revision: str | None, is_stash: bool = False) -> None:
        if revision in self._discussions:
            return
        untracked = git.find_commit(f"{revision}^3") if is_stash else None  # what `git stash -u` adds
        tree = Tree(git, revision, dict(Tree(git, untracked).blobs()))
        self._discussions[revision] = TreeReader(tree, self._workspace, self._contents).read_all(mtime=0)
