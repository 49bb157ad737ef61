"""Reads a decision's title, status, date and relations. A form that we do not know gives None, and no error."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.decisions.ids import parse_name, slug
from discuss_guard.decisions.record_text import own_fields
from discuss_guard.decisions.status import (
    Reference,
    Status,
    predecessors_in,
    references,
    says_partly,
    status_of,
    successors_in,
)
from discuss_guard.markdown.document import Document, parse_line
from discuss_guard.markdown.fields import Field, FieldName
from discuss_guard.markdown.parser import Block, BlockKind

ID_BEFORE_TITLE = r"""(?ix) ^ (?:
      \[? (?:ADR|D|Decision|决策) [-\ \#]? \d+ (?:-D?\d+)? \]? (?:\s*[:：.—–-]\s*|\s+)
    | \d{1,4} (?:\.\s+|\s*[:：]\s*|\s+[—–-]\s+)
    | 0\d+\s+
)"""
_SET_ASIDE = r"""(?ix) deprecat | obsolete | withdraw | abandon | cancel | revert | revok | retired | archiv
    | historical | defer | postpon | on\ hold | parked | not\  | review | wip | in\ progress
    | 废 | 弃 | 撤 | 搁置 | 暂缓 | 过时"""
_METADATA_HEADING = r"(?i)meta|\binfo|status|信息|元数据|状态"
_OPTION_HEADING = r"(?i)option|alternative|considered|方案|选项"


class DecisionText(NamedTuple):
    title: str | None = None
    status: Status | None = None
    status_line: int = 1
    date: str | None = None
    superseded_by: Sequence[Reference] = ()
    supersedes: Sequence[Reference] = ()
    is_set_aside: bool = False
    """True for a status such as Deprecated or Deferred."""


def may_supersede(text: str) -> bool:
    """False if the text has no Supersedes field. This is much quicker than parsing it."""
    text = text.lower()
    return "supersedes" in text or "supercedes" in text or "取代" in text


def may_be_dead(text: str) -> bool:
    """False if no status in the text can say rejected or superseded. This is much quicker than parsing it."""
    text = text.lower()
    return any(word in text for word in ("seded", "ceded", "replaced", "rejected", "declined", "代", "拒绝", "否决"))


def read_decision(document: Document, path: str = "") -> DecisionText:
    fields = [field for field in own_fields(document) if field.value.text]
    statuses = own_statuses(document, fields) or _statuses_further_down(document, fields)[:1]
    status = status_of(statuses[0].value) if statuses else None

    successor_fields = [field for field in _named(fields, FieldName.SUPERSEDED_BY) if references(field.value)]
    successors = [reference for field in successor_fields for reference in references(field.value)]
    if status in (Status.SUPERSEDED, Status.PARTLY_SUPERSEDED):
        successors = successors_in(statuses[0].value) or successors
    elif successors:
        label, value = successor_fields[0].label, successor_fields[0].value
        status = Status.PARTLY_SUPERSEDED if says_partly(label.text + value.masked) else Status.SUPERSEDED

    predecessors = [each for field in _named(fields, FieldName.SUPERSEDES) for each in references(field.value)]
    predecessors += [each for field in statuses for each in predecessors_in(field.value)]
    status_line = document.line_of(statuses[0]) if statuses else 1
    is_set_aside = status is Status.OTHER and re.search(_SET_ASIDE, statuses[0].value.text) is not None
    title = _title(document, path)
    return DecisionText(title, status, status_line, _date(fields), successors, predecessors, is_set_aside)


def own_statuses(document: Document, fields: Sequence[Field]) -> list[Field]:
    """The Status fields that are surely the decision's own, and not those of an option or of an example."""
    return [field for field in _statuses(fields) if is_at_top(document, field)]


def is_at_top(document: Document, field: Field) -> bool:
    """True in front matter, right below the title, and in a section such as Status or Metadata."""
    return all(re.search(_METADATA_HEADING, heading.text) for heading in _sections_above(document, field)[:2])


def _sections_above(document: Document, field: Field) -> list[Block]:
    """The headings that the field stands under, less the title."""
    return [heading for heading in field.block.headings if heading is not document.headings[0]] if field.block else []


def _statuses_further_down(document: Document, fields: Sequence[Field]) -> list[Field]:
    """Those with a known value, unless they are about an option, or their label is in lower case, as in prose."""
    statuses = []
    for field in _statuses(fields):
        sections = _sections_above(document, field)
        is_about_other = len(sections) > 1 or re.search(_OPTION_HEADING, sections[0].text) or field.label.text.islower()
        if not is_about_other and status_of(field.value) not in (None, Status.OTHER):
            statuses.append(field)
    return statuses


def _statuses(fields: Sequence[Field]) -> list[Field]:
    return [field for field in _named(fields, FieldName.STATUS) if not _is_column_name(field)]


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


def _date(fields: Sequence[Field]) -> str | None:
    for field in _named(fields, FieldName.DATE):
        match = re.search(r"\d{4}-\d\d-\d\d", field.value.text)
        if match:
            return match[0]
    return None


def _named(fields: Sequence[Field], name: FieldName) -> list[Field]:
    return [field for field in fields if field.name is name]
