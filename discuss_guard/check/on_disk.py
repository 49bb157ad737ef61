"""One discussion as it is on disk, for the commands that write to it."""

import time

from discuss_guard.check.scope import find_key
from discuss_guard.config.discovery import find_workspace
from discuss_guard.config.workspace import Workspace, open_workspace
from discuss_guard.errors import GuardError
from discuss_guard.model.context import CheckContext
from discuss_guard.model.discussion import Discussion
from discuss_guard.worktree.reader import Worktree


def find_discussion(word: str, start: str) -> tuple[Workspace, Discussion]:
    """The discussion that a KEY argument means, when it is typed in the folder `start`."""
    folder = find_workspace(start)
    if folder is None:
        raise GuardError(f"no .discuss folder here or above, so no discussion is called {word}. Use -C to say where.")
    worktree = Worktree(open_workspace(folder))
    key = find_key(word, worktree.folders, worktree.workspace, start)
    return worktree.workspace, read_discussion(worktree, key)


def read_discussion(worktree: Worktree, key: str) -> Discussion:
    """The discussion, with no rounds counted."""
    workspace = worktree.workspace
    context = CheckContext(workspace.root, workspace.config(), workspace.layout, time.time(), worktree)
    return Discussion(key, worktree.read(key), context)
