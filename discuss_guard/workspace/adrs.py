"""ADRs: the decisions that a team keeps outside the root, in the folders of `adr_dirs`."""

import posixpath
from collections.abc import Collection

from discuss_guard.markdown.document import find_links, find_wiki_links
from discuss_guard.markdown.links import is_wiki_page, possible_paths
from discuss_guard.workspace.layout import is_never_a_record

_TEXT_SUFFIXES = (".md", ".markdown", ".mdx", ".rst", ".adoc", ".txt")
_NOT_DECISIONS = {"agents", "changelog", "claude", "contributing", "gemini", "index", "qwen", "summary", "toc"}


def is_decision_document(name: str) -> bool:
    """False for pictures, templates, indexes and agents' instruction files."""
    stem, suffix = posixpath.splitext(posixpath.basename(name).lower())
    return suffix in _TEXT_SUFFIXES and stem.strip("_") not in _NOT_DECISIONS and not is_never_a_record(name)


def linked_adrs(outline_path: str, data: bytes | None, adr_paths: Collection[str]) -> frozenset[str]:
    """Those of `adr_paths` that the outline links to."""
    if not data or not adr_paths:
        return frozenset()

    def adrs_for(target: str) -> list[str]:
        return [path for path in possible_paths(outline_path, target) if path in adr_paths]

    linked = set()
    for link in find_links(data, lambda target: bool(adrs_for(target))):
        linked.update(adrs_for(link.target))
    for name in find_wiki_links(data):
        linked.update(path for path in adr_paths if is_wiki_page(path, name))
    return frozenset(linked)
