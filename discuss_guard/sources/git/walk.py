"""Walks back through the commit graph, only as far as some discussions' folders reach.

The walk stops at commits that lack a discussion's folder, under its present name and any earlier one.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import IO

from discuss_guard.sources.git.command import Git, as_lines
from discuss_guard.sources.git.diff import RAW_FORMAT, Changes, read_changes
from discuss_guard.sources.git.reader import outlines_and_records
from discuss_guard.workspace.layout import Layout

FIRST_STEP = 256
_GROWTH = 16
_LARGEST_STEP = 1 << 30


class Walk:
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
