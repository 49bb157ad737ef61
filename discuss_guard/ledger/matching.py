"""Finds the record that states an item, by the terms that they share."""

import itertools
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from discuss_guard.formats.items import Item
from discuss_guard.formats.record_text import is_binary, prose_of
from discuss_guard.markdown.document import parse
from discuss_guard.markdown.parser import BlockKind
from discuss_guard.text.terms import normalized, terms_of

MATCH_PERCENT = 35


class Match(NamedTuple):
    record: str
    is_close_enough: bool


class RecordIndex:
    """The sections of a discussion's records, by the terms that they hold.

    A set of sections is an integer with one bit for each, so that one operation handles them all.
    """

    def __init__(self, records: Mapping[str, bytes], items: Collection[Item]) -> None:
        """Among equal matches, the first of `records` wins."""
        self._item_names = {item.name for item in items}
        self._item_terms = frozenset().union(*(item.terms for item in items if records))
        self._record_by_quote: dict[str, str] = {}
        self._record_by_section: list[str] = []
        self._sections_by_term: dict[str, int] = {}
        for record, data in records.items():
            if not is_binary(data):
                self._add_record(record, data)

    def nearest(self, item: Item) -> Match | None:
        """The record with the section that holds most of the item's terms. None if no section holds any."""
        if item.name in self._record_by_quote:
            return Match(self._record_by_quote[item.name], is_close_enough=True)
        if not self._record_by_section:
            return None
        count, sections = _best_sections([self._sections_by_term.get(term, 0) for term in item.terms])
        if not count:
            return None
        first_section = (sections & -sections).bit_length() - 1
        return Match(self._record_by_section[first_section], 100 * count >= MATCH_PERCENT * len(item.terms))

    def _add_record(self, record: str, data: bytes) -> None:
        """A bullet that has an item word for word speaks for that item and for no similar one."""
        prose = list(prose_of(parse(data)))
        entries = [block for block, _ in prose if block.kind is BlockKind.ENTRY]
        quotes = {block: name for block in entries if (name := normalized(block.text)) in self._item_names}
        for name in quotes.values():
            self._record_by_quote.setdefault(name, record)
        quoted = {each for quote in quotes for each in (quote, *quote.descendants())}
        others = [(block, text) for block, text in prose if block not in quoted] if quoted else prose
        for headings, section in itertools.groupby(others, key=lambda each: each[0].headings):
            texts = [
                heading.text for heading in headings if not quotes or normalized(heading.text) not in quotes.values()
            ]
            self._add_section(record, terms_of("\n".join([*texts, *(text for _, text in section)])))

    def _add_section(self, record: str, terms: frozenset[str]) -> None:
        bit = 1 << len(self._record_by_section)
        self._record_by_section.append(record)
        for term in terms & self._item_terms:
            self._sections_by_term[term] = self._sections_by_term.get(term, 0) | bit


def _best_sections(sections_by_term: Iterable[int]) -> tuple[int, int]:
    """Given each term's sections: the most terms that any section has, and the sections that have that many.

    It keeps a binary counter for every bit at once: `digits[n]` has the bits whose counter has a 1 worth 2**n.
    """
    digits: list[int] = []
    for carry in sections_by_term:
        for place, digit in enumerate(digits):
            if not carry:
                break
            digits[place] = digit ^ carry
            carry &= digit
        if carry:
            digits.append(carry)
    count = 0
    best = -1  # all bits
    for place in reversed(range(len(digits))):
        if best & digits[place]:
            best &= digits[place]
            count += 1 << place
    return count, best
