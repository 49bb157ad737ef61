"""Chooses the discussions to check."""

import os
from collections.abc import Collection, Mapping

from discuss_guard.check.loaded import LoadedDiscussions
from discuss_guard.check.options import CheckOptions
from discuss_guard.config.workspace import Workspace
from discuss_guard.disk.paths import relative
from discuss_guard.errors import GuardError
from discuss_guard.model.discussion import Discussion
from discuss_guard.model.keys import resolve_key
from discuss_guard.model.result import Scope


def keys_in_scope(options: CheckOptions, loaded: LoadedDiscussions, discussions: Mapping[str, Discussion]) -> set[str]:
    match options.scope:
        case Scope.NAMED:
            return _named_keys(options, loaded)
        case Scope.ALL:
            return set(loaded.files)
        case Scope.BASE | Scope.STAGED:
            return {key for key, discussion in discussions.items() if discussion.change}
        case Scope.ACTIVE:
            return {key for key, discussion in discussions.items() if discussion.is_active}


def find_key(word: str, keys: Collection[str], workspace: Workspace, start: str) -> str:
    """The key that a KEY argument means, when it is typed in the folder `start`."""
    as_path = relative(os.path.realpath(os.path.join(start, word)), workspace.folder)
    return resolve_key(word, keys, workspace.root, as_path)


def _named_keys(options: CheckOptions, loaded: LoadedDiscussions) -> set[str]:
    try:
        return {find_key(word, loaded.files, loaded.workspace, options.start) for word in options.keys}
    except GuardError as error:  # it may be one that we could not read
        raise GuardError(" ".join([str(error), *loaded.unchecked])) from None
