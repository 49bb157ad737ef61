"""Whether a link's target exists on disk, answered as git would answer it."""

import functools
import os
import re

from discuss_guard.errors import GuardError
from discuss_guard.sources.disk.files import read_file
from discuss_guard.sources.disk.paths import is_below, relative
from discuss_guard.text.encoding import decode


class LinkTargets:
    def __init__(self, top: str) -> None:
        """`top` is the top of the repository, or without one, the workspace."""
        self._top = top
        self._names_in = functools.cache(_names_in)

    def exists(self, full_path: str) -> bool:
        """True also where git cannot know: outside the repository, in a submodule and behind a symlink.

        Letter case counts, also on a disk that ignores it.
        """
        if not is_below(full_path, self._top) or full_path == self._top:
            return True
        folder = self._top
        for name in relative(full_path, self._top).split("/"):
            names = self._names_in(folder)
            if names is not None and name not in names:
                return self._is_opaque(folder)
            folder = os.path.join(folder, name)
        return True

    def _is_opaque(self, folder: str) -> bool:
        """True if the folder is, or lies in, a symlink or a submodule."""
        while folder != self._top:
            is_submodule = folder in self._submodules or os.path.lexists(os.path.join(folder, ".git"))
            if is_submodule or os.path.islink(folder):
                return True
            folder = os.path.dirname(folder)
        return False

    @functools.cached_property
    def _submodules(self) -> set[str]:
        try:
            text = decode(read_file(os.path.join(self._top, ".gitmodules"), ".gitmodules") or b"")
        except (GuardError, OSError):
            return set()
        paths = re.findall(r'(?m)^\s*path\s*=\s*"?(.*?)"?\s*$', text)
        return {os.path.normpath(os.path.join(self._top, path)) for path in paths}


def _names_in(folder: str) -> set[str] | None:
    """None if we may not list the folder. A symlink is not followed."""
    try:
        return set() if os.path.islink(folder) else set(os.listdir(folder))
    except PermissionError:
        return None
    except OSError:
        return set()
