"""Reads the discussions that git's moves have put into the working tree."""

from collections.abc import Sequence

from discuss_guard.rounds.brought import Version
from discuss_guard.rounds.compare import FilesByKey
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.git.command import Git
from discuss_guard.sources.git.reflog import Move
from discuss_guard.sources.git.tree import Tree, TreeReader
from discuss_guard.text.digest import Content


def versions_by_key(moves: Sequence[Move], workspace: Workspace) -> dict[str, list[Version]]:
    """Each discussion's files after each of the moves. Raises GitError."""
    git = Git(workspace.top)
    real_root = relative(workspace.root_path, workspace.folder)  # git has nothing behind a symlink
    workspace = Workspace(workspace.folder, workspace.top, {**workspace.config_values, "root": real_root}, None)
    contents: dict[str, Content] = {}
    discussions: dict[str | None, FilesByKey] = {}

    def read(revision: str | None, is_stash: bool = False) -> FilesByKey:
        if revision not in discussions:
            untracked = git.find_commit(f"{revision}^3") if is_stash else None  # what `git stash -u` adds
            tree = Tree(git, revision, dict(Tree(git, untracked).blobs()))
            discussions[revision] = TreeReader(tree, workspace, contents).read_all(mtime=0)
        return discussions[revision]

    versions: dict[str, list[Version]] = {}
    for move in moves:
        for key, files in read(move.revision, move.is_stash).items():
            versions.setdefault(key, []).append(Version(files, move.is_new_work, read(move.previous).get(key)))
    return versions
