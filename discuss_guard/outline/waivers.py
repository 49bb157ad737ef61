"""notes/acknowledged.md: dated entries, each with a sub-bullet for every item that it waives."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.markdown.document import Document, escape_text
from discuss_guard.markdown.parser import Block, BlockKind
from discuss_guard.outline.items import Item, is_negated, statement_of, statement_terms
from discuss_guard.text.terms import normalized

NO_ITEMS = "(no items)"

_ONLY_LISTED = "(only the items below)"
_ENTRY = rf"\d{{4}}-\d\d-\d\d ?(?P<only_listed>{re.escape(_ONLY_LISTED)})? ?[:：]? ?(?P<reason>.*)"


class Waiver(NamedTuple):
    """One dated entry."""

    entry: Block
    reason: str
    statements: list[str]
    is_bare: bool
    """True for an entry from release 0.1.0, which is one bare line. It waives nothing until it names its items."""


def read_waivers(document: Document) -> list[Waiver]:
    waivers = []
    for entry, following in zip(document.blocks, [*document.blocks[1:], None], strict=False):
        match = re.match(_ENTRY, entry.text) if entry.kind is BlockKind.ENTRY else None
        if match:
            bullets = [child for child in entry.children if child.kind is BlockKind.ENTRY and not child.is_numbered]
            statements = [statement_of(bullet.text) for bullet in bullets if bullet.text]
            is_bare = not match["only_listed"] and not entry.children and not _is_stray_sub_bullet(following)
            waivers.append(Waiver(entry, match["reason"], statements, is_bare))
    return waivers


def _is_stray_sub_bullet(block: Block | None) -> bool:
    """True for one that has lost its indent, or is commented out."""
    if block is None:
        return False
    if block.kind is BlockKind.ENTRY:
        return not re.match(_ENTRY, block.inline.characters)
    return block.is_comment and re.match(r"<!-- [-*+] (?!\d{4}-)", block.text) is not None


def waivers_by_item(waivers: Sequence[Waiver], items: Sequence[Item]) -> dict[Item, Waiver]:
    """The waiver of each item that one names: by its text or, if no item has that text, by equal terms."""
    item_names = {item.name for item in items}
    by_name = {}
    by_terms = {}
    for waiver in waivers:
        for statement in waiver.statements:
            if normalized(statement) in item_names:
                by_name[normalized(statement)] = waiver
            elif statement != NO_ITEMS and statement_terms(statement):
                by_terms[statement_terms(statement), is_negated(statement)] = waiver
    named = {}
    for item in items:
        found = by_name.get(item.name)
        if by_terms and not found:
            negated = is_negated(item.statement)
            found = by_terms.get((item.own_terms, negated)) or by_terms.get((item.terms, negated))
        if found:
            named[item] = found
    return named


def with_waiver(document: Document, date: str, reason: str, items: Sequence[Item]) -> str:
    """The file's text with one more entry."""
    entry = f"- {date} {_ONLY_LISTED}: {escape_text(reason)}{_sub_bullets(items, '  ')}\n"
    if not document.text.strip():
        entry = f"# Acknowledged\n\n{entry}"
    elif not document.text.endswith(("\n", "\r")):
        entry = f"\n{entry}"
    return document.edited([(document.end, entry)])


def with_items_in_bare_waiver(document: Document, items: Sequence[Item]) -> str:
    """The file's text, in which the last bare entry now names `items`, and the others none."""
    edits = []
    for waiver in reversed(read_waivers(document)):
        if waiver.is_bare:
            date = waiver.entry.inline.stripped()[: len("2026-01-30")]
            indent = " " * (waiver.entry.indent + (3 if waiver.entry.is_numbered else 2))
            edits += [(date.span.after, f" {_ONLY_LISTED}"), (waiver.entry.span.after, _sub_bullets(items, indent))]
            items = ()
    return document.edited(edits)


def _sub_bullets(items: Sequence[Item], indent: str) -> str:
    texts = [escape_text(item.statement) for item in items] or [NO_ITEMS]
    return "".join(f"\n{indent}- {text}" for text in texts)
