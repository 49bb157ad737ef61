"""The ledger: how each confirmed item is accounted for. It depends on nothing but the files as they are now."""

import enum
import functools
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.decisions.quotes import REASON_HEADING, Quote, read_quotes
from discuss_guard.decisions.record_text import is_binary, records_something
from discuss_guard.decisions.status import ENDED, IN_FORCE, Status
from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.matching import RecordIndex
from discuss_guard.ledger.quote_pairs import QuotePair, pair_quotes
from discuss_guard.ledger.record_links import RecordLinks
from discuss_guard.markdown.document import Document, parse
from discuss_guard.names import ACKNOWLEDGED
from discuss_guard.outline.items import Item
from discuss_guard.outline.waivers import Waiver, read_waivers, waivers_by_item, with_items_in_bare_waiver
from discuss_guard.text.encoding import decode
from discuss_guard.workspace.files import RECORD_KINDS, DiscussionFiles


class ItemState(enum.StrEnum):
    """The first that fits applies."""

    LINKED = "linked"
    WAIVED = "waived"
    MATCHED = "matched"
    UNRECORDED = "unrecorded"


class LedgerEntry(NamedTuple):
    item: Item
    state: ItemState
    record: str | None = None
    """The file that accounts for the item."""
    waiver: Waiver | None = None
    nearest_record: str | None = None
    """For an unrecorded item, the record that comes closest to stating it."""
    broken_link: str | None = None
    """For an unrecorded item, the target of its link to a record that is not there."""


