"""Edits one top-level key of YAML front matter, and leaves the others as they are."""

import re
from collections.abc import Callable, Sequence

from discuss_guard.markdown.commonmark import Edit, Span
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.front_matter import item_sources, read_value


def set_key(document: Document, key: str, source: str, below: str) -> Edit:
    """`source` is one line of YAML. A new key goes after the key `below`."""
    value = document.front_matter(key)
    if value is None:
        return _entry(document, below).after, f"\n{key}: {source}"
    old = _after_colon(document, key)
    is_one_line = value.data and not re.search("[\r\n]", document.text[slice(*old)])
    return (value.span, source) if is_one_line else (old, f" {source}")


def list_edits(document: Document, key: str, items: Sequence[str], keeps: Callable[[object], bool]) -> list[Edit]:
    """The list's items that `keeps` is true for stay, as do its comments. `items` follow, each one line of YAML."""
    span = _after_colon(document, key)
    lines = list(re.compile(r"(?:\r\n?|\n)( *)-(?!\S)").finditer(document.text, *span))
    if not lines:
        joined = ", ".join([*_kept_in_brackets(document, key, keeps), *items])
        return [set_key(document, key, f"[{joined}]", below=key)]
    indent = lines[0][1]
    entry = re.compile(rf"(?:\r\n?|\n){indent}-(?!\S)[^\r\n]*(?:[\r\n]+{indent} +[^#\s][^\r\n]*)*")
    entries = [Span(*match.span()) for match in entry.finditer(document.text, *span)]
    data = [read_value(document.text, each).data for each in entries]
    removed = [each for each, item in zip(entries, data, strict=True) if not keeps(item[0])]
    edits = [(each, "") for each in removed]
    if not items and removed == entries:
        return [(Span(span.start, span.start), " []"), *edits]
    return [*edits, (entries[-1].after, "".join(f"\n{indent}- {item}" for item in items))]


def _kept_in_brackets(document: Document, key: str, keeps: Callable[[object], bool]) -> list[str]:
    value = document.front_matter(key)
    if value is None or not isinstance(value.data, list):
        return []
    sources = item_sources(document.text[slice(*value.span)])
    return [source for source, item in zip(sources, value.data, strict=True) if keeps(item)]


def _entry(document: Document, key: str) -> Span:
    """From the start of the key to the end of its value."""
    value = document.front_matter_keys[key]
    before = document.text[: value.start].rstrip()
    return Span(max(before.rfind("\n"), before.rfind("\r")) + 1, len(document.text[: value.end].rstrip()))


def _after_colon(document: Document, key: str) -> Span:
    entry = _entry(document, key)
    return Span(document.text.index(":", entry.start) + 1, entry.end)
