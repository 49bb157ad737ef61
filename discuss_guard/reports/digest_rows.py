"""The change digest as people read it: a row for each decision, and for each item that is in no decision's row."""

from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.check.result import ADRS, Result
from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.reason import reason_of
from discuss_guard.decisions.status import WHOLLY_IN_FORCE, Status, status_word
from discuss_guard.ledger.change_digest import ChangeKind, DigestEntry
from discuss_guard.text.wording import shorten, shorten_both

_MAX_LENGTH = 200
_ENDINGS = (ChangeKind.DECISION_DELETED, ChangeKind.DECISION_SUPERSEDED)
_LOSSES = (ChangeKind.ITEM_WITHDRAWN, ChangeKind.ITEM_CHANGED, ChangeKind.ITEM_WAIVED, *_ENDINGS)


class Detail(NamedTuple):
    text: str
    path: str | None = None
    """The file that the text ends with."""
    is_gone: bool = False
    """True if that file is no longer there."""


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
    """The decision's file."""
    is_deleted: bool = False


class _Item(NamedTuple):
    """An item in its decision's row."""

    kind: ChangeKind | None
    """None if the change neither added nor withdrew it."""
    text: str


def rows_by_discussion(result: Result) -> dict[str, list[Row]]:
    """The rows under each discussion's key, or under "ADRs". A new item that is also waived has one row."""
    entries = result.changes
    if not entries:
        return {}
    items = _items_by_decision(result, entries)
    waived = {(entry.path, entry.line) for entry in entries if entry.kind == ChangeKind.ITEM_WAIVED}
    rows: dict[str, list[Row]] = {}
    for entry in entries:
        is_new_and_waived = entry.kind == ChangeKind.ITEM_ADDED and (entry.path, entry.line) in waived
        if entry.decision:
            row = _decision_row(entry, entry.decision, items[entry.path])
        elif entry.was is not None:
            row = _changed_item_row(entry, entry.was)
        elif entry.record in items or is_new_and_waived:
            continue
        else:
            row = _item_row(entry)
        rows.setdefault(entry.discussion or ADRS, []).append(row)
    return {heading: _with_shared_records_joined(each) for heading, each in rows.items()}


def _with_shared_records_joined(rows: Sequence[Row]) -> list[Row]:
    """New items that have the same record share one row, which names that record once."""
    groups: dict[Detail | int, list[Row]] = {}
    for index, row in enumerate(rows):
        has_record = row.label == _label(ChangeKind.ITEM_ADDED) and row.details[0].path is not None
        groups.setdefault(row.details[0] if has_record else index, []).append(row)
    joined = []
    for first, *others in groups.values():
        if others:
            items = [Detail(f"Item: {row.text}") for row in (first, *others)]
            joined.append(Row("Items added", f"{len(items)} items", [*items, *first.details], is_loss=False))
        else:
            joined.append(first)
    return joined


def _items_by_decision(result: Result, entries: Sequence[DigestEntry]) -> dict[str, list[_Item]]:
    """For the path of each changed decision, the items that it lost, gained and kept."""
    items: dict[str, list[_Item]] = {entry.path: [] for entry in entries if entry.decision}
    for entry in entries:
        if not entry.decision and entry.record in items and entry.kind != ChangeKind.ITEM_CHANGED:
            items[entry.record].append(_Item(entry.kind, entry.text))
    added = {(entry.record, entry.text) for entry in entries if entry.kind == ChangeKind.ITEM_ADDED}
    for discussion in result.discussions:
        for ledger_entry in discussion.ledger.entries:
            record, text = ledger_entry.record, ledger_entry.item.statement
            if record in items and (record, text) not in added:
                items[record].append(_Item(None, text))
    return items


