"""Compares paths, and keeps them inside the workspace."""

import os

from discuss_guard.errors import GuardError


def is_inside(path: str, folder: str) -> bool:
    """True if `path` is `folder` or lies below it, once symlinks are resolved."""
    return is_below(os.path.realpath(path), os.path.realpath(folder))


def is_below(path: str, folder: str) -> bool:
    """As `is_inside`, but by the spelling alone."""
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def confine(path: str, folder: str, name: str) -> str:
    """The real path, which must be inside `folder`. `name` is what the error calls it."""
    if not is_inside(path, folder):
        raise GuardError(f"{name}: a symlink leads out of the workspace. Put the real file or folder there.")
    return os.path.realpath(path)


def relative(path: str, start: str) -> str:
    """The path from `start`, with forward slashes. To another Windows drive there is none, so it is absolute."""
    try:
        return os.path.relpath(path, start).replace(os.sep, "/")
    except ValueError:
        return os.path.abspath(path).replace(os.sep, "/")
