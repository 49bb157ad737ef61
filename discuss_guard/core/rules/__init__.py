"""The rules. A new one is a module here and a row in RULES."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from discuss_guard.core.discussion import Discussion
from discuss_guard.core.finding import Finding, Problem
from discuss_guard.core.rules import broken_link, duplicate_id, stale_outline, unrecorded_decision


class Rule(NamedTuple):
    check: Callable[[Discussion], Iterator[Problem]]
    severity: str
    reminds: bool = False
    """The stop hook holds a turn for it."""


RULES = {
    "stale-outline": Rule(stale_outline.check, "error", reminds=True),
    "unrecorded-decision": Rule(unrecorded_decision.check, "warning", reminds=True),
    "broken-link": Rule(broken_link.check, "warning"),
    "duplicate-id": Rule(duplicate_id.check, "warning"),
}


def findings(discussion: Discussion, rules: Iterable[str] = RULES) -> Iterator[Finding]:
    for name in rules:
        severity = discussion.config.rules.get(name, RULES[name].severity)
        if severity != "off":
            for problem in RULES[name].check(discussion):
                yield Finding(name, "error" if problem.always_error else severity, discussion.key, problem)
