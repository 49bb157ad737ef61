"""Finds the file that a broken link was meant for."""

import posixpath
from collections.abc import Collection

from discuss_guard.decisions.ids import numbered_names, parse_name
from discuss_guard.ledger.discussion import Discussion
from discuss_guard.markdown.links import possible_paths, relative_link


def suggest_target(discussion: Discussion, source: str, target: str) -> str | None:
    """The one file that is like the target of a link in `source`. None if no file is, or if several are."""
    written = "/".join(part for part in possible_paths("", target)[0].split("/") if part != "..")
    if "/" in written and discussion.context.files.exists(written):
        return written  # it is the path from the top of the workspace
    fits = discussion.context.wiki_pages.named(written)
    if possible_paths(source, target)[0].startswith(f"{discussion.path}/"):
        fits = _within_discussion(posixpath.basename(written), discussion, fits)
    return fits[0] if len(fits) == 1 else None


def _within_discussion(name: str, discussion: Discussion, with_same_ending: list[str]) -> list[str]:
    """The discussion's own files that are like it. A decision may also have moved elsewhere, or have a new title."""
    own_paths = [discussion.outline_path, *(f"{discussion.path}/{each}" for each in discussion.files.records)]
    alike = files_like(name, own_paths)
    wanted = parse_name(name)
    if alike or wanted is None:
        return alike
    return with_same_ending or [file.name for file in numbered_names(own_paths) if file.numbers == wanted.numbers]


def corrected_link(source: str, target: str, path: str) -> str:
    """A link from `source` to `path`, with the anchor that `target` has."""
    _, hash_sign, anchor = target.partition("#")
    return f"{relative_link(source, path)}{hash_sign}{anchor}"


def files_like(name: str, paths: Collection[str]) -> list[str]:
    """Those with this file name, or else with its title under another number."""
    same_name = [path for path in paths if posixpath.basename(path).lower() == name.lower()]
    wanted = parse_name(name)
    if same_name or wanted is None or not wanted.has_title:
        return same_name
    return [file.name for file in numbered_names(paths) if file.rest == wanted.rest]
