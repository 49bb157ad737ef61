"""Markdown as a flat list of blocks. The only module that knows the parser."""

import enum
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import pyromark

from discuss_guard.markdown.commonmark import INVISIBLE, LINK_ATTRIBUTE, as_commonmark
from discuss_guard.text.encoding import decode
from discuss_guard.text.wording import one_line

CELL_SEPARATOR = " | "

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_MATH
)
_PLAIN_TARGET = r"\]\(([^\s()<>\\&]+)\)"
# Matches at every link. The group holds the target, if that can be read without the parser.
_POSSIBLE_LINK = rf"{_PLAIN_TARGET}|\][(:]|{LINK_ATTRIBUTE}"
_HTML_TARGET = rf"""{LINK_ATTRIBUTE}\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))"""
_FILE_TARGET = r"\.\.?/.*|.*\.md(?:#.*)?"
_LINKING_TAGS = ("a", "img", "video", "audio", "source")
_MARKUP_CHARACTERS = frozenset("\\`*_[<~&#")
_STRIKE_TAGS = ("s", "del", "strike")
_INLINE_TAGS = ("Link", "Image", "Strong", "Emphasis", "Strikethrough")
_MARKUP = r"[\\`*\[<~]|^[-+#>]|(?<=^\d)[.)](?= )|#$"


class BlockKind(enum.Enum):
    HEADING = enum.auto()
    PARAGRAPH = enum.auto()
    ENTRY = enum.auto()
    """A list entry, or a table's body row."""
    OTHER = enum.auto()


_BLOCK_KINDS = {
    "Heading": BlockKind.HEADING,
    "Paragraph": BlockKind.PARAGRAPH,
    "Item": BlockKind.ENTRY,
    "TableRow": BlockKind.ENTRY,
}
_OTHER_BLOCKS = ("BlockQuote", "TableHead", "FootnoteDefinition", "CodeBlock", "HtmlBlock")
_NESTED_BLOCKS = ("List", "Table", *_OTHER_BLOCKS)


class Link(NamedTuple):
    line: int
    target: str


class Position(NamedTuple):
    """A place in the file. It counts from the line's end, since `as_commonmark` may lengthen what comes before."""

    line: int
    characters_after: int


class Block:
    """A top-level heading, paragraph, list entry or table row."""

    def __init__(self, kind: BlockKind, line: int) -> None:
        self.kind = kind
        self.line = line
        self.level = 0
        """A heading's level."""
        self.indent = 0
        self.text = ""
        """Its own text, without what is struck out or nested in it."""
        self.nested_text = ""
        self.text_end = Position(line, 0)
        """Where its own text ends."""
        self.struck_text = ""
        self.text_before_struck = ""
        self.bold_start: str | None = None
        """The bold text that a paragraph starts with."""
        self.links: list[Link] = []
        self.continues_paragraph = False
        """True for a line that starts in bold within a paragraph. We take it for a block of its own."""


def read_blocks(data: bytes) -> list[Block]:
    text = as_commonmark(decode(data))
    reader = _BlockReader(text.encode())
    for event, span in pyromark.events_with_range(text, options=_OPTIONS):
        reader.feed(event, span["start"], span["end"])
    return reader.finish()


def find_links(data: bytes, is_wanted: Callable[[str], bool]) -> list[Link]:
    """The links with a wanted target. The parser runs only if a quick search shows that there may be one."""
    targets = set(re.findall(_POSSIBLE_LINK, decode(data)))
    needs_parser = "" in targets
    if not needs_parser and not any(map(is_wanted, targets)):
        return []
    links = []
    for block in read_blocks(data):
        links += [link for link in block.links if is_wanted(link.target)]
    return links


def plain_text(line: str) -> str:
    """One line of Markdown, without its markup."""
    if _MARKUP_CHARACTERS.isdisjoint(line):
        return one_line(line)
    return "".join(block.text for block in read_blocks(f"# {line}".encode(errors="replace")))


