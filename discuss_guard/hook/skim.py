"""Picks the fields out of a payload that is too large to parse, as when it holds a large file's text."""

import json
import re
from collections.abc import Iterator

_MAX_FIELDS = 200
_TEXT_START = rb'"(?:[^"\\]|\\[^u]|\\u[0-9a-fA-F]{4}){0,4096}'
# A file's text cannot pass for a field, since the quotes in it are escaped.
_FIELD = re.compile(rb'"(?P<name>\w{1,40})"\s?:\s?(?:(?P<text>%b)|(?P<list>\[[^][{}]{0,4096}\]))?' % _TEXT_START)
_LONGEST_FIELD = 32 << 10


def skim(start: bytes, rest: Iterator[bytes]) -> Iterator[tuple[str, object]]:
    """The first field of each name, at any depth. A text is cut short. Any other value but a short list is None."""
    seen: set[bytes] = set()
    for field in _fields(start, rest):
        if field["name"] not in seen and len(seen) < _MAX_FIELDS:
            seen.add(field["name"])
            yield field["name"].decode(), _value(field)


def _fields(start: bytes, rest: Iterator[bytes]) -> Iterator[re.Match[bytes]]:
    pending = start
    for chunk in rest:
        pending += chunk
        end = max(len(pending) - _LONGEST_FIELD, 0)  # a field that starts later may go on in the next chunk
        yield from (field for field in _FIELD.finditer(pending) if field.start() < end)
        pending = pending[end:]
    yield from _FIELD.finditer(pending)


def _value(field: re.Match[bytes]) -> object:
    source = field["text"] + b'"' if field["text"] else field["list"] or b"null"
    try:
        return json.loads(source.decode(errors="replace"))
    except ValueError:
        return None
