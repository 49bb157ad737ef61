"""Chooses the discussions to check."""

import os
from collections.abc import Collection

from discuss_guard.check.keys import resolve_key
from discuss_guard.check.loaded import LoadedDiscussions
from discuss_guard.check.options import CheckOptions
from discuss_guard.check.result import Scope
from discuss_guard.errors import GuardError
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.paths import relative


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
    return resolve_key(word, keys, workspace.root, as_path)


def _named_keys(options: CheckOptions, loaded: LoadedDiscussions) -> set[str]:
    try:
        return {find_key(word, loaded.files, loaded.workspace, options.start) for word in options.keys}
    except GuardError as error:  # it may be one that we could not read
        raise GuardError(" ".join([str(error), *loaded.unchecked])) from None
