"""Keeps each outline in the cache as the last turn left it, so that the next turn can tell what it withdrew."""

import os
from collections.abc import Collection

from discuss_guard.ledger.context import CheckContext
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.sources.disk.files import remove
from discuss_guard.sources.snapshot.cache import Cache
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.text.digest import Content, digest, short_hash
from discuss_guard.workspace.files import DiscussionFiles


def save_outline(cache: Cache, key: str, files: DiscussionFiles) -> None:
    cache.write(_name(key), files.outline.data or b"")


def forget_outline(cache: Cache, key: str) -> None:
    remove(cache.path(_name(key)))


def before_the_turn(
    key: str, stored: DiscussionFiles, now: DiscussionFiles, worktree: Worktree, context: CheckContext
) -> Discussion | None:
    """The discussion with its last outline, and with only the records that are untouched since.

    None if the cache does not have the outline that the snapshot has.
    """
    cache = worktree.workspace.cache
    data = cache.read(_name(key))
    if not data or digest(data) != stored.outline.digest:
        return None
    digests = {name: file.digest for name, file in stored.records.items()}
    untouched = {name: file for name, file in now.records.items() if digests.get(name) == file.digest}
    files = DiscussionFiles.of(now.outline_name, stored.outline._replace(data=data), untouched)
    saved_at = os.path.getmtime(cache.path(_name(key)))
    return Discussion(key, files, context.with_files(_FilesOlderThan(saved_at, worktree, key)))


def _name(key: str) -> str:
    return f"outline-{short_hash(key)}"


class _FilesOlderThan:
    """The working tree, less the files of other discussions and the ADRs that were written after a given time."""

    def __init__(self, time: float, worktree: Worktree, key: str) -> None:
        self._time = time
        self._worktree = worktree
        self._own_folder = f"{worktree.workspace.root}/{key}/"

    @property
    def paths_under_root(self) -> Collection[str]:
        return self._worktree.paths_under_root

    @property
    def adr_paths(self) -> Collection[str]:
        return self._worktree.adr_paths

    def exists(self, path: str) -> bool:
        return self._worktree.exists(path)

    def content(self, path: str) -> Content | None:
        content = self._worktree.content(path)
        if content is None or path.startswith(self._own_folder):
            return content
        return content if os.path.getmtime(os.path.join(self._worktree.workspace.folder, path)) <= self._time else None
