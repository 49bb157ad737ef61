"""Pairs items with the quotes that stand for them, also after an item was edited."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from discuss_guard.decisions.quotes import Quote
from discuss_guard.outline.items import Item, pair_nearest, shares_half, shares_most
from discuss_guard.outline.same_words import differs_only_in_detail, words_of

_PERCENT_KEPT_BY_AN_EDIT = 60


class QuotePair(NamedTuple):
    item: Item
    record: str
    quote: Quote

    @property
    def is_changed(self) -> bool:
        """True if the item no longer says what the quote says."""
        return not differs_only_in_detail(self.quote, self.item)


def pair_quotes(
    quotes: Mapping[str, Sequence[Quote]],
    links: Mapping[Item, Sequence[str]],
    is_in_force: Callable[[str], bool],
    is_stated_in_prose: Callable[[Item], bool],
) -> list[QuotePair]:
    """`quotes` are by record. `links` has every item, with the records that it links to.

    A quote that no item has any more goes to the nearest item that links to its record, or else to one that has no
    record and is an edit of it.
    """
    by_name = {item.name: item for item in links}
    records = {quote: record for record, each in quotes.items() for quote in each}
    pairs = [QuotePair(by_name[each.name], record, each) for each, record in records.items() if each.name in by_name]
    if len(pairs) == len(records):
        return pairs
    pairs += list(_pairs_by_link(quotes, links, pairs))

    def fits(quote: Quote, item: Item) -> bool:
        return differs_only_in_detail(quote, item) or (_is_edit_of(quote, item) and not is_stated_in_prose(item))

    paired = {each for pair in pairs for each in (pair.item, pair.quote)}
    left = [each for each in records if each not in paired and not each.is_superseded and is_in_force(records[each])]
    unlinked = [item for item, linked in links.items() if not linked and item not in paired]
    edited = pair_nearest(left, unlinked, fits)
    return pairs + [QuotePair(item, records[quote], quote) for item, quote in edited.items()]


def _pairs_by_link(
    quotes: Mapping[str, Sequence[Quote]], links: Mapping[Item, Sequence[str]], same_text: Sequence[QuotePair]
) -> Iterator[QuotePair]:
    """Pairs each quote that is not in `same_text` with an item that links to its record."""
    paired = {each for pair in same_text for each in (pair.item, pair.quote)}
    quoted_in = {(pair.item, pair.record) for pair in same_text}
    items_by_record: dict[str, list[Item]] = {}
    for item, linked in links.items():
        for record in linked:
            if (item, record) not in quoted_in:
                items_by_record.setdefault(record, []).append(item)

    def fits(quote: Quote, item: Item) -> bool:
        may_only_refer = quote.is_superseded or item in paired
        return not may_only_refer or shares_half(item, quote)

    for record, items in items_by_record.items():
        left = [quote for quote in quotes[record] if quote not in paired]
        yield from (QuotePair(item, record, quote) for item, quote in pair_nearest(left, items, fits).items())


def _is_edit_of(quote: Quote, item: Item) -> bool:
    """True if the two have most of their terms or of their words in common. One shared term is not enough."""
    if shares_most(quote, item):
        return True
    old, new = Counter(words_of(quote.words)), Counter(words_of(item.words))
    mean_length = (old.total() + new.total()) / 2
    has_most_words = 100 * (old & new).total() >= _PERCENT_KEPT_BY_AN_EDIT * mean_length
    return has_most_words and shares_half(quote, item)
