"""What git says a change did to files in general: which it moved or deleted, and the text of their changed hunks."""

import codecs
import functools
import os
import posixpath
from collections.abc import Iterable, Iterator
from typing import IO

from discuss_guard.sources.disk.files import SEARCH_LIMIT, read_start
from discuss_guard.sources.git.command import Git
from discuss_guard.text.encoding import decode

INDEX = "--cached"

_HEADER = b"diff --git "
_OPTIONS = ("--patch", "--unified=3", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules")


class Difference:
    """From one commit to another, to the INDEX, or with no `new`, to the working tree.

    Paths are relative to `prefix`, which is empty or ends in a slash.
    """

    def __init__(self, git: Git, prefix: str, old: str | None, new: str | None) -> None:
        self._git = git
        self._prefix = prefix
        self._new = new
        self._is_on_disk = new is None
        self._has_old = old is not None
        self._command = "diff-index" if new in (None, INDEX) else "diff-tree"
        self._compared = list(filter(None, [old, new]))

    def hunks(self, excluded: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Each changed file outside the `excluded` folders, with the start of its hunks."""
        prefix = self._prefix
        if self._has_old:
            pathspecs = [f":(literal){prefix or '.'}"]
            pathspecs += [f":(exclude,literal){prefix}{folder}" for folder in excluded if not folder.startswith("..")]
            with self._git.stream(self._command, "-r", *_OPTIONS, *self._compared, "--", *pathspecs) as patch:
                for path, hunks in _hunks_by_file(patch):
                    yield path.removeprefix(prefix), decode(bytes(hunks))
        if self._is_on_disk:
            untracked = self._git.text("ls-files", "-z", "--others", "--exclude-standard", "--", prefix or ".")
            for path in untracked.split("\0")[:-1]:
                yield path.removeprefix(prefix), read_start(os.path.join(self._git.top, path))

    def files_after(self) -> list[str]:
        """Every file below `prefix` on the new side. On disk, those that git does not ignore."""
        if self._new is None:
            deleted = set(self._listed("ls-files", "-z", "--deleted"))
            paths = self._listed("ls-files", "-z", "--cached", "--others", "--exclude-standard")
            return [path for path in paths if path not in deleted]
        if self._new == INDEX:
            return self._listed("ls-files", "-z", "--cached")
        return self._listed("ls-tree", "-z", "-r", "--name-only", self._new)

    def _listed(self, *command: str) -> list[str]:
        paths = self._git.text(*command, "--", self._prefix or ".").split("\0")[:-1]
        return [path.removeprefix(self._prefix) for path in paths]

    def moves(self) -> dict[str, str | None]:
        """The new path of each file that is gone from its old one, if git knows it. They may lie above `prefix`."""
        if not self._has_old:
            return {}
        options = ("-r", "--find-renames", "--diff-filter=DR", "--name-status", "-z")
        fields = iter(self._git.text(self._command, *options, *self._compared, "--").split("\0")[:-1])
        moves = {}
        for status in fields:
            old = posixpath.relpath(f"/{next(fields)}", f"/{self._prefix}")
            moves[old] = posixpath.relpath(f"/{next(fields)}", f"/{self._prefix}") if status.startswith("R") else None
        return moves


def _hunks_by_file(patch: IO[bytes]) -> Iterator[tuple[str, bytearray]]:
    path = None
    hunks = bytearray()
    is_in_hunks = False
    is_start_of_line = True
    for line in iter(functools.partial(patch.readline, 1 << 16), b""):
        if is_start_of_line and line.startswith(_HEADER):
            if path is not None:
                yield path, hunks
            path, hunks, is_in_hunks = _path_in(line), bytearray(), False
        elif is_start_of_line and line.startswith(b"@@"):
            is_in_hunks = True
        elif is_in_hunks and len(hunks) < SEARCH_LIMIT:
            hunks += b" " + line[1:] if is_start_of_line else line
        is_start_of_line = line.endswith(b"\n")
    if path is not None:
        yield path, hunks


def _path_in(header: bytes) -> str:
    """Without renames, the line has the same path twice, as a/PATH and b/PATH. An unusual one is quoted as in C."""
    both = header.removeprefix(_HEADER).removesuffix(b"\n")
    name = both[: len(both) // 2]
    if name.startswith(b'"'):
        name = codecs.escape_decode(name[1:-1])[0]
    return os.fsdecode(name[2:])
