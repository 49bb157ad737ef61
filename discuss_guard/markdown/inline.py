"""The text inside one block: what a reader sees, how it is marked up, and where it stands in the file."""

import bisect
import enum
import functools
import itertools
import re
from collections.abc import Iterable
from typing import NamedTuple

from discuss_guard.markdown.commonmark import INVISIBLE, CommonMark, Span

MASK = "\ufffc"
"""What `Inline.masked` has for each character of code or of a link."""

# The parser's own option for these would misread "[[1]](a.md)", and miss those that a formatter has escaped.
WIKI_LINK = r"\[\[([^\[\]|#\\\n]+)[^\[\]\n]*\]\]"


class Style(enum.Enum):
    BOLD = enum.auto()
    CODE = enum.auto()
    LINK = enum.auto()
    STRUCK = enum.auto()
    CELL = enum.auto()
    OTHER = enum.auto()


_MASKED = {Style.CODE: MASK, Style.LINK: MASK, Style.STRUCK: " "}


class Mark(NamedTuple):
    """A stretch of an Inline's characters that has markup around it."""

    style: Style
    start: int
    end: int
    offsets: tuple[int, int]
    """The parser's offsets, which take in the markup."""
    target: str = ""


class Link(NamedTuple):
    line: int
    target: str


Offsets = dict[str, int]
"""A "start" and an "end", as the parser gives them."""


class Pieces:
    """A block's text as the parser gave it, from which a character's place in the file can be found."""

    def __init__(self, source: CommonMark, texts: list[str], offsets: list[Offsets]) -> None:
        self.source = source
        self._texts = texts
        self._offsets = offsets

    def offsets_of(self, index: int) -> tuple[int, int]:
        """The offsets of one character. For code or an entity, those of all of it."""
        number = bisect.bisect_right(self._starts, index) - 1
        start, end = self._offsets[number]["start"], self._offsets[number]["end"]
        written = self.source.data[start:end].decode()
        if len(written) != len(self._texts[number]):
            return start, end
        index -= self._starts[number]
        return start + len(written[:index].encode()), start + len(written[: index + 1].encode())

    @functools.cached_property
    def _starts(self) -> list[int]:
        return list(itertools.accumulate(map(len, self._texts[:-1]), initial=0))


class Inline:
    """A block's text, or a slice of it. A line that only wraps is a space here, so wrapping changes nothing."""

    def __init__(self, characters: str, marks: list[Mark], pieces: Pieces, start: int = 0) -> None:
        self.characters = characters
        """Also those that are struck out. A forced line break is a newline."""
        self.marks = marks
        self.start = start
        """Where it starts among its block's characters."""
        self._pieces = pieces

    def __getitem__(self, part: slice) -> "Inline":
        start, end, _ = part.indices(len(self.characters))
        marks = []
        for mark in self.marks:
            if (mark.start < end and start < mark.end) or start <= mark.start == mark.end <= end:
                marks.append(Mark(mark.style, mark.start - start, mark.end - start, mark.offsets, mark.target))
        return Inline(self.characters[start:end], marks, self._pieces, self.start + start)

    @property
    def text(self) -> str:
        """On one line, without what is struck out."""
        characters = self._filled({Style.STRUCK: INVISIBLE}) if self.marks else self.characters
        return " ".join(characters.replace(INVISIBLE, "").split())

    @property
    def masked(self) -> str:
        """The characters to look for syntax in: code and links are MASK, and what is struck out is blank."""
        return self._filled(_MASKED).replace(INVISIBLE, " ")

    @property
    def links(self) -> list[Link]:
        return [Link(self._pieces.source.line_at(mark.offsets[0]), mark.target) for mark in self.marks_of(Style.LINK)]

    @property
    def wiki_links(self) -> list[str]:
        """The page names in its [[wiki]] links, without an anchor or a label."""
        if "[[" not in self.characters:
            return []
        return [name.strip() for name in re.findall(WIKI_LINK, self.masked)]

    @property
    def line(self) -> int:
        return self._pieces.source.line_at(self._offsets()[0])

    @property
    def span(self) -> Span:
        """Where the file has it, with the markup of the marks that lie wholly in it."""
        return self._pieces.source.typed_span(*self._offsets())

    @property
    def cells(self) -> list["Inline"]:
        return [self[cell.start : cell.end] for cell in self.marks_of(Style.CELL)]

    def marks_of(self, style: Style) -> list[Mark]:
        return [mark for mark in self.marks if mark.style is style]

    def stripped(self, others: str = "") -> "Inline":
        """Without white space, or any of the `others`, at its ends."""
        blank = f" \t\n{INVISIBLE}{others}"
        end = len(self.characters.rstrip(blank))
        start = end - len(self.characters[:end].lstrip(blank))
        return self[start:end]

    def without(self, parts: Iterable["Inline"]) -> "Inline":
        """A whole block's text, with blanks in place of these slices of it."""
        characters, marks = self.characters, self.marks
        for part in parts:
            end = part.start + len(part.characters)
            characters = characters[: part.start].ljust(end) + characters[end:]
            marks = [mark for mark in marks if not part.start <= mark.start < end]
        return Inline(characters, marks, self._pieces)

    def _filled(self, fillers: dict[Style, str]) -> str:
        fills = [(mark, filler) for style, filler in fillers.items() for mark in self.marks if mark.style is style]
        if not fills:
            return self.characters
        characters = list(self.characters)
        for mark, filler in fills:
            start, end = max(mark.start, 0), min(mark.end, len(characters))
            characters[start:end] = filler * (end - start)
        return "".join(characters)

    def _offsets(self) -> tuple[int, int]:
        size = len(self.characters)
        if not size:
            cells = [mark for mark in self.marks_of(Style.CELL) if mark.start == mark.end]
            offset = cells[0].offsets[0] if cells else self._pieces.offsets_of(self.start - 1)[1]
            return offset, offset
        start = self._pieces.offsets_of(self.start)[0]
        end = self._pieces.offsets_of(self.start + size - 1)[1]
        if self._pieces.source.data[start - 1 : start] == b"\\" and not self.characters[0].isalnum():
            start -= 1  # the parser leaves out the backslash of an escape
        for mark in self.marks:
            if mark.style is not Style.CELL and 0 <= mark.start < mark.end <= size:
                start, end = min(start, mark.offsets[0]), max(end, mark.offsets[1])
        return start, end
