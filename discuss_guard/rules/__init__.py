"""The rules. A new one is a module here and a row in RULES. Pure."""

from collections.abc import Iterable

from discuss_guard.model.config import Severity
from discuss_guard.model.discussion import Discussion
from discuss_guard.model.finding import Finding, Rule
from discuss_guard.rules import broken_link, duplicate_id, stale_outline, unrecorded_decision

RULES = (
    stale_outline.RULE,
    unrecorded_decision.RULE,
    broken_link.RULE,
    duplicate_id.RULE,
)


def run_rules(discussion: Discussion, rules: Iterable[Rule] = RULES) -> list[Finding]:
    """The findings of the rules that are not switched off, by file and line."""
    findings: list[Finding] = []
    for rule in rules:
        if rule.severity_in(discussion) != Severity.OFF:
            findings += rule.check(discussion)
    return sorted(findings, key=lambda finding: (finding.path, finding.line, finding.rule.name))


def has_findings(discussion: Discussion) -> bool:
    """As `run_rules`, but it stops at the first finding."""
    rules = [rule for rule in RULES if rule.severity_in(discussion) != Severity.OFF]
    return any(next(rule.check(discussion), None) for rule in rules)
