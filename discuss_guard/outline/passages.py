"""An outline as a flat list of passages, each of which may start an item or go on about one."""

import functools
import re
from collections.abc import Iterator

from discuss_guard.markdown.document import Document
from discuss_guard.markdown.inline import MASK, Inline, Style
from discuss_guard.markdown.parser import Block, BlockKind
from discuss_guard.text.terms import STOP_WORDS

COLONS = (":", "：")

_PLAIN_ID = r"(?<!\S)D\d{1,3}(?= ?[:：])"
_ID_IN_BOLD = r"\W*(?:[A-Z]{1,3}|Decision|决策)[- ]?\d"


class Passage:
    """A top-level block, or one of the parts of a paragraph such as "**D1**: One **D2**: Two"."""

    def __init__(self, block: Block, inline: Inline) -> None:
        self.block = block
        self.inline = inline
        self.text = block.text if inline is block.inline else inline.text
        if block.is_literal:
            self.text = ""
        self.is_heading = block.kind is BlockKind.HEADING
        self.is_entry = block.kind in (BlockKind.ENTRY, BlockKind.ROW)
        self.is_paragraph = block.kind is BlockKind.PARAGRAPH
        self.continues_paragraph = inline.start > 0

    @property
    def line(self) -> int:
        return self.inline.line if self.continues_paragraph else self.block.line

    @functools.cached_property
    def bold_start(self) -> str | None:
        """The bold text or the id that a paragraph starts with. An emoji may come first."""
        if not self.is_paragraph:
            return None
        for bold in self.inline.marks_of(Style.BOLD)[:1]:
            if not any(map(str.isalnum, self.inline[: bold.start].text)):
                return self.inline[bold.start : bold.end].text
        plain_id = re.match(_PLAIN_ID, self.text)
        return plain_id[0] if plain_id else None

    @property
    def is_label(self) -> bool:
        """True for "**Reason**: ..." and "**Reason:** ..."."""
        bold = self.bold_start or ""
        return bool(bold) and (bold.endswith(COLONS) or self.text.partition(bold)[2].lstrip().startswith(COLONS))

    def is_above(self, other: "Passage") -> bool:
        return self.block in other.block.headings

    @property
    def struck_text(self) -> str:
        return "".join(self.inline.characters[mark.start : mark.end] for mark in self.inline.marks_of(Style.STRUCK))

    @property
    def nested_text(self) -> str:
        blocks = [self.block] if self.block.is_literal else self.block.descendants()
        return "".join(f" {block.text}" for block in blocks if block.kind is not BlockKind.HTML)

    @property
    def inlines(self) -> list[Inline]:
        """Its own text and that of its children, less code and comments."""
        if self.is_paragraph:
            return [self.inline]
        blocks = (self.block, *self.block.descendants())
        return [block.inline for block in blocks if not block.is_literal]

    @property
    def links(self) -> list[str]:
        return [link.target for inline in self.inlines for link in inline.links]


def passages_of(document: Document) -> Iterator[Passage]:
    for block in document.blocks:
        starts = _starts_of_parts(block.inline) if block.kind is BlockKind.PARAGRAPH else []
        if starts:
            for start, end in zip([0, *starts], [*starts, None], strict=True):
                yield Passage(block, block.inline[start:end])
        elif block.kind is not BlockKind.HTML:
            yield Passage(block, block.inline)


def _starts_of_parts(paragraph: Inline) -> list[int]:
    """Where a bold label or an id starts afresh. Line ends cannot tell, as a formatter moves them."""
    text = paragraph.masked
    bolds = paragraph.marks_of(Style.BOLD)
    starts = [match.start() for match in re.finditer(_PLAIN_ID, text)] if "D" in text else []
    starts = [start for start in starts if not any(bold.start <= start < bold.end for bold in bolds)]
    for bold in bolds:
        words = text[bold.start : bold.end].strip()
        is_label = words.endswith(COLONS) or text[bold.end : bold.end + 2].lstrip().startswith(COLONS)
        follows_an_end = text[: bold.start].rstrip(" )").endswith(("\n", MASK)) and bold is not bolds[0]
        if is_label or follows_an_end or re.match(_ID_IN_BOLD, words):
            starts.append(bold.start)
    return sorted(start for start in starts if _could_end_a_line(text[max(start - 100, 0) : start]))


def _could_end_a_line(text: str) -> bool:
    """False for "**D1** and ", where the sentence goes on, and for an emoji alone."""
    words = text.split()
    if not text[-1:].isspace() or not (MASK in text or any(map(str.isalnum, text))):
        return False
    return words[-1] not in STOP_WORDS and not words[-1].endswith((",", "，", "、", "&", "/", *COLONS))
