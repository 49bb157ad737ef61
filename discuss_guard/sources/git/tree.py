"""The files of a commit or of the index, and their contents."""

import functools
import os
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import IO

from discuss_guard.errors import GuardError
from discuss_guard.names import CONFIG, DEFAULT_ROOTS
from discuss_guard.sources.config.discovery import folders_upward
from discuss_guard.sources.config.workspace import Workspace, parse_config, prefix_of
from discuss_guard.sources.disk.files import DOCUMENT_LIMIT, too_large
from discuss_guard.sources.disk.paths import is_inside
from discuss_guard.sources.git.command import Git, GitError, as_lines
from discuss_guard.sources.git.diff import SUBMODULE, SYMLINK, Blob, Changes
from discuss_guard.text.digest import Content, content_of

_WORKSPACE_MARKERS = (CONFIG, *DEFAULT_ROOTS)
_CHUNK = 1 << 20
_FETCH_OPTIONS = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin")


class Tree:
    """A commit, with any staged changes laid over it. Paths are from the top of the repository."""

    def __init__(self, git: Git, commit: str | None, staged: Changes | None = None) -> None:
        """`commit` is None before the first one."""
        self.git = git
        self.commit = commit
        self.staged = staged or {}

    def blobs(self, *paths: str) -> dict[str, Blob]:
        """The files at or below `paths`. With none given, all of them."""
        blobs = self._committed_blobs(paths)
        folders = tuple(f"{path}/" for path in paths)
        for path, blob in self.staged.items():
            if blob is None:
                blobs.pop(path, None)
            elif not folders or f"{path}/".startswith(folders):
                blobs[path] = blob
        return blobs

    def exists(self, path: str) -> bool:
        """True also where we cannot know: outside the repository, in a submodule and behind a symlink."""
        if path in self._all_blobs or path in self._all_folders or path.split("/")[0] == "..":
            return True
        return any(_is_link(self._all_blobs.get(folder)) for folder in _folders_above(path))

    def find_workspace(self, start: str) -> Workspace | None:
        """The workspace as this tree has it, whatever is on disk."""
        prefixes = {folder: prefix_of(folder, self.git.top) for folder in folders_upward(start)}
        blobs = self.blobs(*(prefix + name for prefix in prefixes.values() for name in _WORKSPACE_MARKERS))
        for folder, prefix in prefixes.items():
            roots = [root for root in DEFAULT_ROOTS if _has_folder(blobs, prefix + root)]
            config_blob = blobs.get(prefix + CONFIG)
            if config_blob or roots:
                config_data = self._read_config(prefix + CONFIG, config_blob) if config_blob else b""
                return Workspace(folder, self.git.top, parse_config(config_data), roots[0] if roots else None)
        return None

    def workspaces_below(self, start: str) -> list[str]:
        """The folders at or below `start` that have a config file or a default root."""
        folders = set()
        for path in self._all_blobs:
            for marker in _WORKSPACE_MARKERS:
                folder, found, _ = f"/{path}/".partition(f"/{marker}/")
                if found:
                    folders.add(os.path.normpath(self.git.top + folder))
        return sorted(folder for folder in folders if is_inside(folder, start))

    def _committed_blobs(self, paths: tuple[str, ...]) -> dict[str, Blob]:
        if self.commit is None:
            return {}
        blobs = {}
        for line in self.git.text("ls-tree", "-r", "-z", self.commit, "--", *paths).split("\0")[:-1]:
            fields, _, path = line.partition("\t")
            mode, _, id = fields.split()
            blobs[path] = Blob(mode, id)
        return blobs

    def _read_config(self, path: str, blob: Blob) -> bytes:
        if blob.mode == SYMLINK:
            blob = self._follow_config_link(path, blob)
        if int(self.git.text("cat-file", "-s", blob.id)) > DOCUMENT_LIMIT:
            raise too_large(CONFIG)
        return self.git.run("cat-file", "blob", blob.id)

    def _follow_config_link(self, path: str, link: Blob) -> Blob:
        link_text = self.git.text("cat-file", "blob", link.id)
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), link_text))
        blob = None if target.startswith(("/", "../")) else self.blobs(target).get(target)
        if blob is None or blob.mode == SYMLINK:
            raise GuardError(f"{CONFIG} is a symlink to no committed file. Put the real file there.")
        return blob

    @functools.cached_property
    def _all_blobs(self) -> dict[str, Blob]:
        return self.blobs()

    @functools.cached_property
    def _all_folders(self) -> set[str]:
        folders = {"."}
        for parent in {posixpath.dirname(path) for path in self._all_blobs}:
            folders.update(_folders_above(f"{parent}/"))
        return folders


def read_blobs(git: Git, ids: Collection[str], trees: Iterable[str]) -> Iterator[tuple[str, Content]]:
    """Each blob's id and content, from one git process. `trees` name their folders, as in "COMMIT:PATH"."""
    if not ids:
        return
    _fetch_missing(git, ids, trees)
    with git.stream("cat-file", "--batch", "--buffer", stdin=[as_lines(ids)]) as output:
        for id in ids:
            header = output.readline().split()
            if len(header) != 3:
                raise GitError(f"git cannot read the object {id}. Fetch again, or run `git fsck`.")
            yield id, content_of(_chunks(output, int(header[2])))
            output.read(1)  # the line end after each object


def _fetch_missing(git: Git, ids: Collection[str], trees: Iterable[str]) -> None:
    """In a partial clone, fetches the blobs in one go. Reading them would fetch them one by one."""
    remote = git.promisor_remote
    if remote is None:
        return
    objects = git.text("rev-list", "--objects", "--missing=print", "--ignore-missing", "--stdin", stdin=trees)
    missing = set(re.findall(r"(?m)^\?(\w+)", objects)).intersection(ids)
    if missing:
        no_negotiation = ("-c", "fetch.negotiationAlgorithm=noop")
        git.attempt(*no_negotiation, "fetch", *_FETCH_OPTIONS, "--", remote, stdin=sorted(missing))


def _chunks(stream: IO[bytes], size: int) -> Iterator[bytes]:
    while size:
        chunk = stream.read(min(size, _CHUNK))
        if not chunk:
            return
        size -= len(chunk)
        yield chunk


def _is_link(blob: Blob | None) -> bool:
    return blob is not None and blob.mode in (SYMLINK, SUBMODULE)


def _has_folder(blobs: Mapping[str, Blob], folder: str) -> bool:
    return _is_link(blobs.get(folder)) or any(path.startswith(f"{folder}/") for path in blobs)


def _folders_above(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path
