"""Rules, and what they find."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from discuss_guard.documents.outline import Item
from discuss_guard.model.config import Severity
from discuss_guard.model.discussion import Discussion
from discuss_guard.model.fixes import Fix


class Rule(NamedTuple):
    name: str
    description: str
    default_severity: Severity
    check: Callable[[Discussion], Iterator["Finding"]]
    reminds: bool = False
    """True if the stop hook holds a turn for it."""

    def severity_in(self, discussion: Discussion) -> Severity:
        return discussion.config.rules.get(self.name, self.default_severity)


class Finding(NamedTuple):
    """What is wrong, where, and how to fix it."""

    rule: Rule
    discussion: Discussion
    path: str
    line: int
    message: str
    fixes: Sequence[Fix]
    """Alternatives, the most fitting first."""
    items: Sequence[Item] = ()
    is_forced: bool = False
    """True if it is an error even where the rule is set to warn."""

    @property
    def severity(self) -> Severity:
        return Severity.ERROR if self.is_forced else self.rule.severity_in(self.discussion)


def fixes_of(findings: Sequence[Finding]) -> list[Fix]:
    """The fixes of several findings, each once."""
    return list(dict.fromkeys(fix for finding in findings for fix in finding.fixes))
