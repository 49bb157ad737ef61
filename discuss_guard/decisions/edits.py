"""Writes a new decision, and marks an old one as superseded in its own style."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from discuss_guard.decisions.adrkit import is_adrkit_record, with_successor_keys
from discuss_guard.decisions.quotes import QUOTES_HEADING, REASON_HEADING, quote_text
from discuss_guard.decisions.read import is_at_top, own_statuses, read_decision
from discuss_guard.decisions.record_text import own_fields
from discuss_guard.decisions.status import CHINESE_CHARACTER, Status, status_like, status_of, superseded_like
from discuss_guard.markdown.commonmark import Edit, Span
from discuss_guard.markdown.document import Document, escape_text
from discuss_guard.markdown.fields import Field, FieldName
from discuss_guard.markdown.front_matter import read_value
from discuss_guard.markdown.parser import BlockKind
from discuss_guard.outline.items import Item
from discuss_guard.text.wording import one_line, shorten

_MAX_TITLE = 80
_MAX_CHINESE_WORD = 3
_NO_SUCCESSOR = r"(?i)\W*(?:none|null|n/?a|tbd|无)?\W*"


def decision_text(title: str, date: str, items: Sequence[Item], reason: str) -> str:
    """`title` and `reason` are Markdown."""
    paragraphs = [f"# {title}", f"- Status: Confirmed\n- Date: {date}"]
    if items:
        paragraphs += [f"## {QUOTES_HEADING}", "\n".join(f"- {quote_text(item)}" for item in items)]
    paragraphs += [f"## {REASON_HEADING}", reason_as_text(reason)]
    return "\n\n".join(paragraphs) + "\n"


def reason_as_text(reason: str) -> str:
    """The reason, with its headings escaped if they would give the decision a status or another field."""
    above = f"# Title\n\n## {REASON_HEADING}\n\n"
    document = Document(above + reason)
    if all(field.name is FieldName.OTHER for field in own_fields(document)):
        return reason
    spans = [heading.span for heading in document.headings[2:]]
    edits = [(span, escape_text(one_line(document.text[slice(*span)]))) for span in spans]
    return document.edited(edits).removeprefix(above)


def as_code_block(sources: Sequence[str]) -> str:
    """Markdown as it was written, in a form in which its links and fields do not count."""
    text = "\n".join(re.sub(r"\r\n?", "\n", source) for source in sources)
    fence = "```" + max(re.findall("`*", text), key=len)
    return f"{fence}markdown\n{text}\n{fence}"


def with_title(text: str) -> str:
    """A new decision's text. If its title was left empty in the editor, the reason's first line becomes the title."""
    first_line, _, rest = text.partition("\n")
    if first_line.strip() != "#":
        return text
    reason = rest.partition(f"## {REASON_HEADING}")[2].strip()
    title = shorten(reason.partition("\n")[0].strip(), _MAX_TITLE)
    return f"# {title}\n{rest}"


def with_dated_line(document: Document, date: str, line: str) -> str:
    return _with_last_paragraph(document, f"{date}: {line}")


def with_last_section(document: Document, section: str) -> str:
    """Appends the section, unless it is empty or the document has it already."""
    has_it = section.replace("\n", document.line_end) in document.text
    return document.text if has_it else _with_last_paragraph(document, section)


def _with_last_paragraph(document: Document, paragraph: str) -> str:
    end = Span(0, len(document.text.rstrip())).after
    return document.edited([(end, f"\n\n{paragraph}")])


def supersedes_fields(links: Sequence[str]) -> list[str]:
    return [f"Supersedes: {link}" for link in links]


def applies_to_fields(globs: Sequence[str]) -> list[str]:
    """In inline code, so that no star reads as emphasis."""
    return [f"Applies to: {', '.join(f'`{glob}`' for glob in globs)}"] if globs else []


def with_fields(document: Document, lines: Sequence[str]) -> str:
    """A decision's text, with more fields. They go below a date that is a bullet, or else below the title."""
    if not lines:
        return document.text
    fields = "\n".join(f"- {line}" for line in lines)
    dates = [field.block for field in own_fields(document) if field.name is FieldName.DATE and field.block]
    if not dates or dates[0].kind is not BlockKind.ENTRY:
        return document.edited([_below_title(document, fields)])
    return document.edited([(dates[0].span.after, f"\n{fields}")])


def with_status(document: Document, status: Status, neighbours: Iterable[Document]) -> str:
    """The decision's text with this status, in its neighbours' word for it. No word of a remark is lost."""
    if read_decision(document).status is status:
        return document.text
    used = [text for neighbour in neighbours if (text := read_decision(neighbour).status_text)]
    statuses = own_statuses(document, own_fields(document))
    if not statuses:
        return document.edited([_below_title(document, f"Status: {status_like('', status, used)}")])
    edits: list[Edit] = []
    for field in _same_status(statuses):
        edits += _status_edits(document, field, status_like(field.value.text, status, used))
    return document.edited(edits)


