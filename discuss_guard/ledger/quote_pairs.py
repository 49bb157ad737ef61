"""Pairs items with the quotes that stand for them, also after an item was edited."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from discuss_guard.formats.items import Item, shares_half
from discuss_guard.formats.quotes import Quote


class QuotePair(NamedTuple):
    item: Item
    record: str
    quote: Quote

    @property
    def is_changed(self) -> bool:
        """True if the item no longer says what the quote says."""
        if self.item.wording == self.quote.wording:
            return False
        from discuss_guard.ledger.meaning import changes_meaning  # most turns of the stop hook never need it

        return changes_meaning(self.quote.wording, self.item.wording)


def pair_quotes(
    quotes: Mapping[str, Sequence[Quote]], links: Mapping[Item, Sequence[str]], is_in_force: Callable[[str], bool]
) -> list[QuotePair]:
    """`quotes` are by record. `links` has every item, with the records that it links to.

    A quote that no item has any more goes to the nearest item that links to its record, or else to one with no link
    that shares half its terms.
    """
    by_name = {item.name: item for item in links}
    every_quote = [(record, quote) for record, each in quotes.items() for quote in each]
    pairs = [QuotePair(by_name[quote.name], record, quote) for record, quote in every_quote if quote.name in by_name]
    paired = {(pair.item, pair.record) for pair in pairs}
    quoted = {pair.item for pair in pairs}

    candidates = []
    for record, quote in every_quote:
        if quote.name in by_name:
            continue
        for item, linked in links.items():
            if record in linked:
                fits = (item, record) not in paired and (not quote.is_superseded or shares_half(item, quote))
            else:
                is_free = not linked and item not in quoted and not quote.is_superseded
                fits = is_free and shares_half(item, quote) and is_in_force(record)
            if fits:
                candidates.append(QuotePair(item, record, quote))

    taken: set[Quote] = set()
    for pair in sorted(candidates, key=lambda pair: (not links[pair.item], -_likeness(pair))):
        is_item_taken = (pair.item, pair.record) in paired if links[pair.item] else pair.item in quoted
        if pair.quote not in taken and not is_item_taken:
            pairs.append(pair)
            taken.add(pair.quote)
            paired.add((pair.item, pair.record))
            quoted.add(pair.item)
    return pairs


def _likeness(pair: QuotePair) -> float:
    return len(pair.item.terms & pair.quote.terms) / (len(pair.item.terms | pair.quote.terms) or 1)
