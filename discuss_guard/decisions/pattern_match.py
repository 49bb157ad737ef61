"""Matches paths against translated patterns. The context hook imports this, so it needs neither pathspec nor typing."""

import functools
import re

Pattern = tuple[str, str, bool]
"""(needed_text, expression, includes). Only a path that has `needed_text` can fit. A "!" pattern excludes."""

_compiled = functools.cache(re.compile)  # the cache of `re` holds only 512
_SPECIAL = frozenset("*?[]{}\\")


def fits(patterns: list[Pattern], path: str) -> bool:
    return _last_match_includes(patterns, path) is True


def excludes(patterns: list[Pattern], path: str) -> bool:
    return _last_match_includes(patterns, path) is False


def needed_names(glob: str) -> list[str]:
    """Folder and file names that every path which fits the glob has. What braces or brackets hold is left out."""
    before, brace, rest = glob.strip().replace("[", "{").replace("]", "}").partition("{")
    names = (f"{before}*{rest.rpartition('}')[2]}" if brace else before).split("/")
    return [name for name in names if name not in ("", ".") and _SPECIAL.isdisjoint(name)]


def _last_match_includes(patterns: list[Pattern], path: str) -> bool | None:
    """As in .gitignore, the last pattern that matches decides. None if none does."""
    for needed_text, expression, includes in reversed(patterns):
        if needed_text in path and _compiled(expression).search(path):  # compiling them all would take 50 ms
            return includes
    return None
