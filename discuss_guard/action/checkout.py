"""Makes a runner's checkout fit to be checked: trusted, deep enough, and with its base at hand."""

import os

from discuss_guard.action.event import WorkflowEvent
from discuss_guard.action.fetch import find_or_fetch, require_base, unshallow
from discuss_guard.check.options import CheckOptions
from discuss_guard.config.discovery import find_top
from discuss_guard.disk.paths import relative
from discuss_guard.errors import GuardError
from discuss_guard.git.command import Git
from discuss_guard.git.tree import Tree
from discuss_guard.model.clock import Clock


def prepare(options: CheckOptions, event: WorkflowEvent) -> CheckOptions:
    """The options, with the workspace that the checkout has and the base that the event implies."""
    top = find_top(options.start)
    if top is None:
        raise GuardError("there is no git checkout here. Put actions/checkout before this step, with git installed.")
    _trust(top)
    git = Git(top)
    head = git.require_commit("HEAD")
    start = _committed_workspace(Tree(git, head), options.start)
    if start is None and options.clock == Clock.GIT:
        return options._replace(base=None)  # nothing to check, so nothing to fetch
    if git.shallow_commits():
        unshallow(git, head)
    return _with_base(options._replace(start=start or options.start), git, head, event)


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


def _with_base(options: CheckOptions, git: Git, head: str, event: WorkflowEvent) -> CheckOptions:
    if options.everything:
        return options._replace(base=None)
    base = options.base or _pull_request_base(git, head, event) or event.field("merge_group.base_sha")
    if base:
        return options._replace(base=require_base(git, base))
    old_tip = event.field("before")
    if old_tip and not event.field("pull_request.head.sha"):
        base = _push_base(git, old_tip, event)
        return options._replace(base=base, everything=base is None)
    return options


def _pull_request_base(git: Git, head: str, event: WorkflowEvent) -> str | None:
    base = event.field("pull_request.base.sha")
    if event.name == "pull_request_target" and not _holds(git, head, event.field("pull_request.head.sha")):
        raise GuardError("pull_request_target has not checked out the pull request. Run on `pull_request`.")
    # The event's base can lag behind the branch that GitHub merged into, whose changes are not this author's.
    merged = git.find_commit(f"{head}^2")
    if base and merged and merged == event.field("pull_request.head.sha"):
        return f"{head}^1"
    return base


def _holds(git: Git, head: str, commit: str | None) -> bool:
    """True if the commit is `head` or one of its ancestors."""
    known = commit and git.find_commit(commit)
    return bool(known) and git.ask("merge-base", "--is-ancestor", str(known), head) is not None


def _push_base(git: Git, before: str, event: WorkflowEvent) -> str | None:
    """The commit to compare a push with. None where everything is new."""
    old_tip = find_or_fetch(git, before) if before.strip("0") else None
    default_branch = event.field("repository.default_branch")
    if default_branch is None or event.field("ref") == f"refs/heads/{default_branch}":
        return old_tip
    if _holds(git, "HEAD", old_tip):
        return old_tip
    # A new branch, or a force push. After a rebase, the old tip would blame it for the default branch's changes.
    return find_or_fetch(git, f"origin/{default_branch}") or old_tip
