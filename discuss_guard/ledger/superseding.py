"""Works out how much of a decision a new one supersedes."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from discuss_guard.ledger.discussion import Discussion
from discuss_guard.ledger.outline_search import outline_search
from discuss_guard.ledger.quote_pairs import QuotePair
from discuss_guard.outline.items import Item, shares_half


class Supersession(NamedTuple):
    record: str
    ended: Sequence[Item] = ()
    """The quotes that are superseded, or for a record that has none, the items."""
    staying: Sequence[Item] = ()
    """What stays in force. If anything does, the record is only partly superseded."""


def supersession(
    record: str, decided: Collection[Item], discussions: Sequence[Discussion], is_exact: bool
) -> Supersession:
    """`decided` are the items that get a new decision. `discussions` are the ones whose items may rest on the record.

    The quotes that end are the first of these groups that is not empty:
    1. those of the decided items (with `is_exact`, as for --replaces, only these),
    2. those that no outline has any more,
    3. those whose item changed,
    4. all.
    """
    ledger = discussions[0].ledger
    quotes = [quote for quote in ledger.quotes_of(record) if not quote.is_superseded]
    resting = [entry.item for each in discussions for entry in each.ledger.entries if entry.record == record]
    if not quotes:
        ended = [item for item in resting if item in decided]
        return Supersession(record, ended, [item for item in resting if item not in decided] if ended else [])

    pairs = [pair for each in discussions for pair in each.ledger.quote_pairs if pair.record == record]
    names = _chosen_names(pairs, decided)
    if not names and not is_exact:
        paired = {pair.quote.name for pair in pairs}
        search = outline_search(discussions[0].context)
        unpaired = [quote for quote in quotes if quote.name not in paired]
        names = {quote.name for quote in unpaired if not search.is_anywhere(quote, record, discussions[0])}
        names = names or {pair.quote.name for pair in pairs if pair.is_changed}
        if not names:
            return Supersession(record, quotes)
    ending = [quote for quote in quotes if quote.name in names]
    quoted = {pair.item for pair in pairs}
    only_linked = [item for item in resting if item not in quoted and item not in decided]
    return Supersession(record, ending, [*(quote for quote in quotes if quote.name not in names), *only_linked])


def _chosen_names(pairs: Sequence[QuotePair], decided: Collection[Item]) -> set[str]:
    """The names of the decided items' quotes. An item that only refers to another item's quote does not end it."""
    item_names = {pair.item.name for pair in pairs}
    names = set()
    for item, _, quote in pairs:
        only_refers = quote.name in item_names and quote.name != item.name and not shares_half(item, quote)
        if item in decided and not only_refers:
            names.add(quote.name)
    return names
