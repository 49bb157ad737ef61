"""Tells quickly that a commit cannot concern any discussion. Most commits are such, and each waits for this.

It imports next to nothing, and starts git itself, since importing GitPython alone takes about 130 ms. Wherever it is in
doubt, the full check runs.
"""

import os
import subprocess
from collections.abc import Iterator

from discuss_guard.errors import GuardError
from discuss_guard.names import ADR_DIR_FILE, CONFIG, DEFAULT_ADR_DIRS, DEFAULT_ROOTS
from discuss_guard.sources.config.discovery import (
    default_root,
    find_top,
    find_workspace,
    load_config,
    parse_adr_dir,
    read_config_file,
)
from discuss_guard.sources.disk.git_folder import GitFolder
from discuss_guard.sources.disk.paths import is_below

NO_STAGED_DISCUSSION = "No discussion has a staged change."
_DEFAULT_NAMES = (*(root.split("/")[0] for root in DEFAULT_ROOTS), *(f"/{folder}/" for folder in DEFAULT_ADR_DIRS))
_HARMLESS_ARGUMENTS = {"--staged", "--strict", "--clock=git", "--clock=auto", "--clock=mtime"}


def is_unrelated_commit(args: list[str]) -> bool:
    """True if the arguments are a plain `check --staged`, that deletes nothing and stages no root or ADR folder."""
    arguments = " ".join(args[1:]).replace("--clock ", "--clock=").split(" ")
    if args[:1] != ["check"] or "--staged" not in args or not _HARMLESS_ARGUMENTS.issuperset(arguments):
        return False
    top = find_top(".")
    is_push = "PRE_COMMIT_TO_REF" in os.environ or "PRE_COMMIT_LOCAL_BRANCH" in os.environ
    if top is None or is_push or is_run_by_hand_through_pre_commit():
        return False
    try:
        output = run_git(top, "diff-index", "--cached", "--ita-invisible-in-index", "--name-status", "-z", "HEAD", "--")
        fields = os.fsdecode(output).split("\0")[:-1]
        statuses, paths = fields[::2], fields[1::2]
        if not paths or "D" in statuses or any(name in f"/{path}" for path in paths for name in _DEFAULT_NAMES):
            return False
        if os.path.exists(os.path.join(_git_directory(top), "MERGE_HEAD")):
            return False  # a merge can drop an item without staging anything
        folders = set(_configured_folders(top))
    except (OSError, UnicodeError, GuardError, subprocess.CalledProcessError):
        return False
    full_paths = [os.path.normpath(os.path.join(top, path)) for path in paths]
    return not any(is_below(path, folder) or is_below(folder, path) for path in full_paths for folder in folders)


def is_commit_being_made() -> bool:
    return "GIT_INDEX_FILE" in os.environ  # git sets it for the hooks of a commit


def is_run_by_hand_through_pre_commit() -> bool:
    """True under `pre-commit run`, with or without --all-files."""
    return "PRE_COMMIT" in os.environ and not is_commit_being_made()


def _configured_folders(top: str) -> Iterator[str]:
    """The roots and ADR folders that the index's configs and .adr-dir files name, and the real ones on disk."""
    patterns = [f":(glob)**/{name}" for name in (CONFIG, ADR_DIR_FILE)]
    entries = os.fsdecode(run_git(top, "ls-files", "--stage", "-z", "--", *patterns))
    for entry in entries.split("\0")[:-1]:
        fields, _, path = entry.partition("\t")
        mode, id, _ = fields.split()
        if not mode.startswith("100"):
            raise GuardError(f"{path} is no regular file.")
        data = run_git(top, "cat-file", "blob", id)
        folders = _folders_named_by(data) if path.endswith(CONFIG) else filter(None, [parse_adr_dir(data)])
        for folder in folders:
            yield os.path.normpath(os.path.join(top, os.path.dirname(path), folder))
    workspace = find_workspace(".")
    if workspace:
        for folder in filter(None, [default_root(workspace), *_folders_named_by(read_config_file(workspace))]):
            yield os.path.realpath(os.path.join(workspace, folder))


def _folders_named_by(config_data: bytes) -> list[str]:
    return load_config(config_data)[1] if config_data else []


def _git_directory(top: str) -> str:
    named = os.environ.get("GIT_DIR", "")
    return named if os.path.isdir(named) else GitFolder(top).own


def run_git(top: str, *args: str) -> bytes:
    """For the checks that must not wait for GitPython's import."""
    command = ["git", "-C", top, "--no-literal-pathspecs", *args]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
