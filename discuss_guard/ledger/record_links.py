"""Follows an item's links to records."""

import functools
from collections.abc import Collection, Iterator

from discuss_guard.decisions.ids import parse_name
from discuss_guard.ledger.context import CheckContext
from discuss_guard.markdown.links import WikiPages, possible_paths
from discuss_guard.names import ACKNOWLEDGED
from discuss_guard.outline.items import Item
from discuss_guard.text.digest import BLANK_DIGEST
from discuss_guard.workspace.files import FileKind
from discuss_guard.workspace.layout import is_decision_document


class RecordLinks:
    """The links of one discussion's outline. Paths are relative to the workspace."""

    def __init__(self, path: str, outline_name: str, own_records: Collection[str], context: CheckContext) -> None:
        self._outline_path = f"{path}/{outline_name}"
        self._own_folder = f"{path}/"
        self._own_records = own_records
        self._context = context

    def linked_records(self, item: Item) -> Iterator[str]:
        """The records and ADRs that the item's links lead to, also those that record nothing."""
        for target in item.links:
            yield from filter(self._is_record, possible_paths(self._outline_path, target))
        for name in item.wiki_links:
            yield from [path for path in self._pages_named(name) if self._is_record(path)][:1]

    def broken_links(self, item: Item) -> Iterator[str]:
        """The targets of the item's links that were meant for a record, and lead to no file."""
        for target in item.links:
            paths = possible_paths(self._outline_path, target)
            if paths and self._could_be_record(paths[0]) and not any(map(self._context.files.exists, paths)):
                yield target
        for name in item.wiki_links:
            target = f"{name.removesuffix('.md')}.md"
            if parse_name(target) and not self._pages_named(name):
                yield target

    def _pages_named(self, name: str) -> list[str]:
        """Where a wiki link may lead, the nearest first."""
        return [*self._own_pages.named(name), *self._context.wiki_pages.named(name)]

    @functools.cached_property
    def _own_pages(self) -> WikiPages:
        return WikiPages(self._own_records)

    def _is_record(self, path: str) -> bool:
        if path in self._own_records:
            return True
        if path.startswith(self._own_folder) or path.lower().endswith(f"/{ACKNOWLEDGED}"):
            return False
        if path not in self._context.files.adr_paths and not self._is_under_root_as_record(path):
            return False
        content = self._context.files.content(path)
        return content is not None and content.digest != BLANK_DIGEST

    def _could_be_record(self, path: str) -> bool:
        """True for a path where records lie, and for a numbered name in the discussion's folder."""
        context = self._context
        if path.startswith(f"{context.root}/"):
            name = path.removeprefix(f"{context.root}/")
            is_in_place = any(owner.kind != FileKind.OUTLINE for owner in context.layout.possible_owners(name))
            return (is_in_place or parse_name(name) is not None) and is_decision_document(name)
        folders = [folder for folder in context.config.adr_dirs if path.startswith(f"{folder}/")]
        return any(is_decision_document(path.removeprefix(f"{folder}/")) for folder in folders)

    def _is_under_root_as_record(self, path: str) -> bool:
        name = path.removeprefix(f"{self._context.root}/")
        if name == path or name not in self._context.files.paths_under_root:
            return False
        return any(owner.kind != FileKind.OUTLINE for owner in self._context.layout.possible_owners(name))
