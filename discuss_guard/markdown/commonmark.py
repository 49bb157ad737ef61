"""Rewrites Markdown as people type it into the CommonMark that they meant, and maps offsets back."""

import bisect
import functools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

INVISIBLE = "\u200b"
"""A zero-width space, which we put where the parser needs a character that is neither a space nor punctuation."""
LINK_ATTRIBUTE = r"(?i:\s(?:href|src)\s*=)"

# The parser's own option for front matter would also swallow what stands between two rules further down.
_FRONT_MATTER = r"(?s)\s*(---|\+\+\+)[ \t]*\n((?:#[^\n]*\n)*[\w\"'-]+ *[:=].*?)\n(?:\1|\.\.\.)[ \t]*(?=\n|\Z)"
# CommonMark wants <> around a target with spaces, and people leave them out. The file extension tells it from prose.
_TARGET_WITH_SPACES = r"""(?x) \]\( (
    [^()<>\n\ ]{1,200} \  (?: [^()<>\n] | \([^()<>\n]{0,50}\) ){0,200}
    \.(?i:md|markdown|txt|pdf|png|jpe?g|gif|webp|svg) (?:\#[^()<>\n]{0,200})?
) \)"""
_TAG = r"</?(?!pre\b|script\b|style\b)[a-z][a-z0-9-]*(?=[\s/>])"
# In CommonMark, lines that start with a tag hide all Markdown up to the next blank line.
_HTML_LINES = rf"(?im)^ {{0,3}}{_TAG}.*(?:\n[ \t]*{_TAG}.*)*"
_NON_ASCII = r"[^\0-~]"
_START_OF_TEXT = rf"(?={_NON_ASCII}|[A-Z][A-Za-z])"
_UNUSUAL_START_OF_LINE = rf"\n *(?:{_NON_ASCII}|#+[^\s#]|[-*][^\s*-]|[(\d])"  # much quicker than the patterns below
_HEADING_WITHOUT_SPACE = rf"(?m)^(?:#{{2,6}}(?=[^\s#])|#(?={_NON_ASCII}))()"
_INDENTED_LIST_UNDER_HEADING = r"(?m)^#.*\n+(\t| {4})[-*+] .*(?:\n\1.*)*"
# As in **D1：**甲 and **D1: **a.
_BOLD_THAT_CANNOT_END = r"(?m)(?:\*\*[^*\n]{0,200}[^\w\s*](?=\*\*\w)|^\*\*\w[^*\n]{0,200} (?=\*\*))()"
_NONSTANDARD_NUMBER = rf"""(?mx) ^\ {{0,3}} (
      [(（]? \d{{1,3}} [、．）]                 # 1、 （1）
    | [(（]? \d{{1,3}} [.)] {_START_OF_TEXT}  # 1.Use
    | \(\d{{1,3}}\) \                         # (1) Use
    | [①-⑳]
) (?=.)"""
_NONSTANDARD_BULLET = rf"""(?mx) ^\ * (
      [•·・●○▪■◦－] | –(?=\ )
    | -(?={_NON_ASCII}) | ^-{_START_OF_TEXT}  # an indented -Xmx is a flag on a wrapped line
    | \*(?={_NON_ASCII}) (?!.*\*)             # unless it opens emphasis
)"""


class Span(NamedTuple):
    """A range of characters in a text. An empty one is a place to insert at."""

    start: int
    end: int

    @property
    def after(self) -> "Span":
        return Span(self.end, self.end)


