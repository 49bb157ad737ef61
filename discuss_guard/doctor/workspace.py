"""Checks the workspace itself: that agents started here see it, and that its snapshot is sound and not in git."""

import contextlib
import os
from collections.abc import Iterator

from discuss_guard.config.workspace import Workspace
from discuss_guard.disk.paths import relative
from discuss_guard.doctor.diagnosis import Diagnosis, Level
from discuss_guard.errors import GuardError, explain
from discuss_guard.git.command import Git, GitError
from discuss_guard.git.tree import Tree
from discuss_guard.install.local_snapshot import is_snapshot_ignored, is_snapshot_tracked, untrack_command
from discuss_guard.names import CONFIG
from discuss_guard.text.wording import plural


def check_nested_workspaces(workspace: Workspace) -> Iterator[Diagnosis]:
    """A note for each committed workspace below this folder, if this folder has no root of its own."""
    if os.path.isdir(workspace.root_path):
        return
    fix = f"Start the agent there, or set `root` in a {CONFIG} here."
    with contextlib.suppress(GitError):
        git = Git(workspace.top)
        tree = Tree(git, git.head())
        for folder in tree.workspaces_below(workspace.folder):
            name = relative(folder, workspace.folder)
            if name != ".":
                message = f"{name} is a workspace, but an agent that is started here does not see it."
                yield Diagnosis(Level.NOTE, "workspace", message, fix)


def check_snapshot(workspace: Workspace) -> Diagnosis:
    """Says whether the snapshot can be read, and is kept out of git."""
    file = workspace.snapshot_file()
    if is_snapshot_tracked(workspace):
        message = f"{file.name} is tracked by git, so merges will conflict on it."
        return Diagnosis(Level.PROBLEM, "snapshot", message, untrack_command(workspace))
    try:
        discussion_count = len(file.load().states)
    except (GuardError, OSError) as error:
        return Diagnosis(Level.PROBLEM, "snapshot", explain(error))
    could_be_committed = discussion_count > 0 and workspace.top is not None
    if could_be_committed and not is_snapshot_ignored(workspace):
        message = f"git does not ignore {file.name}, which is local state."
        return Diagnosis(Level.NOTE, "snapshot", message, "Add it to .gitignore.")
    return Diagnosis(Level.OK, "snapshot", f"Not in git, with {plural(discussion_count, 'discussion')}.")
