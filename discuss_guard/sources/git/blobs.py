"""Reads many blobs with one git process."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import IO

from discuss_guard.sources.git.command import Git, GitError, as_lines
from discuss_guard.text.digest import Content, content_of

_CHUNK = 1 << 20
_FETCH_OPTIONS = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin")


def read_blobs(git: Git, ids: Collection[str], trees: Iterable[str]) -> Iterator[tuple[str, Content]]:
    """Each blob's id and content. `trees` name folders that hold the blobs, as in "COMMIT:PATH"."""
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
