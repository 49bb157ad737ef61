"""What the text and the Markdown report both say: the change digest, and the closing sentence."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.check.result import Result, Scope
from discuss_guard.ledger.change_digest import ChangeKind, DigestEntry
from discuss_guard.rules import unrecorded_decision
from discuss_guard.text.escaping import printable
from discuss_guard.text.wording import plural, shorten
from discuss_guard.workspace.config import Severity

_MAX_KEYS = 3
_WHY_LEFT_OUT = {
    Scope.NAMED: "not named",
    Scope.BASE: "unchanged",
    Scope.STAGED: "not staged",
    Scope.ACTIVE: "inactive",
}
NO_CHANGES = "This change adds, withdraws and edits no decision."


def summary(result: Result) -> str:
    if result.skip_reason:
        return printable(result.skip_reason)
    counts = []
    for severity in (Severity.ERROR, Severity.WARNING):
        if result.count_of(severity):
            counts.append(plural(result.count_of(severity), severity))
    if result.unchecked:
        counts.append(f"{plural(len(result.unchecked), 'path')} that could not be read")
    text = f"Checked {plural(len(result.discussions), 'discussion')}: {', '.join(counts) or 'no findings'}."
    if result.left_out:
        text += f" Left out {result.left_out} ({_WHY_LEFT_OUT[result.scope]}); --all checks every one."
    return text


def missing_section_warning(result: Result) -> str | None:
    """Names the outlines in which no item can be found, unless the team does not look for items."""
    discussions = filter(unrecorded_decision.looks_for_items, result.discussions)
    keys = [each.key for each in discussions if not each.has_confirmed_section]
    if not keys:
        return None
    names = ", ".join(keys[:_MAX_KEYS])
    if len(keys) > _MAX_KEYS:
        names += f" and {len(keys) - _MAX_KEYS} more"
    return f"No confirmed section in {names}, so no item was checked there. Add a heading such as ## Confirmed."


class ChangeRow(NamedTuple):
    kind: ChangeKind
    label: str
    text: str
    detail: str


def rows_by_discussion(entries: Sequence[DigestEntry]) -> dict[str, list[ChangeRow]]:
    """The rows under each discussion's key, or under "ADRs". A new item that is also waived has one row."""
    waived = {(entry.path, entry.line) for entry in entries if entry.kind == ChangeKind.ITEM_WAIVED}
    rows: dict[str, list[ChangeRow]] = {}
    for entry in entries:
        if entry.kind == ChangeKind.ITEM_ADDED and (entry.path, entry.line) in waived:
            continue
        label = entry.kind.replace("-", " ").capitalize()
        row = ChangeRow(entry.kind, label, shorten(entry.text, 200), shorten(_detail(entry), 200))
        rows.setdefault(entry.discussion or "ADRs", []).append(row)
    return rows


def _detail(entry: DigestEntry) -> str:
    record = posixpath.basename(entry.record) if entry.record else None
    match entry.kind:
        case ChangeKind.ITEM_WAIVED:
            return f"Reason: {entry.reason}"
        case ChangeKind.ITEM_ADDED:
            return f"Recorded in {record}" if record else "No record"
        case ChangeKind.ITEM_WITHDRAWN:
            return f"Was recorded in {record}" if record else "Had no record"
        case _:
            name = posixpath.basename(entry.path)
            return f"{name}, by {record}" if record else name
