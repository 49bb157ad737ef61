"""Glob matching, for records' names and for discussions' keys.

Every edit turn matches these, and importing pathspec takes 50 ms, longer than a quiet hook.
"""

import fnmatch
import re
from collections.abc import Iterable

_TOKEN = r"(?s)\*\*/|\*\*|(?P<set>\[!?[^\]/]+\])|."
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def name_pattern(globs: Iterable[str]) -> re.Pattern[str]:
    """A pattern to `fullmatch` lower-case names with. `*` stays within one folder, and `**` crosses folders."""
    choices = [re.sub(_TOKEN, _translate, glob.lower()) for glob in globs]
    return re.compile("|".join(choices), re.DOTALL)


def matches_key(key: str, glob: str) -> bool:
    """True if the glob matches the whole key, its date folder or its topic."""
    return any(text == glob or fnmatch.fnmatchcase(text, glob) for text in (key, *key.split("/")))


def has_magic(text: str) -> bool:
    """True if the text would be read as a glob."""
    return "*" in text or "?" in text or "[" in text


def _translate(token: re.Match[str]) -> str:
    if token["set"]:
        return "(?!/)" + fnmatch.translate(token["set"])[:-2]  # less its end-of-text anchor
    return _WILDCARDS.get(token[0], re.escape(token[0]))
