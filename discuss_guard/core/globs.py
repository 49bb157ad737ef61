"""Glob matching, for record names and for discussion keys."""

import fnmatch
import re
from collections.abc import Iterable

_TOKENS = r"\*\*/|\*\*|\[!?[^\]/]+\]|."
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def name_pattern(globs: Iterable[str]) -> re.Pattern[str]:
    """For `fullmatch` on a lower-case name. `*` stays within one folder, and `**` crosses folders."""
    choices = ("".join(map(_translate, re.findall(_TOKENS, glob.lower(), re.DOTALL))) for glob in globs)
    return re.compile("|".join(choices), re.DOTALL)


def _translate(token: str) -> str:
    if len(token) > 2 and token[0] == "[":
        return "(?!/)" + fnmatch.translate(token)[:-2]  # less its end-of-text anchor
    return _WILDCARDS.get(token) or re.escape(token)


def matches_key(key: str, glob: str) -> bool:
    """Against the whole key, or just its date folder or its topic."""
    texts = (key, *key.split("/"))
    return glob in texts or (has_magic(glob) and any(fnmatch.fnmatchcase(text, glob) for text in texts))


def has_magic(text: str) -> bool:
    return "*" in text or "?" in text or "[" in text
