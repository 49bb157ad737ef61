"""A confirmed item, and how its versions are told from other items."""

import functools
import itertools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from discuss_guard.markdown.parser import CELL_SEPARATOR
from discuss_guard.outline.passages import Passage
from discuss_guard.text.terms import normalized, terms_of
from discuss_guard.text.wording import one_line, shorten

ANCHOR = r" (?:\^(?=[\w-]{4}|\d*[A-Za-z])[A-Za-z0-9-]+|\{#[\w-]+\})"
"""An Obsidian block id or a heading's id, which must stay at the end."""

# Fewer spellings than `DECISION_ID` has: these are left out of an item's name, which stored digests depend on.
_LABEL_WITH_ID = r"D\d+|ADR[- ]?\d+|decision"
LABEL_OF_OURS = rf"(?i){_LABEL_WITH_ID}|\d+"
"""The label of a link to a record, as `decide` writes it."""

_WIKI_LINK_TO_RECORD = r"\[\[(?:[\w./-]*/)?(?:D\d+|ADR-?\d+|0\d+)[^\[\]]*\]\]"
_ADDED_AT_END = rf"(?i)(?: \((?:{_LABEL_WITH_ID})\)|(?<!:) \(?{_WIKI_LINK_TO_RECORD}\)?| \||{ANCHOR})+$"
_AROUND_A_NAME = r"^(?:.*/)?(?:[A-Za-z-]*\d+-)?|\.md$"
_MAX_ADDED = 500
_MAX_CANDIDATES = 16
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

    @functools.cached_property
    def linked_files(self) -> frozenset[str]:
        """The names of the Markdown files that it links to, with no folder, ending or number."""
        paths = [target.partition("#")[0] for target in self.links if "://" not in target]
        pages = [*(path for path in paths if path.endswith(".md")), *self.wiki_links]
        return frozenset(re.sub(_AROUND_A_NAME, "", page) for page in pages)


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


def is_negated(statement: str) -> bool:
    """Negations are no terms, so only this tells "Use Redis" from "Do not use Redis"."""
    return re.search(r"(?i)\b(?:no|not|nor)\b|n't", statement) is not None


def is_reworded(one: Item, other: Item) -> bool:
    """True if the two share half the terms of the shorter, unless they are opposites or each has its own record."""
    if one.linked_files and other.linked_files and one.linked_files.isdisjoint(other.linked_files):
        return False
    return shares_half(one, other) and not is_opposite(one, other)


def is_opposite(one: Item, other: Item) -> bool:
    return one.terms == other.terms and is_negated(one.statement) != is_negated(other.statement)


def shares_half(one: Item, other: Item) -> bool:
    shared = len(one.terms & other.terms)
    return shared > 0 and 2 * shared >= min(len(one.terms), len(other.terms))


def shares_most(one: Item, other: Item) -> bool:
    """True if the two share more than half the terms of the longer."""
    return 2 * len(one.terms & other.terms) > max(len(one.terms), len(other.terms))


_Old = TypeVar("_Old", bound=Item)


class ItemIndex(Generic[_Old]):
    """Finds the items that are most like a given one, without a look at all of them."""

    def __init__(self, items: Iterable[_Old]) -> None:
        self._items = dict.fromkeys(items)
        self._by_term: dict[str, dict[_Old, None]] = {}
        for item in self._items:
            for term in item.terms:
                self._by_term.setdefault(term, {})[item] = None

    def nearest(self, item: Item) -> list[_Old]:
        """A few items, the most alike first. Among many, they are those that have its rarest terms."""
        groups = sorted((self._by_term[term] for term in sorted(item.terms) if term in self._by_term), key=len)
        candidates: dict[_Old, None] = {}
        for candidate in itertools.chain(*groups, self._items):
            candidates[candidate] = None
            if len(candidates) == _MAX_CANDIDATES:
                break
        return sorted(candidates, key=lambda candidate: (-_likeness(candidate, item), candidate.line))

    def remove(self, item: _Old) -> None:
        del self._items[item]
        for term in item.terms:
            del self._by_term[term][item]


def pair_items(earlier: Sequence[Item], now: Sequence[Item]) -> dict[Item, Item]:
    """Maps each item to its earlier version: one with the same text, or a removed one that it rewords."""
    earlier_by_name = {item.name: item for item in earlier}
    pairs = {item: earlier_by_name[item.name] for item in now if item.name in earlier_by_name}
    kept = set(pairs.values())
    gone = [item for item in earlier if item not in kept]
    return pairs | pair_nearest(gone, [item for item in now if item not in pairs], is_reworded)


def pair_nearest(old: Sequence[_Old], new: Sequence[Item], fits: Callable[[_Old, Item], bool]) -> dict[Item, _Old]:
    """Maps each new item to the most similar old one that fits. An old item is used once, and close pairs go first."""
    if not old or not new:
        return {}
    index = ItemIndex(old)
    pairs = {}
    for item in sorted(new, key=lambda item: -_likeness(index.nearest(item)[0], item)):
        found = next((candidate for candidate in index.nearest(item) if fits(candidate, item)), None)
        if found:
            pairs[item] = found
            index.remove(found)
    return pairs


def _likeness(one: Item, other: Item) -> float:
    shared = len(one.terms & other.terms)
    return shared / (len(one.terms) + len(other.terms) - shared) if shared else 0
