"""Findings as alerts, which a code host tracks from commit to commit. The SARIF and GitLab reports share them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.check.result import Result
from discuss_guard.ledger.states import LedgerEntry
from discuss_guard.reports.fix_commands import Shell, fix_text, shell_for
from discuss_guard.rules.finding import Finding
from discuss_guard.text.digest import short_hash
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import shorten

_MAX_ITEMS = 10
_MAX_ITEM_LENGTH = 200


class Alert(NamedTuple):
    """A finding, with what a code host needs to show it and to recognise it again."""

    finding: Finding
    path: str
    """The path from the top of the repository."""
    fingerprint: str
    """Its identity: unique in the report, and the same after a line moves or a count changes."""
    paragraphs: Sequence[str]
    """The message, the items and the first fix. Each is one printable line."""


def alerts_of(results: Sequence[Result]) -> Iterator[Alert]:
    """One alert for each finding, in all the workspaces."""
    occurrences: Counter[str] = Counter()
    for result in results:
        shell = shell_for(result)
        for finding in result.findings:
            path = result.location.prefix + finding.path
            # Code hosts store fingerprints. A change to how they are made reopens every dismissed alert.
            identity = "\0".join([finding.rule.name, path, finding.subject])
            occurrences[identity] += 1
            fingerprint = f"{short_hash(identity)}:{occurrences[identity]}"
            yield Alert(finding, path, fingerprint, _paragraphs(finding, shell))


def _paragraphs(finding: Finding, shell: Shell) -> list[str]:
    paragraphs = [finding.message]
    if finding.items:
        paragraphs.append(_items_paragraph(finding.items))
    fix = finding.fixes[0]
    paragraphs.append(f"{fix.advice}: {fix_text(fix, shell)}" if fix.action else fix.advice)
    return [printable(paragraph) for paragraph in paragraphs]


def _items_paragraph(entries: Sequence[LedgerEntry]) -> str:
    items = [entry.item for entry in entries[:_MAX_ITEMS]]
    parts = [f'"{shorten(item.text, _MAX_ITEM_LENGTH)}" (line {item.line})' for item in items]
    if len(entries) > len(items):
        parts.append(f"and {len(entries) - len(items)} more")
    return f"Items: {', '.join(parts)}."
