"""Writes a new ADR in the style of its neighbours: their file name, their title, and their place for the status."""

import itertools
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from discuss_guard.decisions.adr_front_matter import id_like, own_keys, supersedes_key
from discuss_guard.decisions.edits import applies_to_fields, supersedes_fields
from discuss_guard.decisions.ids import NumberedName, name_in_style, next_number, numbered_names, slug
from discuss_guard.decisions.pattern_edits import with_patterns
from discuss_guard.decisions.patterns import pattern_keys
from discuss_guard.decisions.read import is_at_top, own_statuses, read_decision
from discuss_guard.decisions.record_text import own_fields
from discuss_guard.decisions.status import Status, status_like
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.fields import Field, FieldName, field_name
from discuss_guard.markdown.parser import BlockKind

_DATED_NAME = r"(?:19|20)\d\d(-?)\d\d\1\d\d(?=([-_]))"
_MAX_NEIGHBOURS = 20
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
    models = sorted(itertools.islice(neighbours, _MAX_NEIGHBOURS), key=_lacks_status) or [Document(_FIRST_TEXT)]
    neighbour = models[0]
    title, body = _title_and_body(plain)
    statuses = own_statuses(neighbour, own_fields(neighbour))
    word = _status_like(next(iter(statuses), None), adr)
    supersedes = supersedes_key(models, adr.supersedes)
    keys = own_keys(neighbour, adr.number, title, word, adr.date) | supersedes
    has_pattern_key = bool(keys) and any(map(pattern_keys, models))

    in_keys = set(map(field_name, keys))
    in_body = next((status for status in statuses if status.block), None)
    fields = [f"Status: {word}"] if in_body or FieldName.STATUS not in in_keys else []
    fields += [] if FieldName.DATE in in_keys else [f"Date: {adr.date}"]
    fields += [] if has_pattern_key else applies_to_fields(adr.applies_to)
    fields += [] if supersedes else supersedes_fields(adr.supersedes)

    front_matter = "\n".join(["---", *(f"{key}: {value}" for key, value in keys.items()), "---"]) if keys else ""
    heading = f"# {id_like(neighbour.headings[0].text if neighbour.headings else '', adr.number)}{title}"
    paragraphs = filter(None, [front_matter, heading, *_field_paragraphs(neighbour, in_body, fields), body])
    text = "\n\n".join(paragraphs).rstrip().replace("\n", neighbour.line_end) + neighbour.line_end
    return with_patterns(Document(text), adr.applies_to, models) if has_pattern_key and adr.applies_to else text


def _lacks_status(neighbour: Document) -> bool:
    return read_decision(neighbour).status in (None, Status.OTHER)


def _title_and_body(plain: Document) -> tuple[str, str]:
    """The title's Markdown, and the rest without the status and the date."""
    heading = next((block for block in plain.blocks[:1] if block.level and block.text), None)
    fields = [field for field in own_fields(plain) if field.name in (FieldName.STATUS, FieldName.DATE)]
    blocks = {field.block for field in fields if field.block and is_at_top(plain, field)}
    spans = [block.span for block in filter(None, [heading, *blocks])]
    title = plain.text[slice(*heading.inline.stripped().span)] if heading else "Decision"
    return title, plain.edited((span, "") for span in spans).replace("\r\n", "\n").strip()


def _status_like(status: Field | None, adr: NewAdr) -> str:
    old = status.value.text if status else ""
    return status_like(old, adr.status, ["Confirmed"] if "confirmed" in old.lower() else [])


def _field_paragraphs(neighbour: Document, status: Field | None, fields: Sequence[str]) -> list[str]:
    """The fields, such as "Date: 2026-01-30", in the form of the `status` in the neighbour's body."""
    pairs = [field.split(": ", 1) for field in fields]
    block = status.block if status else None
    if status and block and block.level and status.value_block is not block:
        heading = f"{'#' * block.level} {block.text}"
        above = [f"{label}: {value}" for label, value in pairs if label not in ("Status", "Supersedes")]
        links = [f"Supersedes {value}" for label, value in pairs if label == "Supersedes"]
        return [*above, heading, dict(pairs)["Status"], *links]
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
