"""The front matter of a new ADR: the keys that its neighbours have, with its own values, in their form."""

import json
import re
from collections.abc import Sequence

from discuss_guard.decisions.adrkit import TITLE_LENGTHS, is_adrkit_record, number_in_log
from discuss_guard.decisions.ids import ID_BEFORE_TITLE, DecisionId
from discuss_guard.errors import GuardError
from discuss_guard.markdown.document import Document, parse_line
from discuss_guard.markdown.fields import FieldName, field_name
from discuss_guard.markdown.front_matter import read_value

NUMBER_KEYS = ("id", "number")

_ORDER_KEYS = ("nav_order", "sidebar_position", "weight")
_SAME_FOR_ALL = ("schemaVersion", "layout", "parent", "type")


def own_keys(neighbour: Document, number: int | None, title: str, status: str, date: str) -> dict[str, str]:
    """Each key with its YAML. A list starts empty, and a key whose value we cannot know is left out."""
    if is_adrkit_record(neighbour) and len(parse_line(title).text) not in TITLE_LENGTHS:
        raise GuardError(f"adrkit takes a title of {TITLE_LENGTHS[0]} to {TITLE_LENGTHS[-1]} characters. Give another.")
    keys = {}
    for key, span in neighbour.front_matter_keys.items():
        value = read_value(neighbour.text, span)
        source = neighbour.text[slice(*value.span)]
        quote = source[0] if source.startswith(("'", '"')) else ""
        if key in (*NUMBER_KEYS, *_ORDER_KEYS) and number is not None and DecisionId.parse(str(value.data)):
            keys[key] = with_number(source, number)
        elif key == "title":
            keys[key] = json.dumps(id_like(str(value.data), number) + parse_line(title).text, ensure_ascii=False)
        elif field_name(key) is FieldName.STATUS:
            keys[key] = f"{quote}{status}{quote}"
        elif field_name(key) is FieldName.DATE or key == "created":
            keys[key] = f"{quote}{date}{quote}"
        elif isinstance(value.data, list):
            keys[key] = "[]"
        elif key in _SAME_FOR_ALL and isinstance(value.data, str):
            keys[key] = source
    return keys


def supersedes_key(neighbours: Sequence[Document], links: Sequence[str]) -> dict[str, str]:
    """The key with its YAML: ids where the neighbours write ids, and else links. Empty if they have no such key."""
    values = [
        (key, read_value(neighbour.text, span).data)
        for neighbour in neighbours
        for key, span in neighbour.front_matter_keys.items()
        if key.lower() == "supersedes"
    ]
    if is_adrkit_record(neighbours[0]):
        values = [("supersedes", ["0001"])]
    if not values or not links:
        return {}
    key, data = next((each for each in values if each[1]), values[0])
    example = str(data[0] if isinstance(data, list) and data else data)
    items = list(links)
    if DecisionId.parse(example):
        items = [with_number(example, number) for number in map(number_in_log, links) if number is not None]
    if len(items) < len(links):
        return {}
    is_scalar = isinstance(data, str) and len(items) == 1
    return {key: json.dumps(items[0] if is_scalar else items, ensure_ascii=False)}


def id_like(title: str, number: int | None) -> str:
    """What stands before a neighbour's title, such as "5. " or "ADR-0005: ", with this number."""
    old = re.match(ID_BEFORE_TITLE, title)
    return with_number(old[0], number) if old and number is not None else ""


def with_number(old: str, number: int) -> str:
    """The text with its first number replaced. If that had leading zeros, the new one is padded to its width."""
    digits = re.search(r"\d+", old)
    if digits is None:
        return old
    width = len(digits[0]) if digits[0].startswith("0") else 1
    return old.replace(digits[0], str(number).zfill(width), 1)
