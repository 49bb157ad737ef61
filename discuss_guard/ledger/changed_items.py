"""The items that no longer say what their record says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from discuss_guard.formats.items import Item
from discuss_guard.formats.outline import archived_items, read_outline
from discuss_guard.formats.record_text import prose_of
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.quote_pairs import QuotePair
from discuss_guard.ledger.states import ItemState, LedgerEntry
from discuss_guard.markdown.document import parse

_ABOUT_WHAT_LOST = r"(?i)alternative|rejected|considered|options|备选|否决|其他方案"


class ChangedItem(NamedTuple):
    item: Item
    record: str
    old: Item
    """The record's quote, or the item before the change."""


def changed_items(discussion: Discussion) -> list[ChangedItem]:
    return [*_against_quotes(discussion), *_against_earlier_outline(discussion)]


def untouched_record(earlier_entry: LedgerEntry, discussion: Discussion) -> str | None:
    """The path of an earlier item's record, if the change left its text as it was. It may have a new name."""
    if discussion.earlier is None or earlier_entry.record is None or earlier_entry.state == ItemState.WAIVED:
        return None
    files = discussion.context.files
    old = discussion.earlier.context.files.content(earlier_entry.record)
    records = discussion.files.records.items()
    renamed = [f"{discussion.path}/{name}" for name, file in records if old and file.digest == old.digest]
    for path in (earlier_entry.record, *renamed):
        content = files.content(path)
        if old and content and content.digest == old.digest:
            return path
    return None


def _against_quotes(discussion: Discussion) -> Iterator[ChangedItem]:
    for pair in discussion.ledger.quote_pairs:
        is_outdated = not pair.quote.is_superseded and pair.is_changed and discussion.ledger.is_in_force(pair.record)
        if is_outdated and (_was_the_quote(pair, discussion) or not stands_elsewhere(pair, discussion)):
            yield ChangedItem(pair.item, pair.record, pair.quote)


def _was_the_quote(pair: QuotePair, discussion: Discussion) -> bool:
    """True if the item had the quote's words until this change."""
    old_item = discussion.earlier_items.get(pair.item)
    return old_item is not None and old_item.name == pair.quote.name != pair.item.name


def stands_elsewhere(pair: QuotePair, discussion: Discussion) -> bool:
    """True if the quote is that of an archived item, or of an item in another outline."""
    if pair.quote.name == pair.item.name:
        return not pair.record.startswith(f"{discussion.path}/") and pair.record not in discussion.linked_adrs
    context = discussion.context
    items = archived_items(discussion.document)
    for name in filter(context.layout.is_outline_path, context.files.paths_under_root):
        path = f"{context.root}/{name}"
        content = context.files.content(path)
        if content and content.data and path != discussion.outline_path and _may_rest_on(pair, path, content.data):
            document = parse(content.data)
            items += [*read_outline(document, context.config.confirmed_headings).items, *archived_items(document)]
    return any(item.name == pair.quote.name for item in items)


def _may_rest_on(pair: QuotePair, outline_path: str, outline: bytes) -> bool:
    """True for the record's own outline, and for one that has its name."""
    stem = pair.record.rpartition("/")[2].rpartition(".")[0]
    return pair.record.startswith(outline_path.rpartition("/")[0] + "/") or stem.encode(errors="replace") in outline


def _against_earlier_outline(discussion: Discussion) -> Iterator[ChangedItem]:
    """For the records that quote nothing."""
    earlier = discussion.earlier
    if earlier is None or earlier.files.outline.digest == discussion.files.outline.digest:
        return
    wordings = {item.wording for item in discussion.outline.items}
    if wordings.issuperset(item.wording for item in earlier.outline.items):
        return
    from discuss_guard.ledger.meaning import changes_meaning  # most turns of the stop hook never need it

    for old_entry, entry in _edited_entries(earlier, discussion):
        record = untouched_record(old_entry, discussion)
        if record is None or discussion.ledger.quotes_of(record) or not _still_counts(record, entry, discussion):
            continue
        if changes_meaning(old_entry.item.wording, entry.item.wording, _claims(record, discussion)):
            yield ChangedItem(entry.item, record, old_entry.item)


def _still_counts(record: str, entry: LedgerEntry, discussion: Discussion) -> bool:
    """A note, or a partly superseded decision, stops counting for an item that links to another record."""
    decision = discussion.context.decisions.get(record)
    if decision and decision.reads_as_in_force:
        return True
    links_elsewhere = entry.state == ItemState.LINKED and entry.record != record
    return not links_elsewhere and (decision is None or decision.is_in_force)


def _edited_entries(earlier: Discussion, discussion: Discussion) -> Iterator[tuple[LedgerEntry, LedgerEntry]]:
    """Each edited item, before and after. One that kept its link is the same item, whatever it says now."""
    old_entries = {entry.item: entry for entry in earlier.ledger.entries}
    kept = set(discussion.earlier_items.values())
    gone = [entry for item, entry in old_entries.items() if item not in kept and entry.record]
    for entry in discussion.ledger.entries:
        old_item = discussion.earlier_items.get(entry.item)
        if old_item and old_item.wording != entry.item.wording:
            yield old_entries[old_item], entry
        elif old_item is None:
            same_record = [old for old in gone if old.record == entry.record]
            if same_record:
                old = max(same_record, key=lambda old: len(old.item.terms & entry.item.terms))
                gone.remove(old)
                yield old, entry


def _claims(record: str, discussion: Discussion) -> str:
    """The record's text, less what it says about the options that lost."""
    content = discussion.context.files.content(record)
    document = parse((content and content.data) or b"")
    texts = [heading.text for heading in document.headings[:1]]
    for block, text in prose_of(document):
        headings = [heading.text for heading in block.headings[1:]]
        if not any(re.search(_ABOUT_WHAT_LOST, heading) for heading in headings):
            texts += [*headings, text]
    return ". ".join(texts)
