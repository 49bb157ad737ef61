"""Fields such as "Status: Accepted", in the forms that people write them.

A formatter may join a paragraph's lines or break them anywhere. So a value ends at the next label, not with its line.
"""

import enum
import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from discuss_guard.markdown.commonmark import Span
from discuss_guard.markdown.inline import MASK, Inline, Style
from discuss_guard.markdown.parser import Block, BlockKind


class FieldName(enum.Enum):
    """The values list each field's labels."""

    STATUS = "status, current status, decision status, discussion status, 状态, 狀態, 当前状态, 讨论状态"
    STATE = "state"
    DATE = "date, decision date, decision time, decided on, date decided, 日期, 时间, 决策时间, 决策日期"
    SUPERSEDED_BY = (
        "superseded by, superceded by, replaced by, 被取代, 被替代, partially superseded by, partly superseded by, "
        "superseded in part by, superseded partially by, partially superceded by, partially replaced by"
    )
    SUPERSEDES = (
        "supersedes, supercedes, 取代, partially supersedes, partly supersedes, supersedes in part, "
        "partially supercedes, 部分取代"
    )
    APPLIES_TO = "applies to, files, 适用于, 适用文件"
    OTHER = (
        "author, authors, created, deciders, decision makers, field, id, last updated, links, outline, owner, "
        "references, related, related outline, round, see also, tags, updated, 作者, 关联大纲, 相关大纲, 轮次"
    )


_NAME_BY_LABEL = {label.replace(" ", ""): name for name in FieldName for label in name.value.split(", ")}
_MAX_LABEL = 40
_MAX_LABEL_WORDS = 3
MAX_FIELD_LENGTH = 10_000
_TEXT_KINDS = (BlockKind.PARAGRAPH, BlockKind.ENTRY)
_SEPARATORS = "|\n"
_DASH = r"\s[-–—]\s"
# A remark in brackets has no label. A relation needs no colon, as in adr-tools' "Supersedes [2. Use Redis](...)".
_END_OF_LABEL = rf"""(?x) \([^()]*\) | \[\[[^\[\]]*\]\]
    | (?P<colon> [:：](?!//) )
    | (?P<relation> (?:Part(?:ial)?ly\ [Ss]|S)uper[sc]ede(?:s|s\ in\ part|d\ by) ) (?=\ +(?:[{MASK}\[]|D\d|ADR))"""


class Field(NamedTuple):
    name: FieldName
    label: Inline
    value: Inline
    block: Block | None
    """The block with its label: a paragraph, a list entry, a heading or a table's row. None in front matter."""
    value_block: Block | None
    yaml_span: Span = Span(0, 0)

    @property
    def span(self) -> Span:
        """Where its value stands. For an empty value, where it would."""
        if self.block is None:
            return self.yaml_span
        if self.value.characters or self.block.kind not in (*_TEXT_KINDS, BlockKind.HEADING):
            return self.value.span
        return self.label.span.after


class _Label(NamedTuple):
    start: int
    end: int
    name: FieldName | None
    """None for one that we do not know, which only ends the value before it."""


@functools.lru_cache(1024)
def field_name(label: str) -> FieldName | None:
    """The field that a label names, whatever emoji and numbers surround it."""
    if len(label) > _MAX_LABEL:
        return None
    letters = "".join(filter(str.isalnum, label)).casefold()
    return _NAME_BY_LABEL.get(letters.lstrip("0123456789"))


def mentions_field(text: str, name: FieldName) -> bool:
    """False if the text has none of the field's labels. This is much quicker than parsing it."""
    text = text.lower()
    # A relation can stand in a sentence. Any other label that is followed by a word is prose.
    end = "" if name in (FieldName.SUPERSEDES, FieldName.SUPERSEDED_BY) else r"(?![,.]| [a-z])"
    labels, longest_words = _label_words(name)
    found = {word for word in longest_words if word in text}
    return any(found.intersection(words) and re.search(r"[\W_]*".join(words) + end, text) for words in labels)


