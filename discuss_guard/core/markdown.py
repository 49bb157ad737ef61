"""Markdown as a flat list of blocks. The only module that knows the parser."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import pyromark

from discuss_guard.core.text import decode

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_FOOTNOTES
)
# The parser's own option would also swallow whatever stands between two rules further down.
_FRONT_MATTER = r"(?s)\A\s*(---|\+\+\+)[ \t]*\n(?:#[^\n]*\n)*[\w\"'-]+ *[:=].*?\n(?:\1|\.\.\.)[ \t]*(?=\n|\Z)"
# CommonMark wants <> around a target with spaces, and people leave them out. Prose has no such ending.
_BARE_TARGET = (
    r"\]\(([^()<>\n ]{1,200} [^()<>\n]{0,200}\.(?i:md|markdown|txt|pdf|png|jpe?g|svg)(?:#[^()<>\n]{0,200})?)\)"
)
# Finds every link. Only one that can be read without the parser gives its target.
_MAY_BE_A_LINK = r"\]\(([^\s()<>\\&]+)\)|\][(:]|<[aA]\s"

HEADING, PARAGRAPH, ENTRY, OTHER = "heading", "paragraph", "entry", "other"
CELL_BREAK = " | "
_BLOCKS = {"Heading": HEADING, "Paragraph": PARAGRAPH, "Item": ENTRY, "TableRow": ENTRY}
_OPAQUE = ("BlockQuote", "TableHead", "FootnoteDefinition", "CodeBlock", "HtmlBlock")
_ENDS_LEAD = ("List", "Table", *_OPAQUE)


class Link(NamedTuple):
    line: int
    target: str


class Block:
    """A top-level heading, paragraph, list entry or table row."""

    def __init__(self, kind: str, line: int, level: int = 0) -> None:
        self.kind, self.line, self.level = kind, line, level
        self.text = ""
        """Without struck-out text, and for a list entry without what is nested in it."""
        self.struck = ""
        self.before_struck = ""
        self.indent = 0
        self.bold: str | None = None
        """The bold text that it starts with."""
        self.links: list[Link] = []
        self.runs_on = False
        """It is a later line, starting in bold, of the paragraph before."""


def read_blocks(data: bytes) -> list[Block]:
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    if text.lstrip().startswith(("---", "+++")):
        text = re.sub(_FRONT_MATTER, lambda match: "\n" * match[0].count("\n"), text)
    if "](" in text:
        text = re.sub(_BARE_TARGET, r"](<\1>)", text)
    reader = _Reader(text.encode())
    for event, span in pyromark.events_with_range(text, options=_OPTIONS):
        reader.feed(event, span["start"])
    for block in reader.blocks:
        block.text = " ".join(block.text.split())
    return reader.blocks


def find_links(data: bytes, wanted: Callable[[str], bool]) -> list[Link]:
    """The links whose target is `wanted`. Where a glance shows that there is none, nothing is parsed."""
    glance = re.findall(_MAY_BE_A_LINK, decode(data))
    if all(target and not wanted(target) for target in set(glance)):
        return []
    return [link for block in read_blocks(data) for link in block.links if wanted(link.target)]


class _Reader:
    def __init__(self, source: bytes) -> None:
        self.blocks: list[Block] = []
        self._source, self._offset, self._line = source, 0, 1
        self._depth = 0  # tags open in the current block, its own included
        self._in_lead = self._in_bold = self._at_line_start = False
        self._struck = 0

    def feed(self, event: Any, offset: int) -> None:
        """The parser gives a bare name, or {name: data}."""
        if "Start" in event:
            tag = event["Start"]
            name, detail = (tag, None) if isinstance(tag, str) else tag.popitem()
            self._start(name, detail, offset)
        elif not self._depth:
            return
        elif "End" in event:
            self._end(event["End"])
        elif "Text" in event or "Code" in event:
            self._add(event.popitem()[1])
        elif event in ("SoftBreak", "HardBreak"):
            self._add(" ")
            self._at_line_start = True
        elif "InlineHtml" in event:
            self._html(event["InlineHtml"], offset)

    def _start(self, tag: str, detail: Any, offset: int) -> None:
        if not self._depth:
            if tag in _BLOCKS or tag in _OPAQUE:
                level = int(detail["level"][1]) if tag == "Heading" else 0
                self.blocks.append(Block(_BLOCKS.get(tag, OTHER), self._line_at(offset), level))
                line = self._source[self._source.rfind(b"\n", 0, offset) + 1 : offset + 4]
                self.blocks[-1].indent = len(line) - len(line.lstrip(b" "))
                self._depth, self._in_lead, self._struck, self._at_line_start = 1, tag in _BLOCKS, 0, False
            return
        self._depth += 1
        block = self.blocks[-1]
        if tag in ("Link", "Image"):
            if detail["link_type"] != "Email":
                self._link(detail["dest_url"], offset)
        elif tag == "Strikethrough":
            self._struck += 1
        elif tag == "Strong":
            self._start_bold(offset)
        elif tag == "TableCell" and block.text:
            block.text += CELL_BREAK
        elif tag in _ENDS_LEAD or (tag == "Paragraph" and block.text):
            self._in_lead = False

    def _start_bold(self, offset: int) -> None:
        if self.blocks[-1].kind != PARAGRAPH:
            return
        if self._at_line_start:
            self.blocks.append(Block(PARAGRAPH, self._line_at(offset)))
            self.blocks[-1].runs_on = True
        block = self.blocks[-1]
        if block.bold is None and not any(map(str.isalnum, block.text)):  # an emoji may come first
            block.bold, self._in_bold = "", True

    def _end(self, tag: object) -> None:
        self._depth -= 1
        if tag == "Strikethrough":
            self._struck = max(self._struck - 1, 0)
        elif tag == "Strong":
            self._in_bold = False

    def _add(self, text: str) -> None:
        self._at_line_start = False
        block = self.blocks[-1]
        if not self._in_lead:
            return
        if self._struck:
            block.before_struck = block.before_struck if block.struck else " ".join(block.text.split())
            block.struck += text
            return
        block.text += text
        if self._in_bold:
            block.bold = (block.bold or "") + text

    def _html(self, html: str, offset: int) -> None:
        tag = html.lower().strip("<> ").partition(" ")[0]
        if tag in ("s", "del", "strike"):
            self._struck += 1
        elif tag in ("/s", "/del", "/strike"):
            self._struck = max(self._struck - 1, 0)
        elif tag in ("br", "br/"):
            self._add(" ")
        elif tag == "a" and (match := re.search(r"""(?i)\shref=["']([^"']*)""", html)):
            self._link(match[1], offset)

    def _link(self, target: str, offset: int) -> None:
        if not self._struck:
            self.blocks[-1].links.append(Link(self._line_at(offset), target))

    def _line_at(self, offset: int) -> int:
        self._line += self._source.count(b"\n", self._offset, offset)
        self._offset = max(self._offset, offset)
        return self._line
