"""What to check, as the command line or the Action's inputs say."""

from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.check.result import Scope
from discuss_guard.workspace.config import Clock


class CheckOptions(NamedTuple):
    start: str
    """The folder from which the workspace is looked for."""
    clock: Clock = Clock.AUTO
    rev: str | None = None
    base: str | None = None
    staged: bool = False
    keys: Sequence[str] = ()
    everything: bool = False
    threshold: int | None = None
    record: bool = False
    """True if the turn is first counted and saved, as the stop hook would."""

    @property
    def scope(self) -> Scope:
        if self.keys:
            return Scope.NAMED
        if self.everything:
            return Scope.ALL
        if self.base:
            return Scope.BASE
        if self.staged:
            return Scope.STAGED
        return Scope.ACTIVE

    @property
    def needs_git(self) -> bool:
        """False if the check can go on from the snapshot alone when git fails."""
        return self.clock == Clock.GIT or self.staged or self.base is not None
