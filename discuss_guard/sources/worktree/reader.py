"""The discussions as they are on disk."""

import functools
import os
import re
import stat
import time
from collections.abc import Callable, Collection
from typing import NamedTuple

from discuss_guard.errors import GuardError
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.files import OPEN_FLAGS
from discuss_guard.sources.disk.git_folder import read_text
from discuss_guard.sources.disk.paths import is_below, is_inside, relative
from discuss_guard.sources.worktree.scan import Scan, stamp
from discuss_guard.text.digest import Content, content_of, short_hash
from discuss_guard.workspace.files import DiscussionFiles, File, FileKind, parsable_outline
from discuss_guard.workspace.layout import is_decision_document, linked_adrs

_CHUNK = 1 << 20


class _ListedFile(NamedTuple):
    kind: FileKind
    mode: int
    mtime: float
    ctime: float
    size: int


class Worktree:
    """One scan of the root, sorted into discussions. Files are read only when asked for."""

    def __init__(
        self, workspace: Workspace, scan: Scan | None = None, is_left_out: Callable[[str], bool] = lambda path: False
    ) -> None:
        """An earlier `scan` is used if it is of this workspace's root.

        `is_left_out` says whether a path is missing only because the checkout is sparse.
        """
        if scan is None or scan.root_path != workspace.root_path:
            scan = Scan(workspace.root_path, workspace.folder)
        self.workspace = workspace
        self.scan = scan
        self.paths_under_root: Collection[str] = scan.files.keys()
        self._config = workspace.config()
        self._layout = workspace.layout
        self._root_prefix = f"{workspace.root}/"
        self.read_errors: list[str] = []
        """Why `content` could not read a file, each time that it could not."""
        self._read_linked = functools.cache(self._read_or_none)
        self._content_at = functools.cache(self._read_content)
        self._link_targets = LinkTargets(workspace.top or workspace.folder)
        self._is_left_out = is_left_out
        self._listed: dict[str, dict[str, _ListedFile]] = {}
        for path, stats in scan.files.items():
            for owner in self._layout.possible_owners(path):
                self._listed.setdefault(owner.key, {})[owner.name] = _ListedFile(owner.kind, *stats)
        self._failures = {path: cause for path, cause in scan.failures.items() if self._may_matter(path)}
        self.folders = {key for key, files in self._listed.items() if self._layout.outline_among(files)}
        """Every folder with an outline, excluded or not."""
        self.keys = [key for key in self._layout.discussion_keys(self.folders) if self.is_fully_listed(key)]

    @functools.cached_property
    def adr_paths(self) -> Collection[str]:
        workspace = self.workspace
        boundary = workspace.top or workspace.folder
        paths: set[str] = set()
        for folder in self._config.adr_dirs:
            full_path = os.path.join(workspace.folder, folder)
            if os.path.isdir(full_path) and is_inside(full_path, boundary):
                for name, (mode, _, _, _) in Scan(full_path, boundary).files.items():
                    if stat.S_ISREG(mode) and is_decision_document(name):
                        paths.add(f"{folder}/{name}")
        return paths

    def content(self, path: str) -> Content | None:
        stats = self.scan.files.get(path.removeprefix(self._root_prefix))
        is_regular_file = path in self.adr_paths or (stats is not None and stat.S_ISREG(stats[0]))
        return self._read_linked(path) if is_regular_file else None

    def exists(self, path: str) -> bool:
        if path.startswith(self._root_prefix) and path.removeprefix(self._root_prefix) in self.scan.files:
            return True
        full_path = os.path.normpath(os.path.join(self.workspace.folder, path))
        return self._link_targets.exists(full_path) or self._is_left_out(path)

    def is_fully_listed(self, key: str) -> bool:
        """False if the scan failed in or above the folder, so that we cannot say what changed there."""
        folder = f"{key}/"
        return not any(folder.startswith(path) or path.startswith(folder) for path in self._failures)

    def unchecked(self) -> list[str]:
        """A message for each path that could not be listed."""
        root = self.workspace.root
        return sorted(_failure_message(f"{root}/{path}", cause) for path, cause in self._failures.items())

    def notes(self, keys: Collection[str]) -> list[str]:
        """A message for each skipped file of these discussions, and for each symlink that may be a discussion."""
        skipped: set[str] = set()
        for key in keys:
            skipped.update(f"{key}/{name}" for name, file in self._listed[key].items() if not stat.S_ISREG(file.mode))
        for path, (mode, _, _, _) in self.scan.files.items():
            if stat.S_ISLNK(mode) and self._layout.could_hold_discussion_files(path, keys):
                skipped.add(path)
        root = self.workspace.root
        return [f"{root}/{path} is skipped: it is no regular file inside the workspace." for path in sorted(skipped)]

    def changed_at(self, key: str) -> float:
        return max(file.mtime for file in self._listed[key].values())

    def is_active(self, key: str) -> bool:
        return self._config.is_active(self.changed_at(key), time.time())

    def stamp(self, key: str) -> str:
        """A hash that changes whenever one of the discussion's files does."""
        stats = {name: file[1:] for name, file in self._listed[key].items()}
        return short_hash(stamp(stats))

    def is_older_than(self, key: str, moment: float) -> bool:
        """True if every file is older than that. A newer one could change within one tick, and keep its stamp."""
        return all(file.mtime < moment and file.ctime < moment for file in self._listed[key].values())

    def read(self, key: str) -> DiscussionFiles:
        files = {}
        for name, file in self._listed[key].items():
            path = f"{self.workspace.root}/{key}/{name}"
            if stat.S_ISREG(file.mode):
                content = self._content_at(path)
                files[name] = File(file.kind, content.digest, file.mtime, content.data)
                if file.kind == FileKind.OUTLINE:
                    data = parsable_outline(content.data)
                    files[name] = files[name]._replace(data=data, linked_adrs=linked_adrs(path, data, self.adr_paths))
            elif file.kind == FileKind.OUTLINE:
                raise GuardError(f"{path} is no regular file inside the workspace. Put one there.")
        discussion_files = self._layout.discussion_files(files)
        assert discussion_files is not None
        return discussion_files

    def _read_or_none(self, path: str) -> Content | None:
        try:
            return self._content_at(path)
        except GuardError as error:
            self.read_errors.append(str(error))
            return None  # it then accounts for no item, so nothing passes because of it

    def _read_content(self, path: str) -> Content:
        full_path = f"{self.workspace.folder}/{path}"
        if os.path.islink(full_path):
            full_path = os.path.realpath(full_path)
        try:
            descriptor = os.open(full_path, os.O_RDONLY | OPEN_FLAGS)
            try:
                return content_of(iter(functools.partial(os.read, descriptor, _CHUNK), b""))
            finally:
                os.close(descriptor)
        except OSError as error:
            raise GuardError(_failure_message(path, error.strerror or "")) from None

    def _may_matter(self, path: str) -> bool:
        is_folder = path == "" or path.endswith("/")
        return is_folder or bool(self._layout.possible_owners(path))


