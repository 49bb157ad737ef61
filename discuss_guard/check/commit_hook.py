"""What `check --staged` means in each situation that a commit hook runs in."""

import functools
import os

from discuss_guard.check.load_index import load_index
from discuss_guard.check.options import CheckOptions
from discuss_guard.check.result import Result
from discuss_guard.check.run import run_check
from discuss_guard.sources.config.discovery import find_top, find_workspace
from discuss_guard.sources.disk.paths import is_inside
from discuss_guard.sources.git.command import Git
from discuss_guard.sources.git.diff import staged_changes
from discuss_guard.sources.git.tree import Tree
from discuss_guard.workspace.config import Clock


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
    """`start`, and the workspaces below it that the commit touches."""
    folders = {os.path.dirname(os.path.join(index.git.top, path)) for path in index.staged}
    workspaces = set(filter(None, map(find_workspace, folders))) - {start}
    return [start, *sorted(folder for folder in workspaces if is_inside(folder, start))]
