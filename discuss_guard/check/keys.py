"""Finds the discussion that a KEY argument means."""

import posixpath
import unicodedata
from collections.abc import Collection

from discuss_guard.errors import GuardError
from discuss_guard.text.wording import did_you_mean


def resolve_key(word: str, keys: Collection[str], root: str, word_as_path: str) -> str:
    """The key for `word`, which is a key, a path or a topic. `word_as_path` is relative to the workspace."""
    if word in keys:
        return word
    by_spelling = {_normalized(key): key for key in keys}
    wanted = _normalized(word)
    for path in (_normalized(word_as_path), wanted):
        for folder in _folders_below_root(path, root):
            if folder in by_spelling:
                return by_spelling[folder]

    fits = [key for spelling, key in by_spelling.items() if wanted in (spelling, posixpath.basename(spelling))]
    if len(fits) == 1:
        return fits[0]
    if fits:
        raise GuardError(f"{word} is the topic of several discussions. Name one of: {', '.join(sorted(fits))}")
    if keys:
        raise GuardError(f"no discussion is called {word}. {did_you_mean(word, sorted(keys))}")
    raise GuardError(f"no discussion is called {word}. There is none under {root}.")


def _folders_below_root(path: str, root: str) -> list[str]:
    """The keys of the discussions that `path` could be in."""
    if not path.startswith(f"{root}/"):
        return []
    parts = path.removeprefix(f"{root}/").split("/")
    return ["/".join(parts[:2]), parts[0]]


def _normalized(path: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(path.replace("\\", "/")))
