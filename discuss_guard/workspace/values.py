"""Checks single values from a YAML document. A wrong one raises BadValue."""

from typing import Any

from discuss_guard.errors import BadValue
from discuss_guard.text.wording import shorten

KeyPath = tuple[object, ...]
"""The keys and list indexes that lead to a value."""


def whole_number(value: object, key_path: KeyPath) -> int:
    text = str(value).strip().removesuffix(".0")
    if not text.isdecimal() or len(text) > 9:
        raise wrong_value(value, key_path, "a whole number, 0 or more")
    return int(text)


def mapping(value: object, key_path: KeyPath) -> dict[Any, Any]:
    if not isinstance(value, dict):
        raise BadValue(key_path, f"{_name(key_path)} must be a mapping.")
    return value


def wrong_value(value: object, key_path: KeyPath, wanted: str) -> BadValue:
    found = "but is missing" if value is None else f"not {shorten(repr(value), 60)}"
    return BadValue(key_path, f"{_name(key_path)} must be {wanted}, {found}.")


def _name(key_path: KeyPath) -> object:
    return key_path[-1] if key_path else "the file"
