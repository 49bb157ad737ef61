"""Turns Markdown into blocks. The only module that knows the parser."""

import enum
import re
from typing import Any

import pyromark

from discuss_guard.markdown.commonmark import LINK_ATTRIBUTE, CommonMark, Span
from discuss_guard.markdown.inline import Inline, Mark, Offsets, Pieces, Style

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
_STRIKING_TAGS = ("Strikethrough", "s", "del", "strike")
_HTML_STYLES = {"s": Style.STRUCK, "del": Style.STRUCK, "strike": Style.STRUCK, "code": Style.CODE}
_HTML_STYLES |= dict.fromkeys(("b", "strong", "i", "em", "u", "mark", "span", "kbd", "sub", "sup"), Style.OTHER)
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
    text: str
    """Its own, on one line, as a reader sees it."""
    level = 0
    """A heading's level."""
    is_numbered = False
    is_unticked = False

    def __init__(
        self, kind: BlockKind, depth: int, headings: tuple["Block", ...], source: CommonMark, offsets: Offsets
    ) -> None:
        self.kind = kind
        self.depth = depth
        """How many blocks it is nested in."""
        self.headings = headings
        """Those that it stands under, outermost first."""
        self.children: list[Block] = []
        self._source = source
        self._offsets = offsets

    @property
    def line(self) -> int:
        return self._source.line_at(self._offsets["start"])

    @property
    def span(self) -> Span:
        """With its marker and its children, and without the blank lines after it."""
        start, end = self._offsets["start"], self._offsets["end"]
        return self._source.typed_span(start, start + len(self._source.data[start:end].rstrip()))

    @property
    def indent(self) -> int:
        data, start = self._source.data, self._offsets["start"]
        line = data[data.rfind(b"\n", 0, start) + 1 : start + 4]  # a block's offset can lie within its indent
        return len(line) - len(line.lstrip(b" "))

    @property
    def is_literal(self) -> bool:
        """True for code and HTML, whose text is not Markdown."""
        return self.kind in (BlockKind.CODE, BlockKind.HTML)

    @property
    def is_comment(self) -> bool:
        return self.text.startswith("<!--") and self.kind is BlockKind.HTML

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
    inline = _InlineReader(source)
    reader = _BlockReader(source, inline)
    events: Any = pyromark.events_with_range(source.data.decode(), options=_OPTIONS)
    for event, offsets in events:
        name, data = (event, "") if type(event) is str else event.popitem()  # a bare name, or {name: data}
        if name == "Text" or name == "SoftBreak":  # most events are, so they get no call of their own
            inline.texts.append(data or " ")
            inline.offsets.append(offsets)
        elif name == "Start":
            tag, attributes = data.popitem() if isinstance(data, dict) else (data, None)
            reader.start(tag, attributes, offsets)
        elif name == "End":
            reader.end(data.popitem()[0] if isinstance(data, dict) else data, offsets)
        elif name == "TaskListMarker":
            reader.blocks[-1].is_unticked = not data
        else:
            inline.add(name, data, offsets)
    return reader.blocks


