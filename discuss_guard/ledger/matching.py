"""Finds the record that states an item, by the terms that they share."""

import functools
import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from discuss_guard.decisions.record_text import claims_of, is_binary
from discuss_guard.ledger.meaning import contradicts, may_deny
from discuss_guard.markdown.document import parse
from discuss_guard.markdown.parser import BlockKind
from discuss_guard.outline.items import Item
from discuss_guard.text.terms import normalized, terms_of
from discuss_guard.workspace.files import RECORD_KINDS

MATCH_PERCENT = 35
MAX_TERMS_OF_SHORT_ITEM = 3

_MAX_COMPARED = 10
"""The most sections, sentences or clauses that are compared for one item. It bounds the time."""
_END_OF_SENTENCE = r"[.!?]\s|[。！？\n]"
_END_OF_CLAUSE = rf"{_END_OF_SENTENCE}|[,;|，；]| but "
# "Never log tokens" and "Do not log tokens" have the same terms without these.
_NEGATIONS = frozenset({"never", "without", "cannot", "doesn", "isn", "aren", "won", "shouldn", "mustn"})
Text = TypeVar("Text")

_ALL_TEXTS = -1


class TermIndex(Generic[Text]):
    """A set of texts is an integer with one bit for each, so that one operation handles them all.

    Equal texts come in the order in which they were added. One that has none of the terms never comes.
    """

    def __init__(self) -> None:
        self._texts: list[Text] = []
        self._texts_by_term: dict[str, int] = {}

    def add(self, text: Text, terms: Iterable[str]) -> None:
        bit = 1 << len(self._texts)
        self._texts.append(text)
        for term in terms:
            self._texts_by_term[term] = self._texts_by_term.get(term, 0) | bit

    def best(self, terms: Iterable[str]) -> Iterator[Text]:
        """The texts that have the most of `terms`."""
        count, texts = _highest(self._counts(terms), _ALL_TEXTS)
        return self._members(texts if count else 0)

    def ranked(self, terms: Iterable[str], at_least: float = 1) -> Iterator[Text]:
        """The texts that have at least that many of `terms`, those with more first."""
        counts = self._counts(terms)
        remaining = _ALL_TEXTS
        while True:
            count, texts = _highest(counts, remaining)
            if not count or count < at_least:
                return
            yield from self._members(texts)
            remaining &= ~texts

    def _counts(self, terms: Iterable[str]) -> list[int]:
        """A binary counter for every text at once: `digits[n]` has the texts whose count has a 1 worth 2**n."""
        digits: list[int] = []
        for term in terms:
            carry = self._texts_by_term.get(term, 0)
            for place, digit in enumerate(digits):
                if not carry:
                    break
                digits[place] = digit ^ carry
                carry &= digit
            if carry:
                digits.append(carry)
        return digits

    def _members(self, texts: int) -> Iterator[Text]:
        while texts:
            lowest_bit = texts & -texts
            yield self._texts[lowest_bit.bit_length() - 1]
            texts ^= lowest_bit


def _highest(digits: Sequence[int], texts: int) -> tuple[int, int]:
    """The highest count that any of `texts` has, and those that have it."""
    count = 0
    for place in reversed(range(len(digits))):
        if texts & digits[place]:
            texts &= digits[place]
            count += 1 << place
    return count, texts


class Match(NamedTuple):
    record: str
    is_close_enough: bool


