"""The outcome of a check in one workspace, which every report renders."""

import enum
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from discuss_guard.ledger.context import Source
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules.finding import Finding
from discuss_guard.sources.config.workspace import Location
from discuss_guard.workspace.config import Clock, Severity

if TYPE_CHECKING:
    from discuss_guard.decisions.applies import Applying
    from discuss_guard.ledger.change_digest import DigestEntry

ADRS = "ADRs"
"""What stands for a discussion's key in reports."""


class Scope(enum.Enum):
    """What chose the discussions to check."""

    NAMED = enum.auto()
    ALL = enum.auto()
    BASE = enum.auto()
    STAGED = enum.auto()
    ACTIVE = enum.auto()


class Applicable(NamedTuple):
    """A decision that applies to files."""

    how: "Applying"
    applies_to: Sequence[str]
    """Its patterns, which may be its predecessor's."""
    files: Sequence[str]


class Overview(NamedTuple):
    """The decisions as a whole, ADRs included."""

    in_force: int
    proposed: int
    unmatched_patterns: Sequence[tuple[str, str]]
    """The path of a decision in force, and a pattern of it that fits no file."""


class Result(NamedTuple):
    clock: Clock
    location: Location = Location()
    source: Source = Source.WORKTREE
    scope: Scope = Scope.ALL
    discussions: Sequence[Discussion] = ()
    findings: Sequence[Finding] = ()
    has_adrs: bool = False
    checked_adrs: int = 0
    left_out: int = 0
    """The number of discussions that are not in scope."""
    is_history_truncated: bool = False
    changes: Sequence["DigestEntry"] | None = None
    """The change digest. None without --base."""
    applicable: Sequence[Applicable] = ()
    """Under --base, the decisions that apply to the changed files."""
    skip_reason: str | None = None
    """Why there was nothing to check."""
    notes: Sequence[str] = ()
    unchecked: Sequence[str] = ()
    """What could not be checked, each with its cure. With any of these, the result is never a pass."""
    rev: str | None = None
    """The --rev of `status`, for the command that it suggests."""
    overview: Overview | None = None
    """For `status`, if there is a decision."""

    def count_of(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)

    def findings_by_discussion(self) -> dict[str, list[Finding]]:
        """The findings of each discussion that has any, by its key, and then those of ADRs."""
        groups: dict[str, list[Finding]] = {}
        for finding in self.findings:
            groups.setdefault(finding.key or ADRS, []).append(finding)
        return groups

    def exit_code(self, strict: bool) -> int:
        if self.unchecked:
            return 2
        if self.count_of(Severity.ERROR) or (strict and self.findings):
            return 1
        return 0
