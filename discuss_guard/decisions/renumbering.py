"""Gives a decision another number: in its own title, and in the links that lead to it."""

import re
from collections.abc import Callable, Iterator

from discuss_guard.decisions.adr_style import with_width_of
from discuss_guard.decisions.ids import ID_BEFORE_TITLE, DecisionId, NumberedName
from discuss_guard.markdown.commonmark import Edit, Span
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.inline import Inline, Style
from discuss_guard.markdown.links import is_wiki_page, possible_paths


def with_title_number(document: Document, old: NumberedName, number: int, title: str | None) -> str:
    """Also in the front matter's title, id and number. A number that is part of the `title` itself stays."""
    headings = [heading for heading in document.headings[:1] if heading.text and heading.text != title]
    spans = [heading.inline.stripped().span for heading in headings]
    in_front_matter = document.front_matter("title")
    if in_front_matter and in_front_matter.data != title:
        spans.append(in_front_matter.span)
    ids = filter(None, map(document.front_matter, ("id", "number")))
    spans += [id.span for id in ids if DecisionId.parse(str(id.data))]
    return document.edited(edit for span in spans for edit in _id_edits(document, span, old, number))


def with_links_renumbered(document: Document, source: str, old: NumberedName, number: int) -> str:
    """The text of the file at `source`, in which each link to `old` has the new number in its target and its label."""

    def leads_to_old(target: str) -> bool:
        return old.name in possible_paths(source, target)

    labels = _labels_of_links(document, leads_to_old)
    edits = [edit for label in labels for edit in _id_edits(document, label, old, number)]

    # A target can stand in a definition, in HTML or in front matter. So we try each place that has the old id:
    # it is a target if changing it leaves fewer links to the old file.
    old_start = old.prefix + old.written_number
    new_start = old.with_number(number).removeprefix(old.folder).removesuffix(old.rest)
    count = _count_links(document, old.name, leads_to_old)
    for match in re.finditer(rf"(?i)(?<!\w){re.escape(old_start)}(?!\d)", document.text) if count else ():
        edit = (Span(*match.span()), new_start)
        is_target = _count_links(Document(document.edited([edit])), old.name, leads_to_old) < count
        if is_target and not _is_reference_key(document, match):
            edits.append(edit)
    return document.edited(edits)


def _labels_of_links(document: Document, leads_to_it: Callable[[str], bool]) -> Iterator[Span]:
    """The label of each [label](target). A reference's label is left out, as it may be the key of its definition."""
    for inline in _inlines_in_body(document):
        for mark in inline.marks_of(Style.LINK):
            span = inline[mark.start : mark.end].span if mark.start < mark.end and leads_to_it(mark.target) else None
            if span and document.text[span.end - 1] == ")":
                yield Span(span.start, document.text.rindex("](", *span))
    for field in (field for field in document.fields if field.block is None):
        for link in re.compile(r"\[([^\[\]]*)\]\(([^()]*)\)").finditer(document.text, *field.span):
            if leads_to_it(link[2]):
                yield Span(*link.span(1))


def _is_reference_key(document: Document, match: re.Match[str]) -> bool:
    """True in the [D02] of a reference or of its definition, where an edit would only cut the link."""
    before = document.text[max(match.start() - 200, 0) : match.start()]
    is_in_brackets = re.search(r"(?<!\[)\[[^\[\]\n]*\Z", before) is not None
    is_in_target = re.search(r"\]\([^()]*\Z", before) is not None
    return is_in_brackets and not is_in_target


def _id_edits(document: Document, span: Span, old: NumberedName, number: int) -> list[Edit]:
    """The edit for an id that the span starts with, if that has the old number."""
    source = document.text[slice(*span)]
    words = source.lstrip("[*_`\"'").rstrip("\"'")
    digits = re.search(r"\d+", source)
    is_id = re.match(ID_BEFORE_TITLE, f"{words} ") or re.match(rf"{re.escape(old.prefix)}\d+(?:[-_.]|$)", words)
    if not (is_id or DecisionId.parse(words)) or digits is None or int(digits[0]) != old.numbers.start:
        return []
    return [(Span(span.start + digits.start(), span.start + digits.end()), with_width_of(digits[0], number))]


def _inlines_in_body(document: Document) -> list[Inline]:
    return [block.inline for block in document.all_blocks if not block.is_literal]


def _count_links(document: Document, path: str, leads_to_it: Callable[[str], bool]) -> int:
    inlines = [*_inlines_in_body(document), *(field.value for field in document.fields if field.block is None)]
    links = sum(leads_to_it(link.target) for inline in inlines for link in inline.links)
    return links + sum(is_wiki_page(path, name) for inline in inlines for name in inline.wiki_links)
