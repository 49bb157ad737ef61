"""Reduces a commit graph to the commits that matter."""

from collections.abc import Container, Mapping, Sequence

START = "start"
"""The id that stands for all the commits before the first one that is kept, and for those that were not walked."""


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
