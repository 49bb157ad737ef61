"""Finds the file that a broken link was meant for."""

import posixpath
from collections.abc import Collection, Sequence

from discuss_guard.decisions.ids import numbered_names, parse_name
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.markdown.links import possible_paths
from discuss_guard.workspace.files import RECORD_KINDS


def suggest_target(discussion: Discussion, target: str) -> str | None:
    """The one file that fits best. None if no file fits, or if several fit equally."""
    path_as_written = possible_paths("", target)[0]
    written = [part for part in path_as_written.split("/") if part != ".."]
    if not written:
        return None
    from_workspace = "/".join(written)
    if len(written) > 1 and discussion.context.files.exists(from_workspace):
        return from_workspace
    if _names_only_own_folders(discussion, written):
        fits = _for_link_within_discussion(discussion, written)
    else:
        fits = _with_longest_tail(discussion, written)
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


def _own_paths(discussion: Discussion) -> list[str]:
    return [f"{discussion.path}/{name}" for name in (discussion.files.outline_name, *discussion.files.records)]


def _names_only_own_folders(discussion: Discussion, written: Sequence[str]) -> bool:
    own_folders = {folder.lower() for path in _own_paths(discussion) for folder in path.split("/")[:-1]}
    return own_folders.union(RECORD_KINDS).issuperset(folder.lower() for folder in written[:-1])


def _for_link_within_discussion(discussion: Discussion, written: Sequence[str]) -> list[str]:
    """The discussion's own files with that name, title or number. A decision may also have moved to another one."""
    own_paths = _own_paths(discussion)
    alike = files_like(written[-1], own_paths)
    by_tail = _with_longest_tail(discussion, written)
    if alike:
        return [path for path in by_tail if path in alike] or alike
    wanted = parse_name(written[-1])
    if wanted is None:
        return []
    same_number = [file.name for file in numbered_names(own_paths) if file.numbers == wanted.numbers]
    return by_tail if by_tail and wanted.has_title else same_number


def files_like(name: str, paths: Collection[str]) -> list[str]:
    """Those with this file name, or else with its title under another number."""
    same_name = [path for path in paths if posixpath.basename(path).lower() == name.lower()]
    wanted = parse_name(name)
    if same_name or wanted is None or not wanted.has_title:
        return same_name
    return [file.name for file in numbered_names(paths) if file.rest == wanted.rest]
