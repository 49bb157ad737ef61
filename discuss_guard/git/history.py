"""Reads the commits that touch the root, with a fixed number of git processes."""

from collections.abc import Collection, Iterator, Mapping
from typing import IO

from discuss_guard.config.workspace import Workspace
from discuss_guard.git.blobs import read_blobs
from discuss_guard.git.command import Git, as_lines
from discuss_guard.git.diff import RAW_FORMAT, Changes, read_changes
from discuss_guard.git.graph import condense
from discuss_guard.git.reader import outlines_and_records
from discuss_guard.git.replay import Commit, Version
from discuss_guard.model.adrs import linked_adrs


class History:
    """The commits that lead to `tip`, as far as they concern one workspace."""

    def __init__(self, git: Git, workspace: Workspace, tip: str | None, adr_paths: Collection[str]) -> None:
        """`adr_paths` are the ADRs that exist now. Only links to those reset a count."""
        self._workspace = workspace
        self._adr_paths = adr_paths
        self.git = git
        self._tip = tip
        self._root = workspace.prefix + workspace.root
        self._layout = workspace.layout
        self._times: dict[str, int] = {}
        self._parents: dict[str, list[str]] = {}

    def commits(self) -> list[Commit]:
        """Those that change an outline or a record, parents first. The order comes from the graph, not from dates."""
        if self._tip is None:
            return []
        changes = self._walk(self._tip)
        versions = self._read_versions(changes)
        truncated = self._with_hidden_parents({id for id in changes if not self._parents[id]})
        commits = []
        for id, parents in condense(self._parents, changes, self._tip).items():
            changed = {path: versions[path, blob.id] if blob else None for path, blob in changes.get(id, {}).items()}
            commits.append(Commit(id, self._times.get(id, 0), changed, parents, id in truncated))
        return commits

    def _read_versions(self, changes: Mapping[str, Changes]) -> dict[tuple[str, str], Version]:
        """Each version of each file, by its path and blob id. Only one file's text is in memory at a time."""
        paths_by_blob: dict[str, set[str]] = {}
        for changed in changes.values():
            for path, blob in changed.items():
                if blob:
                    paths_by_blob.setdefault(blob.id, set()).add(path)
        versions = {}
        for id, content in read_blobs(self.git, paths_by_blob, [f"{commit}:{self._root}" for commit in changes]):
            for path in paths_by_blob[id]:
                versions[path, id] = Version(content.digest, self._linked_adrs(path, content.data))
        return versions

    def _linked_adrs(self, path: str, data: bytes | None) -> frozenset[str]:
        if not self._adr_paths or not self._layout.is_outline_path(path):
            return frozenset()
        return linked_adrs(f"{self._workspace.root}/{path}", data, self._adr_paths)

    def _walk(self, tip: str) -> dict[str, Changes]:
        """What each commit changes against its first parent.

        It walks the whole graph. Limited to a path, rev-list drops some of a merge's parents, depending on dates.
        """
        changes = {}
        # Without --topo-order, rev-list prints as it goes, and diff-tree works beside it.
        diff = ("diff-tree", "--stdin", "-r", "--root", *RAW_FORMAT, "--", self._root)
        with (
            self.git.stream("rev-list", "--parents", "--timestamp", tip, "--") as rows,
            self.git.stream(*diff, stdin=self._commits_with_first_parent(rows)) as output,
        ):
            for id, changed in read_changes(output):
                under_root = {path.removeprefix(f"{self._root}/"): blob for path, blob in changed.items()}
                under_root.pop(self._root, None)
                relevant = outlines_and_records(under_root, self._layout)
                if id and relevant:
                    changes[id] = relevant
        return changes

    def _commits_with_first_parent(self, rows: IO[bytes]) -> Iterator[bytes]:
        """Turns rev-list's output into diff-tree's input, and keeps each commit's time and parents."""
        while lines := rows.readlines(1 << 14):
            pairs = []
            for line in lines:
                time, id, *parents = line.decode().split()
                self._times[id] = int(time)
                self._parents[id] = parents
                pairs.append(" ".join([id, *parents[:1]]))
            yield as_lines(pairs)

    def _with_hidden_parents(self, parentless: set[str]) -> set[str]:
        """Those whose parents a shallow clone hides. git may list the true first commit as shallow too."""
        shallow = sorted(parentless & self.git.shallow_commits())
        hidden = set()
        for id, content in read_blobs(self.git, shallow, []):
            _tree_line, second_line, _ = (content.data or b"\n\n").split(b"\n", 2)
            if second_line.startswith(b"parent "):
                hidden.add(id)
        return hidden
