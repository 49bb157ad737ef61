"""Reads what a record says: its text under each heading, without its fields.

It goes by lines, which is several times faster than the Markdown parser and enough for comparing words.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from discuss_guard.markdown.commonmark import without_front_matter
from discuss_guard.markdown.fields import fields_at, split_lines
from discuss_guard.text.encoding import decode

PLACEHOLDER_REASON = "The reason"
"""What release 0.1.0 printed for people to replace."""

_COMMENT = r"(?s)<!--.*?(?:-->|\Z)"
_LIST_MARKER = r"^[ \t>]*(?:[-*+]|\d{1,3}[.)]) +"
_LINK = r"\[\[[^\[\]]*\]\]|\[[^\[\]]*\](?:\([^()]*\)|: *\S+)|https?://\S+"
_LABEL = r"^[^:：]{0,30}[:：]"
FENCES = ("```", "~~~")


class Heading(NamedTuple):
    level: int
    text: str


_QUOTES_HEADING = Heading(2, "Decision")


class TextLine(NamedTuple):
    headings: tuple[Heading, ...]
    """Those that it stands under, outermost first."""
    text: str
    """Without a bullet or a list's number."""
    is_list_entry: bool


def records_something(data: bytes | None) -> bool:
    """False for a record with only headings, fields, links or the placeholder. `data` is None for a large file."""
    if data is None or is_binary(data):
        return True
    return next(text_lines(data), None) is not None


def is_binary(data: bytes) -> bool:
    return b"\0" in data and "\0" in decode(data[:1024])


def record_lines(data: bytes) -> list[str]:
    """The record's lines, with HTML comments blanked."""
    text = decode(data)
    if "<!--" in text:
        text = re.sub(_COMMENT, lambda match: re.sub(r"[^\r\n]", " ", match[0]), text)
    return split_lines(text)


def text_lines(data: bytes) -> Iterator[TextLine]:
    """The lines that say something."""
    lines = without_front_matter("\n".join(record_lines(data))).split("\n")
    headings: tuple[Heading, ...] = ()
    field_indexes: set[int] = set()
    in_code = False
    for index, line in enumerate(lines):
        if line.lstrip().startswith(FENCES):
            in_code = not in_code
            continue
        if not any(map(str.isalnum, line)):
            continue
        if in_code:
            yield TextLine(headings, line, is_list_entry=False)
            continue
        is_quoted_item = line.startswith("- ") and headings[-1:] == (_QUOTES_HEADING,)  # such as "- Owner: ops"
        for field in () if is_quoted_item else fields_at(lines, index):
            field_indexes.update((field.label_index, field.value_index))
        heading = heading_at(lines, index)
        if heading:
            headings = (*(above for above in headings if above.level < heading.level), heading)
        elif index not in field_indexes and not _is_only_links(line) and line.strip() != PLACEHOLDER_REASON:
            text, marker_count = re.subn(_LIST_MARKER, "", line)
            yield TextLine(headings, text, is_list_entry=marker_count > 0)


def heading_at(lines: list[str], index: int) -> Heading | None:
    line = lines[index].strip()
    if line.startswith("#"):
        text = line.lstrip("#")
        if text[:1].isspace() or not text[:1].isascii():
            return Heading(len(line) - len(text), text.strip())
    underline = "".join(lines[index + 1 : index + 2]).strip()
    if underline.startswith(("==", "--")) and not underline.strip("=-"):
        starts_paragraph = index == 0 or not lines[index - 1].strip()
        if starts_paragraph and not re.match(_LIST_MARKER, line):
            return Heading(1 if "=" in underline else 2, line)
    return None


def _is_only_links(line: str) -> bool:
    """True also with a label, as in "Spec: [link](...)"."""
    if "]" not in line and "://" not in line:
        return False
    rest, link_count = re.subn(_LINK, "", line)
    return link_count > 0 and not any(map(str.isalnum, re.sub(_LABEL, "", rest)))
