"""Reads the commits that touch the root, with a fixed number of git processes."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from typing import IO

from discuss_guard.core.graph import condense
from discuss_guard.core.layout import Layout
from discuss_guard.core.replay import Commit
from discuss_guard.core.state import OUTLINE
from discuss_guard.core.text import Content, content_of
from discuss_guard.sources.git import Git, GitError, as_lines
from discuss_guard.sources.tree import SUBMODULE, SYMLINK, Blob, Changes, read_raw

_CHUNK = 1 << 20


class History:
    def __init__(self, git: Git, root: str, layout: Layout) -> None:
        """`root` is relative to the top of the repository."""
        self._git, self._root, self._layout = git, root, layout
        self._contents: dict[str, Content] = {}
        self.walked: Container[str] = ()
        """The tip and all its ancestors, once `commits` has run."""

    def commits(self, tip: str) -> list[Commit]:
        """Those that change an outline or a record, parents first. The order comes from the graph, not from dates."""
        times, parents, changes = self._walk(tip)
        self.walked = parents
        self._load((blob for changed in changes.values() for blob in changed.values()), tip)
        cut = self._cut({id for id in changes if not parents[id]})
        return [
            Commit(id, int(times.get(id, 0)), self._read(changes.get(id, {})), nearest, id in cut)
            for id, nearest in condense(parents, changes, tip).items()
        ]

    def _walk(self, tip: str) -> tuple[dict[str, str], dict[str, list[str]], dict[str, Changes]]:
        """The whole graph: limited to a path, rev-list drops some of a merge's parents, and which depends on dates."""
        times: dict[str, str] = {}
        parents: dict[str, list[str]] = {}

        def with_first_parent(output: IO[bytes]) -> Iterator[bytes]:
            while lines := output.readlines(1 << 14):
                rows = [line.decode().split() for line in lines]
                times.update({row[1]: row[0] for row in rows})
                parents.update({row[1]: row[2:] for row in rows})
                yield as_lines([" ".join(row[1:3]) for row in rows])

        # Without --topo-order, rev-list prints as it goes, and diff-tree works beside it.
        walk = ("rev-list", "--parents", "--timestamp", tip, "--")
        diff = ("diff-tree", "--stdin", "-r", "--root", "-z", "--raw", "--no-renames", "--", self._root)
        with self._git.stream(*walk) as rows, self._git.stream(*diff, chunks=with_first_parent(rows)) as output:
            changes = {id: relevant for id, changed in read_raw(output) if (relevant := self._relevant(changed))}
        return times, parents, changes

    def as_commit(self, changes: Mapping[str, Blob | None], tip: str | None, time: float) -> Commit:
        """For the index, or for all the files of one commit."""
        relevant = self._relevant(changes)
        self._load(relevant.values(), tip)
        return Commit("", time, self._read(relevant))

    def touches(self, changes: Mapping[str, Blob | None]) -> bool:
        return bool(self._relevant(changes))

    def _relevant(self, changes: Mapping[str, Blob | None]) -> dict[str, Blob | None]:
        """The outlines and records, by path under the root. A linked record counts by the text of its link."""
        relevant = {}
        for path, blob in changes.items():
            name = path.removeprefix(f"{self._root}/")
            if name != path and (kinds := [kind for _, _, kind in self._layout.homes(name)]):
                unreadable = blob and (blob.mode == SUBMODULE or (blob.mode == SYMLINK and OUTLINE in kinds))
                relevant[name] = None if unreadable else blob
        return relevant

    def _read(self, changes: Mapping[str, Blob | None]) -> dict[str, Content | None]:
        return {name: self._contents[blob.id] if blob else None for name, blob in changes.items()}

    def _load(self, blobs: Iterable[Blob | None], tip: str | None) -> None:
        ids = list(dict.fromkeys(blob.id for blob in blobs if blob and blob.id not in self._contents))
        if not ids:
            return
        if tip:
            self._prefetch(ids, tip)
        with self._git.stream("cat-file", "--batch", "--buffer", chunks=[as_lines(ids)]) as output:
            for id in ids:
                header = output.readline().split()
                if len(header) != 3:
                    raise GitError(f"git cannot read the object {id}. Fetch again, or run `git fsck`.")
                self._contents[id] = content_of(_chunks(output, int(header[2])))
                output.read(1)

    def _prefetch(self, ids: Collection[str], tip: str) -> None:
        """A partial clone would fetch the blobs one by one."""
        promisors = self._git.ask("config", "--type=bool", "--get-regexp", r"^remote\..*\.promisor$") or ""
        remotes = [line[7:-14] for line in promisors.splitlines() if line.endswith(".promisor true")]
        if not remotes:
            return
        objects = self._git.text("rev-list", "--objects", "--missing=print", "--full-history", tip, "--", self._root)
        if missing := {line[1:] for line in objects.splitlines() if line.startswith("?")}.intersection(ids):
            options = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin")
            negotiation = ("-c", "fetch.negotiationAlgorithm=noop")
            self._git.attempt(*negotiation, "fetch", *options, "--", remotes[0], lines=sorted(missing))

    def _cut(self, parentless: set[str]) -> set[str]:
        """A clone exactly as deep as its history lists the true first commit as shallow too."""
        suspects = sorted(parentless & self._git.shallow())
        if not suspects:
            return set()
        cut = set()
        with self._git.stream("cat-file", "--batch", chunks=[as_lines(suspects)]) as output:
            for id in suspects:
                commit = output.read(int(output.readline().split()[2]) + 1)
                if commit.split(b"\n")[1].startswith(b"parent "):
                    cut.add(id)
        return cut


def subjects(git: Git, commits: Iterable[str]) -> dict[str, str]:
    output = git.run("rev-list", "--no-walk", "--stdin", "--encoding=UTF-8", "--format=%H%x00%s", lines=commits)
    rows = (line.partition("\0") for line in output.decode(errors="replace").split("\n"))
    return {id: subject for id, separator, subject in rows if separator}


def commit_time(git: Git, commit: str) -> int:
    return int(git.text("rev-list", "--no-walk", "--timestamp", commit, "--").split()[0])


def _chunks(stream: IO[bytes], size: int) -> Iterator[bytes]:
    while size and (chunk := stream.read(min(size, _CHUNK))):
        size -= len(chunk)
        yield chunk
