"""Reads a decision's title, status, date and relations. A form that we do not know gives None, and no error."""

import enum
import re
from collections.abc import Sequence
from typing import NamedTuple

from discuss_guard.formats.records import FENCES, heading_at, record_lines
from discuss_guard.markdown.blocks import plain_text, read_blocks
from discuss_guard.markdown.commonmark import without_front_matter
from discuss_guard.markdown.fields import Field, FieldName, read_fields
from discuss_guard.markdown.links import wiki_targets


class Status(enum.StrEnum):
    CONFIRMED = "confirmed"
    PROPOSED = "proposed"
    REJECTED = "rejected"
    SUPERSEDED = "superseded"
    PARTLY_SUPERSEDED = "partly-superseded"
    OTHER = "other"


_SUPERSEDED = (
    r"(?<!not )(?<!be )super[sc]eded|被.*(?:取代|替代)|^(?:(?:partially |partly )?replaced|已?(?:部分)?(?:取代|替代))"
)
_PARTLY = r"partial|partly|in part\b|部分"
_FIRST_WORDS = {
    Status.CONFIRMED: (
        "confirmed|accepted|approved|decided|adopted|agreed|final|active|implemented|已?(?:确认|接受|批准|采纳|决定|通过)"
    ),
    Status.PROPOSED: "proposed|pending|draft|open|(?:in|under) (?:review|discussion)|提议|草案|草稿|待",
    Status.REJECTED: "rejected|declined|已?拒绝|已?否决",
}
_ID_BEFORE_TITLE = r"""(?ix) ^ (?:
      \[? (?:ADR|D|Decision|决策) [-\ \#]? \d+ (?:-D?\d+)? \]? (?:\s*[:：.—–-]\s*|\s+)
    | \d{1,4} (?:\.\s+|\s*[:：]\s*|\s+[—–-]\s+)
    | 0\d+\s+
)"""
_FRONT_MATTER_TITLE = r"""(?ms)---\n(?:(?!^---).)*?^title: *["']?([^\n]*?)["']? *$"""
_ID = r"(?i:ADR[- ]?|D)(\d{1,4})(?!\d)"
_NUMBER = rf"(?:{_ID}|(0\d{{1,3}})(?!\d))"
_LEADING_NUMBERS = rf"[\W_]*(?:{_NUMBER}[\W_]*(?:and\b\W*)?)+"
_ELSEWHERE = r"(?:in|of|from)\b"


class Reference(NamedTuple):
    """How a field names another decision. One of the first three is set."""

    link: str | None = None
    wiki_page: str | None = None
    number: int | None = None
    is_adr: bool = False
    """True if the number was written with ADR before it."""


class DecisionText(NamedTuple):
    title: str | None = None
    status: Status | None = None
    status_line: int = 1
    date: str | None = None
    superseded_by: Sequence[Reference] = ()
    supersedes: Sequence[Reference] = ()


def read_decision(data: bytes) -> DecisionText:
    lines = lines_outside_code(data)
    fields = [field for field in read_fields(lines) if field.value]
    status_fields = own_status_fields(fields, lines)
    status = status_of(status_fields[0].value) if status_fields else None
    successors = _references_in(fields, FieldName.SUPERSEDED_BY)
    if status in (Status.SUPERSEDED, Status.PARTLY_SUPERSEDED):
        successors = _successors_in_status(status_fields[0].value) or successors
    elif successors:
        label_line = lines[_named(fields, FieldName.SUPERSEDED_BY)[0].label_index]
        is_partly = re.search(_PARTLY, label_line.casefold())
        status = Status.PARTLY_SUPERSEDED if is_partly else Status.SUPERSEDED
    status_line = status_fields[0].value_index + 1 if status_fields else 1
    predecessors = _references_in(fields, FieldName.SUPERSEDES)
    for field in status_fields:  # as in "Accepted, supersedes D01"
        verb = re.search(r"(?i)(?<!not )super[sc]edes", field.value)
        if verb:
            predecessors += references(field.value[verb.end() :])
    return DecisionText(_title(lines), status, status_line, _date(fields), successors, predecessors)