@functools.cache
def _label_words(name: FieldName) -> tuple[list[list[str]], set[str]]:
    labels = [label.split() for label in name.value.split(", ")]
    return labels, {max(words, key=len) for words in labels}


def mentions_supersedes(text: str) -> bool:
    return mentions_field(text, FieldName.SUPERSEDES)


def may_have_fields(block: Block) -> bool:
    """A quick test, which most blocks fail. Without it, reading a long outline takes 15% longer."""
    text = block.text
    if len(text) > MAX_FIELD_LENGTH:
        return False
    if ":" in text or "：" in text or "uper" in text or re.search(_DASH, text[:_MAX_LABEL]):
        return True
    if block.level:
        return field_name(text) is not None
    return bool(block.inline.marks) and any(mark.style in (Style.BOLD, Style.CELL) for mark in block.inline.marks)


def is_overlong_field(block: Block) -> bool:
    """True for a field that is not read, as that would take too long."""
    if len(block.text) <= MAX_FIELD_LENGTH or block.is_literal:
        return False
    labels = [block.text[:_MAX_LABEL].partition(":")[0], *(heading.text for heading in block.headings[-1:])]
    return any(field_name(label) not in (None, FieldName.OTHER) for label in labels)


def fields_at(blocks: Sequence[Block], index: int) -> Iterator[Field]:
    """The fields whose label is in this one of a document's blocks."""
    block = blocks[index]
    if block.kind in (BlockKind.ROW, BlockKind.TABLE_HEAD):
        yield from _table_fields(block, blocks[index + 1 : index + 3])
    if block.kind not in (*_TEXT_KINDS, BlockKind.HEADING):
        return
    labels = _labels(block)
    for label, following in zip(labels, [*labels[1:], None], strict=False):
        if label.name:
            value = _value(block, label.end, following.start if following else None)
            field = Field(label.name, block.inline[label.start : label.end], value, block, block)
            yield field if value.characters or following else _with_value_below(field, blocks[index + 1 : index + 8])


def _value(block: Block, start: int, end: int | None) -> Inline:
    """The text from `start` up to `end` or a separator. It may start on a new line."""
    value = block.inline[start:end].stripped()
    before_separator = re.search(rf"^(?:\[\[[^\[\]]*\]\]|[^{_SEPARATORS}])*", value.masked)
    return value[: before_separator.end()].stripped("·•") if before_separator else value


def _labels(block: Block) -> list[_Label]:
    inline = block.inline
    if block.kind is BlockKind.HEADING and (name := field_name(inline.characters)):
        return [_Label(0, len(inline.characters), name)]
    text = inline.masked
    labels = _first_label_without_colon(inline, text)
    for match in re.finditer(_END_OF_LABEL, text):
        previous = labels[-1] if labels else None
        if match["colon"]:
            label = _bold_label(inline, text, match.start(), previous) or _plain_label(text, match.start(), previous)
        else:
            label = _relation(text, match, previous) if match["relation"] else None
        if label and (previous is None or previous.end <= label.start):
            labels.append(label)
    return labels


def _first_label_without_colon(inline: Inline, text: str) -> list[_Label]:
    """The label of "**Status** Accepted" or "Status - Accepted", but not of "**Status** codes are..."."""
    for bold in inline.marks_of(Style.BOLD)[:1]:
        name = field_name(text[: bold.end]) if not re.search("[:：]", text[: bold.end + 2]) else None
        if name and MASK not in text[bold.start : bold.end] and not text[bold.end :].lstrip()[:1].islower():
            return [_Label(bold.start, bold.end, name)]
    dash = re.search(_DASH, text[:_MAX_LABEL])
    name = field_name(text[: dash.start()]) if dash else None
    return [_Label(0, dash.end() - 1, name)] if dash and name in (FieldName.STATUS, FieldName.STATE) else []


