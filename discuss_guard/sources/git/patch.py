"""The files that a change touches, with the text of their changed hunks."""

import codecs
import functools
import os
from collections.abc import Iterable, Iterator, Sequence

from discuss_guard.sources.disk.files import SEARCH_LIMIT
from discuss_guard.sources.git.command import Git
from discuss_guard.text.encoding import decode

_HEADER = b"diff --git "
_OPTIONS = ("--patch", "--unified=3", "--no-renames", "--no-ext-diff", "--no-textconv", "--ignore-submodules")


def changed_hunks(git: Git, command: Sequence[str], prefix: str, excluded: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each changed path, with the start of its hunks. `command` is diff-tree or diff-index, with what it compares.

    Paths are relative to `prefix`, which is empty or ends in a slash.
    """
    name, *compared = command
    pathspecs = [f":(literal){prefix or '.'}"]
    pathspecs += [f":(exclude,literal){prefix}{folder}" for folder in excluded if not folder.startswith("..")]
    with git.stream(name, *_OPTIONS, *compared, "--", *pathspecs) as output:
        path = None
        hunks = bytearray()
        is_in_hunks = False
        is_start_of_line = True
        for line in iter(functools.partial(output.readline, 1 << 16), b""):
            if is_start_of_line and line.startswith(_HEADER):
                if path is not None:
                    yield path, decode(bytes(hunks))
                path, hunks, is_in_hunks = _path_in(line).removeprefix(prefix), bytearray(), False
            elif is_start_of_line and line.startswith(b"@@"):
                is_in_hunks = True
            elif is_in_hunks and len(hunks) < SEARCH_LIMIT:
                hunks += b" " + line[1:] if is_start_of_line else line
            is_start_of_line = line.endswith(b"\n")
        if path is not None:
            yield path, decode(bytes(hunks))


def _path_in(header: bytes) -> str:
    """Without renames, the line has the same path twice, as a/PATH and b/PATH. An unusual one is quoted as in C."""
    both = header.removeprefix(_HEADER).removesuffix(b"\n")
    name = both[: len(both) // 2]
    if name.startswith(b'"'):
        name = codecs.escape_decode(name[1:-1])[0]
    return os.fsdecode(name[2:])
