"""The change digest: what a change does to a team's decisions."""

import enum
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.ids import parse_name
from discuss_guard.decisions.status import Status
from discuss_guard.ledger.changed_items import new_entries, withdrawn_entries
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import ItemState, LedgerEntry
from discuss_guard.markdown.same_text import differs_only_in_white_space
from discuss_guard.outline.same_words import words_of

_SUPERSEDED = (Status.SUPERSEDED, Status.PARTLY_SUPERSEDED)


class ChangeKind(enum.StrEnum):
    """In the order in which a reviewer should see them."""

    ITEM_WITHDRAWN = "item-withdrawn"
    ITEM_CHANGED = "item-changed"
    ITEM_WAIVED = "item-waived"
    ITEM_ADDED = "item-added"
    DECISION_DELETED = "decision-deleted"
    DECISION_SUPERSEDED = "decision-superseded"
    DECISION_EDITED = "decision-edited"
    DECISION_ADDED = "decision-added"


class DigestEntry(NamedTuple):
    kind: ChangeKind
    discussion: str | None
    """None for an ADR."""
    text: str
    """The item, or the decision's title."""
    path: str
    line: int
    """For what is gone, the path and the line are those before the change."""
    record: str | None = None
    """The item's record, or the superseded decision's successor."""
    reason: str | None = None
    """Why the item is waived."""
    matches_untouched_record: bool = False
    """True for a new item that has no link, and is matched by a record that the change left as it was."""
    is_record_gone: bool = False
    """True for a withdrawn item whose record was deleted or moved."""
    decision: Decision | None = None
    """None for an item."""
    earlier_decision: Decision | None = None
    """An edited or superseded decision, as it was."""
    was: str | None = None
    """What a changed item said before. If only its detail changed, this and `text` have the detail too."""


def change_digest(touched: Sequence[Discussion], earlier: CheckContext, now: CheckContext) -> list[DigestEntry]:
    """The entries by discussion, with ADRs last."""
    entries = [entry for discussion in touched for entry in _item_entries(discussion)]
    entries += _decision_entries(earlier, now)
    kinds = list(ChangeKind)
    return sorted(entries, key=lambda entry: (entry.discussion is None, entry.discussion, kinds.index(entry.kind)))


def _item_entries(discussion: Discussion) -> Iterator[DigestEntry]:
    def entry_for(kind: ChangeKind, item_entry: LedgerEntry) -> DigestEntry:
        item = item_entry.item
        reason = item_entry.waiver.reason if item_entry.waiver else None
        path = discussion.outline_path
        return DigestEntry(kind, discussion.key, item.statement, path, item.line, item_entry.record, reason)

    for entry in withdrawn_entries(discussion):
        is_gone = entry.record is not None and not discussion.context.files.exists(entry.record)
        yield entry_for(ChangeKind.ITEM_WITHDRAWN, entry)._replace(is_record_gone=is_gone)
    for entry in discussion.ledger.entries:
        item, old = entry.item, discussion.earlier_items.get(entry.item)
        if old is None or (old.text, old.detail) == (item.text, item.detail):
            continue
        if words_of(old.words) != words_of(item.words):
            yield entry_for(ChangeKind.ITEM_CHANGED, entry)._replace(was=old.statement)
        elif words_of(old.detail) != words_of(item.detail):
            yield entry_for(ChangeKind.ITEM_CHANGED, entry)._replace(text=item.wording, was=old.wording)
    for entry in new_entries(discussion):
        is_untouched = _matches_untouched_record(entry, discussion)
        yield entry_for(ChangeKind.ITEM_ADDED, entry)._replace(matches_untouched_record=is_untouched)
    waived = [entry for entry in discussion.ledger.entries if entry.state == ItemState.WAIVED]
    if not waived:
        return
    earlier_entries = discussion.earlier.ledger.entries if discussion.earlier else []
    waived_earlier = {entry.item for entry in earlier_entries if entry.state == ItemState.WAIVED}
    for entry in waived:
        if discussion.earlier_items.get(entry.item) not in waived_earlier:
            yield entry_for(ChangeKind.ITEM_WAIVED, entry)


