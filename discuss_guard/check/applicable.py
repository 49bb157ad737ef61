"""The decisions that apply to files on disk, for `why`, and to the files of a change, under --base."""

import contextlib
import functools
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from discuss_guard.check.on_disk import context_of
from discuss_guard.check.result import Applicable
from discuss_guard.decisions.applies import WAYS, fits
from discuss_guard.decisions.citations import may_cite
from discuss_guard.decisions.summary import BadPattern, applicability_for, bad_patterns, record_folders, translate
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext
from discuss_guard.sources.config.discovery import find_top, find_workspace
from discuss_guard.sources.config.workspace import open_workspace
from discuss_guard.sources.disk.files import read_start
from discuss_guard.sources.disk.paths import is_below, relative
from discuss_guard.sources.git.command import Git, GitError
from discuss_guard.sources.worktree.reader import Worktree


class Answer(NamedTuple):
    """What `why` found. Paths are relative to the workspace that it was asked in."""

    by_file: dict[str, list[Applicable]]
    notes: list[str]
    unchecked: list[str]


def applicable_to_files(arguments: Sequence[str], start: str) -> Answer:
    """In a monorepo, a file also gets the decisions of the workspace that it lies in."""
    home = find_workspace(start, with_adrs=True) or find_top(start) or start
    files = [file for argument in arguments for file in _files_for(argument, start, find_top(home) or home)]
    workspace_of = functools.cache(functools.partial(find_workspace, with_adrs=True))
    by_workspace: dict[str, list[str]] = {}
    for file in dict.fromkeys(files):
        for folder in dict.fromkeys([workspace_of(os.path.dirname(file)), home]):
            if folder and is_below(file, folder):
                by_workspace.setdefault(folder, []).append(file)

    answer = Answer({relative(file, home): [] for file in files}, [], [])
    for file in dict.fromkeys(files):
        if os.path.isfile(file) and not os.access(file, os.R_OK):
            answer.unchecked.append(f"{relative(file, home)} cannot be read, so what it cites is unknown.")
    for folder, its_files in by_workspace.items():
        worktree = Worktree(open_workspace(folder))
        context = context_of(worktree)
        paths = {file: relative(file, folder) for file in its_files}
        applicability = applicability_for(context.decisions, paths.values())
        for file, path in paths.items():
            found = applicability.decisions_for(path, read_start(file)) if context.decisions.paths else {}
            for decision, way in found.items():
                shown_path = relative(file, home)
                applicable = _applicable(context, decision, way, [shown_path])
                answer.by_file[shown_path].append(_seen_from(home, folder, applicable))
        answer.notes.extend(bad_patterns(context.decisions))
        answer.unchecked.extend([*worktree.unchecked(), *worktree.read_errors])
    return answer


def applicable_to_change(
    hunks: Iterable[tuple[str, str]], earlier: CheckContext, now: CheckContext
) -> list[Applicable]:
    """`hunks` has each changed file with its changed text. A decision that the change itself edits is left out."""
    folders = tuple(f"{folder}/" for folder in record_folders(now.decisions))
    texts = [(path, text if may_cite(text) else "") for path, text in hunks if not path.startswith(folders)]
    if not texts:
        return []
    applicability = applicability_for(now.decisions, [path for path, _ in texts])
    files_by_decision: dict[str, dict[str, str]] = {}
    for file, text in texts:
        for decision, way in applicability.decisions_for(file, text).items():
            files_by_decision.setdefault(decision, {})[file] = way
    found = []
    for decision, way_by_file in files_by_decision.items():
        strongest_way = min(way_by_file.values(), key=WAYS.index)
        applicable = _applicable(now, decision, strongest_way, sorted(way_by_file))
        old = earlier.files.content(decision)
        if old and old.digest == applicable.decision.digest:
            found.append(applicable)
    found.sort(key=lambda each: each.decision.recency, reverse=True)
    return sorted(found, key=lambda each: WAYS.index(each.by))


def globs_that_fit_nothing(globs: Sequence[str], folder: str) -> Iterator[str]:
    """A bad pattern is not among them, and nor is one that excludes."""
    paths = [relative(file, folder) for file in files_in(folder)] if globs else []
    for glob in globs:
        with contextlib.suppress(BadPattern):
            patterns = [translate(glob)]
            if not glob.startswith("!") and not any(fits(patterns, path) for path in paths):
                yield glob


def files_in(folder: str) -> Iterator[str]:
    """The files below the folder that git does not ignore. Without git, those that are not hidden."""
    try:
        git = Git(find_top(folder))
        listing = git.text("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", folder)
        yield from (os.path.normpath(os.path.join(git.top, path)) for path in sorted(listing.split("\0")[:-1]))
    except GitError:
        for parent, subfolders, names in os.walk(folder):
            subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
            yield from (os.path.join(parent, name) for name in sorted(names) if not name.startswith("."))


def _files_for(argument: str, start: str, boundary: str) -> Iterable[str]:
    path = os.path.realpath(os.path.join(start, argument))
    if not is_below(path, boundary):
        raise GuardError(f"{argument} is outside this project. Run this in its own, or use -C.")
    return files_in(path) if os.path.isdir(path) else [path]


def _applicable(context: CheckContext, path: str, way: str, files: Sequence[str]) -> Applicable:
    decision = context.decisions.get(path)
    assert decision is not None
    return Applicable(decision, context.decisions.successor(decision), way, files)


def _seen_from(home: str, folder: str, applicable: Applicable) -> Applicable:
    """Makes paths that are relative to the workspace `folder` relative to the workspace `home`."""
    if folder == home:
        return applicable
    decision, successor = applicable.decision, applicable.successor
    decision = decision._replace(path=relative(os.path.join(folder, decision.path), home))
    return applicable._replace(
        decision=decision, successor=successor and relative(os.path.join(folder, successor), home)
    )
