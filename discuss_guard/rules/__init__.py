"""The rules. A new one is a module here and a row in RULES. Pure."""

from collections.abc import Iterable

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.rules import (
    broken_link,
    broken_scope,
    duplicate_id,
    merge_conflict,
    outdated_record,
    stale_outline,
    unrecorded_decision,
)
from discuss_guard.rules.finding import Finding, Rule, Trigger
from discuss_guard.workspace.config import Severity

RULES = (
    stale_outline.RULE,
    unrecorded_decision.RULE,
    merge_conflict.RULE,
    outdated_record.RULE,
    broken_link.RULE,
    broken_scope.RULE,
    duplicate_id.RULE,
)


def rules_for(trigger: Trigger) -> list[Rule]:
    return [rule for rule in RULES if trigger in rule.triggers]


def run_rules(discussion: Discussion, rules: Iterable[Rule] = RULES) -> list[Finding]:
    """The findings of the rules that are not switched off, by file and line."""
    switched_on = [rule for rule in rules if rule.severity_in(discussion) != Severity.OFF]
    return sorted((finding for rule in switched_on for finding in rule.check(discussion)), key=_position)


def run_rules_on_all(discussions: Iterable[Discussion], change: WorkspaceChange | None = None) -> list[Finding]:
    findings = [finding for discussion in discussions for finding in run_rules(discussion)]
    for rule in RULES:
        if change and rule.check_change and rule.severity_in(change) != Severity.OFF:
            findings += rule.check_change(change)
    return without_duplicates(findings)


def without_duplicates(findings: Iterable[Finding]) -> list[Finding]:
    """A finding that two discussions share is given once, to the discussion whose file it is about."""
    kept = {}
    for finding in findings:
        identity = (finding.rule.name, finding.path, finding.line, finding.subject)
        is_own = isinstance(finding.about, Discussion) and finding.path.startswith(f"{finding.about.path}/")
        if identity not in kept or is_own:
            kept[identity] = finding
    return sorted(kept.values(), key=_position)


def _position(finding: Finding) -> tuple[bool, str, str, int, str]:
    """By discussion, and then those about none. Within each, by file and line."""
    return finding.key is None, finding.key or "", finding.path, finding.line, finding.rule.name