def with_superseded_status(document: Document, link: str, *, is_partly: bool = False) -> str:
    """The decision's text, with a status that names its successor by `link`. No word of a remark is lost."""
    if is_adrkit_record(document):
        return _with_adrkit_successor(document, link, is_partly)
    fields = own_fields(document)
    statuses = own_statuses(document, fields)
    if is_partly and statuses and status_of(statuses[0].value) is Status.PARTLY_SUPERSEDED:
        return document.text
    edits: list[Edit] = []
    for field in _same_status(statuses):
        edits += _status_edits(document, field, superseded_like(field.value.text, link, is_partly))
    for field in () if is_partly else fields:
        is_blank = re.fullmatch(_NO_SUCCESSOR, field.value.characters) and not field.value.links
        if field.name is FieldName.SUPERSEDED_BY and is_blank and is_at_top(document, field):
            value = link if field.block else json.dumps(link, ensure_ascii=False)  # YAML needs the quotes
            edits.append(_with_value(document, field, value))
    if not statuses:
        edits.append(_below_title(document, f"Status: {superseded_like('', link, is_partly)}"))
    return document.edited(edits)


def _with_adrkit_successor(document: Document, link: str, is_partly: bool) -> str:
    """Its status can hold no link, and has no word for "partly". So a line below the title says both."""
    line = superseded_like("", link, is_partly)
    if line not in document.text:
        document = Document(document.edited([_below_title(document, line)]))
    return document.text if is_partly else with_successor_keys(document, link)


def _same_status(statuses: Sequence[Field]) -> list[Field]:
    """The first status field, and those that repeat it or say "Accepted". Others are not the decision's status."""
    texts = {first.value.text.casefold() for first in statuses[:1]}
    known = {Status.CONFIRMED, *(status_of(first.value) for first in statuses[:1])} - {Status.OTHER}
    return [field for field in statuses if field.value.text.casefold() in texts or status_of(field.value) in known]


def _status_edits(document: Document, field: Field, new: str) -> Iterator[Edit]:
    source = document.text[slice(*field.span)]
    has_remark = _has_remark(field)
    if field.block is None:
        data = read_value(source, Span(0, len(source))).data  # unlike the field's text, this has its links
        old = one_line(data if isinstance(data, str) else source)
        yield _with_value(document, field, _as_yaml(f"{new} (was {old})" if has_remark else new, source))
    elif has_remark:
        yield Span(field.span.start, field.span.start), f"{new} (was "
        yield field.span.after, ")"
    else:
        emphasis = re.fullmatch(r"([*_]*).*\1", source, re.DOTALL)
        around = emphasis[1] if emphasis else ""
        yield _with_value(document, field, around + new + around)


def _has_remark(status: Field) -> bool:
    """True if it says more than one word. Chinese has no spaces, so there the length tells."""
    words = re.findall(r"[^\W_]+", status.value.characters)
    chinese = re.findall(CHINESE_CHARACTER, status.value.characters)
    return len(words) > 1 or len(chinese) > _MAX_CHINESE_WORD or bool(status.value.links)


def _as_yaml(text: str, old_source: str) -> str:
    """The text as a scalar, in quotes if the old one had them, or if it needs them."""
    if old_source.startswith("'"):
        return "'" + text.replace("'", "''") + "'"
    is_plain = not old_source.startswith('"') and not re.search(r":\s| #|:$", text)
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def _with_value(document: Document, field: Field, value: str) -> Edit:
    span = field.span
    if span.start < span.end:
        return span, value
    if field.block and field.block.kind is BlockKind.HEADING:
        return field.block.span.after, f"\n\n{value}"
    return span, value if document.text[span.start - 1].isspace() else f" {value}"


def _below_title(document: Document, paragraph: str) -> Edit:
    """Without a title, it goes above the first text."""
    first_heading = next(iter(document.headings), None)
    if first_heading is None or (first_heading.level > 1 and first_heading is not document.blocks[0]):
        first_text = document.blocks[0].span if document.blocks else document.end
        above = document.text[: first_text.start].rstrip(" \t")  # the text keeps its indent
        gap = "" if not above or above.endswith(("\n", "\r")) else "\n\n"
        return Span(len(above), len(above)), f"{gap}{paragraph}\n\n"
    end = first_heading.span.after
    has_text_right_below = re.match(r"[ \t]*(?:\r\n|\r|\n)[ \t]*\S", document.text[end.start :])
    return end, f"\n\n{paragraph}\n" if has_text_right_below else f"\n\n{paragraph}"
