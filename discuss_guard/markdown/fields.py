"""Fields such as "Status: Accepted", in the forms that people write them.

It goes by lines, since a field can stand in front matter, a quote, a bullet, a table or under its own heading.
"""

import enum
import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class FieldName(enum.Enum):
    STATUS = enum.auto()
    DATE = enum.auto()
    SUPERSEDED_BY = enum.auto()
    SUPERSEDES = enum.auto()
    OTHER = enum.auto()


_LABELS = {
    FieldName.STATUS: "status, current status, decision status, discussion status, 状态, 狀態, 当前状态, 讨论状态",
    FieldName.DATE: "date, decision date, decision time, decided on, date decided, 日期, 时间, 决策时间, 决策日期",
    FieldName.SUPERSEDED_BY: "superseded by, superceded by, partially superseded by, replaced by, 被取代, 被替代",
    FieldName.SUPERSEDES: "supersedes, supercedes, 取代",
    FieldName.OTHER: (
        "author, authors, created, deciders, decision makers, field, id, last updated, links, outline, owner, "
        "references, related, related outline, round, see also, tags, updated, 作者, 关联大纲, 相关大纲, 轮次"
    ),
}
_NAME_BY_LABEL = {label.replace(" ", ""): name for name, labels in _LABELS.items() for label in labels.split(", ")}
_MAX_LABEL = 40
_MAX_LINE = 2000
# At the start of a line or after a bar: a label, a colon, and a value up to the next bar.
_LABEL_AND_VALUE = rf"(?:^|\|)([^:：|]{{2,{_MAX_LABEL}}})[:：](?:\*\*|__)?[ \t]*((?:\[\[[^\[\]]*\]\]|[^|])*)"
# As adr-tools writes it: "Supersedes [2. Use Redis](0002-use-redis.md)".
_RELATION_WITHOUT_COLON = r"[\s>*_-]*(Super[sc]ede(?:s|d by))[*_]* +((?:\[|D\d|ADR).*)"
_TABLE_CELL = r"(?<=\|)[ \t]*([^|]*)(?=\|)"


class Field(NamedTuple):
    name: FieldName
    value: str
    label_index: int
    """The index of the line with its label."""
    value_index: int
    """The index of the line with its value."""
    column: int
    """Where the value starts in that line."""


def split_lines(text: str) -> list[str]:
    """The lines, without their ends. Unlike `str.splitlines`, it splits only where Markdown does."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def may_supersede(text: str) -> bool:
    """False if the text has no Supersedes field. This is much quicker than reading its fields."""
    text = text.lower()
    return "supersedes" in text or "supercedes" in text or "取代" in text


def read_fields(lines: Sequence[str]) -> Iterator[Field]:
    for index, line in enumerate(lines):
        if line:
            yield from fields_at(lines, index)


def fields_at(lines: Sequence[str], index: int) -> list[Field]:
    """The fields whose label is in this line."""
    line = lines[index]
    if len(line) > _MAX_LINE:
        return []
    if line.lstrip().startswith("|"):
        return _table_fields(lines, index)
    name = _field_name(line)
    if name and _is_marked_as_label(lines, index):
        return [_field_below(name, lines, index)]
    relation = re.match(_RELATION_WITHOUT_COLON, line) if "uper" in line else None
    if relation:
        name = _NAME_BY_LABEL[relation[1].casefold().replace(" ", "")]
        return [Field(name, relation[2].rstrip(), index, index, relation.start(2))]
    if ":" not in line and "：" not in line:
        return []
    fields = []
    for match in re.finditer(_LABEL_AND_VALUE, line):
        name = _field_name(match[1])
        if name:
            fields.append(Field(name, match[2].rstrip(), index, index, match.start(2)))
    return fields


@functools.lru_cache(1024)
def _field_name(label: str) -> FieldName | None:
    """The field that a label names, whatever markup and emoji surround it."""
    if len(label) > _MAX_LABEL:
        return None
    letters = "".join(filter(str.isalnum, label)).casefold()
    return _NAME_BY_LABEL.get(letters.lstrip("0123456789"))


def _is_marked_as_label(lines: Sequence[str], index: int) -> bool:
    """True for a heading, bold text, and a line that ends in a colon."""
    line = lines[index].strip()
    if line.partition(":")[2].strip("*_ "):  # it has a value, such as "[]"
        return False
    is_underlined = "".join(lines[index + 1 : index + 2]).startswith(("--", "=="))
    return is_underlined or line.startswith(("#", "**")) or line.endswith((":", "：", ":**"))


def _field_below(name: FieldName, lines: Sequence[str], label_index: int) -> Field:
    """A field whose label stands alone, as in "## Status". Its value is the next line of text."""
    for index in range(label_index + 1, min(label_index + 8, len(lines))):
        line = lines[index]
        if lines[label_index].rstrip().endswith(":") and re.match(r"---|[\w-]+:", line):  # empty, in front matter
            break
        fields = [field.name for field in fields_at([line], 0)]
        if FieldName.SUPERSEDES in fields or line.lstrip("-*+ ").startswith("[ ]"):  # an option that is not ticked
            continue
        if line.startswith("#") or (fields and not re.match(_RELATION_WITHOUT_COLON, line)):
            break
        if any(map(str.isalnum, line)):
            value = re.sub(r"^[\s>]*(?:[-*+] +(?:\[[xX]\] +)?)?", "", line)
            return Field(name, value.rstrip(), label_index, index, len(line) - len(value))
    return Field(name, "", label_index, label_index, len(lines[label_index]))


def _table_fields(lines: Sequence[str], index: int) -> list[Field]:
    """The fields of a row such as "| Status | Accepted |", or of a head such as "| Date | Status |"."""
    cells = list(re.finditer(_TABLE_CELL, lines[index]))
    names = [_field_name(cell[1]) for cell in cells]
    if len(cells) == 2 and names[0] and not names[1]:
        return [Field(names[0], cells[1][1].rstrip(), index, index, cells[1].start(1))]
    below = lines[index + 1 : index + 4]
    is_head_of_one_row = len(below) > 1 and "--" in below[0] and not "".join(below[2:]).lstrip().startswith("|")
    if not is_head_of_one_row or sum(map(bool, names)) < 2:
        return []
    fields = []
    for name, cell in zip(names, re.finditer(_TABLE_CELL, below[1]), strict=False):
        if name:
            fields.append(Field(name, cell[1].rstrip(), index, index + 2, cell.start(1)))
    return fields