def _bold_label(inline: Inline, text: str, colon: int, previous: _Label | None) -> _Label | None:
    for bold in inline.marks_of(Style.BOLD):
        words = text[bold.start : colon]
        is_in_prose = words[:1].islower() and previous is None and _has_word(text[: bold.start])
        if bold.start < colon <= bold.end + 1 and not is_in_prose and not re.search("[:：]", words):
            return _Label(bold.start, colon + 1, field_name(words)) if len(words) <= _MAX_LABEL else None
    return None


def _plain_label(text: str, colon: int, previous: _Label | None) -> _Label | None:
    """A label that starts the block, follows a separator, or follows another field. In prose there is none."""
    after_separator = max(text.rfind(separator, 0, colon) for separator in _SEPARATORS) + 1
    start = max(after_separator, previous.end if previous else 0)
    word_starts = [word.start() for word in re.compile(r"(?<![\w:-])[^\W\d]").finditer(text, start, colon)]
    if not word_starts:
        return None
    if start == after_separator:
        name = field_name(text[word_starts[0] : colon])
        return _Label(word_starts[0], colon + 1, name) if len(word_starts) <= _MAX_LABEL_WORDS else None

    assert previous is not None
    for word_start in word_starts[-_MAX_LABEL_WORDS:]:
        name = field_name(text[word_start:colon])
        is_spelled_alike = not text[word_start].islower() or text[previous.start].islower()
        follows_a_field = previous.name or 0 < len(text[start:word_start].split()) <= _MAX_LABEL_WORDS
        if name and is_spelled_alike and follows_a_field:
            return _Label(word_start, colon + 1, name)
    last_word = text[word_starts[-1] : colon]
    if last_word.isalpha() and not last_word[0].islower() and _has_word(text[start : word_starts[-1]]):
        return _Label(word_starts[-1], colon + 1, None)
    return None


def _relation(text: str, match: re.Match[str], previous: _Label | None) -> _Label | None:
    """A "Supersedes" or "Superseded by" with no colon. It must start a sentence, or follow another field's value."""
    name = field_name(match["relation"])
    if previous is None:
        starts_sentence = not _has_word(text[: match.start()].rpartition(". ")[2])
        return _Label(*match.span(), name) if starts_sentence else None
    is_the_status = previous.name in (FieldName.STATUS, FieldName.STATE) and name is FieldName.SUPERSEDED_BY
    return None if is_the_status or not _has_word(text[previous.end : match.start()]) else _Label(*match.span(), name)


def _has_word(text: str) -> bool:
    return MASK in text or any(map(str.isalnum, text))


def _with_value_below(field: Field, following: Sequence[Block]) -> Field:
    """A field whose label stands alone, as in "## Status". Its value is the next text."""
    for block in following:
        is_next_entry = field.block and field.block.kind is BlockKind.ENTRY and block not in field.block.children
        if block.kind is BlockKind.QUOTE or block.is_comment or block.is_unticked:
            continue
        if block.kind not in _TEXT_KINDS or is_next_entry or len(block.text) > MAX_FIELD_LENGTH:
            break
        labels = [label for label in _labels(block) if label.name is not FieldName.SUPERSEDED_BY]
        labels = [label for label in labels if label.name or _has_word(block.inline.characters[: label.start])]
        value = _value(block, 0, labels[0].start if labels else None)
        if _has_word(value.text):
            return field._replace(value=value, value_block=block)
        if labels and labels[0].name is not FieldName.SUPERSEDES:
            break
    return field


def _table_fields(row: Block, following: Sequence[Block]) -> Iterator[Field]:
    """The fields of a row such as "| Status | Accepted |", or of a head such as "| Date | Status |"."""
    labels = row.inline.cells
    names = [field_name(cell.text) for cell in labels]
    if len(labels) == 2 and names[0] and not names[1]:
        yield Field(names[0], labels[0], labels[1], row, row)
    has_one_row = [block.kind is BlockKind.ROW for block in following] in ([True], [True, False])
    if row.kind is BlockKind.TABLE_HEAD and has_one_row and sum(map(bool, names)) > 1:
        for name, label, value in zip(names, labels, following[0].inline.cells, strict=False):
            if name:
                yield Field(name, label, value, row, following[0])
