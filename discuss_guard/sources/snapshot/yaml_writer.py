"""Writes YAML for values that JSON can hold. Importing PyYAML takes about 35 ms, as long as a whole turn."""

import functools
import json
import re
from collections.abc import Iterator, Mapping

_READ_AS_ANOTHER_TYPE = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def block(mapping: Mapping[str, object], depth: int, indent: str = "") -> Iterator[str]:
    """The mapping's text in pieces, in block style down to `depth` and in flow style below it."""
    for key, value in mapping.items():
        label = indent + _key(key)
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
        return _as_json(value) if value.isprintable() else re.sub(r"[^ -~]", _escape, _as_json(value))
    if isinstance(value, dict):
        entries = [f"{_key(key)}: {flow(item)}" for key, item in value.items()]
        return "{" + ", ".join(entries) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, float):
        text = repr(value)
        return text if "." in text else text.replace("e", ".0e")  # YAML 1.1 reads 1e-05 as text
    return str(value) if type(value) is int else _as_json(value)


@functools.lru_cache(64)
def _key(key: str) -> str:
    is_plain = key.isidentifier() and key.isascii() and key.lower() not in _READ_AS_ANOTHER_TYPE
    return key if is_plain else flow(key)


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
