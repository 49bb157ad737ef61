"""Writes a new ADR in the style of its neighbours: their file name, their title, and their place for the status."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from discuss_guard.decisions.edits import applies_to_fields
from discuss_guard.decisions.ids import ID_BEFORE_TITLE, NumberedName, name_in_style, next_number, numbered_names, slug
from discuss_guard.decisions.read import is_at_top, own_statuses
from discuss_guard.decisions.record_text import own_fields
from discuss_guard.decisions.status import Status, status_like
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.fields import Field, FieldName
from discuss_guard.markdown.parser import BlockKind

_DATED_NAME = r"(?:19|20)\d\d(-?)\d\d\1\d\d(?=([-_]))"
# As adr-tools writes them.
_FIRST_NAME = NumberedName("0001-title.md", "", "", range(1, 2), 4, "-title.md")
_FIRST_TEXT = "# 1. Title\n\nDate: 2026-01-30\n\n## Status\n\nAccepted\n"


class NewAdr(NamedTuple):
    number: int | None
    date: str
    supersedes: Sequence[str]
    """Links, in Markdown."""
    applies_to: Sequence[str]
    status: Status


def newest_first(names: Sequence[str]) -> list[str]:
    """The names of one folder, by number or by date."""
    numbers = {name.name: name.numbers.stop for name in numbered_names(names)}

    def recency(name: str) -> tuple[bool, int, str]:
        is_dated = re.match(_DATED_NAME, name) is not None
        return is_dated, numbers.get(name, -1), name

    return sorted(names, key=recency, reverse=True)


def next_adr_name(newest: str | None, taken: Iterable[str], title: str, date: str) -> str:
    """`newest` is a file's name, and `taken` has every name that holds a number."""
    dated = re.match(_DATED_NAME, newest or "")
    if dated:
        date_separator, joiner = dated.groups()
        return f"{date.replace('-', date_separator)}{joiner}{slug(title, joiner) or 'decision'}.md"
    numbered = numbered_names(taken)
    style = next((name for name in numbered if name.name == newest), None)
    if newest and style is None:
        return f"{slug(title) or 'decision'}.md"
    return name_in_style(style or _FIRST_NAME, next_number(numbered), title)


def as_adr(plain: Document, neighbours: Iterable[Document], adr: NewAdr) -> str:
    """`plain` is a decision as `decide` writes it. `neighbours` are the other ADRs, the newest first."""
    neighbour = next(iter(neighbours), None) or Document(_FIRST_TEXT)
    title, body = _title_and_body(plain)
    title = _id_like(neighbour, adr.number) + title
    status = next(iter(own_statuses(neighbour, own_fields(neighbour))), None)
    is_in_front_matter = status.block is None if status else bool(neighbour.front_matter_text)
    if is_in_front_matter:
        top = [_front_matter(neighbour, status, title, adr), f"# {title}"]
    else:
        top = [f"# {title}", *_field_paragraphs(neighbour, status, adr)]
    return "\n\n".join([*top, body]).rstrip().replace("\n", neighbour.line_end) + neighbour.line_end


def _title_and_body(plain: Document) -> tuple[str, str]:
    """The title's Markdown, and the rest without the status and the date."""
    heading = next((block for block in plain.blocks[:1] if block.level and block.text), None)
    fields = [field for field in own_fields(plain) if field.name in (FieldName.STATUS, FieldName.DATE)]
    blocks = {field.block for field in fields if field.block and is_at_top(plain, field)}
    spans = [block.span for block in filter(None, [heading, *blocks])]
    title = plain.text[slice(*heading.inline.stripped().span)] if heading else "Decision"
    return title, plain.edited((span, "") for span in spans).replace("\r\n", "\n").strip()


def _id_like(neighbour: Document, number: int | None) -> str:
    """What stands before a title's words, such as "5. " or "ADR-0005: "."""
    old = re.match(ID_BEFORE_TITLE, neighbour.headings[0].text) if neighbour.headings else None
    if old is None or number is None:
        return ""
    return re.sub(r"\d+", lambda digits: with_width_of(digits[0], number), old[0], count=1)


def with_width_of(old: str, number: int) -> str:
    """The number, padded with zeros if the digits in `old` are."""
    return str(number).zfill(len(old) if old.startswith("0") else 1)


def _status_like(status: Field | None, adr: NewAdr) -> str:
    old = status.value.text if status else ""
    return status_like(old, adr.status, ["Confirmed"] if "confirmed" in old.lower() else [])


def _front_matter(neighbour: Document, status: Field | None, title: str, adr: NewAdr) -> str:
    source = neighbour.text[slice(*status.span)] if status else ""
    quote = source[0] if source.startswith(("'", '"')) else ""
    lines = [f"title: {json.dumps(title, ensure_ascii=False)}"] if neighbour.front_matter("title") else []
    lines += [
        f"status: {quote}{_status_like(status, adr) if status else _status_like(None, adr).lower()}{quote}",
        f"date: {adr.date}",
    ]
    for key, values in (("supersedes", adr.supersedes), ("applies-to", adr.applies_to)):
        if values:
            lines.append(f"{key}: {json.dumps(list(values), ensure_ascii=False)}")
    return "\n".join(["---", *lines, "---"])


def _field_paragraphs(neighbour: Document, status: Field | None, adr: NewAdr) -> list[str]:
    accepted = _status_like(status, adr)
    others = [f"Date: {adr.date}", *applies_to_fields(adr.applies_to)]
    block = status.block if status else None
    if status and block and block.level and status.value_block is not block:
        heading = f"{'#' * block.level} {block.text}"
        return [*others, heading, accepted, *(f"Supersedes {link}" for link in adr.supersedes)]

    fields = [f"Status: {accepted}", *others, *(f"Supersedes: {link}" for link in adr.supersedes)]
    pairs = [field.split(": ", 1) for field in fields]
    if block and block.kind in (BlockKind.ROW, BlockKind.TABLE_HEAD):
        rows = [f"| {label} | {value} |" for label, value in pairs]
        return ["\n".join(["| Field | Value |", "|---|---|", *rows])]
    form = _form_of_line(neighbour, status) if status else "- {}: "
    lines = [form.replace("{}", label) + value for label, value in pairs]
    return ["\n".join(lines)] if block is None or block.kind is BlockKind.ENTRY else lines


def _form_of_line(neighbour: Document, status: Field) -> str:
    """What stands before the status in its line, with {} for the label, as in "* **{}:** "."""
    before = neighbour.text[: status.span.start].splitlines()[-1]
    form = re.fullmatch(r"((?:[-*+>] +)?)(\*\*|)[^*:：]+(\2[:：]|[:：]\2) *", before)
    if form is None:
        return "- {}: "
    bullet, bold, after_label = form.groups()
    return f"{bullet}{bold}{{}}{after_label} "
