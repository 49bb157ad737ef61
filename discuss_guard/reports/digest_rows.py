"""The change digest as people read it: a row for each change."""

from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.check.result import ADRS, Result
from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.patterns import declared_globs
from discuss_guard.decisions.reason import reason_of
from discuss_guard.decisions.status import WHOLLY_IN_FORCE, Status, status_word
from discuss_guard.ledger.change_digest import ChangeKind, DigestEntry
from discuss_guard.text.wording import shorten, shorten_both

_MAX_LENGTH = 200
_LOSSES = (
    ChangeKind.ITEM_WITHDRAWN,
    ChangeKind.ITEM_CHANGED,
    ChangeKind.ITEM_WAIVED,
    ChangeKind.DECISION_DELETED,
    ChangeKind.DECISION_SUPERSEDED,
)


class Detail(NamedTuple):
    text: str
    path: str | None = None
    """A file to link to, after the text."""


class Row(NamedTuple):
    """Paths are relative to the workspace."""

    label: str
    text: str
    """The decision's title, or the item."""
    details: Sequence[Detail]
    is_loss: bool
    """True if it takes something away, so that a reviewer should not miss it."""
    reason: str | None = None
    path: str | None = None
    """The decision's file, unless it is deleted."""


def rows_by_discussion(result: Result) -> dict[str, list[Row]]:
    """The rows under each discussion's key, or under "ADRs".

    An item that comes or goes together with a decision that has its words as the title needs no row of its own.
    """
    entries = result.changes or []
    decisions = [entry for entry in entries if entry.decision and entry.kind != ChangeKind.DECISION_EDITED]
    shown = {(entry.path, entry.text, entry.kind in _LOSSES) for entry in decisions}
    rows: dict[str, list[Row]] = {}
    for entry in entries:
        if entry.decision or entry.was or (entry.record, entry.text, entry.kind in _LOSSES) not in shown:
            row = _decision_row(entry, entry.decision) if entry.decision else _item_row(entry)
            rows.setdefault(entry.discussion or ADRS, []).append(row)
    return rows


def _decision_row(entry: DigestEntry, decision: Decision) -> Row:
    label, details = _label(entry.kind), []
    earlier, status = entry.earlier_decision, decision.text.status
    if entry.kind == ChangeKind.DECISION_SUPERSEDED and status is Status.PARTLY_SUPERSEDED:
        label = "Decision partly superseded"
    elif entry.kind == ChangeKind.DECISION_EDITED and earlier and earlier.text.status != status:
        label = "Status changed"
        details.append(Detail(f"Status: {_status_words(earlier)} to {_status_words(decision)}"))
    elif entry.kind == ChangeKind.DECISION_ADDED and status not in WHOLLY_IN_FORCE:
        details.append(Detail(f"Status: {_status_words(decision)}"))
    if earlier and declared_globs(earlier.document) != declared_globs(decision.document):
        details += [Detail(f"Applies to: {_patterns(decision)}"), Detail(f"Applied to: {_patterns(earlier)}")]
        if entry.kind == ChangeKind.DECISION_EDITED and earlier.text.status == status:
            label = "Patterns changed"
    if entry.record:
        details.append(Detail("Successor:", entry.record))
    row = Row(label, shorten(entry.text, _MAX_LENGTH), details, entry.kind in _LOSSES, _reason(entry, decision))
    if entry.kind == ChangeKind.DECISION_DELETED:
        return row._replace(details=[Detail(f"Was in {entry.path}")])
    return row._replace(path=entry.path)


def _reason(entry: DigestEntry, decision: Decision) -> str | None:
    """The reason for a supersession is that of the successor."""
    if entry.kind != ChangeKind.DECISION_SUPERSEDED:
        return reason_of(decision.document)
    successor = decision.catalog.get(entry.record) if entry.record else None
    return reason_of(successor.document) if successor else None


def _patterns(decision: Decision) -> str:
    return ", ".join(declared_globs(decision.document)) or "no pattern"


def _item_row(entry: DigestEntry) -> Row:
    row = Row(_label(entry.kind), shorten(entry.text, _MAX_LENGTH), [_record_detail(entry)], entry.kind in _LOSSES)
    if entry.kind == ChangeKind.ITEM_WAIVED:
        return row._replace(details=[], reason=shorten(entry.reason or "", _MAX_LENGTH))
    if entry.was is not None:
        old, new = shorten_both(entry.was, entry.text, _MAX_LENGTH)
        return row._replace(text=new, details=[Detail(f"Was: {old}"), *row.details])
    return row


def _record_detail(entry: DigestEntry) -> Detail:
    if entry.record is None:
        return Detail("No record")
    if entry.kind == ChangeKind.ITEM_WITHDRAWN:
        return Detail(f"Was recorded in {entry.record}")  # no link, as the file may be gone
    if entry.matches_untouched_record:
        return Detail("No new record. It only shares words with", entry.record)
    return Detail("Its record:" if entry.was else "Recorded in", entry.record)


def _label(kind: ChangeKind) -> str:
    return kind.replace("-", " ").capitalize()


def _status_words(decision: Decision) -> str:
    return status_word(decision.text.status, decision.text.status_text) or "none"
