"""Writes the snapshot's YAML. PyYAML's emitter alone would take longer than the whole hook may."""

import json
import re
from collections.abc import Iterator, Mapping

_LOOKS_LIKE_ANOTHER_TYPE = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}
_quote = json.JSONEncoder(ensure_ascii=False).encode


def block(mapping: Mapping[object, object], depth: int, indent: str = "") -> Iterator[str]:
    """Lines in block style down to `depth`, and in flow style below it."""
    for key, value in mapping.items():
        label = _key(key, f"\n{indent}")
        if depth > 1 and value and isinstance(value, dict):
            yield f"{indent}{label}:\n"
            yield from block(value, depth - 1, f"{indent}  ")
        elif value and isinstance(value, list) and isinstance(value[0], dict):
            yield f"{indent}{label}:\n"
            yield from (f"{indent}- {flow(item)}\n" for item in value)
        else:
            yield f"{indent}{label}: {flow(value)}\n"


def flow(value: object) -> str:
    """For what JSON can hold."""
    if isinstance(value, str):
        return _quote(value) if value.isprintable() else re.sub(r"[^ -~]", _escape, _quote(value))
    if isinstance(value, dict):
        return "{" + ", ".join([f"{_key(key, ' ')}: {flow(item)}" for key, item in value.items()]) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, float):
        text = repr(value)
        return text if "." in text else text.replace("e", ".0e")  # YAML 1.1 reads 1e-05 as text
    return str(value) if type(value) is int else _quote(value)


def _key(key: object, gap: str) -> str:
    plain = isinstance(key, str) and key.isidentifier() and key.isascii()
    text = str(key) if plain and str(key).lower() not in _LOOKS_LIKE_ANOTHER_TYPE else flow(key)
    return text if len(text) < 250 else f"? {text}{gap}"  # a key over 1,024 bytes needs the explicit form


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
