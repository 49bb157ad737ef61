"""Turns Markdown into blocks. The only module that knows the parser."""

import enum
import re
from typing import Any

import pyromark

from discuss_guard.markdown.commonmark import LINK_ATTRIBUTE, CommonMark, Span
from discuss_guard.markdown.inline import Inline, Mark, Run, Style

CELL_SEPARATOR = " | "
PLAIN_TARGET = r"\]\(([^\s()<>\\&]+)\)"

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_MATH
)
_HTML_TARGET = rf"""{LINK_ATTRIBUTE}\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))"""
_FILE_TARGET = r"\.\.?/.*|.*\.md(?:#.*)?"
_LINKING_TAGS = ("a", "img", "video", "audio", "source")
_HTML_STYLES = {"s": Style.STRUCK, "del": Style.STRUCK, "strike": Style.STRUCK, "code": Style.CODE}
_STYLES = {
    "Strong": Style.BOLD,
    "Emphasis": Style.OTHER,
    "Strikethrough": Style.STRUCK,
    "Link": Style.LINK,
    "Image": Style.LINK,
    "TableCell": Style.CELL,
}


class BlockKind(enum.Enum):
    """The values are the parser's names."""

    HEADING = "Heading"
    PARAGRAPH = "Paragraph"
    ENTRY = "Item"
    ROW = "TableRow"
    TABLE_HEAD = "TableHead"
    QUOTE = "BlockQuote"
    FOOTNOTE = "FootnoteDefinition"
    CODE = "CodeBlock"
    HTML = "HtmlBlock"
    """A comment, or an element such as <pre> or <script>."""


_KINDS = {kind.value: kind for kind in BlockKind}


class Block:
    """A list is no block: each of its entries is. An entry's first paragraph is its own text, and the rest children."""

    inline: Inline
    level = 0
    """A heading's level."""
    is_numbered = False
    is_unticked = False

    def __init__(self, kind: BlockKind, parent: "Block | None", source: CommonMark, offsets: tuple[int, int]) -> None:
        self.kind = kind
        self.parent = parent
        self.children: list[Block] = []
        self.headings: tuple[Block, ...] = ()
        """Those that it stands under, outermost first."""
        self._source = source
        self._offsets = offsets

    @property
    def text(self) -> str:
        return self.inline.text

    @property
    def line(self) -> int:
        return self._source.line_at(self._offsets[0])

    @property
    def span(self) -> Span:
        """With its marker and its children, and without the blank lines after it."""
        start, end = self._offsets
        return self._source.typed_span(start, start + len(self._source.data[start:end].rstrip()))

    @property
    def indent(self) -> int:
        data, start = self._source.data, self._offsets[0]
        line = data[data.rfind(b"\n", 0, start) + 1 : start + 4]  # a block's offset can lie within its indent
        return len(line) - len(line.lstrip(b" "))

    @property
    def is_literal(self) -> bool:
        """True for code and HTML, whose text is not Markdown."""
        return self.kind in (BlockKind.CODE, BlockKind.HTML)

    @property
    def is_comment(self) -> bool:
        return self.kind is BlockKind.HTML and self.inline.characters.lstrip().startswith("<!--")

    def descendants(self) -> list["Block"]:
        """In the order of the text."""
        found = []
        waiting = self.children[::-1]
        while waiting:
            found.append(waiting.pop())
            waiting += found[-1].children[::-1]
        return found


def parse_blocks(source: CommonMark) -> list[Block]:
    """Every block, nested ones too, in the order of the text."""
    reader = _BlockReader(source)
    for event, span in pyromark.events_with_range(source.data.decode(), options=_OPTIONS):
        reader.feed(event, (span["start"], span["end"]))
    return reader.blocks


