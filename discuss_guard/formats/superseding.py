"""Marks a decision as superseded, in the file's own style."""

import re

from discuss_guard.formats.decision import lines_outside_code, own_status_fields, references, title_index
from discuss_guard.markdown.commonmark import without_front_matter
from discuss_guard.markdown.fields import Field, FieldName, read_fields
from discuss_guard.text.encoding import decode, encode_like


def with_superseded_status(data: bytes, link: str) -> bytes:
    """The decision's bytes, with a status that names its successor by `link`."""
    parts = re.split(r"(\r\n|\r|\n)", decode(data))
    texts, line_ends = parts[::2], [*parts[1::2], ""]
    line_end = line_ends[0] or "\n"
    lines = lines_outside_code(data)
    body = without_front_matter("\n".join(lines)).split("\n")
    fields = list(read_fields(lines))
    statuses = own_status_fields(fields, lines)

    for field in reversed(fields):  # from the end, as two fields can share a line
        index = field.value_index
        is_in_front_matter = body[index] != lines[index]  # `body` has it blanked
        is_own_status = field in statuses
        if is_in_front_matter:
            field = field._replace(value=field.value.partition(" #")[0].rstrip())
        if is_own_status:
            texts[index] = _with_value(texts[index], field, _new_status(field.value, link), line_end)
        elif field.name == FieldName.SUPERSEDED_BY and not references(field.value):
            texts[index] = _with_value(texts[index], field, f'"{link}"' if is_in_front_matter else link, line_end)
    if not statuses:
        _add_status(texts, body, f"Status: Superseded by {link}", line_end)
    return encode_like("".join(text + end for text, end in zip(texts, line_ends, strict=True)), data)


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
    if len(words) > 1:
        new += f" (was {old.strip(quote)})"
    return f"{quote}{new}{quote}"


def _with_value(line: str, field: Field, value: str, line_end: str) -> str:
    before, after = line[: field.column], line[field.column + len(field.value) :]
    if not field.value and not before.rstrip("* ").endswith((":", "：", "|")):
        return f"{line}{line_end}{line_end}{value}"  # under an empty "## Status"
    if not field.value and not before.endswith(" "):
        before += " "
    return before + value + after


def _add_status(texts: list[str], body: list[str], status: str, line_end: str) -> None:
    """Adds it below the title, or else above the first line of text. `body` has the front matter blanked."""
    index = title_index(body)
    if index is None:
        first_text = next((number for number, line in enumerate(body) if line.strip()), len(body) - 1)
        texts[first_text] = f"{status}{line_end}{line_end}{texts[first_text]}"
        return
    if not body[index].lstrip().startswith("#"):
        index += 1  # the title's underline
    texts[index] += f"{line_end}{line_end}{status}"
    if "".join(body[index + 1 : index + 2]).strip():
        texts[index] += line_end