class _InlineReader:
    """Gathers one block's text at a time."""

    def __init__(self, source: CommonMark) -> None:
        self._source = source
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.texts: list[str] = []
        self.offsets: list[Offsets] = []
        self._marks: list[Mark] = []
        self._open: dict[str, list[Mark]] = {}  # by the tag's name
        self._counted = (0, 0)  # a number of texts, and their characters

    def take(self, block: Block) -> None:
        """Gives the block what has been gathered."""
        for tag, unclosed in self._open.items():  # only HTML tags can be
            while unclosed:
                self.close_tag(tag, self.offsets[-1] if self.offsets else {"end": 0})
        marks = sorted(self._marks, key=lambda mark: mark.offsets) if self._marks else []
        block.inline = Inline("".join(self.texts), marks, Pieces(self._source, self.texts, self.offsets))
        block.text = block.inline.text
        self._start_afresh()

    def add(self, name: str, text: str, offsets: Offsets) -> None:
        """Takes an event that is neither plain text nor a tag."""
        if name == "Code":
            self._open_mark(name, Style.CODE, offsets)
            self._add_text(text, offsets)
            self.close_tag(name, offsets)
        elif name in ("Html", "HardBreak"):
            self._add_text(text or "\n", offsets)
        elif name == "InlineHtml":
            self._add_html(text, offsets)
        elif name in ("InlineMath", "DisplayMath"):
            self._add_math(offsets)

    def open_tag(self, tag: str, attributes: Any, offsets: Offsets) -> None:
        style = _STYLES[tag]
        if style is Style.CELL and self.texts:
            end = self.offsets[-1]["end"]
            self._add_text(CELL_SEPARATOR, {"start": end, "end": end})
        target = attributes["dest_url"] if style is Style.LINK else ""
        if target and (attributes["link_type"] == "Email" or self._is_formula(target, offsets["start"])):
            style = Style.OTHER
        self._open_mark(tag, style, offsets, target)

    def close_tag(self, tag: str, offsets: Offsets) -> None:
        if self._open.get(tag):
            style, start, _, (start_offset, _), target = self._open[tag].pop()
            self._marks.append(Mark(style, start, self._size(), (start_offset, offsets["end"]), target))

    def _size(self) -> int:
        count, size = self._counted
        self._counted = (len(self.texts), size + sum(map(len, self.texts[count:])))
        return self._counted[1]

    def _add_text(self, text: str, offsets: Offsets) -> None:
        self.texts.append(text)
        self.offsets.append(offsets)

    def _open_mark(self, tag: str, style: Style, offsets: Offsets, target: str = "") -> None:
        if style is Style.LINK and any(map(self._open.get, _STRIKING_TAGS)):
            style = Style.OTHER
        self._open.setdefault(tag, []).append(Mark(style, self._size(), 0, (offsets["start"], 0), target))

    def _is_formula(self, target: str, offset: int) -> bool:
        """True for what only looks like a link, as in H[x](t/2)."""
        follows_a_name = self._source.data[offset - 1 : offset].isalnum()
        return follows_a_name and not re.fullmatch(_FILE_TARGET, target)

    def _add_math(self, offsets: Offsets) -> None:
        """The text between two prices passes for math too, so a link to a file still counts."""
        math = self._source.data[offsets["start"] : offsets["end"]].decode()
        for target in re.findall(PLAIN_TARGET, math):
            if re.fullmatch(_FILE_TARGET, target):
                self._add_link_without_text(target, offsets)
        self._add_text(math.replace("\n", " "), offsets)

    def _add_html(self, html: str, offsets: Offsets) -> None:
        tag = html.lower().strip("<> ").replace("\n", " ").partition(" ")[0]
        if tag.startswith("/"):
            self.close_tag(tag[1:], offsets)
        elif tag in ("br", "br/"):
            self._add_text("\n", offsets)
        elif tag in _LINKING_TAGS or tag in _HTML_STYLES:
            for groups in re.findall(_HTML_TARGET, html) if tag in _LINKING_TAGS else ():
                self._add_link_without_text("".join(groups).replace("&amp;", "&"), offsets)
            self._open_mark(tag, _HTML_STYLES.get(tag, Style.OTHER), offsets)

    def _add_link_without_text(self, target: str, offsets: Offsets) -> None:
        self._open_mark("Link", Style.LINK, offsets, target)
        self.close_tag("Link", offsets)


class _BlockReader:
    """Turns the starts and ends of tags into blocks."""

    def __init__(self, source: CommonMark, inline: _InlineReader) -> None:
        self.blocks: list[Block] = []
        self._source = source
        self._inline = inline
        self._headings: tuple[Block, ...] = ()
        self._open: list[Block] = []
        self._awaiting_text: Block | None = None
        self._are_lists_numbered: list[bool] = []

    def start(self, tag: str, attributes: Any, offsets: Offsets) -> None:
        block = self._awaiting_text
        if tag in _STYLES:
            self._inline.open_tag(tag, attributes, offsets)
        elif tag == "List":
            self._are_lists_numbered.append(attributes is not None)
        elif tag in ("Paragraph", "Heading") and block and block.kind is BlockKind.ENTRY and not self._inline.texts:
            self._open.append(block)  # it holds the entry's own text
        elif tag in _KINDS:
            self._end_text()
            block = self._awaiting_text = self._add_block(_KINDS[tag], offsets)
            if tag == "Item":
                block.is_numbered = self._are_lists_numbered[-1]
            elif tag == "Heading":
                self._enter_section(block, int(attributes["level"].removeprefix("H")))
            self._open.append(block)

    def end(self, tag: str, offsets: Offsets) -> None:
        if tag in _KINDS:
            self._end_text()
            self._open.pop()
        elif tag == "List":
            self._are_lists_numbered.pop()
        else:
            self._inline.close_tag(tag, offsets)

    def _add_block(self, kind: BlockKind, offsets: Offsets) -> Block:
        block = Block(kind, len(self._open), self._headings, self._source, offsets)
        if self._open:
            self._open[-1].children.append(block)
        self.blocks.append(block)
        return block

    def _enter_section(self, heading: Block, level: int) -> None:
        heading.level = level
        if not heading.depth:
            heading.headings = tuple(above for above in self._headings if above.level < level)
            self._headings = (*heading.headings, heading)

    def _end_text(self) -> None:
        if self._awaiting_text:
            self._inline.take(self._awaiting_text)
            self._awaiting_text = None
        elif self._inline.texts:  # in a list without blank lines, the text after an entry's code has no tag
            offsets = {"start": self._inline.offsets[0]["start"], "end": self._inline.offsets[-1]["end"]}
            self._inline.take(self._add_block(BlockKind.PARAGRAPH, offsets))