def _decision_row(entry: DigestEntry, decision: Decision, items: Sequence[_Item]) -> Row:
    details = []
    for item in items:
        # That a decision stays while its item goes is worth a line, even if the item is the title.
        is_left_behind = item.kind == ChangeKind.ITEM_WITHDRAWN and entry.kind not in _ENDINGS
        if is_left_behind or not _is_same_text(item.text, entry.text):
            details.append(Detail(f"{_item_label(item, entry)}: {shorten(item.text, _MAX_LENGTH)}"))
    status = _status_detail(entry, decision)
    if status:
        details.append(status)
    if entry.record:
        details.append(Detail("Successor:", entry.record))
    reason = reason_of(decision.document)
    if reason and any(_is_same_text(reason, text) for text in (entry.text, *(item.text for item in items))):
        reason = None
    title = shorten(entry.text, _MAX_LENGTH)
    is_deleted = entry.kind == ChangeKind.DECISION_DELETED
    return Row(_decision_label(entry, decision), title, details, entry.kind in _LOSSES, reason, entry.path, is_deleted)


def _item_label(item: _Item, decision: DigestEntry) -> str:
    if item.kind == ChangeKind.ITEM_WITHDRAWN:
        return "Withdrawn item"
    if item.kind == ChangeKind.ITEM_ADDED and decision.kind != ChangeKind.DECISION_ADDED:
        return "New item"
    return "Item"


def _decision_label(entry: DigestEntry, decision: Decision) -> str:
    if entry.kind == ChangeKind.DECISION_SUPERSEDED and decision.text.status is Status.PARTLY_SUPERSEDED:
        return "Decision partly superseded"
    return "Status changed" if _with_other_status(entry, decision) else _label(entry.kind)


def _status_detail(entry: DigestEntry, decision: Decision) -> Detail | None:
    """A change of status, or the status of a new decision that is not wholly in force."""
    if earlier := _with_other_status(entry, decision):
        return Detail(f"Status: {_status_words(earlier)} to {_status_words(decision)}")
    if entry.kind == ChangeKind.DECISION_ADDED and decision.text.status not in WHOLLY_IN_FORCE:
        return Detail(f"Status: {_status_words(decision)}")
    return None


def _with_other_status(entry: DigestEntry, decision: Decision) -> Decision | None:
    """The decision as it was, if an edit changed its status."""
    earlier = entry.earlier_decision if entry.kind == ChangeKind.DECISION_EDITED else None
    return earlier if earlier and earlier.text.status != decision.text.status else None


def _item_row(entry: DigestEntry) -> Row:
    reason = shorten(entry.reason, _MAX_LENGTH) if entry.reason and entry.kind == ChangeKind.ITEM_WAIVED else None
    details = [] if entry.kind == ChangeKind.ITEM_WAIVED else [_record_detail(entry)]
    return Row(_label(entry.kind), shorten(entry.text, _MAX_LENGTH), details, entry.kind in _LOSSES, reason)


def _changed_item_row(entry: DigestEntry, was: str) -> Row:
    old, new = shorten_both(was, entry.text, _MAX_LENGTH)
    record = Detail("Its record:", entry.record) if entry.record else Detail("No record")
    return Row(_label(entry.kind), new, [Detail(f"Was: {old}"), record], entry.kind in _LOSSES)


def _record_detail(entry: DigestEntry) -> Detail:
    if entry.record is None:
        return Detail("Had no record" if entry.kind == ChangeKind.ITEM_WITHDRAWN else "No record")
    if entry.kind == ChangeKind.ITEM_WITHDRAWN:
        return Detail("Was recorded in", entry.record, entry.is_record_gone)
    if entry.matches_untouched_record:
        return Detail("No new record. It only shares words with", entry.record)
    return Detail("Recorded in", entry.record)


def _label(kind: ChangeKind) -> str:
    return kind.replace("-", " ").capitalize()


def _status_words(decision: Decision) -> str:
    return status_word(decision.text.status, decision.text.status_text) or "none"


def _is_same_text(one: str, other: str) -> bool:
    return one.rstrip(".。").casefold() == other.rstrip(".。").casefold()
