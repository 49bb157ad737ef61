"""Writes outlines: a new one, and edits that add, replace and link items in the outline's own style."""

import re
from collections.abc import Callable, Iterable, Sequence

from discuss_guard.markdown.commonmark import Edit, Span
from discuss_guard.markdown.document import Document, escape_text, parse_line
from discuss_guard.markdown.inline import WIKI_LINK, Inline, Style
from discuss_guard.markdown.parser import BlockKind
from discuss_guard.outline.items import ANCHOR, LABEL_OF_OURS, Item
from discuss_guard.outline.passages import Passage
from discuss_guard.outline.read import Outline, is_placeholder

# What stands before an item's words: a list marker or a heading's #, and then perhaps an id such as "**D3**: ".
_START_OF_ITEM = r"""(?x)
    (?P<marker> \#+[ \t]* | [(（]?\d{1,9}[.)、．）][ \t]* | [-+•·・●○▪■◦－–①-⑳][ \t]* | \*[ \t]+ | )
    (?P<box> \[[ xX]\][ \t]+ )?
    (?P<id> (?:\*\*)? (?:[A-Z]|DEC-|ADR-|Decision\ |决策\ ?) \d+ (?:\*\*)? \ ?[:：.] (?:\*\*)? \ ? (?!\d) )?"""
_ROW_NUMBER = r"[\s*]*(?:[A-Z]{1,3}-?|#)?\d+[\s*.]*"
_DECISION_COLUMN = r"(?i)decision|choice|conclusion|outcome|answer|决[策定]|结论"


def outline_text(topic: str, configured_headings: tuple[str, ...] | None) -> str:
    confirmed = _confirmed_heading(configured_headings)
    paragraphs = [f"# {escape_text(topic)}", "> Status: In progress", "## Open", confirmed, "## Rejected"]
    return "\n\n".join(paragraphs) + "\n"


def with_links(
    document: Document, items: Iterable[Item], link: str, is_obsolete: Callable[[str], bool] = lambda target: False
) -> str:
    """The outline with the link in each item: in place of one with an obsolete target, or else after its words."""
    edits = []
    for place in (place for item in items for place in item.places):
        edits += _replaced_links(place, link, is_obsolete) or [(_words_of(place[0]).span.after, f" ({link})")]
    return document.edited(edits)


def obsolete_links(document: Document, items: Iterable[Item], is_obsolete: Callable[[str], bool]) -> list[str]:
    """The links that `with_links` replaces, as the outline has them."""
    spans = [span for item in items for place in item.places for span, _ in _replaced_links(place, "[]()", is_obsolete)]
    return [document.text[slice(*span)] for span in spans]


def with_replacement(document: Document, item: Item, words: str, link: str) -> str:
    """The outline with other words in place of the item and its detail. Its marker, id and anchor stay."""
    edits = []
    for place in item.places:
        lead = place[0]
        anchor = lead.inline.stripped("|").characters[len(_words_of(lead).characters) :]
        edits.append((span_of(document, place), _written_like(document, lead, words, link, step=0) + anchor))
    return document.edited(edits)


def with_item(
    document: Document, outline: Outline, words: str, link: str, configured_headings: tuple[str, ...] | None
) -> str:
    """The outline with one more item: after the last, in place of "None yet", or under a new heading."""
    bullet = f"- {words} ({link})"
    if not outline.sections:
        gap = "\n" if document.text.endswith(("\n", "\r")) else "\n\n"
        return document.edited([(document.end, f"{gap}{_confirmed_heading(configured_headings)}\n\n{bullet}\n")])
    places = sorted((place for item in outline.items for place in item.places), key=lambda place: place[0].line)
    if places:
        return document.edited([_after_last_item(document, outline, places, words, link)])

    heading, section = list(outline.sections.items())[-1]
    for passage in section:
        if (passage.is_entry or passage.is_paragraph) and is_only_a_placeholder(document, passage):
            text = _written_like(document, passage, words, link, step=0) if passage.is_entry else bullet
            return document.edited([(span_of(document, [passage]), text)])
    last = section[-1].block if section else heading
    return document.edited([(last.span.after, f"\n\n{bullet}{gap_below(document, last.span)}")])


def sources_of(document: Document, item: Item) -> list[str]:
    """The item and its detail, each time that the outline has them."""
    return [document.text[slice(*span_of(document, place))] for place in item.places]


def is_only_a_placeholder(document: Document, passage: Passage) -> bool:
    """False for one with a remark, a link, a comment or a sub-bullet, which replacing it would lose."""
    source = document.text[slice(*span_of(document, [passage]))]
    words = re.findall(r"[^\W_]+", re.sub(r"^\W*\d+", "", source))
    all_words = Passage(passage.block, parse_line(" ".join(words)))
    return is_placeholder(passage) and is_placeholder(all_words) and not passage.struck_text and "<" not in source


def _confirmed_heading(configured_headings: tuple[str, ...] | None) -> str:
    return f"## {configured_headings[0] if configured_headings else 'Confirmed'}"