def escape_text(text: str) -> str:
    """Plain text as one line of Markdown. It escapes little, since people also read the source."""
    return re.sub(_MARKUP, r"\\\g<0>", text)


def unescape_text(markdown: str) -> str:
    return re.sub(r"\\(\W)", r"\1", markdown) if "\\" in markdown else markdown


class _Texts:
    """The pieces of one block's texts. Joining them only once keeps a very long line from costing its square."""

    def __init__(self) -> None:
        self.own: list[str] = []
        self.nested: list[str] = []
        self.struck: list[str] = []
        self.bold_start: list[str] | None = None
        self.has_words = False
        self.end: int | None = None
        """The offset at which its own text ends."""


class _BlockReader:
    """Turns the parser's events into blocks."""

    def __init__(self, source: bytes) -> None:
        self.blocks: list[Block] = []
        self._all_texts: list[_Texts] = []
        self._texts = _Texts()
        self._source = source
        self._offset = 0
        self._line = 1
        self._open_tags = 0  # in the current block, its own included
        self._open_strikes = 0
        self._in_own_text = False
        self._in_bold_start = False
        self._at_line_start = False

    def feed(self, event: Any, offset: int, end: int) -> None:
        """Takes one event, which is a bare name or {name: data}, and the bytes that it spans."""
        name, data = _name_and_data(event)
        if name == "Start":
            tag, attributes = _name_and_data(data)
            if self._open_tags:
                self._start_inside_block(tag, attributes, offset)
            else:
                self._start_block(tag, attributes, offset)
        elif not self._open_tags:
            return
        elif name == "End":
            self._end_tag(data)
            if data in _INLINE_TAGS:
                self._extend_own_text(end)
        elif name in ("Text", "Code"):
            self._add_text(data)
            self._extend_own_text(end)
        elif name in ("InlineMath", "DisplayMath"):
            self._add_math(self._source[offset:end].decode(), offset)
            self._extend_own_text(end)
        elif name in ("SoftBreak", "HardBreak"):
            self._add_text(" ")
            self._at_line_start = True
        elif name == "InlineHtml":
            self._add_html(data, offset)
            self._extend_own_text(end)

    def finish(self) -> list[Block]:
        self._offset = 0
        self._line = 1
        for block, texts in zip(self.blocks, self._all_texts, strict=True):
            block.text = _joined(texts.own)
            if texts.nested:
                block.nested_text = " " + " ".join(texts.nested)
            if texts.struck:
                block.struck_text = "".join(texts.struck)
            if texts.bold_start is not None:
                block.bold_start = _joined(texts.bold_start)
            if texts.end is not None:
                block.text_end = self._position(texts.end)
        return self.blocks

    def _position(self, offset: int) -> Position:
        line_end = self._source.find(b"\n", offset)
        rest_of_line = self._source[offset:] if line_end < 0 else self._source[offset:line_end]
        return Position(self._line_at(offset), len(rest_of_line.decode()))

    def _add_block(self, kind: BlockKind, offset: int) -> Block:
        self.blocks.append(Block(kind, self._line_at(offset)))
        self._texts = _Texts()
        self._all_texts.append(self._texts)
        return self.blocks[-1]

    def _extend_own_text(self, end: int) -> None:
        if self._in_own_text:
            self._texts.end = end

    def _start_block(self, tag: str, attributes: Any, offset: int) -> None:
        if tag not in _BLOCK_KINDS and tag not in _OTHER_BLOCKS:
            return
        block = self._add_block(_BLOCK_KINDS.get(tag, BlockKind.OTHER), offset)
        if tag == "Heading":
            block.level = int(attributes["level"].removeprefix("H"))
        block.indent = self._indent_at(offset)
        self._open_tags = 1
        self._open_strikes = 0
        self._in_own_text = tag in _BLOCK_KINDS
        self._at_line_start = False

    def _start_inside_block(self, tag: str, attributes: Any, offset: int) -> None:
        self._open_tags += 1
        if tag in ("Link", "Image"):
            if attributes["link_type"] != "Email" and not self._is_formula(attributes["dest_url"], offset):
                self._add_link(attributes["dest_url"], offset)
        elif tag == "Strikethrough":
            self._open_strikes += 1
        elif tag == "Strong":
            self._start_bold(offset)
        elif tag == "TableCell" and self._texts.own:
            self._texts.own.append(CELL_SEPARATOR)
        elif tag in _NESTED_BLOCKS or (tag == "Paragraph" and self._texts.own):
            self._in_own_text = False

    def _is_formula(self, target: str, offset: int) -> bool:
        """True for what only looks like a link, as in H[x](t/2)."""
        follows_a_name = self._source[offset - 1 : offset].isalnum()
        return follows_a_name and not re.fullmatch(_FILE_TARGET, target)

    def _start_bold(self, offset: int) -> None:
        if self.blocks[-1].kind != BlockKind.PARAGRAPH:
            return
        if self._at_line_start:
            self._add_block(BlockKind.PARAGRAPH, offset).continues_paragraph = True
        if self._texts.bold_start is None and not self._texts.has_words:  # an emoji may come first
            self._texts.bold_start = []
            self._in_bold_start = True

    def _end_tag(self, tag: object) -> None:
        self._open_tags -= 1
        if tag == "Strikethrough":
            self._end_strike()
        elif tag == "Strong":
            self._in_bold_start = False

    def _end_strike(self) -> None:
        self._open_strikes = max(self._open_strikes - 1, 0)

    def _add_text(self, text: str) -> None:
        self._at_line_start = False
        texts = self._texts
        if not self._in_own_text:
            if not self._open_strikes:
                texts.nested.append(text)
        elif self._open_strikes:
            if not texts.struck:
                self.blocks[-1].text_before_struck = _joined(texts.own)
            texts.struck.append(text)
        else:
            texts.own.append(text)
            texts.has_words = texts.has_words or any(map(str.isalnum, text))
            if self._in_bold_start and texts.bold_start is not None:
                texts.bold_start.append(text)

    def _add_math(self, math: str, offset: int) -> None:
        """The text between two prices passes for math too, so a link to a file still counts."""
        self._add_text(math)
        for target in re.findall(_PLAIN_TARGET, math):
            if re.fullmatch(_FILE_TARGET, target):
                self._add_link(target, offset)

    def _add_html(self, html: str, offset: int) -> None:
        tag = html.lower().strip("<> ").replace("\n", " ").partition(" ")[0]
        if tag in _STRIKE_TAGS:
            self._open_strikes += 1
        elif tag.removeprefix("/") in _STRIKE_TAGS:
            self._end_strike()
        elif tag in ("br", "br/"):
            self._add_text(" ")
        elif tag in _LINKING_TAGS:
            for groups in re.findall(_HTML_TARGET, html):
                self._add_link("".join(groups).replace("&amp;", "&"), offset)

    def _add_link(self, target: str, offset: int) -> None:
        if not self._open_strikes:
            self.blocks[-1].links.append(Link(self._line_at(offset), target))

    def _line_at(self, offset: int) -> int:
        """The line number. It counts on from the last call, so offsets must not go back."""
        self._line += self._source.count(b"\n", self._offset, offset)
        self._offset = max(self._offset, offset)
        return self._line

    def _indent_at(self, offset: int) -> int:
        line_start = self._source.rfind(b"\n", 0, offset) + 1
        line = self._source[line_start : offset + 4]  # a block's offset can lie within its indent
        return len(line) - len(line.lstrip(b" "))


def _joined(pieces: list[str]) -> str:
    return one_line("".join(pieces).replace(INVISIBLE, ""))


def _name_and_data(event: Any) -> tuple[str, Any]:
    if isinstance(event, str):
        return event, None
    name, data = event.popitem()
    return name, data
