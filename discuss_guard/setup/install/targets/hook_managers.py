"""Finds the file in which a user keeps commit hooks: husky's, lefthook's or a script of their own."""

import contextlib
import os
import re

from discuss_guard.setup.install.generated_files import is_generated
from discuss_guard.setup.install.plan import read_script
from discuss_guard.setup.install.targets.base import git_hook_path
from discuss_guard.sources.git.command import Git

_LEFTHOOK_CONFIG = re.compile(r"\.?lefthook\.(ya?ml|toml|jsonc?)")
_LEFTHOOK_COMMAND = re.compile(r"""(?m)^[^#\n]*?\brun["']?\s*[:=]\s*["']?([^"'\n]*)""")


def users_hook_file(top: str) -> str | None:
    """The file that the user edits, never one that a hook manager generates from it. None if they keep no hooks."""
    managers_file = _husky_script(top) or _lefthook_config(top)
    if managers_file is not None:
        return managers_file
    hook = git_hook_path(top, "pre-commit")
    if os.path.lexists(hook) and not is_generated(read_script(hook)):
        return hook
    if Git(top).ask("config", "core.hooksPath") is not None:
        return hook
    return None


def is_lefthook_config(path: str) -> bool:
    return _LEFTHOOK_CONFIG.fullmatch(os.path.basename(path)) is not None


def shell_lines_in(path: str) -> str:
    """The file's text, and of a lefthook config also each `run` value, on a line of its own."""
    text = read_script(path)
    if not is_lefthook_config(path):
        return text
    return "\n".join([text, *_LEFTHOOK_COMMAND.findall(text)])


def _husky_script(top: str) -> str | None:
    """The pre-commit script in the .husky folder that git's hooks are in, or else in one at the top.

    One at the top counts even before husky is activated, as the project's next `npm install` will do that.
    """
    parts = git_hook_path(top, "pre-commit").split(os.sep)
    if ".husky" in parts:
        folder_parts = parts[: parts.index(".husky") + 1]
        return os.sep.join([*folder_parts, "pre-commit"])
    if os.path.isdir(os.path.join(top, ".husky")):
        return os.path.join(top, ".husky", "pre-commit")
    return None


def _lefthook_config(top: str) -> str | None:
    for folder in (top, os.path.join(top, ".config")):
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            for name in sorted(os.listdir(folder)):
                if is_lefthook_config(name):
                    return os.path.join(folder, name)
    return None
