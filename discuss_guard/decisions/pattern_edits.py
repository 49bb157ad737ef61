"""Replaces the patterns that a decision declares, where they stand and in their form."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from discuss_guard.decisions.edits import applies_to_fields, with_fields
from discuss_guard.decisions.patterns import (
    ADRKIT_KEY,
    adrkit_globs,
    pattern_fields,
    pattern_keys,
    read_patterns,
    values_of,
)
from discuss_guard.errors import GuardError
from discuss_guard.markdown.commonmark import Edit, Span
from discuss_guard.markdown.document import Document
from discuss_guard.markdown.fields import Field
from discuss_guard.markdown.key_edits import list_edits, set_key
from discuss_guard.markdown.parser import BlockKind


def with_patterns(document: Document, globs: Sequence[str], neighbours: Iterable[Document]) -> str:
    """Its text with these patterns alone. If it has no place for them, they go where its neighbours have theirs."""
    globs = list(dict.fromkeys(globs))
    if read_patterns(document).globs == globs:
        return document.text
    keys, fields = pattern_keys(document), pattern_fields(document)
    if globs and not keys and not fields and document.front_matter_keys:
        keys = next(filter(None, map(pattern_keys, neighbours)), [])[:1]
        last_key = list(document.front_matter_keys)[-1]
        document = Document(document.edited(set_key(document, key, "[]", last_key) for key in keys))

    edits: list[Edit] = []
    unplaced = expected = globs
    for key in keys:
        if key == ADRKIT_KEY and unplaced:
            expected = adrkit_globs([*map(_adrkit_entry, unplaced)])
        edits += _key_edits(document, key, unplaced)
        unplaced = []
    for field in fields:
        edits += _field_edits(document, field, unplaced)
        unplaced = []
    text = with_fields(Document(document.edited(edits)), applies_to_fields(unplaced))
    if sorted(read_patterns(Document(text)).globs) != sorted(expected):
        raise GuardError("the decision's patterns are in a form that cannot be edited safely. Change them by hand.")
    return text


def _key_edits(document: Document, key: str, globs: Sequence[str]) -> list[Edit]:
    if key != ADRKIT_KEY:
        return list_edits(document, key, [json.dumps(glob, ensure_ascii=False) for glob in globs], lambda _: False)
    value = document.front_matter(key)
    old = adrkit_globs(value.data) if value and isinstance(value.data, list) else []
    entries = {glob: entry for entry in map(_adrkit_entry, globs) for glob in adrkit_globs([entry])}
    items = [_as_adrkit_item(entry) for glob, entry in entries.items() if glob not in old]
    # An entry about a package or another repository gives no glob, so it stays.
    return list_edits(document, key, items, lambda entry: set(adrkit_globs([entry])) <= set(entries))


def _adrkit_entry(glob: str) -> dict[str, object]:
    """adrkit's patterns start at the top, and fit only files."""
    pattern = glob.removeprefix("!")
    if "/" not in pattern.rstrip("/"):
        pattern = f"**/{pattern}"
    if pattern.endswith("/"):
        pattern += "**"
    return {"pattern": re.sub(r"^\.?/", "", pattern), "negate": glob.startswith("!")}


def _as_adrkit_item(entry: dict[str, object]) -> str:
    negation = ", negate: true" if entry["negate"] else ""
    return f"{{type: path, pattern: {json.dumps(entry['pattern'], ensure_ascii=False)}{negation}}}"


def _field_edits(document: Document, field: Field, globs: Sequence[str]) -> Iterator[Edit]:
    assert field.block
    spans = [value.span for value in values_of(field, document)]
    codes = [f"`{glob}`" for glob in globs]
    if not spans:
        gap = "\n\n" if field.block.level else " "
        yield field.span, gap + ", ".join(codes) if codes else ""
        return
    values = Span(spans[0].start, spans[-1].end)
    if codes:
        is_list = (
            field.value_block and field.value_block is not field.block and field.value_block.kind is BlockKind.ENTRY
        )
        bullet = re.split("[\r\n]", document.text[: values.start])[-1]
        yield values, (f"\n{bullet}" if is_list else ", ").join(codes)
    elif field.block.kind is BlockKind.TABLE_HEAD:
        yield values, ""
    else:
        yield _whole_field(document, Span(field.label.span.start, values.end)), ""


def _whole_field(document: Document, field: Span) -> Span:
    """With its markup. If nothing else is on its lines, with those and the line ends before them."""
    before, after = document.text[: field.start], document.text[field.end :]
    line_start = re.split("[\r\n]", before)[-1]
    line_rest = re.split("[\r\n]", after, maxsplit=1)[0]
    if re.search(r"[^\W_]", line_start + line_rest):
        return Span(len(before.rstrip("*_").rstrip(" ")), field.end)
    start, end = field.start - len(line_start), field.end + len(line_rest)
    line_end = re.match(r"(?:\r\n?|\n)(?=[ \t]*\S)", document.text[end:])
    return Span(start, end + line_end.end()) if line_end else Span(len(document.text[:start].rstrip("\r\n")), end)
