"""The quotes in force that the outline no longer says: their item was edited, or is gone."""

from discuss_guard.decisions.quotes import Quote
from discuss_guard.ledger.changed_items import ChangedItem, stands_elsewhere
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.outline_search import outline_search
from discuss_guard.ledger.quote_pairs import QuotePair
from discuss_guard.outline.same_words import differs_only_in_detail


def outdated_quotes(discussion: Discussion) -> list[ChangedItem]:
    """Looks in the discussion's own records, and in those that its items link to or linked to before the change."""
    found = _outdated(discussion)
    if not found or (discussion.change and discussion.earlier is None):
        return found
    if discussion.earlier is None:
        return [each._replace(is_old=True) for each in found]
    before = {each.old.name: each for each in _outdated(discussion.earlier)}
    return [each._replace(is_old=_is_as_before(each, before.get(each.old.name))) for each in found]


def _outdated(discussion: Discussion) -> list[ChangedItem]:
    ledger = discussion.ledger
    if discussion.files.outline.data is None:
        return []
    found = []
    paired = set()
    for pair in ledger.quote_pairs:
        if pair.quote.is_superseded or not pair.is_changed or not ledger.is_in_force(pair.record):
            paired.add(pair.quote)
        elif not _was_another_item(pair, discussion):
            paired.add(pair.quote)
            if _was_the_quote(pair, discussion) or not stands_elsewhere(pair, discussion):
                found.append(ChangedItem(pair.record, pair.quote, pair.item))
    for record, quote in _quotes_that_need_an_item(discussion):
        if quote in paired or quote.is_superseded or discussion.context.decisions.get(record) is None:
            continue
        if ledger.is_in_force(record) and not outline_search(discussion.context).is_anywhere(quote, record, discussion):
            found.append(ChangedItem(record, quote, None))
    return found


def _quotes_that_need_an_item(discussion: Discussion) -> list[tuple[str, Quote]]:
    """All quotes in the discussion's own records. In other records, those whose item the change edited or removed."""
    quotes_of, earlier = discussion.ledger.quotes_of, discussion.earlier
    own_records = [f"{discussion.path}/{name}" for name in discussion.files.records]
    quotes = [(record, quote) for record in own_records for quote in quotes_of(record)]
    if earlier is None:
        return quotes
    item_names = {item.name for item in discussion.outline.items}
    gone = [item for item in earlier.outline.items if item.name not in item_names]
    dropped = {(pair.record, pair.quote.name) for item in gone for pair in earlier.ledger.pairs_of(item)}
    others = sorted({record for record, _ in dropped if not record.startswith(f"{earlier.path}/")})
    quotes += [(record, each) for record in others for each in quotes_of(record) if (record, each.name) in dropped]
    return quotes


def _was_the_quote(pair: QuotePair, discussion: Discussion) -> bool:
    """True if the item had the quote's words until this change."""
    old_item = discussion.earlier_items.get(pair.item)
    return old_item is not None and old_item.name == pair.quote.name != pair.item.name


def _was_another_item(pair: QuotePair, discussion: Discussion) -> bool:
    """True if the item was there before the change, and did not stand for this quote then."""
    earlier, old_item = discussion.earlier, discussion.earlier_items.get(pair.item)
    if earlier is None or old_item is None or pair.quote.name in (old_item.name, pair.item.name):
        return False
    was_quoted = pair.quote.name in earlier.ledger.quote_names
    return was_quoted and all(each.quote.name != pair.quote.name for each in earlier.ledger.pairs_of(old_item))


def _is_as_before(now: ChangedItem, before: ChangedItem | None) -> bool:
    if before is None:
        return False
    if now.item is None or before.item is None:
        return now.item is before.item
    return differs_only_in_detail(before.item, now.item)
