"""The items that a change took out of an outline."""

from collections.abc import Sequence

from discuss_guard.formats.items import Item, is_reworded
from discuss_guard.formats.outline import all_passages_as_items, archived_items
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import LedgerEntry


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
    withdrawn = []
    for entry in earlier.ledger.entries:
        if entry.item in gone and not _lives_on(entry, possible_new_forms, discussion):
            withdrawn.append(entry)
    return withdrawn


def new_entries(discussion: Discussion) -> list[LedgerEntry]:
    return [entry for entry in discussion.ledger.entries if entry.item not in discussion.earlier_items]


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


def _lives_on(gone: LedgerEntry, possible_new_forms: Sequence[Item], discussion: Discussion) -> bool:
    if any(item.name == gone.item.name or is_reworded(gone.item, item) for item in possible_new_forms):
        return True
    # It only repeated another item, which stays.
    with_same_record = [
        entry.item for entry in discussion.ledger.entries if gone.record and entry.record == gone.record
    ]
    return any(gone.item.terms <= item.terms and is_reworded(gone.item, item) for item in with_same_record)
