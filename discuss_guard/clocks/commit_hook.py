"""What `check --staged` means in each situation that a commit hook runs in."""

import os

from discuss_guard.clocks.checking import check
from discuss_guard.clocks.staged import survey_index
from discuss_guard.clocks.survey import Query
from discuss_guard.core.result import Result
from discuss_guard.sources.files import is_inside
from discuss_guard.sources.git import Git
from discuss_guard.sources.tree import Tree, staged_changes
from discuss_guard.sources.workspace import find_top, find_workspace


def check_staged(query: Query) -> list[Result]:
    """One result for each workspace. Only a monorepo has several."""
    git = Git(find_top(query.start))
    # A push that holds the first commit has no base, and pre-commit then names only the branch.
    if pushed := os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH"):
        base = os.environ.get("PRE_COMMIT_FROM_REF", "").strip("0") and os.environ["PRE_COMMIT_FROM_REF"]
        query = query._replace(staged=False, clock="git", rev=pushed, base=base or None)
        query = query._replace(everything=query.everything or not base)
        starts = _starts(query.start, Tree(git, git.require_commit(pushed)))
        return [check(query._replace(start=start)) for start in starts]
    if os.path.exists(git.path("MERGE_HEAD")):
        return [Result(query.clock, skipped="A merge never adds a round, so there is nothing to check.")]
    head = git.head()
    index = Tree(git, head, staged_changes(git, head))
    if index.staged:
        starts = _touched(query.start, index)
        return [check(query._replace(start=start), lambda each: survey_index(each, index)) for start in starts]
    if "GIT_INDEX_FILE" in os.environ:  # git sets it for the hooks of a commit
        return [Result(query.clock, skipped="Nothing is staged, so there is nothing to check.")]
    starts = _starts(query.start, index)
    return [check(query._replace(start=start, staged=False)) for start in starts]


def _starts(start: str, tree: Tree) -> list[str]:
    """git runs hooks at the top, so where that is in no workspace, the workspaces below it are meant."""
    return [start] if find_workspace(start) else tree.workspaces_below(start) or [start]


def _touched(start: str, index: Tree) -> list[str]:
    """Our own workspace, and any below it that the commit touches."""
    found = map(find_workspace, {os.path.dirname(os.path.join(index.git.top, path)) for path in index.staged})
    return [start, *sorted({folder for folder in found if folder and folder != start and is_inside(folder, start)})]
