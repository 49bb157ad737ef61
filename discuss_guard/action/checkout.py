"""Checks a runner's checkout, which is often shallow and owned by another user."""

import os

from discuss_guard.action.fetch import Fetcher
from discuss_guard.action.inputs import WorkflowEvent
from discuss_guard.check.options import CheckOptions
from discuss_guard.check.result import Result
from discuss_guard.check.run import run_check
from discuss_guard.errors import GuardError
from discuss_guard.sources.config.discovery import find_top
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.git.command import Git, HiddenHistory
from discuss_guard.sources.git.tree import Tree
from discuss_guard.workspace.config import Clock


def check_checkout(options: CheckOptions, event: WorkflowEvent) -> Result:
    """Checks against the base that the event implies. A shallow checkout is deepened until it is deep enough."""
    top = find_top(options.start)
    if top is None:
        raise GuardError("there is no git checkout here. Put actions/checkout before this step, with git installed.")
    _trust(top)
    git = Git(top)
    head = git.require_commit("HEAD")
    start = _committed_workspace(Tree(git, head), options.start)
    fetcher = Fetcher(git, head)
    try:
        return _check_and_deepen(options._replace(start=start or options.start), git, fetcher, event)
    except GuardError:
        if start or options.clock != Clock.GIT:
            raise
        return run_check(options._replace(base=None))  # with no workspace, only a deletion could have been shown


def _check_and_deepen(options: CheckOptions, git: Git, fetcher: Fetcher, event: WorkflowEvent) -> Result:
    if git.find_commit("HEAD^") is None and fetcher.can_deepen:
        fetcher.deepen()
    while True:
        try:
            result = run_check(_with_base(options, git, fetcher, event))
            if not result.is_history_truncated or not fetcher.can_deepen:
                return result
        except HiddenHistory:
            if not fetcher.can_deepen:
                raise
        fetcher.deepen()


def _trust(top: str) -> None:
    """Sets safe.directory. That of actions/checkout does not outlive its step, and containers run as another user."""
    count = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    os.environ[f"GIT_CONFIG_KEY_{count}"] = "safe.directory"
    os.environ[f"GIT_CONFIG_VALUE_{count}"] = top.replace(os.sep, "/")
    os.environ["GIT_CONFIG_COUNT"] = str(count + 1)
    os.environ["GIT_TERMINAL_PROMPT"] = "0"


def _committed_workspace(tree: Tree, start: str) -> str | None:
    """`start` if it is in a workspace, or else the one workspace below it."""
    if tree.find_workspace(start):
        return start
    below = tree.workspaces_below(start)
    if len(below) > 1:
        names = ", ".join(relative(folder, tree.git.top) for folder in below)
        raise GuardError(f"there are several workspaces: {names}. Give each a step, with `working-directory`.")
    return below[0] if below else None


def _with_base(options: CheckOptions, git: Git, fetcher: Fetcher, event: WorkflowEvent) -> CheckOptions:
    if event.name == "pull_request_target" and not _is_in_head(git, event.field("pull_request.head.sha")):
        raise GuardError("pull_request_target has not checked out the pull request. Run on `pull_request`.")
    if options.everything:
        return options._replace(base=None)
    revision = options.base or _pull_request_base(git, event) or event.field("merge_group.base_sha")
    before = event.field("before")
    if revision:
        base: str | None = fetcher.require(revision)
    elif before and not event.field("pull_request.head.sha"):
        base = _push_base(git, fetcher, before, event)
    else:
        return options
    if base:
        fetcher.require_fork_point(base)
    return options._replace(base=base, everything=base is None)


def _pull_request_base(git: Git, event: WorkflowEvent) -> str | None:
    base = event.field("pull_request.base.sha")
    # The event's base can lag behind the branch that GitHub merged into, whose changes are not this author's.
    merged = git.find_commit("HEAD^2")
    if base and merged and merged == event.field("pull_request.head.sha"):
        return "HEAD^1"
    return base


def _is_in_head(git: Git, commit: str | None) -> bool:
    """True if the commit is HEAD or one of its ancestors."""
    known = git.find_commit(commit) if commit else None
    return known is not None and git.ask("merge-base", "--is-ancestor", known, "HEAD") is not None


def _push_base(git: Git, fetcher: Fetcher, before: str, event: WorkflowEvent) -> str | None:
    """The commit to compare a push with. None where everything is new."""
    old_tip = fetcher.find(before) if before.strip("0") else None
    default_branch = event.field("repository.default_branch")
    if default_branch is None or event.field("ref") == f"refs/heads/{default_branch}":
        return old_tip
    if old_tip:
        fetcher.require_fork_point(old_tip)
    if _is_in_head(git, old_tip):
        return old_tip
    # A new branch, or a force push. After a rebase, the old tip would blame it for the default branch's changes.
    return fetcher.find(f"origin/{default_branch}") or old_tip
