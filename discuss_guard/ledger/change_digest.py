"""The change digest: what a change does to a team's decisions."""

import enum
import operator
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.decisions.catalog import Decision
from discuss_guard.decisions.status import Status
from discuss_guard.ledger.changed_items import untouched_record, withdrawn_entries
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
        yield entry_for(ChangeKind.ITEM_WITHDRAWN, entry)
    earlier_entries = discussion.earlier.ledger.entries if discussion.earlier else []
    waived_earlier = {entry.item for entry in earlier_entries if entry.state == ItemState.WAIVED}
    for entry in discussion.ledger.entries:
        item, old = entry.item, discussion.earlier_items.get(entry.item)
        if entry.state == ItemState.WAIVED and old not in waived_earlier:
            yield entry_for(ChangeKind.ITEM_WAIVED, entry)
        if old is None:
            is_untouched = entry.state == ItemState.MATCHED and untouched_record(entry, discussion) is not None
            yield entry_for(ChangeKind.ITEM_ADDED, entry)._replace(matches_untouched_record=is_untouched)
        elif old.words != item.words and words_of(old.words) != words_of(item.words):
            yield entry_for(ChangeKind.ITEM_CHANGED, entry)._replace(was=old.statement)
        elif old.detail != item.detail and words_of(old.detail) != words_of(item.detail):
            yield entry_for(ChangeKind.ITEM_CHANGED, entry)._replace(text=item.wording, was=old.wording)


def _decision_entries(earlier: CheckContext, now: CheckContext) -> Iterator[DigestEntry]:
    gone = [each for each in _differing_decisions(earlier, now) if not _is_there_but_unread(each.path, now)]
    new = _differing_decisions(now, earlier)
    pairs = _earlier_versions(gone, new)
    for decision in new:
        old = pairs.get(decision)
        if old is None:
            yield _decision_entry(ChangeKind.DECISION_ADDED, decision)
        elif decision.text.status in _SUPERSEDED and decision.text.status != old.text.status:
            entry = _decision_entry(ChangeKind.DECISION_SUPERSEDED, decision, old)
            yield entry._replace(record=_new_successor(decision, old))
        elif old.digest != decision.digest and not differs_only_in_white_space(old.data or None, decision.data or None):
            yield _decision_entry(ChangeKind.DECISION_EDITED, decision, old)
    kept = set(pairs.values())
    yield from (_decision_entry(ChangeKind.DECISION_DELETED, decision) for decision in gone if decision not in kept)


def _new_successor(decision: Decision, old: Decision) -> str | None:
    """Of several successors, the one that the change brings."""
    successors = decision.all_successors
    new = [path for path in successors if path not in old.all_successors]
    return next(iter(new or successors), None)


def _is_there_but_unread(path: str, context: CheckContext) -> bool:
    """As where a sparse checkout leaves it out."""
    return context.files.content(path) is None and context.files.exists(path)


def _decision_entry(kind: ChangeKind, decision: Decision, old: Decision | None = None) -> DigestEntry:
    title = decision.title_or_name
    return DigestEntry(kind, decision.discussion, title, decision.path, 1, decision=decision, earlier_decision=old)


def _differing_decisions(context: CheckContext, other: CheckContext) -> list[Decision]:
    return list(filter(None, map(context.decisions.get, context.differing_from(other, context.decisions.paths))))


def _earlier_versions(gone: Sequence[Decision], new: Sequence[Decision]) -> dict[Decision, Decision]:
    """For each new decision, the one that had its text, or else its path, or else its title."""
    pairs: dict[Decision, Decision] = {}
    for identity in map(operator.attrgetter, ("digest", "path", "title_or_name")):
        taken = set(pairs.values())
        unpaired = {identity(old): old for old in gone if old not in taken}
        for decision in new:
            if decision not in pairs and identity(decision) in unpaired:
                pairs[decision] = unpaired.pop(identity(decision))
    return pairs
