"""Checks each workspace that a command takes in. Only a monorepo has several."""

import os
import subprocess

from discuss_guard.check.load import CheckOptions
from discuss_guard.check.result import Result
from discuss_guard.check.run import run_check
from discuss_guard.check.unrelated_commit import run_git
from discuss_guard.sources.config.discovery import find_top, find_workspace
from discuss_guard.sources.git.command import Git
from discuss_guard.sources.git.tree import WORKSPACE_MARKERS, workspaces_among
from discuss_guard.workspace.config import Clock


def check_each_workspace(options: CheckOptions) -> list[Result]:
    return [run_check(options._replace(start=start)) for start in workspaces_to_check(options)]


def workspaces_to_check(options: CheckOptions) -> list[str]:
    """`start`, and each workspace below it if it is the top of the repository or in no workspace."""
    start = options.start
    top = find_top(start)
    is_in_workspace = find_workspace(start) is not None
    if top is None or (is_in_workspace and (start != top or options.keys)):
        return [start]
    try:
        paths = _paths_in_revision(top, options.rev) if options.clock == Clock.GIT else _marker_paths_on_disk(top)
    except (OSError, subprocess.CalledProcessError):
        if options.clock == Clock.AUTO and not is_in_workspace:
            Git(top).head()  # raises the cause, since "nothing to check" may be untrue
        return [start]
    below = workspaces_among(paths, top, start)
    if options.keys:
        return below if len(below) == 1 else [start]
    return list(dict.fromkeys([start, *below]))


def _paths_in_revision(top: str, rev: str | None) -> list[str]:
    options = ("-r", "-z", "--name-only", "--end-of-options")
    return os.fsdecode(run_git(top, "--no-replace-objects", "ls-tree", *options, rev or "HEAD")).split("\0")


def _marker_paths_on_disk(top: str) -> list[str]:
    """The configs and the files under default roots that git tracks, or does not ignore."""
    patterns = [f":(glob)**/{marker}{below}" for marker in WORKSPACE_MARKERS for below in ("", "/**")]
    options = ("-z", "--cached", "--others", "--exclude-standard")
    return os.fsdecode(run_git(top, "ls-files", *options, "--", *patterns)).split("\0")
