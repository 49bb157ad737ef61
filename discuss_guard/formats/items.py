"""A confirmed item, and how two items are compared."""

import functools
import re
from collections.abc import Sequence

from discuss_guard.formats.passages import Passage
from discuss_guard.markdown.parser import CELL_SEPARATOR
from discuss_guard.text.terms import normalized, terms_of
from discuss_guard.text.wording import one_line, shorten

ANCHOR = r" (?:\^(?=[\w-]{4}|\d*[A-Za-z])[A-Za-z0-9-]+|\{#[\w-]+\})"
"""An Obsidian block id or a heading's id, which must stay at the end."""

_WIKI_LINK_TO_RECORD = r"\[\[(?:[\w./-]*/)?(?:D\d+|ADR-?\d+|0\d+)[^\[\]]*\]\]"
_ADDED_AT_END = rf"(?i)(?: \((?:D\d+|ADR[- ]?\d+|decision)\)|(?<!:) \(?{_WIKI_LINK_TO_RECORD}\)?| \||{ANCHOR})+$"
_MAX_ADDED = 500
_MAX_QUOTED_DETAIL = 2000
LEADING_ID = r"""(?x) ^\W* (?:
      [A-Z]\d+ \ ?[:：→]
    | [A-Z]\d+ (?=/[A-Z]\d)
    | Q\d+ (?: 、 | \.(?!\d) | \ ?[-–—]\  )
    | (?:D|DEC|ADR|Decision|决策|决定) [-\ \#]{0,2} \d{1,4} (?:\.\d+)?+
      (?! [A-Za-z0-9] | [-–~]D?\d | \ [a-z] )  # but not "D2C", "D1-D3" or "D3 charts"
    | (?:决策|决定) [一二三四五六七八九十]+ [:：、\ ]
)"""


class Item:
    """One confirmed point of an outline."""

    def __init__(self, line: int, text: str) -> None:
        self.line = line
        self.text = text
        self.detail = ""
        self.links: list[str] = []
        """The targets of the links in its text and its detail."""
        self.wiki_links: list[str] = []
        self.places: list[list[Passage]] = []
        """For each time that the outline has this text: its own passage, and those of its detail."""
        self.statement = statement_of(text)
        self.name = normalized(self.statement)
        """The key by which texts are compared."""

    def __repr__(self) -> str:
        return f"Item({self.line}, {self.text!r})"

    @property
    def words(self) -> str:
        """Its statement, less an id before it."""
        return re.sub(LEADING_ID, "", self.statement).lstrip(" :：.、|→—–-")

    @property
    def short_detail(self) -> str:
        """As much of its detail as a quote holds."""
        return shorten(one_line(self.detail), _MAX_QUOTED_DETAIL)

    @functools.cached_property
    def wording(self) -> str:
        """All that it says, for comparing two versions."""
        return f"{self.words}; {self.short_detail}" if self.short_detail else self.words

    @functools.cached_property
    def terms(self) -> frozenset[str]:
        """The terms of its text and its detail."""
        return self.own_terms | terms_of(self.detail) if self.detail else self.own_terms

    @functools.cached_property
    def own_terms(self) -> frozenset[str]:
        return statement_terms(self.statement)


def statement_of(text: str) -> str:
    """An item's text, less a table's row number and empty cells, an anchor, and the links to records at its end."""
    number, _, rest = text.partition(CELL_SEPARATOR)
    if rest and number.isdecimal():
        text = rest
    if not text.endswith((")", "}", "]", "|")) and " ^" not in text:
        return text
    return text[:-_MAX_ADDED] + re.sub(_ADDED_AT_END, "", text[-_MAX_ADDED:])


def statement_terms(statement: str) -> frozenset[str]:
    return terms_of(re.sub(LEADING_ID, "", statement))


def pair_items(earlier: Sequence[Item], now: Sequence[Item]) -> dict[Item, Item]:
    """Maps each item to its earlier version: one with the same text, or a removed one that it rewords."""
    earlier_by_name = {item.name: item for item in earlier}
    pairs = {item: earlier_by_name[item.name] for item in now if item.name in earlier_by_name}
    kept = set(pairs.values())
    gone = [item for item in earlier if item not in kept]
    for item in now:
        if item in pairs:
            continue
        reworded = [old for old in gone if is_reworded(old, item)]
        if reworded:
            pairs[item] = max(reworded, key=lambda old: len(old.terms & item.terms))
            gone.remove(pairs[item])
    return pairs


def is_negated(statement: str) -> bool:
    """Negations are no terms, so only this tells "Use Redis" from "Do not use Redis"."""
    return re.search(r"(?i)\b(?:no|not|nor)\b|n't", statement) is not None


def is_reworded(one: Item, other: Item) -> bool:
    """True if the two share half the terms of the shorter, and one is not just the other's opposite."""
    if one.terms == other.terms and is_negated(one.statement) != is_negated(other.statement):
        return False
    return shares_half(one, other)


def shares_half(one: Item, other: Item) -> bool:
    shared = len(one.terms & other.terms)
    return shared > 0 and 2 * shared >= min(len(one.terms), len(other.terms))
