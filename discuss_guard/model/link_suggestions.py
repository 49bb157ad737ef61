"""Finds the file that a broken link was meant for."""

import posixpath
from collections.abc import Iterable, Sequence

from discuss_guard.documents.links import possible_paths
from discuss_guard.documents.numbering import numbered_names, parse_name
from discuss_guard.model.discussion import Discussion
from discuss_guard.model.files import RECORD_KINDS


def suggest_target(discussion: Discussion, target: str) -> str | None:
    """The one file that fits best. None if no file fits, or if several fit equally."""
    written = [part for part in possible_paths("./.", target)[0].split("/") if part != ".."]
    if not written:
        return None
    from_workspace = "/".join(written)
    if len(written) > 1 and discussion.context.files.exists(from_workspace):
        return from_workspace
    fits = _with_longest_tail(discussion, written)
    if not fits and _names_only_own_folders(discussion, written):
        fits = _own_files_like(discussion, written[-1])
    if not fits and not target.startswith("..") and discussion.context.files.exists(from_workspace):
        return from_workspace
    return fits[0] if len(fits) == 1 else None


def _with_longest_tail(discussion: Discussion, written: Sequence[str]) -> list[str]:
    """The files that end in all of the written path, or in enough of it to tell their discussion."""
    context = discussion.context
    parts = [part.lower() for part in written]
    for start in range(len(parts)):
        tail = parts[start:]
        tells_discussion = len(tail) > 1 and tail[0] not in RECORD_KINDS
        paths = context.paths_by_tail.get("/".join(tail), [])
        if paths and (start == 0 or tells_discussion):
            own = [path for path in _own_paths(discussion) if f"/{path.lower()}".endswith(f"/{'/'.join(tail)}")]
            return own or paths[:2]
    return []


def _own_paths(discussion: Discussion) -> Iterable[str]:
    return (f"{discussion.path}/{name}" for name in (discussion.files.outline_name, *discussion.files.records))


def _names_only_own_folders(discussion: Discussion, written: Sequence[str]) -> bool:
    own_folders = {folder.lower() for path in _own_paths(discussion) for folder in path.split("/")[:-1]}
    return own_folders.union(RECORD_KINDS).issuperset(folder.lower() for folder in written[:-1])


def _own_files_like(discussion: Discussion, base: str) -> list[str]:
    """The discussion's files with the same name, or else the same title, or else the same number."""
    same_name = [path for path in _own_paths(discussion) if posixpath.basename(path).lower() == base.lower()]
    wanted = parse_name(base)
    if same_name or wanted is None:
        return same_name
    numbered = numbered_names(_own_paths(discussion))
    same_title = [file.name for file in numbered if file.rest == wanted.rest != ".md"]
    return same_title or [file.name for file in numbered if file.numbers == wanted.numbers]
