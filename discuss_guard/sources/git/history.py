"""Counts rounds along the commits that touch the root. It starts git for each step of the walk, not for each commit."""

import itertools
from collections.abc import Collection, Container, Mapping, Sequence
from typing import NamedTuple

from discuss_guard.sources.git.diff import Changes
from discuss_guard.sources.git.reader import TreeReader
from discuss_guard.sources.git.replay import Commit, Event, TrackedDiscussion, Version, replay
from discuss_guard.sources.git.tree import read_blobs
from discuss_guard.sources.git.walk import FIRST_STEP, Walk
from discuss_guard.text.digest import Content
from discuss_guard.workspace.adrs import linked_adrs

START = "start"
"""The id that stands for all the commits before the first one that is kept, and for those that were not walked."""


class Replayed(NamedTuple):
    discussions: Mapping[str, TrackedDiscussion]
    """As the tip has them."""
    has_all: bool
    """False if it has only the discussions that were asked for, and perhaps a few more."""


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

    def replay(self, keys: Collection[str], events: list[Event] | None = None) -> Replayed:
        """Replays the history that these discussions need. What happens is appended to `events`."""
        tip = self._tip.tree.commit
        if tip is None:
            return Replayed({}, has_all=True)
        walk = Walk(self.git, self._root, self._layout)
        followed = walk.walk_for(tip, keys, self._first_step)
        changes = walk.changes if followed is None else self._changes_in(followed, walk.changes)
        discussions = replay(self._commits(walk, changes, tip), self._layout, events).discussions.as_dict()
        if followed is None:
            return Replayed(discussions, has_all=True)
        return Replayed({key: tracked for key, tracked in discussions.items() if key in followed}, has_all=False)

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
        return Version(content.digest, linked_adrs(f"{self._tip.workspace.root}/{path}", content.data, self._adr_paths))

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
