"""Reads and edits quotes: the items' own words, which `decide` lists under a record's Decision heading."""

import re
from collections.abc import Sequence

from discuss_guard.markdown.commonmark import Edit, Span
from discuss_guard.markdown.document import Document, escape_text, parse_line
from discuss_guard.markdown.fields import FieldName, field_name
from discuss_guard.markdown.inline import Style
from discuss_guard.markdown.links import possible_paths
from discuss_guard.markdown.parser import Block, BlockKind
from discuss_guard.outline.items import LABEL_OF_OURS, Item

QUOTES_HEADING = "Decision"
REASON_HEADING = "Why"
BEFORE_OLD_QUOTE = "Amended. The quote was:"

_SUCCESSOR_NOTE = r" \(superseded by [^()]+\)$"


class Quote(Item):
    """An item as its record has it."""

    def __init__(self, block: Block) -> None:
        text = re.sub(_SUCCESSOR_NOTE, "", block.text) if block.inline.marks else block.text
        super().__init__(block.line, text)
        self.block = block
        self.detail = " ".join(child.text for child in block.descendants() if not child.is_comment)
        self.is_superseded = text != block.text


def read_quotes(document: Document) -> list[Quote]:
    """Empty unless the record has a status, a date, only a list under Decision as its first section, and Why."""
    sections = [heading for heading in document.headings[1:] if not field_name(heading.text)]
    names = [heading.text for heading in sections]
    if names[:1] != [QUOTES_HEADING] or REASON_HEADING not in names:
        return []
    blocks = [block for block in document.blocks if sections[0] in block.headings and not block.is_comment]
    has_fields = {FieldName.STATUS, FieldName.DATE} <= {field.name for field in document.fields}
    if not has_fields or any(block.kind is not BlockKind.ENTRY for block in blocks):
        return []
    return [Quote(block) for block in blocks if block.text]


def quote_text(item: Item) -> str:
    """The item as a list entry, less its bullet."""
    statement = quoted_statement(item)
    return f"{statement}\n\n  {with_code(item.short_detail, item)}" if item.short_detail else statement


def quoted_statement(item: Item) -> str:
    """Its statement as Markdown, less a link to a record that is set off at its end, as in "Use Redis: D01"."""
    statement = item.statement
    for lead, *_ in item.places[:1]:
        for link in reversed(lead.inline.marks_of(Style.LINK)):
            label = lead.inline[link.start : link.end].text
            if re.fullmatch(LABEL_OF_OURS, label) and not label.isdecimal() and possible_paths("", link.target):
                statement = re.sub(rf"(?<=\S)(?:[:：,;]| [-–—→|]| ->) ?(?:see )?{label}\.?$", "", statement)
    return with_code(statement, item)


def with_code(text: str, item: Item) -> str:
    """Some of the item's text as Markdown. What the outline has as inline code stays so, as it may name a file."""
    inlines = [inline for place in item.places for passage in place for inline in passage.inlines]
    codes = {inline[mark.start : mark.end].text for inline in inlines for mark in inline.marks_of(Style.CODE)}
    choices = [re.escape(code) for code in sorted(codes, key=len, reverse=True) if code and "`" not in code]
    parts = re.split(rf"(?<![A-Za-z0-9])({'|'.join(choices)})(?![A-Za-z0-9])", text) if choices else [text]
    if "" in parts[2:-1:2]:  # two pieces of code with nothing between them would read as one
        return escape_text(text)
    return "".join(f"`{part}`" if index % 2 else escape_text(part) for index, part in enumerate(parts))


def successor_notes(quotes: Sequence[Quote], link: str) -> list[Edit]:
    return [(quote.block.inline.stripped().span.after, f" (superseded by {link})") for quote in quotes]


def added_quote(document: Document, item: Item) -> Edit:
    return read_quotes(document)[-1].block.span.after, f"\n- {quote_text(item)}"


def requoted(document: Document, item: Item, old: Quote, *, with_detail: bool) -> list[Edit]:
    """Puts the item's words in place of `old`, also in a title that repeats it."""
    statement = quoted_statement(item)
    is_reworded = old.statement != parse_line(statement).text
    old_span = old.block.inline.stripped().span
    edits = []
    if with_detail:
        edits.append((Span(old_span.start, old.block.span.end), quote_text(item)))
    elif is_reworded:
        edits.append((old_span, statement))
    title = document.headings[0]
    if is_reworded and title.text.endswith(old.statement):
        old_words = title.inline.stripped()[-len(old.statement) :]
        if old_words.text == old.statement and re.fullmatch(r"(?:\S*\d\S* )?", title.text.removesuffix(old.statement)):
            edits.append((old_words.span, statement))
    return edits
