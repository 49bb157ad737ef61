"""Gives a decision another number: in its own title, and in the links that lead to it."""

import re

from discuss_guard.decisions.adr_front_matter import NUMBER_KEYS, with_number
from discuss_guard.decisions.ids import ID_BEFORE_TITLE, DecisionId, NumberedName
from discuss_guard.markdown.commonmark import Edit, Span
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.fields import FieldName, field_name
from discuss_guard.markdown.links import is_wiki_page, possible_paths

_LONGEST_LINK = 1000
_ADRKIT_RELATIONS = ("relatesTo", "conflictsWith")
_ID_AS_VALUE = re.compile(r"""(?im)(?:[:,\[]|^ *-)\s*["']?(?:ADR[-_ ]?)?(\d+)["']?(?=\s*(?:[,\]#]|$))""")
_LABEL_BEFORE_TARGET = re.compile(r"\[([^\[\]]*)\]\([^()]*\Z")
_IN_BRACKETS = re.compile(r"(?<!\[)\[[^\[\]\n]*\Z")


def with_title_number(document: Document, old: NumberedName, number: int, title: str | None) -> str:
    """Also in the front matter's title, id and number. A number that is part of the `title` itself stays."""
    headings = [heading for heading in document.headings[:1] if heading.text and heading.text != title]
    spans = [heading.inline.stripped().span for heading in headings]
    in_front_matter = document.front_matter("title")
    if in_front_matter and in_front_matter.data != title:
        spans.append(in_front_matter.span)
    ids = filter(None, map(document.front_matter, NUMBER_KEYS))
    spans += [id.span for id in ids if DecisionId.parse(str(id.data))]
    return document.edited(edit for span in spans for edit in _id_edits(document, span, old, number))


def with_links_renumbered(document: Document, source: str, old: NumberedName, number: int) -> str:
    """The text of the file at `source`, in which each link to `old` has the new number in its target and its label.

    A target can stand in a definition, in HTML or in front matter. So we try each place that has the old id:
    it is a target if changing it leaves fewer links to the old file.
    """
    old_start = old.prefix + old.written_number
    new_start = old.with_number(number).removeprefix(old.folder).removesuffix(old.rest)
    count = _count_links(document, source, old.name)
    edits = []
    for match in re.finditer(rf"(?i)(?<!\w){re.escape(old_start)}(?!\d)", document.text) if count else ():
        edit = (Span(*match.span()), new_start)
        nearby = (max(match.start() - _LONGEST_LINK, 0), match.start())
        label = _LABEL_BEFORE_TARGET.search(document.text, *nearby)
        is_key = not label and _IN_BRACKETS.search(document.text, *nearby)  # in [D02]: an edit would only cut the link
        if not is_key and _count_links(Document(document.edited([edit])), source, old.name) < count:
            edits.append(edit)
            edits += _id_edits(document, Span(*label.span(1)), old, number) if label else []
    return document.edited(edits)


def with_keys_renumbered(document: Document, old: int, number: int) -> str:
    """Its text, in which front matter such as `supersedes: ["0002"]` has the new number."""
    edits = []
    for key, span in document.front_matter_keys.items():
        if key in _ADRKIT_RELATIONS or field_name(key) in (FieldName.SUPERSEDES, FieldName.SUPERSEDED_BY):
            ids = _ID_AS_VALUE.finditer(document.text, document.text.rindex(":", 0, span.start), span.end)
            edits += [(Span(*id.span(1)), with_number(id[1], number)) for id in ids if int(id[1]) == old]
    return document.edited(edits)


def _id_edits(document: Document, span: Span, old: NumberedName, number: int) -> list[Edit]:
    """The edit for an id that the span starts with, if that has the old number."""
    source = document.text[slice(*span)]
    words = source.lstrip("[*_`\"'").rstrip("\"'")
    digits = re.search(r"\d+", source)
    is_id = re.match(ID_BEFORE_TITLE, f"{words} ") or re.match(rf"{re.escape(old.prefix)}\d+(?:[-_.]|$)", words)
    if not (is_id or DecisionId.parse(words)) or digits is None or int(digits[0]) != old.numbers.start:
        return []
    return [(Span(span.start + digits.start(), span.start + digits.end()), with_number(digits[0], number))]


def _count_links(document: Document, source: str, path: str) -> int:
    inlines = [block.inline for block in document.all_blocks if not block.is_literal]
    inlines += [field.value for field in document.fields if field.block is None]
    links = sum(path in possible_paths(source, link.target) for inline in inlines for link in inline.links)
    return links + sum(is_wiki_page(path, name) for inline in inlines for name in inline.wiki_links)
