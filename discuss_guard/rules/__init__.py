"""The rules. A new one is a module here and a row in `all_rules`. Pure."""

from collections.abc import Iterable

from discuss_guard.ledger.discussion import Discussion, Trigger
from discuss_guard.ledger.workspace_change import WorkspaceChange
from discuss_guard.rules.finding import Finding, Rule
from discuss_guard.workspace.config import Severity


def all_rules() -> list[Rule]:
    from discuss_guard.rules import (
        broken_link,
        broken_scope,
        duplicate_id,
        merge_conflict,
        outdated_record,
        stale_outline,
        unrecorded_decision,
    )

    return [
        stale_outline.RULE,
        unrecorded_decision.RULE,
        merge_conflict.RULE,
        outdated_record.RULE,
        broken_link.RULE,
        broken_scope.RULE,
        duplicate_id.RULE,
    ]


def rules_for(trigger: Trigger) -> list[Rule]:
    """The rules that the stop hook runs. It waits for every import, so the others are not loaded."""
    if trigger == Trigger.COUNT:
        from discuss_guard.rules import stale_outline

        return [stale_outline.RULE]
    from discuss_guard.rules import outdated_record, unrecorded_decision

    if trigger == Trigger.EDITED_RECORD:
        return [outdated_record.RULE]
    return [unrecorded_decision.RULE, outdated_record.RULE]


def run_rules(discussion: Discussion, rules: Iterable[Rule] | None = None) -> list[Finding]:
    """The findings of the rules that are not switched off, by file and line."""
    rules = all_rules() if rules is None else rules
    switched_on = [rule for rule in rules if rule.severity_in(discussion) != Severity.OFF]
    return sorted((finding for rule in switched_on for finding in rule.check(discussion)), key=_position)


def run_rules_on_all(discussions: Iterable[Discussion], change: WorkspaceChange | None = None) -> list[Finding]:
    findings = [finding for discussion in discussions for finding in run_rules(discussion)]
    for rule in all_rules():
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
