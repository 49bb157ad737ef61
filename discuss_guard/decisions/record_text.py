"""What a record says: its text under each heading, without its fields."""

import itertools
import re
from collections.abc import Iterator, Sequence

from discuss_guard.markdown.document import Document, parse
from discuss_guard.markdown.fields import Field
from discuss_guard.markdown.inline import WIKI_LINK, Inline, Style
from discuss_guard.markdown.parser import Block, BlockKind
from discuss_guard.outline.headings import Section, is_about_lost_options, is_confirmed_heading, section_of
from discuss_guard.text.encoding import decode
from discuss_guard.text.wording import one_line

PLACEHOLDER_REASON = "The reason"
"""What release 0.1.0 printed for people to replace."""

_MAX_LABEL_LENGTH = 30
_LABEL = rf"^[^:：]{{0,{_MAX_LABEL_LENGTH}}}[:：]"
_SENTENCE = r"(?i:\b(?:we|is|are|it|because|use|will)\b)|\w\.$|[。，]"
_MIN_SENTENCE_WORDS = 4
_LISTED = (BlockKind.ENTRY, BlockKind.TABLE_HEAD, BlockKind.ROW)


def records_something(data: bytes | None) -> bool:
    """False for a record with only headings, fields, links or the placeholder. `data` is None for a large file."""
    return data is None or is_binary(data) or next(prose_of(parse(data)), None) is not None


def is_binary(data: bytes) -> bool:
    return b"\0" in data and "\0" in decode(data[:1024])


def prose_of(document: Document) -> Iterator[tuple[Block, str]]:
    """The blocks that say something, each with what it says."""
    field_parts: dict[Block | None, list[Inline]] = {}
    for field in own_fields(document):
        field_parts.setdefault(field.block, []).append(field.label)
        if not _has_sentence(field.value):
            field_parts.setdefault(field.value_block, []).append(field.value)
    for block in document.all_blocks:
        if block.level or block.is_comment:
            continue
        inline, text = block.inline, block.text
        if block in field_parts:
            inline = inline.without(field_parts[block])
            text = inline.text
        if text != PLACEHOLDER_REASON and _has_words_beside_links(inline, text):
            yield block, text


def claims_of(document: Document) -> Iterator[tuple[Block, str]]:
    """Its prose, less its open questions and what it says about the options that lost."""
    labelled = _labelled_as_lost(document)
    for headings, section in itertools.groupby(prose_of(document), key=lambda each: each[0].headings):
        if not _is_section_without_claims(headings):
            yield from ((block, text) for block, text in section if block not in labelled and not _is_question(text))


def _is_question(text: str) -> bool:
    return text.endswith(("?", "？")) and not re.search(r"[.!;] |[。！；]", text)


def _is_section_without_claims(headings: Sequence[Block]) -> bool:
    if len(headings) > 1 and headings[0].level == 1:
        headings = headings[1:]  # the title "Alternatives to Redis" may have a decision below it
    names = [heading.text for heading in headings]
    is_open = Section.OPEN in map(section_of, names) and not is_confirmed_heading(names[-1], above=[], configured=None)
    return is_open or any(map(is_about_lost_options, names))


def _labelled_as_lost(document: Document) -> set[Block]:
    """The blocks such as "Rejected: Postgres", and the lists and tables below a line such as "**Alternatives**"."""
    labelled: set[Block] = set()
    is_below_label = False
    for block in document.all_blocks:
        is_listed = block.kind in _LISTED
        has_label = not block.level and _has_label_of_lost_options(block.text)
        if has_label or (is_listed and is_below_label):
            labelled.update((block, *block.descendants()))
        if not is_listed and not block.depth:
            is_below_label = has_label
    return labelled


def _has_label_of_lost_options(text: str) -> bool:
    """A label is what stands before a colon, or a short line that is no sentence."""
    label = text.partition(":")[0].partition("：")[0]
    return len(label) <= _MAX_LABEL_LENGTH and not label.endswith((".", "。")) and is_about_lost_options(label)


def own_fields(document: Document) -> list[Field]:
    """Its fields, less the items and the reason that `decide` wrote, such as "- Owner: ops" under Decision."""
    return [field for field in document.fields if not _is_item_or_reason(document, field.block)]


def _is_item_or_reason(document: Document, block: Block | None) -> bool:
    if block is None or not block.headings or block.headings[-1] is document.headings[0]:  # a title may be "Why" too
        return False
    section = block.headings[-1].text
    return (section == "Decision" and block.kind is BlockKind.ENTRY) or section == "Why"


def _has_sentence(value: Inline) -> bool:
    """True for the value of "Status: Confirmed" when the paragraph goes on with "We run it."."""
    text = re.sub(r"\([^()]*\)", "", value.masked).strip()
    is_long = len(text.split()) >= _MIN_SENTENCE_WORDS or not text.isascii()
    return is_long and re.search(_SENTENCE, text) is not None


def _has_words_beside_links(inline: Inline, text: str) -> bool:
    """A label is no word here, as in "Spec: [link](...)"."""
    links = inline.marks_of(Style.LINK) if inline.marks else []
    if links or "[[" in text or "://" in text:
        for link in links:
            text = text.replace(one_line(inline.characters[link.start : link.end]), "", 1)
        text = re.sub(_LABEL, "", re.sub(rf"{WIKI_LINK}|https?://\S+", "", text))
    return any(map(str.isalnum, text))
