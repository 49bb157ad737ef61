"""Reduces a commit graph to the commits that matter."""

from collections.abc import Container, Mapping, Sequence

BEFORE_ALL = ""
"""Stands for the commits in which there is no discussion yet."""


def condense(parents: Mapping[str, Sequence[str]], kept: Container[str], tip: str) -> dict[str, list[str]]:
    """The `kept` commits that lead to `tip`, parents first, each with its nearest kept ancestor on every side.

    Any other commit, merge or not, must equal its first parent. The order depends on nothing but the graph.
    """
    known: dict[str, str] = {}

    def nearest(id: str) -> str:
        passed = []
        while id and id not in kept and id not in known:
            passed.append(id)
            id = parents[id][0] if parents[id] else BEFORE_ALL
        id = known.get(id, id)
        known.update(dict.fromkeys(passed, id))
        return id

    done: dict[str, list[str]] = {}
    todo = [nearest(tip)]
    while todo:
        sides = [nearest(parent) for parent in parents.get(todo[-1], ())]
        if waiting := [side for side in sides if side not in done]:
            todo.append(waiting[0])
        else:
            done[todo.pop()] = sides
    return done
