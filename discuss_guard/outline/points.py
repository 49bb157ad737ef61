"""Reads an outline's open and rejected points."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.markdown.commonmark import INVISIBLE
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.parser import Block, BlockKind
from discuss_guard.outline.headings import Section, is_confirmed_heading, section_of
from discuss_guard.outline.passages import COLONS, Passage, passages_of
from discuss_guard.outline.read import is_placeholder
from discuss_guard.text.wording import one_line

_TICKED_ENTRY = r"\s*\S+\s+\[[xX]\]\s"


class Point(NamedTuple):
    section: Section
    text: str
    """On one line, with the subheadings above it and with what is nested in it."""
    line: int


def read_points(document: Document, confirmed_headings: tuple[str, ...] | None) -> Iterator[Point]:
    passages = list(passages_of(document))
    groups = {heading for passage in passages for heading in passage.block.headings}
    title = next((heading for heading in document.headings[:1] if heading.level == 1), None)
    labelled: Section | None = None  # for the list under a line such as "**Rejected**"
    for passage in passages:
        block = passage.block
        if not passage.is_entry:
            is_label = passage.is_paragraph and (passage.bold_start == passage.text or passage.text.endswith(COLONS))
            labelled = section_of(passage.text) if is_label else None
            if labelled or block in groups or block.kind is BlockKind.TABLE_HEAD:
                continue
        headings = [heading for heading in block.headings if heading is not title]
        section, subheadings = (labelled, []) if labelled else _place(headings, confirmed_headings)
        if section and _is_point(passage, section, document):
            yield Point(section, ": ".join([*subheadings, _text(passage, section)]), passage.line)


def _place(headings: Sequence[Block], confirmed: tuple[str, ...] | None) -> tuple[Section | None, list[str]]:
    """The innermost section that these headings open, and the headings inside it."""
    texts = [heading.text for heading in headings]
    for index in reversed(range(len(texts))):
        if is_confirmed_heading(texts[index], texts[:index], confirmed):
            break
        if section := section_of(texts[index]):
            return section, texts[index + 1 :]
    return None, []


def _is_point(passage: Passage, section: Section, document: Document) -> bool:
    """What is ticked or struck out is no longer open. A rejected point is often struck out, and still counts."""
    if passage.block.is_literal or (passage.is_heading and section_of(passage.text)):
        return False
    if section is Section.REJECTED:
        return bool(passage.struck_text) or not is_placeholder(passage)
    is_ticked = re.match(_TICKED_ENTRY, document.text[slice(*passage.block.span)])
    return not is_ticked and not is_placeholder(passage)


def _text(passage: Passage, section: Section) -> str:
    texts = [each.characters if section is Section.REJECTED else each.text for each in passage.inlines]
    return "; ".join(filter(None, (one_line(text.replace(INVISIBLE, "")) for text in texts)))
