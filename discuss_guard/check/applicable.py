"""The decisions that apply to files on disk, for `why`, and to the files of a change, under --base."""

import contextlib
import copy
import functools
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from discuss_guard.check.result import Applicable
from discuss_guard.decisions.applies import Applying, in_order
from discuss_guard.decisions.pattern_match import fits
from discuss_guard.decisions.pattern_syntax import BadPattern, translate
from discuss_guard.decisions.summarize import applicability_for, count_unscoped
from discuss_guard.decisions.summary import Summary
from discuss_guard.errors import GuardError
from discuss_guard.ledger.context import CheckContext
from discuss_guard.project import Project
from discuss_guard.sources.config.discovery import find_top, workspaces_for
from discuss_guard.sources.disk.files import read_start
from discuss_guard.sources.disk.git_folder import repository_names
from discuss_guard.sources.disk.paths import is_below, relative
from discuss_guard.sources.git.command import Git, GitError

_TOOL_FOLDERS = (".git", ".hg", ".svn", ".venv", ".cache")


class Answer(NamedTuple):
    """What `why` found. Paths are relative to the workspace that it was asked in."""

    by_file: dict[str, list[Applicable]]
    notes: list[str]
    unchecked: list[str]
    count_unscoped: Callable[[], int]
    """Counts the decisions in force that name no file. That reads every decision."""


def applicable_to_files(arguments: Sequence[str], start: str) -> Answer:
    """In a monorepo, a file also gets the decisions of the workspace that it lies in."""
    home = Project.open(start).folder
    files = [file for argument in arguments for file in _files_for(argument, start, find_top(home) or home)]
    workspaces_of = functools.cache(workspaces_for)
    by_workspace: dict[str, list[str]] = {}
    for file in dict.fromkeys(files):
        for folder in workspaces_of(os.path.dirname(file), home):
            by_workspace.setdefault(folder, []).append(file)

    projects = {folder: Project.at(folder) for folder in (home, *by_workspace)}
    by_file: dict[str, list[Applicable]] = {relative(file, home): [] for file in files}
    answer = Answer(by_file, [], [], lambda: sum(count_unscoped(each.decisions) for each in projects.values()))
    for file in dict.fromkeys(files):
        if os.path.isfile(file) and not os.access(file, os.R_OK):
            answer.unchecked.append(f"{relative(file, home)} cannot be read, so what it cites is unknown.")
    for folder, its_files in by_workspace.items():
        _add_decisions(answer, projects[folder], its_files, home)
    return answer


def _add_decisions(answer: Answer, project: Project, files: Sequence[str], home: str) -> None:
    decisions = project.decisions
    paths = {file: relative(file, project.folder) for file in files}
    applicability = applicability_for(decisions, paths.values())
    repositories = repository_names(project.workspace.top)
    shown = set()
    for file, path in paths.items() if decisions.paths else ():
        for how in applicability.decisions_for(path, read_start(file), repositories):
            shown.add(how.summary.path)
            globs = applicability.globs_of(how.summary.path)
            how.summary = _seen_from(home, project.folder, how.summary)
            answer.by_file[relative(file, home)].append(Applicable(how, globs, []))
    answer.notes.extend(applicability.pattern_problems)
    for decision in filter(None, map(decisions.get, sorted(shown))):
        answer.notes.extend(decision.status_problems)
    answer.unchecked.extend([*decisions.too_large(), *project.files.unchecked(), *project.files.read_errors])


def applicable_to_change(
    hunks: Iterable[tuple[str, str]], earlier: CheckContext, now: CheckContext, top: str | None
) -> list[Applicable]:
    """`hunks` has each changed file with its changed text.

    A file that is gone is left out, and so is a decision that the change itself edits.
    """
    folders = tuple(f"{folder}/" for folder in now.decisions.folders)
    texts = [(path, text) for path, text in hunks if not path.startswith(folders) and now.files.exists(path)]
    if not texts:
        return []
    applicability = applicability_for(now.decisions, [path for path, _ in texts])
    repositories = repository_names(top)
    by_decision: dict[str, dict[str, Applying]] = {}
    for file, text in texts:
        for how in applicability.decisions_for(file, text, repositories):
            by_decision.setdefault(how.summary.path, {})[file] = how
    strongest = [in_order(by_file.values())[0] for by_file in by_decision.values()]
    found = []
    for how in in_order(strongest):
        path = how.summary.path
        old, new = earlier.files.content(path), now.files.content(path)
        if old and new and old.digest == new.digest:
            found.append(Applicable(how, applicability.globs_of(path), sorted(by_decision[path])))
    return found


def globs_that_fit_nothing(globs: Sequence[str], folder: str) -> Iterator[str]:
    return globs_that_fit_none_of(globs, paths_in(folder))


def globs_that_fit_none_of(globs: Collection[str], paths: Iterable[str]) -> Iterator[str]:
    """A bad pattern is not among them, and nor is one that excludes."""
    paths = list(paths) if globs else []
    for glob in globs:
        with contextlib.suppress(BadPattern):
            patterns = translate(glob)
            if not glob.startswith("!") and not any(fits(patterns, path) for path in paths):
                yield glob


def paths_in(folder: str) -> Iterator[str]:
    """As `files_in`, but relative to the folder."""
    yield from (relative(file, folder) for file in files_in(folder))


def files_in(folder: str) -> Iterator[str]:
    """The files below the folder that git does not ignore. Without git, those outside tools' own folders."""
    try:
        git = Git(find_top(folder))
        listing = git.text("ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", folder)
        deleted = git.text("ls-files", "-z", "--deleted", "--", folder)
        paths = set(listing.split("\0")[:-1]).difference(deleted.split("\0"))
        yield from (os.path.normpath(os.path.join(git.top, path)) for path in sorted(paths))
    except GitError:
        for parent, subfolders, names in os.walk(folder):
            subfolders[:] = sorted(name for name in subfolders if name not in _TOOL_FOLDERS)
            yield from (os.path.join(parent, name) for name in sorted(names))


def _files_for(argument: str, start: str, boundary: str) -> Iterable[str]:
    path = os.path.realpath(os.path.join(start, argument))
    if not is_below(path, boundary):
        raise GuardError(f"{argument} is outside this project. Run this in its own, or use -C.")
    return files_in(path) if os.path.isdir(path) else [path]


def _seen_from(home: str, folder: str, summary: Summary) -> Summary:
    """Makes the paths that reports show relative to the workspace `home`, in place of the workspace `folder`."""
    if folder == home:
        return summary
    moved = copy.copy(summary)
    moved.path = relative(os.path.join(folder, summary.path), home)
    moved.superseded_by = summary.superseded_by and relative(os.path.join(folder, summary.superseded_by), home)
    return moved
