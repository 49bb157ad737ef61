"""Glob matching, for records' names and for discussions' keys.

Every edit turn matches these, and importing pathspec takes 50 ms, longer than a quiet hook.
"""

import fnmatch
import re
from collections.abc import Iterable

_TOKEN = r"(?s)\*\*/|\*\*|\[!?[^\]/]+\]|."
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def name_pattern(globs: Iterable[str]) -> re.Pattern[str]:
    """A pattern to `fullmatch` lower-case names with. `*` stays within one folder, and `**` crosses folders."""
    choices = []
    for glob in globs:
        tokens = re.findall(_TOKEN, glob.lower())
        choices.append("".join(map(_translate, tokens)))
    return re.compile("|".join(choices), re.DOTALL)


def matches_key(key: str, glob: str) -> bool:
    """True if the glob matches the whole key, its date folder or its topic."""
    texts = (key, *key.split("/"))
    if glob in texts:
        return True
    return has_magic(glob) and any(fnmatch.fnmatchcase(text, glob) for text in texts)


def has_magic(text: str) -> bool:
    """True if the text would be read as a glob."""
    return "*" in text or "?" in text or "[" in text


def _translate(token: str) -> str:
    if token in _WILDCARDS:
        return _WILDCARDS[token]
    if len(token) == 1:
        return re.escape(token)
    character_class = fnmatch.translate(token)[:-2]  # less its end-of-text anchor
    return f"(?!/){character_class}"
