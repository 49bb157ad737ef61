"""Looks for a record's quote in the workspace's outlines, where its item may have been moved or archived."""

import functools
import posixpath
import re
from collections.abc import Iterable, Iterator

from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.markdown.document import Document, parse
from discuss_guard.markdown.links import possible_paths
from discuss_guard.outline.items import Item, ItemIndex, shares_half
from discuss_guard.outline.read import Outline, all_passages_as_items, archived_items, read_outline
from discuss_guard.outline.same_words import differs_only_in_detail
from discuss_guard.text.encoding import decode
from discuss_guard.text.terms import normalized
from discuss_guard.workspace.files import parsable_outline


class OutlineTexts:
    """One outline's items, sub-bullets and archive, in which a quote can be looked up."""

    def __init__(self, path: str, document: Document, outline: Outline) -> None:
        self._path = path
        self._all_items = outline.items
        self._items = ItemIndex(outline.items)
        self._item_names = {item.name for item in outline.items}
        # With no confirmed section, all the text counts: the heading may just have been renamed.
        archived = archived_items(document) if outline.sections else all_passages_as_items(document)
        self._archive = ItemIndex(archived)
        passages = [passage for item in outline.items for place in item.places for passage in place]
        sub_bullets = [Item(block.line, block.text) for passage in passages for block in passage.block.descendants()]
        self._names_outside_items = {item.name for item in (*archived, *sub_bullets)}

    def has(self, quote: Item) -> bool:
        return quote.name in self._item_names or self.has_outside_items(quote)

    def has_outside_items(self, quote: Item) -> bool:
        """True if the quote is in the archive, or has become a sub-bullet."""
        if quote.name in self._names_outside_items:
            return True
        return any(differs_only_in_detail(quote, archived) for archived in self._archive.nearest(quote))

    def owns(self, record: str) -> bool:
        return record.startswith(f"{posixpath.dirname(self._path)}/")

    @functools.cached_property
    def link_targets(self) -> set[str]:
        """The paths that its items may link to, and the page names of their wiki links."""
        return {target for item in self._all_items for target in self._targets_of(item)}

    def _targets_of(self, item: Item) -> list[str]:
        paths = [path for target in item.links for path in possible_paths(self._path, target)]
        return [*paths, *map(_page_name, item.wiki_links)]

    def rests_on(self, record: str, quote: Item) -> bool:
        """True if an item links to the record, and is the quote or a rewording of it."""
        alike = [item for item in self._items.nearest(quote) if item.name == quote.name or shares_half(item, quote)]
        return any(target in (record, _page_name(record)) for item in alike for target in self._targets_of(item))


class OutlineSearch:
    """Searches the outlines as they are now. It parses only those that have the words it looks for."""

    def __init__(self, context: CheckContext) -> None:
        self._context = context
        self._read = functools.cache(self._parse)
        self._own = functools.cache(lambda own: OutlineTexts(own.outline_path, own.document, own.outline))
        self._with_word = functools.cache(self._paths_with_word)
        self._by_link_target = functools.cache(self._paths_by_link_target)

    def is_anywhere(self, quote: Item, record: str, discussion: Discussion) -> bool:
        """True if any outline has the quote, or another discussion has a rewording of it that links to the record."""
        if self._own(discussion).has(quote):
            return True
        if any(outline.has(quote) for outline in self._others(self._with_words_of(quote), discussion)):
            return True
        page = _page_name(record)
        by_target = self._by_link_target(page)
        that_link_to_it = self._others([*by_target.get(record, ()), *by_target.get(page, ())], discussion)
        return any(outline.rests_on(record, quote) for outline in that_link_to_it)

    def stands_elsewhere(self, quote: Item, record: str, discussion: Discussion) -> bool:
        """True if the quote has a place other than this discussion's items.

        That is its archive, a sub-bullet, or the outline of another discussion that owns the record or links to it.
        """
        if self._own(discussion).has_outside_items(quote):
            return True
        others = self._others(self._with_words_of(quote), discussion)
        with_quote = (outline for outline in others if outline.has(quote))
        return any(outline.owns(record) or outline.rests_on(record, quote) for outline in with_quote)

    def _others(self, paths: Iterable[str], discussion: Discussion) -> Iterator[OutlineTexts]:
        return (self._read(path) for path in paths if path != discussion.outline_path)

    def _with_words_of(self, quote: Item) -> Iterator[str]:
        words = re.findall(r"[a-z]+|\w", quote.name)
        paths = self._with_word(max(words, key=len, default=""))
        return (path for path in paths if all(word in self._texts[path] for word in words))

    def _paths_by_link_target(self, page: str) -> dict[str, list[str]]:
        """The outlines that have the page's name, by what they link to. Many records may have that name."""
        paths: dict[str, list[str]] = {}
        for path in self._with_word(page):
            for target in self._read(path).link_targets:
                paths.setdefault(target, []).append(path)
        return paths

    def _paths_with_word(self, word: str) -> list[str]:
        return [path for path, text in self._texts.items() if word in text]

    @functools.cached_property
    def _texts(self) -> dict[str, str]:
        """Each outline's text, by its path."""
        context = self._context
        names = filter(context.layout.is_outline_path, context.files.paths_under_root)
        return {path: normalized(decode(self._data(path))) for path in (f"{context.root}/{name}" for name in names)}

    def _data(self, path: str) -> bytes:
        return parsable_outline(self._context.data(path)) or b""

    def _parse(self, path: str) -> OutlineTexts:
        document = parse(self._data(path))
        return OutlineTexts(path, document, read_outline(document, self._context.config.confirmed_headings))


@functools.lru_cache(4)
def outline_search(context: CheckContext) -> OutlineSearch:
    """The discussions of one check share a search, so that each outline is read once."""
    return OutlineSearch(context)


def _page_name(path: str) -> str:
    return normalized(posixpath.basename(path).removesuffix(".md"))
