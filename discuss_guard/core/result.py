"""The outcome of a check, which every report format renders."""

from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.core.discussion import Discussion
from discuss_guard.core.finding import Finding


class Result(NamedTuple):
    clock: str
    discussions: Sequence[Discussion] = ()
    findings: Sequence[Finding] = ()
    left_out: int = 0
    scope: str = "all"
    """Why these discussions were chosen: named, all, base, staged or active."""
    prefix: str = ""
    """The way from the top of the repository to the workspace."""
    skipped: str = ""
    """Why there was nothing to check."""
    notes: Sequence[str] = ()
    unchecked: Sequence[str] = ()
    """What could not be read. With any of these the result is never a pass."""

    def count_of(self, severity: str) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def exit_code(self, strict: bool) -> int:
        if self.unchecked:
            return 2
        return int(bool(self.findings) if strict else self.count_of("error") > 0)
