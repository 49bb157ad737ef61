"""Reads a decision's title, status, date and relations. A form that we do not know gives None, and no error."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.decisions.ids import ID_BEFORE_TITLE, parse_name, slug
from discuss_guard.decisions.record_text import own_fields
from discuss_guard.decisions.status import (
    ENDED,
    Reference,
    Status,
    is_state,
    last_state,
    references,
    says_partly,
    status_of,
    successors_in,
    supersedes_clause,
)
from discuss_guard.markdown.document import Document, parse_line
from discuss_guard.markdown.fields import Field, FieldName
from discuss_guard.markdown.inline import Inline
from discuss_guard.markdown.parser import Block, BlockKind

ISO_DATE = r"\d{4}-\d\d-\d\d"

_BANNER_LEAD_IN = r"""(?ix) \W* (?: (?:note|warning|caution|important|attention) \W+ )*
    (?: this\ (?:\w+\ ){0,3}? (?:is|was|has\ been)\  )?"""
_ONLY_A_PART = r"(?i)\b(?:only|parts?|sections?|portions?)\b|§"
_METADATA_HEADING = r"(?i)meta|\binfo|status|信息|元数据|状态"
_OPTION_HEADING = r"(?i)option|alternative|considered|方案|选项"


class DecisionText(NamedTuple):
    title: str | None = None
    status: Status | None = None
    status_line: int = 1
    date: str | None = None
    superseded_by: Sequence[Reference] = ()
    supersedes: Sequence[Reference] = ()
    partly_supersedes: Sequence[Reference] = ()
    status_text: str | None = None
    """The record's own words."""


def read_decision(document: Document, path: str = "") -> DecisionText:
    fields = [field for field in own_fields(document) if field.value.text]
    statuses = own_statuses(document, fields) or _statuses_further_down(document, fields)[:1]
    history = [*(value for field in statuses[:1] for value in _history(document, field)), *_banners(document)]
    state = last_state(history) if len(history) > 1 else next(iter(history), None)
    status = status_of(state) if state else None
    status_text = state.text if state and status else None

    successor_fields = [field for field in _named(fields, FieldName.SUPERSEDED_BY) if references(field.value)]
    successors = [reference for field in successor_fields for reference in references(field.value)]
    if state and status in (Status.SUPERSEDED, Status.PARTLY_SUPERSEDED):
        successors = successors_in(state) or successors
    elif successors:
        label, value = successor_fields[0].label, successor_fields[0].value
        is_in_part = says_partly(label.text + value.masked)
        if not (is_in_part and status is Status.RETIRED):  # the part that stayed has ended too
            status = Status.PARTLY_SUPERSEDED if is_in_part else Status.SUPERSEDED
            status_text = f"{label.text} {value.text}"

    clauses = [(field.label.text, field.value) for field in _named(fields, FieldName.SUPERSEDES)]
    clauses += filter(None, (supersedes_clause(field.value) for field in statuses))
    supersedes: list[Reference] = []
    partly_supersedes: list[Reference] = []
    for verb, value in clauses:
        is_partly = says_partly(verb + value.masked) or re.search(_ONLY_A_PART, value.masked)
        (partly_supersedes if is_partly else supersedes).extend(references(value))

    status_line = document.line_of(statuses[0]) if statuses else 1
    title = _title(document, path)
    dates = (date for field in _named(fields, FieldName.DATE) for date in re.findall(ISO_DATE, field.value.text))
    date = next(dates, None)
    return DecisionText(title, status, status_line, date, successors, supersedes, partly_supersedes, status_text)


def _history(document: Document, status: Field) -> list[Inline]:
    """Its value, and the further states in a Status section, such as a paragraph "Deprecated 2024-01-01"."""
    if status.block is None or status.block.kind is not BlockKind.HEADING:
        return [status.value]
    section = [block for block in document.blocks if status.block in block.headings[-1:]]
    others = [block for block in section if block is not status.value_block and not block.is_unticked]
    texts = [block.inline for block in others if block.kind in (BlockKind.PARAGRAPH, BlockKind.ENTRY)]
    return [status.value, *filter(is_state, texts)]


def _banners(document: Document) -> Iterator[Inline]:
    """What a block quote at the top says of the decision's end, as in "> Warning: this ADR is deprecated"."""
    for quote in document.blocks:
        if quote.kind is not BlockKind.QUOTE or not _is_at_top(document, quote):
            continue
        for block in quote.children:
            lead_in = re.match(_BANNER_LEAD_IN, block.inline.characters)
            state = block.inline[lead_in.end() if lead_in else 0 :]
            if not block.is_literal and is_state(state) and status_of(state) in (*ENDED, Status.PARTLY_SUPERSEDED):
                yield state


def own_statuses(document: Document, fields: Sequence[Field]) -> list[Field]:
    """The Status fields that are surely the decision's own, and not those of an option or of an example."""
    return [field for field in _statuses(fields) if is_at_top(document, field)]


def is_at_top(document: Document, field: Field) -> bool:
    """True in front matter, right below the title, and in a section such as Status or Metadata."""
    return field.block is None or _is_at_top(document, field.block)


def _is_at_top(document: Document, block: Block) -> bool:
    return all(re.search(_METADATA_HEADING, heading.text) for heading in sections_above(document, block)[:2])


def sections_above(document: Document, block: Block | None) -> list[Block]:
    """The headings that the block stands under, less the title."""
    return [heading for heading in block.headings if heading is not document.headings[0]] if block else []


def _statuses_further_down(document: Document, fields: Sequence[Field]) -> list[Field]:
    """Those with a known value, unless they are about an option, or their label is in lower case, as in prose."""
    statuses = []
    for field in _statuses(fields):
        sections = sections_above(document, field.block)
        is_about_other = len(sections) > 1 or re.search(_OPTION_HEADING, sections[0].text) or field.label.text.islower()
        if not is_about_other and status_of(field.value) not in (None, Status.OTHER):
            statuses.append(field)
    return statuses


def _statuses(fields: Sequence[Field]) -> list[Field]:
    """A field "State" counts only if there is no Status, and if its value is a status. It is often about data."""
    statuses = [field for field in _named(fields, FieldName.STATUS) if not _is_column_name(field)]
    return statuses or [field for field in _named(fields, FieldName.STATE) if is_state(field.value)]


def _is_column_name(field: Field) -> bool:
    """True for "| Status | Meaning |"."""
    is_in_head = field.value_block is not None and field.value_block.kind is BlockKind.TABLE_HEAD
    return is_in_head and status_of(field.value) is Status.OTHER


def _title(document: Document, path: str) -> str | None:
    heading = next(iter(document.headings), None)
    in_front_matter = None if heading and heading.level == 1 else document.front_matter("title")
    if in_front_matter and isinstance(in_front_matter.data, str):
        title = parse_line(in_front_matter.data).text
    elif heading and (heading.level == 1 or all(field.block is not heading for field in document.fields)):
        title = heading.text
    else:
        return None
    return title if _is_all_title(title, document, path) else re.sub(ID_BEFORE_TITLE, "", title) or None


def _is_all_title(title: str, document: Document, path: str) -> bool:
    """True if what looks like an id, as in "404: return JSON", is also in the file's name or in a quoted item."""
    if not re.match(ID_BEFORE_TITLE, title):
        return False
    name = parse_name(path)
    is_in_name = name is not None and slug(name.rest.rpartition(".")[0]) == slug(title)
    return is_in_name or any(block.kind is BlockKind.ENTRY and block.text == title for block in document.blocks)


def _named(fields: Sequence[Field], name: FieldName) -> list[Field]:
    return [field for field in fields if field.name is name]
