"""notes/acknowledged.md: dated entries, each with a sub-bullet for every item that it waives."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.formats.items import Item, is_negated, statement_of, statement_terms
from discuss_guard.markdown.blocks import escape_text, unescape_text
from discuss_guard.markdown.fields import split_lines
from discuss_guard.text.terms import normalized

NO_ITEMS = "(no items)"
_ENTRY = r" ?[-*+]\s+\**\d{4}-\d\d-\d\d\**\s*[:：]?\s*(.*)"
_SUB_BULLET = r"(?:\s\s+|\t)[-*+]\s+(.*)"


class Waiver(NamedTuple):
    """One dated entry."""

    line: int
    reason: str
    statements: list[str]

    @property
    def waives_everything(self) -> bool:
        """True for an entry from release 0.1.0, which has no sub-bullet."""
        return not self.statements


def read_waivers(text: str) -> list[Waiver]:
    waivers: list[Waiver] = []
    current = None
    for number, line in enumerate(split_lines(text), 1):
        entry = re.match(_ENTRY, line)
        sub_bullet = re.match(_SUB_BULLET, line)
        if entry:
            current = Waiver(number, entry[1].strip(), [])
            waivers.append(current)
        elif sub_bullet and current:
            current.statements.append(statement_of(unescape_text(sub_bullet[1].strip())))
        elif line[:1].strip():
            current = None
    return waivers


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


def with_waiver(text: str, date: str, reason: str, items: Sequence[Item]) -> str:
    """The file's text with one more entry."""
    if not text.strip():
        text = "# Acknowledged\n\n"
    elif not text.endswith("\n"):
        text += "\n"
    return text + "\n".join([f"- {date}: {reason}", *_sub_bullets(items), ""])


def with_blanket_waivers_limited(text: str, items: Sequence[Item]) -> str:
    """The file's text, in which the last entry that waives everything now names `items`, and the others none."""
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)
    for waiver in reversed(read_waivers(text)):
        if waiver.waives_everything:
            if not lines[waiver.line - 1].endswith(("\r", "\n")):
                lines[waiver.line - 1] += "\n"
            lines.insert(waiver.line, "\n".join([*_sub_bullets(items), ""]))
            items = ()
    return "".join(lines)


def _sub_bullets(items: Sequence[Item]) -> list[str]:
    texts = [escape_text(item.statement) for item in items] or [NO_ITEMS]
    return [f"  - {text}" for text in texts]
