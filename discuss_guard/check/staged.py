"""`check --staged`: what it means in each situation that a commit hook runs in."""

import functools
import os
from collections.abc import Sequence

from discuss_guard.check.index import load_index
from discuss_guard.check.load import CheckOptions
from discuss_guard.check.result import Result
from discuss_guard.check.run import run_check
from discuss_guard.check.unrelated_commit import is_commit_being_made, is_run_by_hand_through_pre_commit
from discuss_guard.check.workspaces import check_each_workspace
from discuss_guard.names import DEFAULT_ROOTS
from discuss_guard.rules import stale_outline
from discuss_guard.sources.config.discovery import find_top, find_workspace
from discuss_guard.sources.disk.paths import is_inside
from discuss_guard.sources.git.callers import is_amending, is_run_on_all_files
from discuss_guard.sources.git.command import Git, staged_changes
from discuss_guard.sources.git.tree import Tree
from discuss_guard.workspace.config import Clock
from discuss_guard.workspace.layout import is_decision_document


def check_staged(options: CheckOptions) -> list[Result]:
    """One result for each workspace. Only a monorepo has several."""
    git = Git(find_top(options.start))
    # For a push that holds the first commit, pre-commit names only the branch.
    pushed = os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH")
    if pushed:
        return _check_push(options, pushed)
    if is_run_by_hand_through_pre_commit() and is_run_on_all_files():
        return _check_all(options._replace(every_adr=options.everything or not options.base))
    head = git.head()
    index = Tree(git, head, staged_changes(git, head))
    merged = git.merge_heads()
    if merged or index.staged:
        starts = _all_workspaces(options.start, index) if merged else _touched_workspaces(options.start, index)
        return [_check_commit(options._replace(start=start), index, merged) for start in starts]
    if is_commit_being_made():
        return [Result(options.clock, skip_reason="Nothing is staged, so there is nothing to check.")]
    return _check_all(options)


def _check_commit(options: CheckOptions, index: Tree, merged: Sequence[str]) -> Result:
    load = functools.partial(load_index, index=index, merged=merged)
    result = run_check(options, load)
    is_stale = any(finding.rule is stale_outline.RULE for finding in result.findings)
    if is_stale and is_commit_being_made() and is_amending():
        return run_check(options, functools.partial(load, is_amend=True))
    return result


def _check_all(options: CheckOptions) -> list[Result]:
    return check_each_workspace(options._replace(staged=False, everything=options.everything or not options.base))


def _check_push(options: CheckOptions, pushed: str) -> list[Result]:
    options = options._replace(staged=False, clock=Clock.GIT, rev=pushed)
    base = os.environ.get("PRE_COMMIT_FROM_REF", "")
    if base.strip("0"):  # all zeros means a new branch
        return check_each_workspace(options._replace(base=base))
    return check_each_workspace(options._replace(base=None, everything=True))


def _all_workspaces(start: str, index: Tree) -> list[str]:
    return list(dict.fromkeys([start, *index.workspaces_below(start)]))


def _touched_workspaces(start: str, index: Tree) -> list[str]:
    """`start`, and the workspaces below it that the commit may concern."""
    outside_roots = [path for path in index.staged if not any(f"/{root}/" in f"/{path}" for root in DEFAULT_ROOTS)]
    if index.deletes_files or any(is_decision_document(path.rpartition("/")[2]) for path in outside_roots):
        return _all_workspaces(start, index)  # any of them may link to that file
    folders = {os.path.dirname(os.path.join(index.git.top, path)) for path in index.staged}
    workspaces = set(filter(None, map(find_workspace, folders))) - {start}
    return [start, *sorted(folder for folder in workspaces if is_inside(folder, start))]
