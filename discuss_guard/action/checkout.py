"""Checks a runner's checkout, which is often shallow and owned by another user."""

import contextlib
import json
import os
from pathlib import Path

from discuss_guard.check.load import CheckOptions
from discuss_guard.check.result import Result
from discuss_guard.check.run import run_check
from discuss_guard.errors import GuardError
from discuss_guard.sources.config.discovery import find_top
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.git.command import Git, GitFailure, HiddenHistory
from discuss_guard.sources.git.tree import Tree
from discuss_guard.workspace.config import Clock

_CURE = "Give actions/checkout `fetch-depth: 0`."
_FETCH = ("fetch", "--no-tags", "--no-recurse-submodules")
_STEPS = ("--deepen=100", "--deepen=1000", "--deepen=10000", "--unshallow")


class WorkflowEvent:
    def __init__(self) -> None:
        self.name = os.environ.get("GITHUB_EVENT_NAME")
        path = os.environ.get("GITHUB_EVENT_PATH")
        self._payload: object = json.loads(Path(path).read_bytes()) if path else {}

    def field(self, dotted_path: str) -> str | None:
        """The text at a path such as "pull_request.base.sha", if there is any."""
        value = self._payload
        for key in dotted_path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return value if value and isinstance(value, str) else None


class Fetcher:
    """Fetches what the checkout lacks, and no more history than the check turns out to need."""

    def __init__(self, git: Git, head: str) -> None:
        self._git = git
        self._tips = [head]
        self._fetched: dict[str, str] = {}
        self._steps = list(_STEPS)

    @property
    def can_deepen(self) -> bool:
        return bool(self._steps and self._git.shallow_commits())

    def deepen(self) -> None:
        """Takes the next step back, from HEAD and from each base."""
        step = self._steps.pop(0)
        with contextlib.suppress(GitFailure):  # by id first, since a pull request's merge commit is on no branch
            self._git.text(*_FETCH, step, "origin", *self._tips)
            return
        try:
            self._git.text(*_FETCH, step, "origin")
        except GitFailure as failure:
            reason = failure.reason
            raise GuardError(f"the checkout is shallow, and could not be deepened ({reason}). {_CURE}") from None

    def require(self, revision: str) -> str:
        commit = self.find(revision)
        if commit:
            return commit
        error = HiddenHistory if self._git.shallow_commits() else GuardError  # HEAD~200 may lie further back
        raise error(f"the base {revision} is unknown, and could not be fetched. Check its name. {_CURE}")

    def find(self, revision: str) -> str | None:
        """The commit's id. None if neither the checkout nor its origin has it."""
        git = self._git
        commit = self._fetched.get(revision) or git.find_commit(revision) or git.find_commit(f"origin/{revision}")
        commit = commit or self._fetch(revision)
        if commit and commit not in self._tips:
            self._tips.append(commit)
        return commit

    def require_fork_point(self, base: str) -> None:
        """Raises HiddenHistory unless the clone has every commit that only one of HEAD and the base has."""
        shallow = self._git.shallow_commits()
        if shallow and not shallow.isdisjoint(self._git.text("rev-list", f"{base}...{self._tips[0]}", "--").split()):
            raise HiddenHistory(f"this shallow clone hides the merge base with {base}. {_CURE}")

    def _fetch(self, revision: str) -> str | None:
        name = revision.removeprefix("refs/remotes/").removeprefix("origin/")
        if ":" in name:  # as a refspec, it would write to a branch
            return None
        depth = ["--depth=1"] if self._git.shallow_commits() else []
        try:
            self._git.text(*_FETCH, *depth, "--", "origin", name)
        except GitFailure:
            return None
        commit = self._git.find_commit("FETCH_HEAD")
        if commit:
            self._fetched[revision] = commit
        return commit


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
    """`start` if it is in a workspace, or else the one workspace below it, or else `start` if it has ADRs."""
    if tree.find_workspace(start, with_adrs=False):
        return start
    below = tree.workspaces_below(start)
    if len(below) > 1:
        names = ", ".join(relative(folder, tree.git.top) for folder in below)
        raise GuardError(f"there are several workspaces: {names}. Give each a step, with `working-directory`.")
    if below:
        return below[0]
    return start if tree.find_workspace(start) else None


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
