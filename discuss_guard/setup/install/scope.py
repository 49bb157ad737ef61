"""Where hooks are installed: in one project, or in the user's home folder."""

import glob
import os
from typing import NamedTuple

from discuss_guard.agents import AGENTS
from discuss_guard.errors import GuardError
from discuss_guard.sources.config.discovery import find_top, find_workspace
from discuss_guard.sources.disk.git_folder import GitFolder
from discuss_guard.sources.disk.paths import is_below, is_inside, relative

SHARED_FOLDER = ".agents"  # which most agents read skills from
AGENT_FOLDERS = {SHARED_FOLDER, *(agent.folder for agent in AGENTS.values())}
# For a folder in the home folder: the variable that moves it, and where it then is, relative to the variable's value.
FOLDER_VARIABLES = {
    ".claude": ("CLAUDE_CONFIG_DIR", "."),
    ".codex": ("CODEX_HOME", "."),
    ".config": ("XDG_CONFIG_HOME", "."),
    ".copilot": ("COPILOT_HOME", "."),
    ".gemini": ("GEMINI_CLI_HOME", ".gemini"),
    ".qwen": ("QWEN_HOME", "."),
}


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
        """The absolute path of a name that is relative to the folder, or wherever the user has moved it."""
        first_part, _, rest = name.partition("/")
        folder = self.moved_folders().get(first_part, os.path.join(self.folder, first_part))
        return os.path.normpath(os.path.join(folder, rest))

    def may_remove_folder(self, path: str) -> bool:
        """False for the scope's own folder and what lies outside it, and for one that a variable or a link names."""
        if os.path.realpath(path) in self._link_targets():
            return False
        moved = self.moved_folders().values()
        bases = [self.top or self.folder, *moved]
        return path not in (self.folder, *bases) and any(is_below(path, base) for base in bases)

    def is_in_git_folder(self, path: str) -> bool:
        """True in a .git folder, and among git's hooks where its folder has another name, as in a bare clone."""
        if ".git" in path.split(os.sep):
            return True
        return self.top is not None and is_inside(path, os.path.realpath(f"{GitFolder(self.top).common}/hooks"))

    def display_name(self, path: str) -> str:
        """What messages call the file at `path`."""
        if not self.is_user:
            return relative(path, self.folder)
        if is_below(path, self.folder):
            return f"~/{relative(path, self.folder)}"
        return path

    def require_top(self, target_name: str) -> str:
        """The top of the repository. Raises GuardError if there is none."""
        if self.top is not None:
            return self.top
        fix = "Leave out --user." if self.is_user else "Run `git init` first."
        raise GuardError(f"{target_name} is set up in a git repository. {fix}")

    def moved_folders(self) -> dict[str, str]:
        """Where a variable has put each of the user's folders, by the folder's usual name."""
        if not self.is_user:
            return {}
        moved = {}
        for name, (variable, path_below) in FOLDER_VARIABLES.items():
            value = os.path.expanduser(os.environ.get(variable, ""))
            if value:
                moved[name] = os.path.abspath(os.path.join(value, path_below))
        return moved

    def _link_targets(self) -> set[str]:
        """Where the links in agents' folders lead. People share skills that way, down to .claude/skills/NAME."""
        paths = []
        for name in AGENT_FOLDERS:
            for below in ("", "/*", "/*/*"):
                paths += glob.glob(glob.escape(self.path(name)) + below)
        return {os.path.realpath(path) for path in paths if os.path.islink(path)}
