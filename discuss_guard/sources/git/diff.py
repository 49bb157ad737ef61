"""Reads git's raw diff format."""

import os
from collections.abc import Iterator
from typing import IO, NamedTuple

from discuss_guard.sources.git.command import Git

SYMLINK = "120000"
SUBMODULE = "160000"
RAW_FORMAT = ("--raw", "-z", "--no-renames")


class Blob(NamedTuple):
    mode: str
    id: str


Changes = dict[str, Blob | None]
"""The new blob for each path that changed. None is a deletion."""


def read_changes(output: IO[bytes]) -> Iterator[tuple[str | None, Changes]]:
    """Each commit's id and changes, from output in RAW_FORMAT. Changes before the first id come under None."""
    commit = None
    changes: Changes = {}
    fields = _fields(output)
    for field in fields:
        if not field.startswith(":"):
            yield commit, changes
            commit, changes = field, {}
            continue
        _, mode, _, id, status = field.split()
        path = next(fields)
        if status == "D":
            changes[path] = None
        elif status != "U":  # not merged yet
            changes[path] = Blob(mode, id)
    yield commit, changes


def staged_changes(git: Git, head: str | None) -> Changes:
    base = head or git.text("hash-object", "-t", "tree", "--stdin")  # the empty tree
    with git.stream("diff-index", "--cached", "--ita-invisible-in-index", *RAW_FORMAT, base, "--") as output:
        return dict(read_changes(output))[None]


def unstaged_paths(git: Git, folder: str) -> set[str]:
    """The files in the folder that `git add` would change, add or delete. Ignored files are not among them."""
    output = git.text("ls-files", "-z", "--modified", "--others", "--exclude-standard", "--", folder)
    return set(output.split("\0")[:-1])


def _fields(output: IO[bytes]) -> Iterator[str]:
    rest = b""
    while chunk := output.read(1 << 14):
        *fields, rest = (rest + chunk).split(b"\0")
        yield from map(os.fsdecode, fields)