class RecordIndex:
    """The sections of a discussion's records, by the terms that they hold."""

    def __init__(self, records: Mapping[str, bytes], items: Collection[Item]) -> None:
        """Among equal matches, the first of `records` wins."""
        self._items_by_name = {item.name: item for item in items}
        self._item_terms = frozenset().union(*(item.terms for item in items if records))
        self._short_item_terms = frozenset().union(*(item.terms for item in items if records and _is_short(item)))
        self._record_by_quote: dict[str, str] = {}
        self._sections: TermIndex[_Section] = TermIndex()
        self._sections_for_short_items: TermIndex[_Section] = TermIndex()
        for record, data in records.items():
            if not is_binary(data):
                self._add_record(record, data)

    def nearest(self, item: Item) -> Match | None:
        """The record that states the item, or else the one with most of its terms, unless that says the opposite."""
        if item.name in self._record_by_quote:
            return Match(self._record_by_quote[item.name], is_close_enough=True)
        if not self._item_terms:
            return None
        for section in itertools.islice(self._sections_with_enough_terms(item), _MAX_COMPARED):
            if not section.contradicts(item):
                return Match(section.record, is_close_enough=True)
        nearest = next(self._sections.ranked(item.terms), None)
        if nearest is None or nearest.contradicts(item):
            return None
        return Match(nearest.record, is_close_enough=False)

    def _sections_with_enough_terms(self, item: Item) -> Iterator["_Section"]:
        terms = item.terms - _NEGATIONS
        if _is_short(item):
            return self._sections_for_short_items.ranked(terms, at_least=len(terms))
        return self._sections.ranked(terms, at_least=len(terms) * MATCH_PERCENT / 100)

    def _add_record(self, record: str, data: bytes) -> None:
        """A bullet that has an item word for word speaks for that item and for no similar one."""
        is_note = _is_note(record)
        prose = list(claims_of(parse(data)))
        entries = [block for block, _ in prose if block.kind is BlockKind.ENTRY]
        quotes = {block: name for block in entries if (name := normalized(block.text)) in self._items_by_name}
        for name in quotes.values():
            if not (is_note and _is_short(self._items_by_name[name])):
                self._record_by_quote.setdefault(name, record)
        quoted = {each for quote in quotes for each in (quote, *quote.descendants())}
        others = [(block, text) for block, text in prose if block not in quoted] if quoted else prose
        for headings, blocks in itertools.groupby(others, key=lambda each: each[0].headings):
            titles = [
                heading.text for heading in headings if not quotes or normalized(heading.text) not in quotes.values()
            ]
            section = _Section(record, "\n".join([*titles, *(text for _, text in blocks)]))
            terms = terms_of(section.text) & self._item_terms
            self._sections.add(section, terms)
            if is_note:
                terms = terms_of("\n".join(titles))
            self._sections_for_short_items.add(section, terms & self._short_item_terms)


class _Section(NamedTuple):
    record: str
    text: str
    """The text under one heading, with the headings above it."""

    def contradicts(self, item: Item) -> bool:
        """True if the sentences that have most of the item's terms all say the opposite of it."""
        if not may_deny(self.text) and not may_deny(item.statement):
            return False
        closest = _closest(_index_of_parts(self.text, _END_OF_SENTENCE), item.words)
        return bool(closest) and all(_contradicts_closest_clause(sentence, item) for sentence in closest)


def _contradicts_closest_clause(sentence: str, item: Item) -> bool:
    """The sentence "Do not cache writes" agrees with the item "Cache reads, but do not cache writes"."""
    clauses = _index_of_parts(item.words, _END_OF_CLAUSE)
    return any(contradicts(clause, sentence) for clause in _closest(clauses, sentence))


@functools.lru_cache(4096)
def _index_of_parts(text: str, separator: str) -> TermIndex[str]:
    index: TermIndex[str] = TermIndex()
    for part in re.split(separator, text):
        index.add(part, terms_of(part))
    return index


def _closest(parts: TermIndex[str], text: str) -> list[str]:
    return list(itertools.islice(parts.best(terms_of(text) - _NEGATIONS), _MAX_COMPARED))


def _is_short(item: Item) -> bool:
    return len(item.terms - _NEGATIONS) <= MAX_TERMS_OF_SHORT_ITEM


def _is_note(record: str) -> bool:
    """The folders above a discussion may have any name, so the innermost of the two kinds tells."""
    kinds = [folder for folder in record.split("/") if folder in RECORD_KINDS]
    return kinds[-1:] == ["notes"]
