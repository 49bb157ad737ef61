"""The files of a commit, or of the index."""

import functools
import os
import posixpath
from collections.abc import Iterator, Mapping
from typing import IO, NamedTuple

from discuss_guard.core.errors import GuardError
from discuss_guard.core.names import CONFIG, DEFAULT_ROOTS
from discuss_guard.sources.files import DOCUMENT_LIMIT, is_inside, too_large
from discuss_guard.sources.git import Git
from discuss_guard.sources.site import Site, parse_settings
from discuss_guard.sources.workspace import relative, upward

SYMLINK, SUBMODULE = "120000", "160000"


class Blob(NamedTuple):
    mode: str
    id: str


Changes = dict[str, Blob | None]
"""By path from the top of the repository. None is a deletion."""


def read_raw(output: IO[bytes]) -> Iterator[tuple[str, Changes]]:
    """Parses `--raw -z` output into each commit's changes. Those before any commit id come under ""."""
    commit = ""
    changes: Changes = {}
    fields = _fields(output)
    for field in fields:
        if not field.startswith(":"):
            yield commit, changes
            commit, changes = field, {}
            continue
        _, mode, _, id, status = field.split()
        path = next(fields)
        if status != "U":
            changes[path] = None if status == "D" else Blob(mode, id)
    yield commit, changes


def _fields(output: IO[bytes]) -> Iterator[str]:
    rest = b""
    while chunk := output.read(1 << 14):
        *fields, rest = (rest + chunk).split(b"\0")
        yield from map(os.fsdecode, fields)


def staged_changes(git: Git, head: str | None) -> Changes:
    base = head or git.text("hash-object", "-t", "tree", "--stdin")
    options = ("--cached", "--raw", "-z", "--no-renames", "--ita-invisible-in-index")
    with git.stream("diff-index", *options, base, "--") as output:
        return dict(read_raw(output))[""]


class Tree:
    """A commit (None before the first one), with staged changes laid over it."""

    def __init__(self, git: Git, commit: str | None, staged: Mapping[str, Blob | None] | None = None) -> None:
        self.git, self.commit, self.staged = git, commit, staged or {}

    def files(self, *paths: str) -> dict[str, Blob]:
        """Those at or below `paths`, or all of them."""
        files = {}
        if self.commit:
            for line in os.fsdecode(self.git.run("ls-tree", "-r", "-z", self.commit, "--", *paths)).split("\0")[:-1]:
                fields, _, path = line.partition("\t")
                files[path] = Blob(fields[:6], fields.rpartition(" ")[2])
        folders = tuple(f"{path}/" for path in paths) or ""
        for path, blob in self.staged.items():
            if blob is None:
                files.pop(path, None)
            elif f"{path}/".startswith(folders):
                files[path] = blob
        return files

    def exists(self, path: str) -> bool:
        """True also outside the repository, in a submodule and behind a symlink, where we cannot know."""
        files, folders = self._everything
        if path in files or path in folders or path.split("/")[0] == "..":
            return True
        return any(files[above].mode in (SYMLINK, SUBMODULE) for above in _folders_of(path) if above in files)

    def find_site(self, start: str) -> Site | None:
        """The workspace as this tree has it, whatever is on disk."""
        top = self.git.top
        prefixes = {folder: "" if folder == top else f"{relative(folder, top)}/" for folder in upward(start)}
        files = self.files(*(prefix + name for prefix in prefixes.values() for name in (CONFIG, *DEFAULT_ROOTS)))
        for folder, prefix in prefixes.items():
            roots = [root for root in DEFAULT_ROOTS if _has_folder(files, prefix + root)]
            if prefix + CONFIG in files or roots:
                settings = parse_settings(self._config(prefix + CONFIG, files.get(prefix + CONFIG)))
                return Site(folder, top, settings.get("root") or (*roots, DEFAULT_ROOTS[0])[0], settings)
        return None

    def workspaces_below(self, start: str) -> list[str]:
        marks = [f"/{name}/" for name in (CONFIG, *DEFAULT_ROOTS)]
        paths = [f"/{path}/" for path in self.files() if "discuss" in path]
        folders = {self.git.top + path.partition(mark)[0] for path in paths for mark in marks if mark in path}
        return sorted(os.path.normpath(folder) for folder in folders if is_inside(folder, start))

    def _config(self, path: str, blob: Blob | None) -> bytes:
        if blob and blob.mode == SYMLINK:
            target = posixpath.normpath(
                posixpath.join(posixpath.dirname(path), self.git.text("cat-file", "blob", blob.id))
            )
            blob = None if target.startswith(("/", "../")) else self.files(target).get(target)
            if blob is None or blob.mode == SYMLINK:
                raise GuardError(f"{CONFIG} is a symlink to no committed file. Put the real file there.")
        if blob is None:
            return b""
        if int(self.git.text("cat-file", "-s", blob.id)) > DOCUMENT_LIMIT:
            raise too_large(CONFIG)
        return self.git.run("cat-file", "blob", blob.id)

    @functools.cached_property
    def _everything(self) -> tuple[dict[str, Blob], set[str]]:
        files = self.files()
        parents = {path.rpartition("/")[0] for path in files}
        return files, {".", *(folder for parent in parents for folder in _folders_of(f"{parent}/"))}


def _has_folder(files: Mapping[str, Blob], folder: str) -> bool:
    if folder in files:
        return files[folder].mode in (SYMLINK, SUBMODULE)
    return any(path.startswith(f"{folder}/") for path in files)


def _folders_of(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path
