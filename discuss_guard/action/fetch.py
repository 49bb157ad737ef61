"""Fetches what a runner's checkout lacks."""

from discuss_guard.errors import GuardError
from discuss_guard.git.command import Git

_CURE = "Give actions/checkout `fetch-depth: 0`."
_FETCH = ("fetch", "--no-tags", "--no-recurse-submodules")


def unshallow(git: Git, head: str) -> None:
    # By id first, since a pull request's merge commit is on no branch.
    finished = git.attempt(*_FETCH, "--unshallow", "origin", head)
    if finished.status:
        finished = git.attempt(*_FETCH, "--unshallow", "origin")
    if finished.status:
        reason = finished.errors.strip().partition("\n")[0]
        raise GuardError(f"the checkout is shallow, and could not be deepened ({reason}). {_CURE}")


def require_base(git: Git, revision: str) -> str:
    commit = find_or_fetch(git, revision)
    if commit is None:
        raise GuardError(f"the base {revision} is unknown, and could not be fetched. Check its name. {_CURE}")
    return commit


def find_or_fetch(git: Git, revision: str) -> str | None:
    """The commit's id. None if neither the checkout nor its origin has it."""
    commit = git.find_commit(revision) or git.find_commit(f"origin/{revision}")
    if commit:
        return commit
    name = revision.removeprefix("refs/remotes/").removeprefix("origin/")
    if ":" in name:  # as a refspec, it would write to a branch
        return None
    if git.attempt(*_FETCH, "--", "origin", name).status:
        return None
    return git.find_commit("FETCH_HEAD")