class _InlineReader:
    """Gathers one block's text from the parser's events."""

    def __init__(self, source: CommonMark, offset: int) -> None:
        self.size = 0
        self._source = source
        self._end = offset
        self._pieces: list[str] = []
        self._runs: list[Run] = []
        self._marks: list[Mark] = []
        self._open: dict[str, list[Mark]] = {}  # by the tag's name
        self._open_strikes = 0

    @property
    def offsets(self) -> tuple[int, int]:
        return self._runs[0][1], self._end

    def add_text(self, text: str, offsets: tuple[int, int]) -> None:
        self._pieces.append(text)
        self._runs.append((self.size, *offsets))
        self.size += len(text)
        self._end = offsets[1]

    def add(self, name: str, text: str, offsets: tuple[int, int]) -> None:
        """Takes an event that is neither plain text nor a tag."""
        if name == "Code":
            self._marks.append(Mark(Style.CODE, self.size, self.size + len(text), offsets))
            self.add_text(text, offsets)
        elif name == "Html":
            self.add_text(text, offsets)
        elif name == "InlineHtml":
            self._add_html(text, offsets)
        elif name in ("InlineMath", "DisplayMath"):
            self._add_math(offsets)

    def open_tag(self, tag: str, attributes: Any, offsets: tuple[int, int]) -> None:
        style = _STYLES[tag]
        if style is Style.CELL and self.size:
            self.add_text(CELL_SEPARATOR, (self._end, self._end))
        target = attributes["dest_url"] if style is Style.LINK else ""
        if target and (attributes["link_type"] == "Email" or self._is_formula(target, offsets[0])):
            style = Style.OTHER
        self._open_mark(tag, style, offsets, target)

    def close_tag(self, tag: str, offset: int) -> None:
        if self._open.get(tag):
            style, start, _, (start_offset, _), target = self._open[tag].pop()
            self._open_strikes -= style is Style.STRUCK
            self._marks.append(Mark(style, start, self.size, (start_offset, offset), target))

    def finish(self) -> Inline:
        for tag, marks in self._open.items():  # HTML tags that were never closed
            while marks:
                self.close_tag(tag, self._end)
        self._marks.sort(key=lambda mark: mark.offsets)
        self._runs += [(self.size, self._end, self._end), (self.size + 1, self._end, self._end)]
        return Inline(self._source, "".join(self._pieces), self._marks, self._runs)

    def _open_mark(self, tag: str, style: Style, offsets: tuple[int, int], target: str = "") -> None:
        if style is Style.LINK and self._open_strikes:
            style = Style.OTHER
        self._open_strikes += style is Style.STRUCK
        self._open.setdefault(tag, []).append(Mark(style, self.size, self.size, offsets, target))

    def _is_formula(self, target: str, offset: int) -> bool:
        """True for what only looks like a link, as in H[x](t/2)."""
        follows_a_name = self._source.data[offset - 1 : offset].isalnum()
        return follows_a_name and not re.fullmatch(_FILE_TARGET, target)

    def _add_math(self, offsets: tuple[int, int]) -> None:
        """The text between two prices passes for math too, so a link to a file still counts."""
        math = self._source.data[offsets[0] : offsets[1]].decode()
        for target in re.findall(PLAIN_TARGET, math):
            if re.fullmatch(_FILE_TARGET, target):
                self._add_link_without_text(target, offsets)
        self.add_text(math.replace("\n", " "), offsets)

    def _add_html(self, html: str, offsets: tuple[int, int]) -> None:
        tag = html.lower().strip("<> ").replace("\n", " ").partition(" ")[0]
        if tag.startswith("/"):
            self.close_tag(tag[1:], offsets[1])
        elif tag in ("br", "br/"):
            self.add_text("\n", offsets)
        elif tag.isalnum():
            for groups in re.findall(_HTML_TARGET, html) if tag in _LINKING_TAGS else ():
                self._add_link_without_text("".join(groups).replace("&amp;", "&"), offsets)
            self._open_mark(tag, _HTML_STYLES.get(tag, Style.OTHER), offsets)

    def _add_link_without_text(self, target: str, offsets: tuple[int, int]) -> None:
        self._open_mark("Link", Style.LINK, offsets, target)
        self.close_tag("Link", offsets[1])


class _BlockReader:
    """Turns the parser's events into blocks."""

    def __init__(self, source: CommonMark) -> None:
        self.blocks: list[Block] = []
        self._source = source
        self._headings: tuple[Block, ...] = ()
        self._open: list[tuple[Block, _InlineReader]] = []
        self._inline = _InlineReader(source, 0)
        self._are_lists_numbered: list[bool] = []

    def feed(self, event: Any, offsets: tuple[int, int]) -> None:
        """Takes one event, which is a bare name or {name: data}."""
        if event == "SoftBreak":
            self._inline.add_text(" ", offsets)
        elif event == "HardBreak":
            self._inline.add_text("\n", offsets)
        elif "Text" in event:
            self._inline.add_text(event["Text"], offsets)
        elif "Start" in event:
            self._start(*_name_and_data(event["Start"]), offsets)
        elif "End" in event:
            self._end(_name_and_data(event["End"])[0], offsets)
        elif "TaskListMarker" in event:
            self._open[-1][0].is_unticked = not event["TaskListMarker"]
        else:
            self._inline.add(*_name_and_data(event), offsets)

    def _start(self, tag: str, attributes: Any, offsets: tuple[int, int]) -> None:
        if tag in _STYLES:
            self._inline.open_tag(tag, attributes, offsets)
        elif tag == "List":
            self._are_lists_numbered.append(attributes is not None)
        elif tag in ("Paragraph", "Heading") and self._is_at_start_of_entry():
            self._open.append(self._open[-1])
        elif tag in _KINDS:
            self._end_text_after_child()
            self._start_block(_KINDS[tag], attributes, offsets)

    def _is_at_start_of_entry(self) -> bool:
        if not self._open:
            return False
        block, inline = self._open[-1]
        return block.kind is BlockKind.ENTRY and not inline.size and not block.children

    def _start_block(self, kind: BlockKind, attributes: Any, offsets: tuple[int, int]) -> None:
        parent = self._open[-1][0] if self._open else None
        block = Block(kind, parent, self._source, offsets)
        block.headings = self._headings
        if kind is BlockKind.ENTRY:
            block.is_numbered = self._are_lists_numbered[-1]
        elif kind is BlockKind.HEADING:
            block.level = int(attributes["level"].removeprefix("H"))
        if parent:
            parent.children.append(block)
        elif kind is BlockKind.HEADING:
            block.headings = tuple(heading for heading in self._headings if heading.level < block.level)
            self._headings = (*block.headings, block)
        self.blocks.append(block)
        self._inline = _InlineReader(self._source, offsets[0])
        self._open.append((block, self._inline))

    def _end(self, tag: str, offsets: tuple[int, int]) -> None:
        if tag in _STYLES:
            self._inline.close_tag(tag, offsets[1])
        elif tag == "List":
            self._are_lists_numbered.pop()
        elif tag in _KINDS:
            self._end_text_after_child()
            block, inline = self._open.pop()
            if self._open and self._open[-1][0] is block:
                return  # only an entry's first paragraph has ended
            block.inline = inline.finish()
            self._inline = _InlineReader(self._source, offsets[1])

    def _end_text_after_child(self) -> None:
        """In a list without blank lines, the parser puts no paragraph around the text after an entry's code."""
        inline = self._inline
        if inline.size and inline is not self._open[-1][1]:
            self._start_block(BlockKind.PARAGRAPH, None, inline.offsets)
            self._open.pop()[0].inline = inline.finish()


def _name_and_data(event: Any) -> tuple[str, Any]:
    return (event, None) if isinstance(event, str) else event.popitem()