Edit = tuple[Span, str]


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with each span replaced, and no other change. The spans must not overlap."""
    parts = []
    position = 0
    for span, new_text in sorted(edits, key=lambda edit: edit[0]):
        if span.start < position:
            raise ValueError("two edits overlap")
        parts += [text[position : span.start], new_text]
        position = span.end
    return "".join([*parts, text[position:]])


class CommonMark:
    """The text for the parser. It has as many lines as the typed text. The parser's offsets count bytes of `data`."""

    def __init__(self, typed: str) -> None:
        self.text = typed.replace("\xa0", " ").replace("\u3000", " ")
        self._steps: list[list[Edit]] = []
        if "\r" in self.text:
            self._replace(r"(\r\n?)", "\n")
        self.front_matter = self._blank_front_matter()
        """Where the typed text has its front matter, without the lines around it."""
        if re.search(_UNUSUAL_START_OF_LINE, f"\n{self.text}"):
            self._replace(_HEADING_WITHOUT_SPACE, " ")
            self._replace(_NONSTANDARD_NUMBER, "1. ")
            self._replace(_NONSTANDARD_BULLET, "- ")
        if "\n\t" in self.text or "\n    " in self.text:
            self._apply(_unindented_lists(self.text))
        if "**" in self.text:
            self._replace(_BOLD_THAT_CANNOT_END, INVISIBLE)
        if "<" in self.text:
            self._apply(_html_lines_as_markdown(self.text))
        if "](" in self.text:
            self._apply(_brackets_around_targets(self.text))
        self.data = self.text.encode(errors="replace")

    def line_at(self, offset: int) -> int:
        return bisect.bisect_left(self._line_ends, offset) + 1

    def typed_span(self, start: int, end: int) -> Span:
        """Where the typed text has what the parser found between these offsets."""
        return Span(*(self._typed_index(len(self.data[:offset].decode())) for offset in (start, end)))

    @functools.cached_property
    def _line_ends(self) -> list[int]:
        return [match.start() for match in re.finditer(b"\n", self.data)]

    def _typed_index(self, index: int) -> int:
        """Where the typed text has this character of `text`. It undoes each rewriting, the last one first."""
        for edits in reversed(self._steps):
            for span, new_text in edits:
                if index <= span.start:
                    break
                if index < span.start + len(new_text):
                    index = span.start
                    break
                index += span.end - span.start - len(new_text)
        return index

    def _blank_front_matter(self) -> Span | None:
        match = re.match(_FRONT_MATTER, self.text) if self.text.lstrip().startswith(("---", "+++")) else None
        if match is None:
            return None
        span = Span(*map(self._typed_index, match.span(2)))
        self._apply([(Span(*match.span()), "\n" * match[0].count("\n"))])
        return span

    def _replace(self, pattern: str, new_text: str) -> None:
        """Replaces the first group of each match."""
        self._apply([(Span(*match.span(1)), new_text) for match in re.finditer(pattern, self.text)])

    def _apply(self, edits: Iterable[Edit]) -> None:
        step = list(edits)
        if step:
            self._steps.append(step)
            self.text = edited(self.text, step)


def _unindented_lists(text: str) -> Iterator[Edit]:
    for indented in re.finditer(_INDENTED_LIST_UNDER_HEADING, text):
        for indent in re.compile(f"\n({indented[1]})").finditer(text, *indented.span()):
            yield Span(*indent.span(1)), ""


def _brackets_around_targets(text: str) -> Iterator[Edit]:
    for link in re.finditer(_TARGET_WITH_SPACES, text):
        yield Span(link.start(1), link.start(1)), "<"
        yield Span(link.end(1), link.end(1)), ">"


def _html_lines_as_markdown(text: str) -> Iterator[Edit]:
    """Makes each a heading, ordinary text, or a blank line if it has neither words nor a link."""
    for html in re.finditer(_HTML_LINES, text):
        for line in re.compile(r"([ \t]*)(.+)").finditer(text, *html.span()):
            heading = re.match(r"(?i)<h([1-6])\b", line[2])
            outside_tags = re.sub(r"(?i)<summary>[^<]*|<[^<>]*>", "", line[2])
            if heading:
                yield Span(*line.span(1)), "#" * int(heading[1]) + " "
            elif outside_tags.strip() or re.search(rf"{LINK_ATTRIBUTE}|\]\(", line[2]):
                yield Span(*line.span(1)), INVISIBLE
            else:
                yield Span(*line.span()), ""
