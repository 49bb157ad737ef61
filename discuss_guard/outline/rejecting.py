"""Moves a confirmed item to the outline's Rejected section."""

import re
import textwrap
from collections.abc import Sequence

from discuss_guard.markdown.commonmark import Edit, Span
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.parser import BlockKind
from discuss_guard.outline.edits import gap_below, is_only_a_placeholder, span_of
from discuss_guard.outline.headings import Section, section_of
from discuss_guard.outline.passages import Passage, passages_of

_MARKER = r"^(?:#+|[-+*]|\d{1,9}[.)])[ \t]+"
_LINE_END = r"[ \t]*(?:\r\n|\r|\n|\Z)"


def with_rejected(document: Document, place: Sequence[Passage], level: int, reason: str | None) -> str:
    """The outline with the item at `place` as a bullet under Rejected. `level` is that of the confirmed heading."""
    span = span_of(document, place)
    bullet = _as_bullet(document.text[slice(*span)], is_row=place[0].block.kind is BlockKind.ROW)
    if reason:
        bullet += f"\n  - Why: {reason}"
    rest = Document(document.edited([(_with_its_lines(document.text, span), "")]))
    return rest.edited([_under_rejected(rest, bullet, level)])


def _as_bullet(source: str, is_row: bool) -> str:
    first_line, *detail = re.split(r"\r\n?|\n", source)
    words = first_line.strip("| ") if is_row else re.sub(_MARKER, "", first_line)
    indented = textwrap.indent(textwrap.dedent("\n".join(detail)), "  ")
    return f"- {words}\n{indented}" if detail else f"- {words}"


def _with_its_lines(text: str, span: Span) -> Span:
    """The span with its indent and line end, and with the blank line below if there is one above too."""
    above = text[: span.start].rstrip(" \t")
    if not above.endswith(("\n", "\r")):
        return span
    is_below_blank_line = re.sub(r"\r\n?", "\n", above).removesuffix("\n").rstrip(" \t").endswith("\n")
    max_line_ends = 2 if is_below_blank_line else 1
    line_ends = re.match(f"(?:{_LINE_END}){{0,{max_line_ends}}}", text[span.end :])
    return Span(len(above), span.end + (line_ends.end() if line_ends else 0))


def _under_rejected(document: Document, bullet: str, level: int) -> Edit:
    """A deeper heading of that name belongs to one item or one question."""
    headings = [each for each in document.headings if each.level <= level and section_of(each.text) is Section.REJECTED]
    if not headings:
        end = Span(0, len(document.text.rstrip())).after
        return end, f"\n\n{'#' * level} Rejected\n\n{bullet}"
    heading = headings[-1]
    section = [each for each in passages_of(document) if heading in each.block.headings[-1:] and not each.is_heading]
    if len(section) == 1 and section[0].text and is_only_a_placeholder(document, section[0]):
        is_row = section[0].block.kind is BlockKind.ROW
        if not is_row:
            return span_of(document, section), bullet
    last = section[-1].block if section else heading
    if last.kind is BlockKind.ENTRY:
        last_marker = document.text[slice(*last.span)].lstrip()[0]
        marker = last_marker if last_marker in "+*" else "-"
        return last.span.after, f"\n{marker}{bullet.removeprefix('-')}"
    return last.span.after, f"\n\n{bullet}{gap_below(document, last.span)}"
