"""Fetches what a runner's checkout lacks, and no more history than the check turns out to need."""

from discuss_guard.errors import GuardError
from discuss_guard.sources.git.command import Git, HiddenHistory

_CURE = "Give actions/checkout `fetch-depth: 0`."
_FETCH = ("fetch", "--no-tags", "--no-recurse-submodules")
_STEPS = ("--deepen=100", "--deepen=1000", "--deepen=10000", "--unshallow")


class Fetcher:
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
        # By id first, since a pull request's merge commit is on no branch.
        finished = self._git.attempt(*_FETCH, step, "origin", *self._tips)
        if finished.status:
            finished = self._git.attempt(*_FETCH, step, "origin")
        if finished.status:
            reason = finished.errors.strip().partition("\n")[0]
            raise GuardError(f"the checkout is shallow, and could not be deepened ({reason}). {_CURE}")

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
        if self._git.attempt(*_FETCH, *depth, "--", "origin", name).status:
            return None
        commit = self._git.find_commit("FETCH_HEAD")
        if commit:
            self._fetched[revision] = commit
        return commit
