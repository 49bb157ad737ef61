"""Finds the workspace on disk. An idle hook runs this, so it loads no parser."""

import os

from discuss_guard.core.names import CONFIG, DEFAULT_ROOTS
from discuss_guard.sources.files import confine, read_file


def upward(start: str) -> list[str]:
    """`start` and the folders above it, not past the top of a repository."""
    folders = [os.path.realpath(start)]
    while not _is_top(folders[-1]) and (parent := os.path.dirname(folders[-1])) != folders[-1]:
        folders.append(parent)
    return folders


def find_top(start: str) -> str | None:
    # Not `git rev-parse --show-toplevel`, which names the current folder when a hook has GIT_DIR set.
    last = upward(start)[-1]
    return last if _is_top(last) else None


def find_workspace(start: str) -> str | None:
    for folder in upward(start):
        if os.path.lexists(os.path.join(folder, CONFIG)) or default_root(folder):
            return folder
    return None


def default_root(workspace: str) -> str | None:
    return next((root for root in DEFAULT_ROOTS if os.path.isdir(os.path.join(workspace, root))), None)


def read_config(workspace: str) -> bytes:
    return read_file(confine(os.path.join(workspace, CONFIG), workspace, CONFIG), CONFIG) or b""


def guess_root(workspace: str, config: bytes) -> str | None:
    """Where to look for the cache before the config is parsed. A wrong guess only costs time."""
    start = (b"\n" + config).find(b"\nroot:")
    value = config[start + 5 : start + 1024].partition(b"\n")[0].partition(b" #")[0].strip(b" \t\r\"'")
    root = os.fsdecode(value) if start >= 0 and value else default_root(workspace)
    path = os.path.join(workspace, root or "")
    return confine(path, workspace, root) if root and os.path.isdir(path) else None


def relative(path: str, start: str) -> str:
    return os.path.relpath(path, start).replace(os.sep, "/")


def _is_top(folder: str) -> bool:
    return os.path.lexists(os.path.join(folder, ".git"))
