"""The items that a change took out of an outline."""

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.states import LedgerEntry
from discuss_guard.outline.items import Item, ItemIndex, is_opposite, is_reworded
from discuss_guard.outline.read import all_passages_as_items, archived_items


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
    items_by_record: dict[str | None, list[Item]] = {}
    for entry in discussion.ledger.entries:
        if entry.record:
            items_by_record.setdefault(entry.record, []).append(entry.item)
    with_record = {record: ItemIndex(items) for record, items in items_by_record.items()}

    def lives_on(entry: LedgerEntry) -> bool:
        old = entry.item
        if old.name in names or any(is_reworded(old, new) or _holds(new, old) for new in new_forms.nearest(old)):
            return True
        with_same_record = with_record[entry.record].nearest(old) if entry.record in with_record else []
        return any(_holds(item, old) for item in with_same_record)  # it only repeated another item, which stays

    return [entry for entry in earlier.ledger.entries if entry.item in gone and not lives_on(entry)]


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


def _holds(item: Item, old: Item) -> bool:
    """True if the item has all the old one's terms, and does not just deny it."""
    return bool(old.terms) and old.terms <= item.terms and not is_opposite(item, old)
