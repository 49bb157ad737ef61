"""One discussion as it is on disk, for the commands that write to it."""

import os
import re
import time

from discuss_guard.decisions.catalog import Decision
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.project import find_key
from discuss_guard.sources.config.discovery import find_top, find_workspace
from discuss_guard.sources.config.workspace import Workspace, open_workspace
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.worktree.reader import Worktree


def find_discussion(word: str, start: str) -> tuple[Workspace, Discussion]:
    """The discussion that a KEY argument means, when it is typed in the folder `start`."""
    folder = find_workspace(start)
    if folder is None:
        raise GuardError(f"no .discuss folder here or above, so no discussion is called {word}. Use -C to say where.")
    worktree = Worktree(open_workspace(folder))
    key = find_key(word, worktree.folders, worktree.workspace, start)
    return worktree.workspace, read_discussion(worktree, key)


def workspace_to_write_in(start: str, *, with_adrs: bool = False) -> Workspace:
    """The workspace, or where there is none yet, the top of the repository."""
    return open_workspace(find_workspace(start, with_adrs=with_adrs) or find_top(start) or start)


def worktree_with_decisions(start: str) -> Worktree:
    """For a command that needs neither git nor a root."""
    return Worktree(open_workspace(find_workspace(start, with_adrs=True) or start))


def find_decision(argument: str, discussion: Discussion, workspace: Workspace, start: str) -> str:
    """The path of the decision that a --supersedes argument means: a number, or a path."""
    context = discussion.context
    id = re.fullmatch(r"(?i)(D|ADR[- ]?)?(\d{1,4})", argument.strip())
    if id is None:
        return decision_at(argument, context, workspace, os.path.join(workspace.folder, discussion.path), start).path
    prefix, number = (id[1] or "").lower(), int(id[2])
    paths = context.decisions.with_number(number, discussion.key) if discussion.key else []
    if prefix != "d" and (prefix or not paths):
        paths = context.decisions.adrs_with_number(number, paths)
    if len(paths) > 1:
        raise GuardError(f"--supersedes {argument} names several. Give one of: {', '.join(paths)}")
    return decision_at(paths[0] if paths else argument, context, workspace).path


def decision_at(argument: str, context: CheckContext, workspace: Workspace, *folders: str) -> Decision:
    """The decision at a path from one of the `folders`, or from the workspace."""
    for folder in (*folders, workspace.folder):
        decision = context.decisions.get(relative(os.path.join(folder, argument), workspace.folder))
        if decision:
            return decision
    raise GuardError(f"{argument} names no decision. Give a path that `discuss-guard list` shows.")


def read_discussion(worktree: Worktree, key: str) -> Discussion:
    """The discussion, with no rounds counted."""
    return Discussion(key, worktree.read(key), context_of(worktree))


def context_of(worktree: Worktree) -> CheckContext:
    workspace = worktree.workspace
    return CheckContext(workspace.root, workspace.config(), workspace.layout, time.time(), worktree)
