"""Rules, and what they find."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import LedgerEntry
from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.workspace.config import Severity


class RunCommands(NamedTuple):
    """discuss-guard commands, to be run in turn."""

    commands: tuple[tuple[str, ...], ...]
    """The arguments of each."""
    writes: tuple[str, ...]
    """The files or folders that they change, which a commit must then take in."""
    blanks: tuple[str, ...]
    """More arguments for each, with empty values that an agent must fill in. For a person, the editor opens."""


class Stage(NamedTuple):
    paths: tuple[str, ...]


class Fix(NamedTuple):
    """One way to clear a finding. Its paths are relative to the workspace."""

    advice: str
    action: RunCommands | Stage | None = None
    """None where the fix is an edit that `advice` describes."""
    short_form: "Fix | None" = None
    """What a report that lists the items prints in its place, such as one item's command as the pattern."""


class Rule(NamedTuple):
    name: str
    description: str
    default_severity: Severity
    check: Callable[[Discussion], Iterator["Finding"]]
    check_change: Callable[[WorkspaceChange], Iterator["Finding"]] | None = None
    """Finds what a change does beyond the discussions that are checked, as to ADRs."""

    def severity_in(self, about: Discussion | WorkspaceChange) -> Severity:
        return about.config.rules.get(self.name, self.default_severity)


class Finding(NamedTuple):
    """What is wrong, where, and how to fix it."""

    rule: Rule
    about: Discussion | WorkspaceChange
    path: str
    line: int
    message: str
    fixes: Sequence[Fix]
    """Alternatives, the most fitting first."""
    items: Sequence[LedgerEntry] = ()
    subject: str = ""
    """What tells it from the rule's other findings in that file, also after lines move. A link's target, say."""
    is_forced: bool = False
    """True if it is an error even where the rule is set to warn."""
    is_warning_by_default: bool = False
    """True for what we only suspect, and for old debt. A severity in the config still holds."""
    is_old: bool = False
    """True if the fault was there before the change."""

    @property
    def severity(self) -> Severity:
        if self.is_forced:
            return Severity.ERROR
        default = Severity.WARNING if self.is_warning_by_default else self.rule.default_severity
        return self.about.config.rules.get(self.rule.name, default)

    @property
    def discussion(self) -> Discussion:
        """For a finding with items, and for one of the stop hook's, which are all about a discussion."""
        assert isinstance(self.about, Discussion)
        return self.about

    @property
    def key(self) -> str | None:
        """That of its discussion. None for an ADR."""
        return self.about.key if isinstance(self.about, Discussion) else self.about.context.decisions.key_of(self.path)

    @property
    def is_on_whole_outline(self) -> bool:
        return isinstance(self.about, Discussion) and self.path == self.about.outline_path and not self.items


def edits_of(finding: Finding) -> Sequence[Fix]:
    """Its fixes if all are edits by hand. Those make sense only beside the finding's own file and line."""
    return () if any(fix.action for fix in finding.fixes) else finding.fixes


def fixes_of(findings: Sequence[Finding]) -> list[Fix]:
    """The other fixes of several findings, each once. Those for the outline as a whole come last."""
    with_commands = [finding for finding in findings if not edits_of(finding)]
    with_commands.sort(key=lambda finding: finding.is_on_whole_outline)
    return list(dict.fromkeys(fix for finding in with_commands for fix in finding.fixes))
