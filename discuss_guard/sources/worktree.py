"""The discussions as they are on disk."""

import os
import stat
from collections.abc import Collection

from discuss_guard.core.errors import GuardError
from discuss_guard.core.layout import Layout
from discuss_guard.core.state import OUTLINE, File, Sight
from discuss_guard.core.text import Content, content_of, short_hash
from discuss_guard.sources.files import OPEN_FLAGS
from discuss_guard.sources.scan import Entry, scan, stamp
from discuss_guard.sources.site import Site

_CHUNK = 1 << 20


class Worktree:
    def __init__(self, site: Site, layout: Layout) -> None:
        self._site, self._layout, self._root = site, layout, site.root_path
        self.entries = scan(self._root, site.folder) if os.path.isdir(self._root) else []
        self._folders: dict[str, dict[str, Entry]] = {}
        self._unreadable: list[Entry] = []
        for entry in self.entries:
            if entry[1]:
                for key, name, _kind in layout.homes(entry[0]):
                    self._folders.setdefault(key, {})[name] = entry
            elif entry[0][-1:] in ("", "/") or layout.homes(entry[0]):
                self._unreadable.append(entry)
        self.folders = {key for key, files in self._folders.items() if layout.outline_among(files)}
        """Every folder with an outline, excluded or not."""
        self.keys = [key for key in layout.guarded(self.folders) if not self.is_obscured(key)]

    def is_obscured(self, key: str) -> bool:
        """Some of it could not be listed, so we cannot say what changed or whether it is gone."""
        return any(f"{key}/".startswith(path) or path.startswith(f"{key}/") for path, *_ in self._unreadable)

    def unchecked(self) -> list[str]:
        return sorted(self._failure(path, os.strerror(errno)) for path, _, _, _, errno in self._unreadable)

    def notes(self, keys: Collection[str]) -> list[str]:
        """What was passed over in these discussions, and symlinks that may be discussions themselves."""
        paths = {entry[0] for key in keys for entry in self._folders[key].values() if not stat.S_ISREG(entry[1])}
        for path, mode, *_ in self.entries:
            if stat.S_ISLNK(mode) and self._layout.homes(f"{path}/{self._site.config().outline}"):
                parts = path.split("/")
                if parts[0] in keys or "/".join(parts[:2]) in keys or len(parts) <= 2:
                    paths.add(path)
        return [
            f"{self._site.root}/{path} is skipped: it is no regular file inside the workspace."
            for path in sorted(paths)
        ]

    def changed_at(self, key: str) -> float:
        return max(entry[2] for entry in self._folders[key].values())

    def stamp(self, key: str) -> str:
        return short_hash(stamp(list(self._folders[key].values())))

    def is_older_than(self, key: str, time: float) -> bool:
        """If not, a file may yet change within the same clock tick and keep its stamp."""
        return all(mtime < time and ctime < time for _, _, mtime, ctime, _ in self._folders[key].values())

    def look(self, key: str) -> Sight:
        """Reads the discussion's files."""
        files = {}
        for name, (path, mode, mtime, _, _) in self._folders[key].items():
            kind = self._layout.kind(name) or ""
            if stat.S_ISREG(mode):
                content = self._read(path)
                files[name] = File(kind, content.digest, mtime, content.data)
            elif kind == OUTLINE:
                raise GuardError(f"{self._site.root}/{path} is no regular file inside the workspace. Put one there.")
        sight = self._layout.sight(files)
        assert sight is not None
        return sight

    def paths(self) -> set[str]:
        return {path for path, mode, *_ in self.entries if mode}

    def exists(self, path: str) -> bool:
        """For a path relative to the workspace. Nothing beyond the repository is looked at."""
        full = os.path.normpath(os.path.join(self._site.folder, path))
        is_known = os.path.join(full, "").startswith(os.path.join(self._site.top or self._site.folder, ""))
        return not is_known or os.path.lexists(full)

    def _read(self, path: str) -> Content:
        full = f"{self._root}/{path}"
        try:
            descriptor = os.open(os.path.realpath(full) if os.path.islink(full) else full, os.O_RDONLY | OPEN_FLAGS)
            try:
                return content_of(iter(lambda: os.read(descriptor, _CHUNK), b""))
            finally:
                os.close(descriptor)
        except OSError as error:
            raise GuardError(self._failure(path, error.strerror or "")) from None

    def _failure(self, path: str, cause: str) -> str:
        return f"{self._site.root}/{path}: {cause}. Make it readable, or try again if it was being moved."
