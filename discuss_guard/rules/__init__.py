"""The rules. A new one is a module here and a row in RULES. Pure."""

from collections.abc import Iterable, Iterator

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.rules import broken_link, duplicate_id, outdated_record, stale_outline, unrecorded_decision
from discuss_guard.rules.finding import Finding, Rule, Trigger
from discuss_guard.workspace.config import Severity

RULES = (
    stale_outline.RULE,
    unrecorded_decision.RULE,
    outdated_record.RULE,
    broken_link.RULE,
    duplicate_id.RULE,
)


def rules_for(trigger: Trigger) -> list[Rule]:
    return [rule for rule in RULES if trigger in rule.triggers]


def run_rules(discussion: Discussion, rules: Iterable[Rule] = RULES) -> list[Finding]:
    """The findings of the rules that are not switched off, by file and line."""
    return sorted(_findings(discussion, rules), key=lambda finding: (finding.path, finding.line, finding.rule.name))


def run_rules_on_all(discussions: Iterable[Discussion]) -> list[Finding]:
    return without_duplicates(finding for discussion in discussions for finding in run_rules(discussion))


def without_duplicates(findings: Iterable[Finding]) -> list[Finding]:
    """A finding that two discussions share is given once, to the discussion whose file it is about."""
    kept = {}
    for finding in findings:
        identity = (finding.rule.name, finding.path, finding.line, finding.subject)
        if identity not in kept or finding.path.startswith(f"{finding.discussion.path}/"):
            kept[identity] = finding
    return sorted(kept.values(), key=lambda finding: finding.discussion.key)


def _findings(discussion: Discussion, rules: Iterable[Rule]) -> Iterator[Finding]:
    for rule in rules:
        if rule.severity_in(discussion) != Severity.OFF:
            yield from rule.check(discussion)