class Ledger:
    """One discussion's ledger. Paths are relative to the workspace."""

    def __init__(self, path: str, files: DiscussionFiles, items: Sequence[Item], context: CheckContext) -> None:
        self._items = items
        self._context = context
        self._own_records: dict[str, bytes | None] = {}  # decisions first
        self.waivers: list[Waiver] = []
        self.waivers_path = f"{path}/{ACKNOWLEDGED}"
        for kind in RECORD_KINDS:
            for name, file in files.records_of(kind).items():
                if name.lower() == ACKNOWLEDGED:
                    self.waivers = read_waivers(parse(file.data or b""))
                    self.waivers_path = f"{path}/{name}"
                else:
                    self._own_records[f"{path}/{name}"] = file.data
        links = RecordLinks(path, files.outline_name, self._own_records, context)
        self.linked_records = links.linked_records
        self.broken_links = links.broken_links
        self.quotes_of = functools.cache(self._read_quotes)
        """A record's quotes. It has none unless it is a quoting record."""
        self._has_content = functools.cache(lambda record: records_something(self._data(record)))

    @functools.cached_property
    def entries(self) -> list[LedgerEntry]:
        named = waivers_by_item(self.waivers, self._items)
        return [self._entry(item, named.get(item)) for item in self._items]

    @property
    def bare_waiver(self) -> Waiver | None:
        """The last entry that names no items, as release 0.1.0 wrote them. It waives nothing until it names some."""
        return next((waiver for waiver in reversed(self.waivers) if waiver.is_bare), None)

    def with_unrecorded_in_bare_waiver(self, acknowledged: Document) -> str:
        """The text of acknowledged.md, in which an entry that named no items names those that are unrecorded now."""
        unrecorded = [entry.item for entry in self.entries if entry.state == ItemState.UNRECORDED]
        return with_items_in_bare_waiver(acknowledged, unrecorded)

    @functools.cached_property
    def quote_pairs(self) -> list[QuotePair]:
        """For this discussion's quoting records, and those that its items link to."""
        records = [*self._own_records, *(record for linked in self._links.values() for record in linked)]
        quotes = {record: self.quotes_of(record) for record in records}
        return pair_quotes(quotes, self._links, self.is_in_force, self._is_stated_in_prose)

    @functools.cached_property
    def quote_names(self) -> set[str]:
        """The names of the quotes that an item stands for."""
        return {pair.quote.name for pair in self.quote_pairs}

    def pairs_of(self, item: Item) -> list[QuotePair]:
        return self._pairs_by_item.get(item, [])

    def records_of(self, item: Item) -> list[str]:
        """The records that it links to, or else the one that quotes or matches it."""
        entry = self._entries_by_item[item]
        matched = [entry.record] if entry.record and entry.state == ItemState.MATCHED else []
        quoting = [pair.record for pair in self.pairs_of(item) if pair.record in self._own_records]
        return self._links[item] or quoting or matched

    def status(self, record: str) -> Status | None:
        """None also for a note."""
        decision = self._context.decisions.get(record)
        return decision.status if decision else None

    def is_in_force(self, record: str) -> bool:
        return self.status(record) in IN_FORCE

    def has_ended(self, record: str, item: Item) -> bool:
        """True if the record is rejected, retired or superseded, as a whole or for this item."""
        pairs = [pair for pair in self.pairs_of(item) if pair.record == record]
        return (bool(pairs) and pairs[0].quote.is_superseded) or self.status(record) in ENDED

    def empty_records(self, items: Sequence[Item]) -> list[str]:
        """The records that record nothing: this discussion's own, and those that `items` link to."""
        linked = [path for item in items for path in self.linked_records(item)]
        return [path for path in dict.fromkeys([*linked, *self._own_records]) if not self._has_content(path)]

    def _entry(self, item: Item, waiver: Waiver | None) -> LedgerEntry:
        if self._links[item]:
            return LedgerEntry(item, ItemState.LINKED, self._best_of(self._links[item], item))
        if waiver:
            return LedgerEntry(item, ItemState.WAIVED, self.waivers_path, waiver)
        broken_link = next(self.broken_links(item), None)
        if broken_link:  # matching would hand the item to a sibling of its lost record
            return LedgerEntry(item, ItemState.UNRECORDED, broken_link=broken_link)
        pairs = [pair for pair in self.pairs_of(item) if pair.record in self._own_records]
        quoting = [pair.record for pair in pairs if not pair.is_changed]
        if quoting:
            return LedgerEntry(item, ItemState.MATCHED, self._best_of(quoting, item))
        match = self._index.nearest(item)
        if match and match.is_close_enough:
            return LedgerEntry(item, ItemState.MATCHED, match.record)
        if adr := self._adr_titled_as(item):
            return LedgerEntry(item, ItemState.MATCHED, adr)
        return LedgerEntry(item, ItemState.UNRECORDED, nearest_record=match.record if match else None)

    def _adr_titled_as(self, item: Item) -> str | None:
        """An ADR in force whose title is the item, as `decide --adr TITLE` writes one."""
        for adr in self._context.decisions.adrs_titled(item.words):
            if adr.is_in_force and not adr.quotes:
                return adr.path
        return None

    def _is_stated_in_prose(self, item: Item) -> bool:
        """True if a decision matches the item. A note does not count, as it often just discusses what a quote says."""
        match = self._index.nearest(item)
        return bool(match and match.is_close_enough and self._context.decisions.get(match.record))

    @functools.cached_property
    def _entries_by_item(self) -> dict[Item, LedgerEntry]:
        return {entry.item: entry for entry in self.entries}

    @functools.cached_property
    def _index(self) -> RecordIndex:
        """The records that quote nothing."""
        records = {path: data for path, data in self._own_records.items() if data and not self.quotes_of(path)}
        return RecordIndex(records, self._items)

    @functools.cached_property
    def _links(self) -> dict[Item, list[str]]:
        """For each item, the records that it links to and that record something."""
        return {item: list(dict.fromkeys(filter(self._has_content, self.linked_records(item)))) for item in self._items}

    @functools.cached_property
    def _pairs_by_item(self) -> dict[Item, list[QuotePair]]:
        pairs: dict[Item, list[QuotePair]] = {}
        for pair in self.quote_pairs:
            pairs.setdefault(pair.item, []).append(pair)
        return pairs

    def _best_of(self, records: list[str], item: Item) -> str:
        """The first that is in force. One in prose of which a part is superseded may not be, for this item."""

        def rank(record: str) -> tuple[bool, bool]:
            is_unsure = self.status(record) is Status.PARTLY_SUPERSEDED and not self.quotes_of(record)
            return self.has_ended(record, item), is_unsure or not self.is_in_force(record)

        return records[0] if len(records) == 1 else min(records, key=rank)

    def _read_quotes(self, record: str) -> list[Quote]:
        data = self._data(record)
        return read_quotes(parse(data)) if data and REASON_HEADING in decode(data) and not is_binary(data) else []

    def _data(self, record: str) -> bytes | None:
        """None for a large file."""
        if record in self._own_records:
            return self._own_records[record]
        content = self._context.files.content(record)
        return content.data if content else b""
