"""The text that `decide` writes: a new decision, and the links to it in the outline."""

import re
from collections.abc import Iterable, Sequence

from discuss_guard.documents.items import Item
from discuss_guard.documents.links import relative_link
from discuss_guard.documents.markdown import escape_text
from discuss_guard.documents.numbering import parse_name


def decision_text(title: str, date: str, items: Sequence[Item], reason: str) -> str:
    """`title` and `reason` are Markdown."""
    paragraphs = [f"# {title}", f"- Status: Confirmed\n- Date: {date}"]
    if items:
        paragraphs += ["## Decision", "\n".join(f"- {escape_text(item.statement)}" for item in items)]
    paragraphs += ["## Why", reason]
    return "\n\n".join(paragraphs) + "\n"


def link_to_record(source: str, record: str) -> str:
    """A Markdown link for the file `source`. Its label adds no term to an item."""
    name = parse_name(record)
    label = f"D{name.numbers.start:0{name.digits}}" if name and name.prefix in ("D", "d") else "decision"
    return f"[{label}]({relative_link(source, record)})"


def with_links(outline_text: str, items: Iterable[Item], link: str) -> str:
    """The outline with the link after each of these items, and no other change."""
    parts = re.split(r"(\r\n|\r|\n)", outline_text)  # lines and their ends, in turn
    for item in items:
        for position in item.text_ends:
            index = 2 * (position.line - 1)
            column = len(parts[index]) - position.characters_after
            parts[index] = f"{parts[index][:column]} ({link}){parts[index][column:]}"
    return "".join(parts)
