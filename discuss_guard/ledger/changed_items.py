"""The items that a change took out of an outline, or edited away from their record in prose."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from discuss_guard.decisions.record_text import claims_of
from discuss_guard.decisions.status import WHOLLY_IN_FORCE, Status
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.meaning import changes_meaning
from discuss_guard.ledger.outline_search import outline_search
from discuss_guard.ledger.quote_pairs import QuotePair
from discuss_guard.ledger.states import ItemState, LedgerEntry
from discuss_guard.markdown.document import parse
from discuss_guard.outline.items import Item, ItemIndex, is_opposite, is_reworded, pair_nearest
from discuss_guard.outline.read import all_passages_as_items, archived_items


class ChangedItem(NamedTuple):
    record: str
    old: Item
    """The record's quote, or the item before the change."""
    item: Item | None
    """What it became. None if it is gone."""
    is_old: bool = False
    """True if that was so before the change."""


def untouched_record(entry: LedgerEntry, discussion: Discussion) -> str | None:
    """The path of an item's record, if the change left its text as it was. It may have a new name."""
    if discussion.earlier is None or entry.record is None or entry.state == ItemState.WAIVED:
        return None
    files = discussion.context.files
    old = discussion.earlier.context.files.content(entry.record)
    if old is None:
        return None
    content = files.content(entry.record)
    if content and content.digest == old.digest:
        return entry.record
    records = discussion.files.records.items()
    return next((f"{discussion.path}/{name}" for name, file in records if file.digest == old.digest), None)


def stands_elsewhere(pair: QuotePair, discussion: Discussion) -> bool:
    """True if the quote is that of an archived item, or of an item in another outline."""
    if pair.quote.name == pair.item.name:
        return not pair.record.startswith(f"{discussion.path}/") and pair.record not in discussion.linked_adrs
    return outline_search(discussion.context).stands_elsewhere(pair.quote, pair.record, discussion)


def changed_under_prose(discussion: Discussion) -> Iterator[ChangedItem]:
    earlier = discussion.earlier
    if earlier is None or earlier.files.outline.digest == discussion.files.outline.digest:
        return
    wordings = {item.wording for item in discussion.outline.items}
    if wordings.issuperset(item.wording for item in earlier.outline.items):
        return
    claims = functools.cache(_claims)
    for old_entry, entry in _edited_entries(earlier, discussion):
        if old_entry.record is None or earlier.ledger.quotes_of(old_entry.record):
            continue
        record = untouched_record(old_entry, discussion)
        if record is None or not _still_counts(record, entry, discussion):
            continue
        if changes_meaning(old_entry.item.wording, entry.item.wording, claims(record, discussion)):
            yield ChangedItem(record, old_entry.item, entry.item)


def withdrawn_under_prose(discussion: Discussion) -> Iterator[ChangedItem]:
    for entry in withdrawn_entries(discussion):
        record = untouched_record(entry, discussion)
        if record and not discussion.ledger.quotes_of(record) and discussion.ledger.status(record) in WHOLLY_IN_FORCE:
            yield ChangedItem(record, entry.item, None)


def _still_counts(record: str, entry: LedgerEntry, discussion: Discussion) -> bool:
    """A note, or a partly superseded decision, stops counting for an item that links to another record."""
    decision = discussion.context.decisions.get(record)
    if decision and decision.status is not Status.PARTLY_SUPERSEDED:
        return decision.is_in_force
    return entry.state != ItemState.LINKED or entry.record == record


def _edited_entries(earlier: Discussion, discussion: Discussion) -> Iterator[tuple[LedgerEntry, LedgerEntry]]:
    """Each edited item, before and after. One that kept its link is the same item, whatever it says now."""
    old_entries = {entry.item: entry for entry in earlier.ledger.entries}
    kept = set(discussion.earlier_items.values())
    gone_by_record: dict[str | None, list[Item]] = {}
    for item, old_entry in old_entries.items():
        if item not in kept and old_entry.record:
            gone_by_record.setdefault(old_entry.record, []).append(item)
    new_by_record: dict[str | None, dict[Item, LedgerEntry]] = {}
    for entry in discussion.ledger.entries:
        old_item = discussion.earlier_items.get(entry.item)
        if old_item is None:
            new_by_record.setdefault(entry.record, {})[entry.item] = entry
        elif old_item.wording != entry.item.wording:
            yield old_entries[old_item], entry
    for record, new in new_by_record.items():
        pairs = pair_nearest(gone_by_record.get(record, []), list(new), fits=lambda old, new: True)
        yield from ((old_entries[old_item], new[item]) for item, old_item in pairs.items())


def _claims(record: str, discussion: Discussion) -> str:
    """The record's text, less what it says about the options that lost."""
    document = parse(discussion.context.data(record))
    texts = [heading.text for heading in document.headings[:1]]
    for block, text in claims_of(document):
        texts += [*(heading.text for heading in block.headings[1:]), text]
    return ". ".join(texts)


def withdrawn_entries(discussion: Discussion) -> list[LedgerEntry]:
    """The earlier ledger's entries for the items that are gone, and were not reworded, merged, moved or archived."""
    earlier = discussion.earlier
    data = discussion.files.outline.data
    if earlier is None or data is None or earlier.files.outline.digest == discussion.files.outline.digest:
        return []
    gone = set(earlier.outline.items) - set(discussion.earlier_items.values())
    if not gone:
        return []
    possible_new_forms = [*archived_items(discussion.document), *_new_or_edited_items(discussion)]
    if not discussion.has_confirmed_section:  # its heading was renamed to one that we do not know
        possible_new_forms += all_passages_as_items(discussion.document)
    new_forms = ItemIndex(possible_new_forms)
    names = {item.name for item in possible_new_forms}
    records = {entry.item: entry.record for entry in discussion.ledger.entries if entry.record}
    recorded = ItemIndex(records)

    def lives_on(entry: LedgerEntry) -> bool:
        old = entry.item
        if old.name in names or any(is_reworded(old, new) or _holds(new, old) for new in new_forms.nearest(old)):
            return True
        # It may only have repeated another item, which stays.
        return any(records[item] == entry.record and _holds(item, old) for item in recorded.nearest(old))

    return [entry for entry in earlier.ledger.entries if entry.item in gone and not lives_on(entry)]


def _new_or_edited_items(discussion: Discussion) -> list[Item]:
    """Those of any discussion that the change touches. A gone item may have been merged into one, or moved."""
    others = [each for each in discussion.change.touched if each.key != discussion.key] if discussion.change else []
    items = []
    for each in (discussion, *others):
        for item in each.outline.items:
            earlier_self = each.earlier_items.get(item)
            if earlier_self is None or earlier_self.terms != item.terms:
                items.append(item)
    return items


def _holds(item: Item, old: Item) -> bool:
    """True if the item has all the old one's terms, and does not just deny it."""
    return bool(old.terms) and old.terms <= item.terms and not is_opposite(item, old)
