"""Ranks texts by how many of some terms they have."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic, TypeVar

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