def _failure_message(path: str, cause: str) -> str:
    return f"{path}: {cause}. Make it readable, or try again if it was being moved."


class LinkTargets:
    """Whether a link's target exists on disk, answered as git would answer it."""

    def __init__(self, top: str) -> None:
        """`top` is the top of the repository, or without one, the workspace."""
        self._top = top
        self._names_in = functools.cache(_names_in)

    def exists(self, full_path: str) -> bool:
        """True also where git cannot know: outside the repository, in a submodule and behind a symlink.

        Letter case counts, also on a disk that ignores it.
        """
        if not is_below(full_path, self._top) or full_path == self._top:
            return True
        folder = self._top
        for name in relative(full_path, self._top).split("/"):
            names = self._names_in(folder)
            if names is not None and name not in names:
                return self._is_opaque(folder)
            folder = os.path.join(folder, name)
        return True

    def _is_opaque(self, folder: str) -> bool:
        """True if the folder is, or lies in, a symlink or a submodule."""
        while folder != self._top:
            is_submodule = folder in self._submodules or os.path.lexists(os.path.join(folder, ".git"))
            if is_submodule or os.path.islink(folder):
                return True
            folder = os.path.dirname(folder)
        return False

    @functools.cached_property
    def _submodules(self) -> set[str]:
        text = read_text(os.path.join(self._top, ".gitmodules"))
        paths = re.findall(r'(?m)^\s*path\s*=\s*"?(.*?)"?\s*$', text)
        return {os.path.normpath(os.path.join(self._top, path)) for path in paths}


def _names_in(folder: str) -> set[str] | None:
    """None if we may not list the folder. A symlink is not followed."""
    try:
        return set() if os.path.islink(folder) else set(os.listdir(folder))
    except PermissionError:
        return None
    except OSError:
        return set()