def own_status_fields(fields: Sequence[Field], lines: list[str]) -> list[Field]:
    """The decision's own: those at the top or under a Status heading. Further down, one may be about something else."""
    headings = [index for index, line in enumerate(lines) if line.startswith("#")]
    body_start = headings[1] if len(headings) > 1 else len(lines)
    statuses = [field for field in _named(fields, FieldName.STATUS) if not _is_table_head(field, lines)]
    own = [field for field in statuses if field.label_index < body_start or field.label_index in headings]
    # Otherwise take the first with a known value, unless its label is a lower-case "status", as in prose.
    others = [field for field in statuses if "status" not in lines[field.label_index]]
    return own or [field for field in others if status_of(field.value) not in (None, Status.OTHER)][:1]


def _is_table_head(field: Field, lines: Sequence[str]) -> bool:
    """True for "| Status | Meaning |"."""
    next_line = "".join(lines[field.value_index + 1 : field.value_index + 2])
    return re.fullmatch(r"\|[-:| ]*-[-:| ]*", next_line[:200]) is not None and status_of(field.value) == Status.OTHER


def lines_outside_code(data: bytes) -> list[str]:
    """The lines, with comments and fenced code blanked."""
    lines = []
    in_code = False
    for line in record_lines(data):
        is_fence = line.lstrip().startswith(FENCES)
        lines.append("" if in_code or is_fence else line)
        in_code ^= is_fence
    return lines


def status_of(value: str) -> Status | None:
    words = re.sub(r"~~.*?~~|\]\([^()]*\)|:[a-z_]+:", " ", value.casefold())
    words = re.sub(r"^[\W_]+", "", words)
    if not words:
        return None
    if re.search(_SUPERSEDED, words):
        return Status.PARTLY_SUPERSEDED if re.search(_PARTLY, words) else Status.SUPERSEDED
    for status, first_words in _FIRST_WORDS.items():
        if re.match(first_words, words):
            return status
    return Status.OTHER


def references(value: str) -> list[Reference]:
    """The links in a field's value, or else the ids that it starts with."""
    if re.match(r"(?i)[\W_]*(?:none|no|not|nothing|n/a|无)(?![a-z])", value):
        return []
    found = [
        Reference(link=link.target) for block in read_blocks(value.encode(errors="replace")) for link in block.links
    ]
    found += [Reference(wiki_page=name) for name in wiki_targets(value)]
    if found:
        return found
    numbers = re.match(_LEADING_NUMBERS, value)
    if numbers is None or re.match(_ELSEWHERE, value[numbers.end() :]):  # "D01 of the login discussion"
        return []
    ids = re.findall(r"(?i)(adr[- ]?)?(\d+)", numbers[0])
    return [Reference(number=int(number), is_adr=bool(adr)) for adr, number in ids]


def title_index(lines: Sequence[str]) -> int | None:
    """The index of the first heading's line."""
    body = without_front_matter("\n".join(lines)).split("\n")
    return next((index for index in range(len(body)) if body[index] and heading_at(body, index)), None)


def _title(lines: list[str]) -> str | None:
    index = title_index(lines)
    heading = None if index is None else heading_at(lines, index)
    in_front_matter = re.match(_FRONT_MATTER_TITLE, "\n".join(lines[:30]))
    if heading and heading.level == 1:
        text = heading.text
    elif in_front_matter:
        text = in_front_matter[1]
    elif heading and not any(field.label_index == index for field in read_fields(lines)):
        text = heading.text
    else:
        return None
    return re.sub(_ID_BEFORE_TITLE, "", plain_text(text)) or None


def _date(fields: Sequence[Field]) -> str | None:
    for field in _named(fields, FieldName.DATE):
        match = re.search(r"\d{4}-\d\d-\d\d", field.value)
        if match:
            return match[0]
    return None


def _successors_in_status(value: str) -> list[Reference]:
    after_verb = re.split(r"(?i)(?:super[sc]eded|replaced)(?:\W+by\b)?|被", value, maxsplit=1)[-1]
    return references(after_verb)


def _references_in(fields: Sequence[Field], name: FieldName) -> list[Reference]:
    return [reference for field in _named(fields, name) for reference in references(field.value)]


def _named(fields: Sequence[Field], name: FieldName) -> list[Field]:
    return [field for field in fields if field.name == name]
