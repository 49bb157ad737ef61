"""Counts rounds along the commits that touch the root. It starts git for each step of the walk, not for each commit."""

import itertools
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from typing import IO

from discuss_guard.sources.git.command import RAW_FORMAT, Changes, Git, as_lines, read_changes
from discuss_guard.sources.git.replay import Commit, Event, TrackedDiscussion, Version, replay
from discuss_guard.sources.git.tree import TreeReader, outlines_and_records, read_blobs
from discuss_guard.text.digest import Content
from discuss_guard.workspace.files import parsable_outline
from discuss_guard.workspace.layout import Layout, linked_adrs

START = "start"
"""The id that stands for all the commits before the first one that is kept, and for those that were not walked."""
FIRST_STEP = 256
_GROWTH = 16
_LARGEST_STEP = 1 << 30


class Walk:
    """Walks back through the commit graph, only as far as some discussions' folders reach.

    The walk stops at commits that lack a discussion's folder, under its present name and any earlier one.
    """

    def __init__(self, git: Git, root: str, layout: Layout) -> None:
        """`root` is the root's path from the top of the repository."""
        self._git = git
        self._root = root
        self._layout = layout
        self.times: dict[str, int] = {}
        self.parents: dict[str, list[str]] = {}
        """For each commit that was walked."""
        self.changes: dict[str, Changes] = {}
        """What a commit changes against its first parent, for those that change an outline or a record."""
        self._unwalked: set[str] = set()

    def walk_for(self, tip: str, keys: Collection[str], first_step: int) -> set[str] | None:
        """Walks in growing steps. Returns the keys whose history is now known, or None if one step read all history."""
        followed = set(keys)
        starts = [tip]
        limit = first_step
        while starts:
            walked = self._step(starts, limit)
            is_first_step = limit == first_step
            if is_first_step and not self._unwalked:
                return None
            followed |= self._dropped_by_merges(walked)
            self._follow_moves(followed)
            starts = self._having_any_folder(sorted(self._unwalked), followed)
            limit = min(limit * _GROWTH, _LARGEST_STEP)
        return followed

    def _step(self, starts: list[str], limit: int) -> list[str]:
        """Walks on from `starts`, and returns the commits that are new to us.

        It is not limited to the root's path, since rev-list would then drop some of a merge's parents.
        """
        walked: list[str] = []
        # Without --topo-order, rev-list prints as it goes, and diff-tree works beside it.
        rev_list = ("rev-list", "--parents", "--timestamp", f"--max-count={limit}", "--stdin")
        with self._git.stream(*rev_list, stdin=[as_lines(starts)]) as rows:
            self.changes.update(self._diffs(self._record_and_pair(rows, walked)))
        self._unwalked.update(parent for id in walked for parent in self.parents[id] if parent not in self.parents)
        self._unwalked.difference_update(walked)
        return walked

    def _record_and_pair(self, rows: IO[bytes], walked: list[str]) -> Iterator[bytes]:
        """Turns rev-list's output into diff-tree's input, and keeps each commit's time and parents."""
        while lines := rows.readlines(1 << 14):
            pairs = []
            for line in lines:
                time, id, *parents = line.decode().split()
                if id not in self.parents:
                    self.times[id] = int(time)
                    self.parents[id] = parents
                    walked.append(id)
                    pairs.append(f"{id} {parents[0]}" if parents else id)
            yield as_lines(pairs)

    def _diffs(self, pairs: Iterable[bytes], *options: str) -> Iterator[tuple[str, Changes]]:
        """The changes to outlines and records, for lines that each hold a commit and one parent."""
        diff = ("diff-tree", "--stdin", "-r", "--root", *RAW_FORMAT, *options, "--", self._root)
        with self._git.stream(*diff, stdin=pairs) as output:
            for id, changed in read_changes(output):
                changed.pop(self._root, None)
                under_root = {path.removeprefix(f"{self._root}/"): blob for path, blob in changed.items()}
                relevant = outlines_and_records(under_root, self._layout)
                if id and relevant:
                    yield id, relevant

    def _dropped_by_merges(self, commits: Iterable[str]) -> set[str]:
        """The discussions that a merged branch has and the merge lacks. The merge may have moved them."""
        pairs = [f"{id} {parent}" for id in commits for parent in self.parents[id][1:]]
        if not pairs:
            return set()
        diffs = self._diffs([as_lines(pairs)], "--diff-filter=DT")
        return {key for _, changed in diffs for key in self._layout.folders_with_outline(changed)}

    def _follow_moves(self, followed: set[str]) -> None:
        """Adds the discussions that a followed one may have been moved from, and those that were moved with it."""
        possible_moves = []
        for changed in self.changes.values():
            if None not in changed.values():
                continue
            deleted = self._layout.folders_with_outline(path for path, blob in changed.items() if blob is None)
            if deleted:
                written = self._layout.folders_with_outline(path for path, blob in changed.items() if blob)
                possible_moves.append((written, deleted))
        size_before = 0
        while size_before != len(followed):  # until no more are added
            size_before = len(followed)
            for written, deleted in possible_moves:
                if not written.isdisjoint(followed):
                    followed |= written | deleted

    def _having_any_folder(self, commits: list[str], keys: Collection[str]) -> list[str]:
        """The commits in which one of these discussions' folders exists."""
        if not commits or not keys:
            return []
        folders = [f"{self._root}/{key}" for key in keys]
        if not all(folder.isprintable() for folder in folders):
            return commits  # such a name does not fit on cat-file's line
        questions = [f"{commit}:{folder}" for commit in commits for folder in folders]
        answers = self._git.text("cat-file", "--batch-check=found", "--buffer", stdin=questions).split("\n")
        found = (question for question, answer in zip(questions, answers, strict=True) if answer == "found")
        return sorted({question.partition(":")[0] for question in found})