def _matches_untouched_record(entry: LedgerEntry, discussion: Discussion) -> bool:
    if entry.state != ItemState.MATCHED or entry.record is None or discussion.earlier is None:
        return False
    name = entry.record.removeprefix(f"{discussion.path}/")
    file = discussion.files.records[name]
    earlier_files = discussion.earlier.files.records
    if any(each.digest == file.digest for each in earlier_files.values()):
        return True
    return name in earlier_files and differs_only_in_white_space(earlier_files[name].data, file.data)


def _decision_entries(earlier: CheckContext, now: CheckContext) -> Iterator[DigestEntry]:
    gone = [each for each in _differing_decisions(earlier, now) if not _is_there_but_unread(each.path, now)]
    new = _differing_decisions(now, earlier)
    for identity in _IDENTITIES:
        for old, decision in _take_pairs(gone, new, identity):
            if decision.text.status in _SUPERSEDED and decision.text.status != old.text.status:
                entry = _decision_entry(ChangeKind.DECISION_SUPERSEDED, decision, old)
                yield entry._replace(record=now.decisions.successor(decision))
            elif _is_edited(old, decision):
                yield _decision_entry(ChangeKind.DECISION_EDITED, decision, old)
    yield from (_decision_entry(ChangeKind.DECISION_DELETED, decision) for decision in gone)
    yield from (_decision_entry(ChangeKind.DECISION_ADDED, decision) for decision in new)


def _is_there_but_unread(path: str, context: CheckContext) -> bool:
    """As where a sparse checkout leaves it out."""
    return context.files.content(path) is None and context.files.exists(path)


def _is_edited(old: Decision, decision: Decision) -> bool:
    if decision.digest == old.digest:
        return False
    if decision.text.status != old.text.status:
        return True
    return not differs_only_in_white_space(old.data or None, decision.data or None)


def _decision_entry(kind: ChangeKind, decision: Decision, old: Decision | None = None) -> DigestEntry:
    title = decision.title_or_name
    return DigestEntry(kind, decision.discussion, title, decision.path, 1, decision=decision, earlier_decision=old)


def _differing_decisions(context: CheckContext, other: CheckContext) -> list[Decision]:
    """The decisions in `context` that `other` does not have with the same path and text."""
    paths = []
    for path in context.decisions.paths:
        content, other_content = context.files.content(path), other.files.content(path)
        if content and (other_content is None or other_content.digest != content.digest):
            paths.append(path)
    return list(filter(None, map(context.decisions.get, paths)))


def _take_pairs(
    gone: list[Decision], new: list[Decision], identity: Callable[[Decision], object]
) -> list[tuple[Decision, Decision]]:
    """Removes from both lists the decisions that have the same identity, and returns them in pairs."""
    gone_by_identity: dict[object, list[Decision]] = {}
    for decision in gone:
        gone_by_identity.setdefault(identity(decision), []).append(decision)
    pairs = []
    for decision in new:
        if identity(decision) is not None and gone_by_identity.get(identity(decision)):
            pairs.append((gone_by_identity[identity(decision)].pop(0), decision))
    gone_paths = {old.path for old, _ in pairs}
    new_paths = {decision.path for _, decision in pairs}
    gone[:] = [decision for decision in gone if decision.path not in gone_paths]
    new[:] = [decision for decision in new if decision.path not in new_paths]
    return pairs


def _name_without_number(decision: Decision) -> object:
    name = parse_name(decision.path)
    return (name.folder, name.rest) if name and name.has_title else None


# What makes two files the same decision, the surest first.
_IDENTITIES: tuple[Callable[[Decision], object], ...] = (
    lambda decision: decision.digest,
    lambda decision: decision.path,
    lambda decision: decision.text.title,
    _name_without_number,
)
