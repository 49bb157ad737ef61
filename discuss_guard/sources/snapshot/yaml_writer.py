"""Writes YAML for values that JSON can hold. Importing PyYAML takes about 35 ms, as long as a whole turn."""

import functools
import json
import re
from collections.abc import Iterator, Mapping

_READ_AS_ANOTHER_TYPE = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_MAX_SIMPLE_KEY = 250  # characters, which keeps it under YAML's 1,024 bytes
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def block(mapping: Mapping[object, object], depth: int, indent: str = "") -> Iterator[str]:
    """The mapping's text in pieces, in block style down to `depth` and in flow style below it."""
    for key, value in mapping.items():
        label = indent + _key(key, f"\n{indent}")
        if depth > 1 and isinstance(value, dict) and value:
            yield f"{label}:\n"
            yield from block(value, depth - 1, f"{indent}  ")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield f"{label}:\n"
            yield "".join([f"{indent}- {flow(item)}\n" for item in value])
        else:
            yield f"{label}: {flow(value)}\n"


def flow(value: object) -> str:
    """The value on one line."""
    if isinstance(value, str):
        return _quoted(value)
    if isinstance(value, dict):
        entries = [f"{_key(key, ' ')}: {flow(item)}" for key, item in value.items()]
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, float):
        text = repr(value)
        return text if "." in text else text.replace("e", ".0e")  # YAML 1.1 reads 1e-05 as text
    return str(value) if type(value) is int else _as_json(value)


@functools.lru_cache(64)
def _key(key: object, space_before_colon: str) -> str:
    text = str(key)
    is_plain = text.isidentifier() and text.isascii() and text.lower() not in _READ_AS_ANOTHER_TYPE
    if not is_plain:
        text = flow(key)
    if len(text) < _MAX_SIMPLE_KEY:
        return text
    return f"? {text}{space_before_colon}"


def _quoted(text: str) -> str:
    if text.isprintable():
        return _as_json(text)
    return re.sub(r"[^ -~]", _escape, _as_json(text))


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