class History:
    """The commits that lead to one tip, as far as they concern one workspace."""

    def __init__(self, tip: TreeReader, adr_paths: Collection[str], first_step: int = FIRST_STEP) -> None:
        """`adr_paths` are the ADRs that exist now. Only links to those reset a count."""
        self.git = tip.tree.git
        self._tip = tip
        self._adr_paths = adr_paths
        self._first_step = first_step
        self._root = tip.workspace.prefix + tip.workspace.root
        self._layout = tip.workspace.layout
        self.keys_at_tip = self._layout.folders_with_outline(tip.paths_under_root)

    def replay(self, keys: Collection[str], events: list[Event] | None = None) -> Mapping[str, TrackedDiscussion]:
        """These discussions, and perhaps more, as the tip has them. What happens is appended to `events`."""
        tip = self._tip.tree.commit
        if tip is None:
            return {}
        walk = Walk(self.git, self._root, self._layout)
        followed = walk.walk_for(tip, keys, self._first_step)
        changes = walk.changes if followed is None else self._changes_in(followed, walk.changes)
        discussions = replay(self._commits(walk, changes, tip), self._layout, events).discussions.as_dict()
        return {key: tracked for key, tracked in discussions.items() if followed is None or key in followed}

    def _changes_in(self, keys: Collection[str], changes: Mapping[str, Changes]) -> dict[str, Changes]:
        kept: dict[str, Changes] = {}
        for id, changed in changes.items():
            for path, blob in changed.items():
                if any(owner.key in keys for owner in self._layout.possible_owners(path)):
                    kept.setdefault(id, {})[path] = blob
        return kept

    def _commits(self, walk: Walk, changes: Mapping[str, Changes], tip: str) -> list[Commit]:
        """The commits that have changes, parents first. The order comes from the graph, not from dates."""
        versions = self._read_versions(changes)
        truncated = self._with_hidden_parents({id for id in changes if not walk.parents[id]})
        commits = []
        for id, parents in condense(walk.parents, changes, tip).items():
            changed = {path: versions[path, blob.id] if blob else None for path, blob in changes.get(id, {}).items()}
            commits.append(Commit(id, walk.times.get(id, 0), changed, parents, id in truncated))
        return commits

    def _read_versions(self, changes: Mapping[str, Changes]) -> dict[tuple[str, str], Version]:
        """Each version of each file, by its path and blob id. Only one file's text is in memory at a time."""
        paths_by_blob: dict[str, set[str]] = {}
        for changed in changes.values():
            for path, blob in changed.items():
                if blob:
                    paths_by_blob.setdefault(blob.id, set()).add(path)
        known = {id: content for id, content in self._tip.known_contents.items() if id in paths_by_blob}
        unknown = [id for id in paths_by_blob if id not in known]
        trees = (f"{commit}:{self._root}" for commit in changes)
        versions = {}
        for id, content in itertools.chain(known.items(), read_blobs(self.git, unknown, trees)):
            for path in paths_by_blob[id]:
                versions[path, id] = self._version(path, content)
        return versions

    def _version(self, path: str, content: Content) -> Version:
        if not self._adr_paths or not self._layout.is_outline_path(path):
            return Version(content.digest)
        data = parsable_outline(content.data)
        return Version(content.digest, linked_adrs(f"{self._tip.workspace.root}/{path}", data, self._adr_paths))

    def _with_hidden_parents(self, parentless: set[str]) -> set[str]:
        """The commits whose parents a shallow clone hides. git may list the true first commit as shallow too."""
        shallow = sorted(parentless & self.git.shallow_commits()) if parentless else []
        hidden = set()
        for id, content in read_blobs(self.git, shallow, []):
            _tree_line, second_line, _ = (content.data or b"\n\n").split(b"\n", 2)
            if second_line.startswith(b"parent "):
                hidden.add(id)
        return hidden


def condense(parents: Mapping[str, Sequence[str]], kept: Container[str], tip: str) -> dict[str, list[str]]:
    """The `kept` commits that lead to `tip`, parents first. Each comes with its nearest kept ancestor on every side.

    A commit that is not kept must have the same discussions as its first parent. The order comes from the graph.
    """
    known_ancestors: dict[str, str] = {}

    def nearest_kept(id: str) -> str:
        passed = []
        while id != START and id not in kept and id not in known_ancestors:
            passed.append(id)
            id = parents[id][0] if parents.get(id) else START
        id = known_ancestors.get(id, id)
        known_ancestors.update(dict.fromkeys(passed, id))
        return id

    condensed: dict[str, list[str]] = {}
    stack = [nearest_kept(tip)]
    while stack:
        ancestors = [nearest_kept(parent) for parent in parents.get(stack[-1], ())]
        waiting = [ancestor for ancestor in ancestors if ancestor not in condensed]
        if waiting:
            stack.append(waiting[0])
        else:
            condensed[stack.pop()] = ancestors
    return condensed
