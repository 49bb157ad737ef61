"""Makes a runner's checkout fit to be checked: trusted, deep enough, and with its base at hand."""

import os

from discuss_guard.clocks.survey import Query
from discuss_guard.core.errors import GuardError
from discuss_guard.sources.git import Git
from discuss_guard.sources.tree import Tree
from discuss_guard.sources.workspace import find_top, relative

_CURE = "Give actions/checkout `fetch-depth: 0`."


def prepare(query: Query, event: object) -> Query:
    """The query, with the base that the event implies."""
    top = find_top(query.start)
    if top is None:
        raise GuardError("there is no git checkout here. Put actions/checkout before this step, with git installed.")
    _trust(top)
    git = Git(top)
    head = git.require_commit("HEAD")
    tree = Tree(git, head)
    if tree.find_site(query.start) is None:
        below = tree.workspaces_below(query.start)
        if len(below) > 1:
            names = ", ".join(relative(folder, top) for folder in below)
            raise GuardError(f"there are several workspaces: {names}. Give each a step, with `working-directory`.")
        if below:
            query = query._replace(start=below[0])
        elif query.clock == "git":
            return query._replace(base=None)  # nothing to check, so nothing to fetch
    if git.shallow():
        _deepen(git, head)
    if query.everything:
        return query._replace(base=None)
    if query.base:
        return query._replace(base=_require(git, query.base))
    if base := _pull_request_base(git, head, event) or _field(event, "merge_group", "base_sha"):
        return query._replace(base=_require(git, base))
    if _field(event, "before") and not _field(event, "pull_request", "head", "sha"):
        base_commit = _push_base(git, event)
        return query._replace(base=base_commit, everything=base_commit is None)
    return query


def _trust(top: str) -> None:
    """The safe.directory that actions/checkout sets does not outlive its step, and containers run as another user."""
    count = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    os.environ[f"GIT_CONFIG_KEY_{count}"] = "safe.directory"
    os.environ[f"GIT_CONFIG_VALUE_{count}"] = top.replace(os.sep, "/")
    os.environ["GIT_CONFIG_COUNT"] = str(count + 1)
    os.environ["GIT_TERMINAL_PROMPT"] = "0"


def _deepen(git: Git, head: str) -> None:
    # By id first: a pull request's merge commit is on no branch.
    for wanted in ([head], []):
        status, _, errors = git.attempt(
            "fetch", "--no-tags", "--no-recurse-submodules", "--unshallow", "origin", *wanted
        )
        if not status:
            return
    reason = errors.decode(errors="replace").strip().partition("\n")[0]
    raise GuardError(f"the checkout is shallow, and could not be deepened ({reason}). {_CURE}")


def _pull_request_base(git: Git, head: str, event: object) -> str:
    base = _field(event, "pull_request", "base", "sha")
    if base == head and os.environ.get("GITHUB_EVENT_NAME") == "pull_request_target":
        raise GuardError("pull_request_target checks out the base, not the pull request. Run on `pull_request`.")
    # The event's base can lag behind the branch that GitHub merged into, whose changes are not this author's.
    if base and git.commit(f"{head}^2") == _field(event, "pull_request", "head", "sha"):
        return f"{head}^1"
    return base


def _push_base(git: Git, event: object) -> str | None:
    """None where everything is new."""
    before, default = _field(event, "before"), _field(event, "repository", "default_branch")
    old_tip = _obtain(git, before) if before.strip("0") else None
    is_forward = old_tip and git.ask("merge-base", "--is-ancestor", old_tip, "HEAD") is not None
    if is_forward or not default or _field(event, "ref") == f"refs/heads/{default}":
        return old_tip
    # A new branch, or a force push: after a rebase, the old tip would blame it for the default branch's changes.
    return _obtain(git, f"origin/{default}") or old_tip


def _require(git: Git, revision: str) -> str:
    if commit := _obtain(git, revision):
        return commit
    raise GuardError(f"the base {revision} is unknown, and could not be fetched. Check its name. {_CURE}")


def _obtain(git: Git, revision: str) -> str | None:
    if commit := git.commit(revision) or git.commit(f"origin/{revision}"):
        return commit
    name = revision.removeprefix("refs/remotes/").removeprefix("origin/")
    if ":" in name or git.attempt("fetch", "--no-tags", "--no-recurse-submodules", "--", "origin", name)[0]:
        return None
    return git.commit("FETCH_HEAD")


def _field(event: object, *path: str) -> str:
    for key in path:
        event = event.get(key) if isinstance(event, dict) else None
    return event if isinstance(event, str) else ""
