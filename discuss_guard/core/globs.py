"""Glob matching, for record names and for discussion keys."""

import fnmatch
from collections.abc import Iterable, Sequence


def matches_name(name: str, patterns: Iterable[str]) -> bool:
    """In any letter case. `*` stays within one folder, and `**` crosses folders."""
    parts = name.lower().split("/")
    return any(_matches(parts, pattern.lower().split("/")) for pattern in patterns)


def _matches(parts: Sequence[str], pattern: Sequence[str]) -> bool:
    if not parts or not pattern:
        return not parts and not pattern
    if pattern[0] == "**":
        return len(pattern) == 1 or any(_matches(parts[skip:], pattern[1:]) for skip in range(len(parts)))
    return _matches_part(parts[0], pattern[0]) and _matches(parts[1:], pattern[1:])


def _matches_part(text: str, pattern: str) -> bool:
    return text == pattern or (has_magic(pattern) and fnmatch.fnmatchcase(text, pattern))


def matches_key(key: str, pattern: str) -> bool:
    """Against the whole key, or just its date folder or its topic."""
    return any(_matches_part(text, pattern) for text in (key, *key.split("/")))


def has_magic(text: str) -> bool:
    return "*" in text or "?" in text or "[" in text
