"""The change digest in words, for the text and the Markdown report."""

import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.ledger.change_digest import ChangeKind, DigestEntry
from discuss_guard.text.wording import shorten

NO_CHANGES = "This change adds, withdraws and edits no decision."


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
