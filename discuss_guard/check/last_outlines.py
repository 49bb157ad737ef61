"""The cache keeps each outline as the last turn left it, so that the next turn can tell what it added and withdrew."""

import os
from collections.abc import Iterable, Mapping

from discuss_guard.rounds.compare import State
from discuss_guard.sources.disk.files import remove
from discuss_guard.sources.worktree.reader import Worktree
from discuss_guard.text.digest import Content, digest, short_hash
from discuss_guard.workspace.files import DiscussionFiles, File

_PREFIX = "outline-"


class LastOutlines:
    def __init__(self, worktree: Worktree) -> None:
        self._worktree = worktree
        self._cache = worktree.workspace.cache

    def save(self, key: str, files: DiscussionFiles) -> None:
        self._cache.write(_name(key), files.outline.data or b"")

    def saved_at(self, key: str) -> float:
        return os.path.getmtime(self._cache.path(_name(key)))

    def is_older_than_other_files(self, key: str) -> bool:
        """True if an ADR, or a file of another discussion, may have been written since the outline was saved."""
        worktree = self._worktree
        try:
            saved_at = self.saved_at(key)
            adr_times = [os.path.getmtime(os.path.join(worktree.workspace.folder, path)) for path in worktree.adr_paths]
        except OSError:
            return True
        under_root = worktree.scan.files.items()
        other_times = [mtime for path, (_, mtime, _, _) in under_root if not path.startswith(f"{key}/")]
        return max([*adr_times, *other_times], default=0) >= saved_at

    def files_of(self, key: str, stored: State) -> DiscussionFiles | None:
        """The snapshot's files, with the outline's text. None if the cache lacks that version of the outline."""
        data = self._cache.read(_name(key))
        if not data or digest(data) != stored.files.outline.digest:
            return None
        return stored.files._replace(outline=stored.files.outline._replace(data=data))

    def files_outside_snapshot(self, key: str, now: DiscussionFiles) -> DiscussionFiles | None:
        """The last outline, with the records that are older than its copy. None if the discussion is new."""
        data = self._cache.read(_name(key))
        if not data:
            return None
        saved_at = self.saved_at(key)
        records = {name: file for name, file in now.records.items() if file.mtime <= saved_at}
        return DiscussionFiles.of(now.outline_name, now.outline._replace(data=data, digest=digest(data)), records)

    def missing_among(self, keys: Iterable[str]) -> list[str]:
        names = set(os.listdir(self._cache.folder))
        return [key for key in keys if _name(key) not in names]

    def keep_only(self, keys: Iterable[str]) -> None:
        for name in set(os.listdir(self._cache.folder)).difference(map(_name, keys)):
            if name.startswith(_PREFIX):
                remove(self._cache.path(name))


def _name(key: str) -> str:
    return f"{_PREFIX}{short_hash(key)}"


def record_digests(files: DiscussionFiles) -> dict[str, str]:
    return {name: file.digest for name, file in files.records.items()}


def with_untouched_records(outline: File, digests: Mapping[str, str], now: DiscussionFiles) -> DiscussionFiles:
    untouched = {name: file for name, file in now.records.items() if digests.get(name) == file.digest}
    return DiscussionFiles.of(now.outline_name, outline, untouched)


class FilesOlderThan:
    """The working tree, less the files of other discussions and the ADRs that were written after a given time."""

    def __init__(self, time: float, worktree: Worktree, key: str) -> None:
        self._time = time
        self._worktree = worktree
        self._own_folder = f"{worktree.workspace.root}/{key}/"
        self.paths_under_root = worktree.paths_under_root
        self.adr_paths = worktree.adr_paths

    def exists(self, path: str) -> bool:
        return self._worktree.exists(path)

    def content(self, path: str) -> Content | None:
        content = self._worktree.content(path)
        if content is None or path.startswith(self._own_folder):
            return content
        return content if os.path.getmtime(os.path.join(self._worktree.workspace.folder, path)) <= self._time else None
