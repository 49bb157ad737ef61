"""Finds the discussion that a KEY argument means."""

import posixpath
import unicodedata
from collections.abc import Collection

from discuss_guard.core.errors import GuardError
from discuss_guard.core.wording import did_you_mean


def resolve_key(word: str, keys: Collection[str], root: str, as_path: str) -> str:
    """`word` is a key, a path or a topic. `as_path` is what it is, taken as a path, relative to the workspace."""
    if word in keys:
        return word
    by_spelling = {_spelling(key): key for key in keys}
    wanted = _spelling(word)
    under_root = [path.removeprefix(f"{root}/") for path in (_spelling(as_path), wanted) if path.startswith(f"{root}/")]
    for path in under_root:
        parts = path.split("/")
        for key in ("/".join(parts[:2]), parts[0]):
            if key in by_spelling:
                return by_spelling[key]
    fits = [key for spelling, key in by_spelling.items() if wanted in (spelling, spelling.rpartition("/")[2])]
    if len(fits) > 1:
        raise GuardError(f"{word} is the topic of several discussions. Name one of: {', '.join(sorted(fits))}")
    if not fits:
        cure = did_you_mean(word, sorted(keys)) if keys else f"There is none under {root}."
        raise GuardError(f"no discussion is called {word}. {cure}")
    return fits[0]


def _spelling(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(path.replace("\\", "/")))
