"""Where hooks are installed: in one project, or in the user's home folder."""

import os
from typing import NamedTuple

from discuss_guard.config.discovery import find_top, find_workspace
from discuss_guard.disk.paths import relative
from discuss_guard.errors import GuardError


class InstallScope(NamedTuple):
    """The folder whose files are changed: a workspace, or with --user the home folder."""

    folder: str
    top: str | None = None
    """The top folder of the git repository, if there is one."""
    is_user: bool = False

    @classmethod
    def project(cls, start: str) -> "InstallScope":
        """The scope of the project around `start`: its workspace, else its repository, else `start` itself."""
        top = find_top(start)
        workspace = find_workspace(start)
        # A ~/.discuss makes the home folder a workspace, but the files there are the user's settings.
        if workspace and workspace != cls.user().folder:
            return cls(workspace, top)
        return cls(top or start, top)

    @classmethod
    def user(cls) -> "InstallScope":
        """The scope of the user's own settings, which apply to every project."""
        home = os.path.realpath(os.path.expanduser("~"))
        return cls(home, is_user=True)

    def path(self, name: str) -> str:
        """The absolute path of a name that is relative to the folder."""
        return os.path.normpath(os.path.join(self.folder, name))

    def display_name(self, path: str) -> str:
        """What messages call the file at `path`."""
        name = relative(path, self.folder)
        if self.is_user:
            return f"~/{name}"
        return name

    def require_top(self, target_name: str) -> str:
        """The top of the repository. Raises GuardError if there is none."""
        if self.top is not None:
            return self.top
        fix = "Leave out --user." if self.is_user else "Run `git init` first."
        raise GuardError(f"{target_name} is set up in a git repository. {fix}")