def _after_last_item(
    document: Document, outline: Outline, places: Sequence[list[Passage]], words: str, link: str
) -> Edit:
    """A sub-heading names a group that the new item may not belong to, so an item outside any group is preferred."""
    ungrouped = [place for place in places if place[0].block.headings[-1] in outline.sections]
    place = (ungrouped or places)[-1]
    lead, span = place[0], span_of(document, place)
    text = _written_like(document, lead, words, link, step=1)
    if not lead.is_entry:
        return span.after, f"\n\n{text}{gap_below(document, span)}"
    above = document.text[: span.start].replace("\r\n", "\n").replace("\r", "\n")
    follows_an_item = any(other[0].is_entry and other[0].line < lead.line for other in ungrouped or places)
    is_loose = follows_an_item and above.rstrip(" \t").endswith("\n\n") and lead.block.kind is BlockKind.ENTRY
    indent = above.rpartition("\n")[2]
    return span.after, ("\n\n" if is_loose else "\n") + indent + text


def _written_like(document: Document, lead: Passage, words: str, link: str, step: int) -> str:
    """An item in the form of `lead`, whose numbers go up by `step`."""
    source = document.text[slice(*span_of(document, [lead]))]
    if lead.block.kind is BlockKind.ROW:
        return _row_like(document, lead, source, f"{words} ({link})", step)
    start = re.match(_START_OF_ITEM, source)
    assert start is not None  # every part of it is optional
    marker, id = _counted_on(start["marker"], step), _counted_on(start["id"] or "", step)
    if lead.is_heading and not marker.startswith("#"):
        marker = "#" * lead.block.level + " "
    if lead.is_paragraph and not id:
        id = "**"  # a paragraph is an item because it is bold
    if id.count("**") == 1:  # the bold is still open
        words = words.replace("**", "") + "**"
    return f"{marker}{start['box'] or ''}{id}{words} ({link})"


def _row_like(document: Document, row: Passage, source: str, text: str, step: int) -> str:
    """The text goes in the column for decisions, or else in the first that holds no number. The others stay empty."""
    cells = [""] * len(row.inline.cells)
    first_cell = source.removeprefix("|").partition("|")[0].strip()
    has_number = len(cells) > 1 and re.fullmatch(_ROW_NUMBER, first_cell) is not None
    if has_number:
        cells[0] = _counted_on(first_cell, step)
    columns = range(int(has_number), len(cells))
    column = next((each for each in columns if _holds_decisions(document, row, each)), columns[0])
    cells[column] = text.replace("|", "\\|")
    return "|" + "|".join(f" {cell} " if cell else " " for cell in cells) + "|"


def _holds_decisions(document: Document, row: Passage, column: int) -> bool:
    """True for a column with a name such as Decision, unless the row has only a link to a record there."""
    heads = [block for block in document.blocks if block.kind is BlockKind.TABLE_HEAD and block.line < row.line]
    has_name = re.fullmatch(_DECISION_COLUMN, heads[-1].inline.cells[column].text) is not None
    return has_name and not re.fullmatch(LABEL_OF_OURS, row.inline.cells[column].text)


def _counted_on(text: str, step: int) -> str:
    return re.sub(r"\d+", lambda number: f"{int(number[0]) + step:0{len(number[0])}}", text)


def span_of(document: Document, place: Sequence[Passage]) -> Span:
    """From the item's marker to the end of its detail."""
    first, last = (
        each.inline.stripped().span if each.is_paragraph else each.block.span for each in (place[0], place[-1])
    )
    source = document.text[first.start : last.end]
    return Span(last.end - len(source.lstrip()), last.end)


def gap_below(document: Document, span: Span) -> str:
    """A line end, if text follows right below."""
    return "\n" if re.match(r"[ \t]*(?:\r\n|\r|\n)[ \t]*\S", document.text[span.end :]) else ""


def _words_of(lead: Passage) -> Inline:
    text = lead.inline.stripped("|")
    anchor = re.search(f"{ANCHOR}$", text.masked)
    return text[: anchor.start()].stripped() if anchor else text


def _replaced_links(place: Sequence[Passage], link: str, is_obsolete: Callable[[str], bool]) -> list[Edit]:
    """A label in the user's own words stays."""
    edits = []
    for inline in (inline for passage in place for inline in passage.inlines):
        for mark in inline.marks_of(Style.LINK):
            label = inline[mark.start : mark.end]
            if label.text and is_obsolete(mark.target):
                own_label = f"[{escape_text(label.text)}]{link[link.index('](') + 1 :]}"
                edits.append((label.span, link if re.fullmatch(LABEL_OF_OURS, label.text) else own_label))
        for wiki_link in re.finditer(WIKI_LINK, inline.masked):
            if is_obsolete(f"[[{wiki_link[1].strip()}]]"):
                is_in_brackets = inline.characters[: wiki_link.start()].endswith("(")
                edits.append((inline[slice(*wiki_link.span())].span, link if is_in_brackets else f"({link})"))
    return edits
