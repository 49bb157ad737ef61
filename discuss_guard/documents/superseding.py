"""Marks a decision as superseded, in the file's own style."""

import re

from discuss_guard.documents.decision import lines_outside_code, references, title_index
from discuss_guard.documents.fields import Field, FieldName, read_fields
from discuss_guard.documents.markdown import without_front_matter
from discuss_guard.text.encoding import decode, encode_like


def superseded(data: bytes, link: str) -> bytes:
    """The decision's bytes, with a status that names its successor by `link`."""
    text = decode(data)
    parts = re.split(r"(\r\n|\r|\n)", text)  # lines and their ends, in turn
    line_end = parts[1] if len(parts) > 1 else "\n"
    lines = lines_outside_code(data)
    fields = list(read_fields(lines))
    statuses = [field for field in fields if field.name == FieldName.STATUS]

    for field in reversed(fields):  # from the end, as two fields can share a line
        index = 2 * field.value_index
        if field.name == FieldName.STATUS and field.value.casefold() == statuses[0].value.casefold():
            parts[index] = _with_value(parts[index], field, _new_status(field.value, link), line_end)
        elif field.name == FieldName.SUPERSEDED_BY and not references(field.value):
            parts[index] = _with_value(parts[index], field, link, line_end)
    if not statuses:
        _add_status(parts, lines, f"Status: Superseded by {link}", line_end)
    return encode_like("".join(parts), data)


def _new_status(old: str, link: str) -> str:
    """The new value, in the old one's language, letter case and quotes. A remark in the old one is kept."""
    quote = old[0] if old[:1] in ("'", '"') else ""
    words = re.findall(r"[^\W_]+", old)
    if words and not words[0].isascii():
        new = f"已被 {link} 取代"
    elif old.isupper():
        new = f"SUPERSEDED by {link}"
    elif old.islower():
        new = f"superseded by {link}"
    else:
        new = f"Superseded by {link}"
    if len(words) > 1 and "supersed" not in old.casefold():
        new += f" (was {old.strip(quote)})"
    return f"{quote}{new}{quote}"


def _with_value(line: str, field: Field, value: str, line_end: str) -> str:
    before, after = line[: field.column], line[field.column + len(field.value) :]
    if not field.value and not before.rstrip("* ").endswith((":", "：", "|")):
        return f"{line}{line_end}{line_end}{value}"  # under an empty "## Status"
    if not field.value and not before.endswith(" "):
        before += " "
    return before + value + after


def _add_status(parts: list[str], lines: list[str], status: str, line_end: str) -> None:
    """Adds it below the title, or else above the first line of text."""
    index = title_index(lines)
    if index is None:
        body = without_front_matter("\n".join(lines)).split("\n")
        first_text = next((number for number, line in enumerate(body) if line.strip()), len(body) - 1)
        parts[2 * first_text] = f"{status}{line_end}{line_end}{parts[2 * first_text]}"
        return
    if not lines[index].lstrip().startswith("#"):
        index += 1  # the title's underline
    parts[2 * index] += f"{line_end}{line_end}{status}"
    if "".join(lines[index + 1 : index + 2]).strip():
        parts[2 * index] += line_end
