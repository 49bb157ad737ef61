"""Finds an outline's confirmed and archived sections, and tells whether it is finished. It reads no item."""

import re

from discuss_guard.markdown.document import Document
from discuss_guard.markdown.fields import FieldName
from discuss_guard.markdown.parser import Block
from discuss_guard.outline.headings import is_archive_heading, is_confirmed_heading, is_unsettled_heading

_FINISHED = r"""(?ix) [\W_]* (?:discussion\W+(?:is\W+)?|讨论)?
    (?: (?:completed?|concluded|finished|done|closed|converged|finali[sz]ed|resolved)(?![a-z]|\ with)
      | 已?(?:完成|结束|結束|收敛|完结)(?!度) )"""


def confirmed_headings(document: Document, configured: tuple[str, ...] | None) -> list[Block]:
    """The headings that open a confirmed section. One inside such a section opens none."""
    openings: list[Block] = []
    for heading in document.headings:
        is_title = heading.level == 1 and heading is document.headings[0]
        above = None if is_title else [each.text for each in heading.headings if each.level > 1]
        is_inside = bool(openings) and openings[-1] in heading.headings
        if not is_inside and is_confirmed_heading(heading.text, above, configured):
            openings.append(heading)
    return openings


def is_archived(block: Block) -> bool:
    return any(is_archive_heading(heading.text) for heading in block.headings)


def is_finished(document: Document, configured: tuple[str, ...] | None) -> bool:
    """True if the first status says so. Further down than the first section, a status is that of one item."""
    status = next((field for field in document.fields if field.name is FieldName.STATUS), None)
    if status is None or not re.match(_FINISHED, status.value.text):
        return False
    sections_above = [heading.text for heading in status.block.headings[1:]] if status.block else []
    line = document.line_of(status)
    is_above_items = all(line < heading.line for heading in confirmed_headings(document, configured))
    return is_above_items and len(sections_above) <= 1 and not any(map(is_unsettled_heading, sections_above))


def have_same_sections(one: Document, other: Document, configured: tuple[str, ...] | None) -> bool:
    """True if their confirmed sections and their archives are the same, but for line numbers."""
    return _sections(one, configured) == _sections(other, configured)


def _sections(document: Document, configured: tuple[str, ...] | None) -> tuple[list[object], list[object]]:
    openings = set(confirmed_headings(document, configured))
    confirmed = [block for block in document.all_blocks if not openings.isdisjoint([block, *block.headings])]
    archived = filter(is_archived, document.all_blocks)
    return list(map(_content, confirmed)), list(map(_content, archived))


def _content(block: Block) -> object:
    marks = [(mark.style, mark.start, mark.end, mark.target) for mark in block.inline.marks]
    return block.kind, block.level, block.depth, block.indent, block.inline.characters, marks
