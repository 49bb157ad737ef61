"""Chooses the discussions to check."""

import os
import posixpath
import unicodedata
from collections.abc import Collection

from discuss_guard.check.loaded import LoadedDiscussions
from discuss_guard.check.options import CheckOptions
from discuss_guard.check.result import Scope
from discuss_guard.errors import GuardError
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.paths import relative
from discuss_guard.text.wording import did_you_mean


def keys_to_count(options: CheckOptions, loaded: LoadedDiscussions, changed_keys: Collection[str]) -> set[str]:
    """The discussions in scope. For Scope.ACTIVE that is every one, as only history tells which are active."""
    match options.scope:
        case Scope.NAMED:
            return _named_keys(options, loaded)
        case Scope.BASE | Scope.STAGED:
            return set(changed_keys)
        case Scope.ALL | Scope.ACTIVE:
            return set(loaded.files)


def find_key(word: str, keys: Collection[str], workspace: Workspace, start: str) -> str:
    """The key that a KEY argument means, when it is typed in the folder `start`."""
    as_path = relative(os.path.realpath(os.path.join(start, word)), workspace.folder)
    return _resolve_key(word, keys, workspace.root, as_path)


def _named_keys(options: CheckOptions, loaded: LoadedDiscussions) -> set[str]:
    try:
        return {find_key(word, loaded.files, loaded.workspace, options.start) for word in options.keys}
    except GuardError as error:  # it may be one that we could not read
        raise GuardError(" ".join([str(error), *loaded.unchecked])) from None


def _resolve_key(word: str, keys: Collection[str], root: str, word_as_path: str) -> str:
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
