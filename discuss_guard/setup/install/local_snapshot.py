"""Keeps the snapshot out of git, and its thresholds where CI can see them."""

import os

from discuss_guard.errors import GuardError
from discuss_guard.names import CONFIG
from discuss_guard.setup.install import yaml_edit
from discuss_guard.setup.install.plan import Plan
from discuss_guard.sources.config.discovery import find_top
from discuss_guard.sources.config.workspace import Workspace, open_workspace
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.git.command import Git, GitError
from discuss_guard.sources.git.ignore_files import pattern_for
from discuss_guard.text.escaping import shell_word
from discuss_guard.workspace.config import Config


def keep_snapshot_local(plan: Plan) -> None:
    """Plans to have git ignore the snapshot, and to copy its thresholds to the config file."""
    workspace = open_workspace(plan.scope.folder)
    _copy_thresholds(plan, workspace)
    if workspace.top is None:
        return
    rule = _ignore_rule(workspace)
    if rule is None or "info/exclude:" in rule:  # the stop hook's line there reaches no other clone
        _add_to_gitignore(plan, workspace)
    if is_snapshot_tracked(workspace):
        plan.todos.append(f"Stop tracking the snapshot, which is local state: {untrack_command(workspace)}")
        _, path = _snapshot_in_git(workspace)
        restore = f"git checkout HEAD -- {shell_word(f':/{path}')}"
        plan.todos.append(f"Tell colleagues to run this before they pull that commit, or the pull aborts: {restore}")


def _ignore_rule(workspace: Workspace) -> str | None:
    """The rule that has git ignore the snapshot, as FILE:LINE:PATTERN."""
    try:
        git, path = _snapshot_in_git(workspace)
        question = ("--no-index", "--", f"./{path}")
        return git.ask("check-ignore", *question) and git.ask("check-ignore", "--verbose", *question)
    except GitError:
        return None


def is_snapshot_tracked(workspace: Workspace) -> bool:
    """True if the snapshot is in git's index. False if git cannot be asked."""
    try:
        git, path = _snapshot_in_git(workspace)
        return bool(git.text("ls-files", "-z", "--", path))
    except GitError:
        return False


def untrack_command(workspace: Workspace) -> str:
    """The command that takes the snapshot out of git, when run in the current folder."""
    relative_path = relative(workspace.snapshot_file().path, os.path.realpath("."))
    return f"git rm --cached -- {shell_word(relative_path)}"


def _snapshot_in_git(workspace: Workspace) -> tuple[Git, str]:
    """The repository that has the snapshot, and its path there. The root may be a symlink or a submodule."""
    git = Git(find_top(workspace.root_path))
    return git, relative(workspace.snapshot_file().path, git.top)


def _add_to_gitignore(plan: Plan, workspace: Workspace) -> None:
    top = find_top(workspace.root_path)
    folder = top if top and top != workspace.top else workspace.folder
    pattern = pattern_for(relative(workspace.snapshot_file().path, folder))
    path = os.path.join(folder, ".gitignore")
    text = plan.read_or_empty(path)
    if pattern not in text.splitlines():
        plan.write(path, f"{yaml_edit.with_final_newline(text)}{pattern}\n")


def _copy_thresholds(plan: Plan, workspace: Workspace) -> None:
    """Plans to copy each threshold that only the snapshot sets, unless it has the default value."""
    try:
        thresholds = workspace.snapshot_file().load().thresholds
    except GuardError as error:
        plan.notes.append(str(error))
        return
    path = plan.scope.path(CONFIG)
    defaults = Config()
    for key, value in thresholds.items():
        if key in workspace.config_values or value == getattr(defaults, key):
            continue
        plan.write(path, yaml_edit.with_setting(plan.read_or_empty(path), CONFIG, key, value))
        plan.notes.append(f"copied {key}: {value} to {CONFIG}, where CI can see it")
