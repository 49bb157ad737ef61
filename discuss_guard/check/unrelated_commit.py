"""Tells quickly that a commit cannot concern any discussion. Most commits are such, and each waits for this.

It imports next to nothing, and starts git itself, since importing GitPython alone takes about 130 ms. Wherever it is in
doubt, the full check runs.
"""

import os
import subprocess

from discuss_guard.errors import GuardError
from discuss_guard.names import CONFIG, DEFAULT_ADR_DIRS
from discuss_guard.sources.config.discovery import find_top, find_workspace, guess_root_path, read_config_file
from discuss_guard.sources.disk.paths import is_below, relative

NO_STAGED_DISCUSSION = "No discussion has a staged change."
_MAX_FOLDERS = 200
_HARMLESS_ARGUMENTS = {"--staged", "--strict", "--clock=git", "--clock=auto", "--clock=mtime"}


def is_unrelated_commit(args: list[str]) -> bool:
    """True if the arguments are a plain `check --staged`, and no staged path can be in a root or an ADR folder."""
    arguments = " ".join(args[1:]).replace("--clock ", "--clock=").split(" ")
    if args[:1] != ["check"] or "--staged" not in args or not _HARMLESS_ARGUMENTS.issuperset(arguments):
        return False
    top = find_top(".")
    is_push = "PRE_COMMIT_TO_REF" in os.environ or "PRE_COMMIT_LOCAL_BRANCH" in os.environ
    if top is None or is_push:
        return False
    try:
        output = _git(top, "diff-index", "--cached", "--ita-invisible-in-index", "--name-only", "-z", "HEAD", "--")
        paths = os.fsdecode(output).split("\0")[:-1]
        workspace = find_workspace(".")
        if not paths or _may_touch_known_folder(top, workspace, paths):
            return False
        return not _config_may_name_folder(top, workspace, paths)
    except (OSError, GuardError, subprocess.CalledProcessError):
        return False


def _may_touch_known_folder(top: str, workspace: str | None, paths: list[str]) -> bool:
    """True if a path may be in a default root or ADR folder, or in the root that the config on disk names."""
    adr_folders = [f"/{folder}/" for folder in DEFAULT_ADR_DIRS]
    if any(marker in f"/{path}" for path in paths for marker in (".discuss", ".codeflicker", *adr_folders)):
        return True
    root = guess_root_path(workspace, read_config_file(workspace)) if workspace else None  # with symlinks resolved
    return root is not None and any(is_below(os.path.normpath(os.path.join(top, path)), root) for path in paths)


def _config_may_name_folder(top: str, workspace: str | None, paths: list[str]) -> bool:
    """True if a config file in the index could name a folder that holds one of the paths."""
    folders = {relative(workspace or top, top)}
    for path in paths:
        while path:
            path = path.rpartition("/")[0]
            folders.add(path or ".")
    config_paths = [f"{folder}/{CONFIG}".removeprefix("./") for folder in folders]
    if len(config_paths) > _MAX_FOLDERS:
        return True
    names = {os.fsencode(name) for path in paths for name in path.split("/")}
    for entry in _git(top, "ls-files", "--stage", "-z", "--", *config_paths).split(b"\0")[:-1]:
        mode, id, _ = entry.split(b" ", 2)
        if not mode.startswith(b"100") or _may_name_any(_git(top, "cat-file", "blob", id.decode()), names):
            return True
    return False


def _may_name_any(config: bytes, names: set[bytes]) -> bool:
    if b"\0" in config or b"\\" in config:  # in UTF-16, or with escapes, we would not find a name
        return True
    has_folders = b"root" in config or b"adr_dirs" in config
    return has_folders and any(name in config for name in names)


def _git(top: str, *args: str) -> bytes:
    command = ["git", "-C", top, "--literal-pathspecs", *args]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
