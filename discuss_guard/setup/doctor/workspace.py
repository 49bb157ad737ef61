"""Checks the workspace itself: that agents started here see it, and that its snapshot is sound and not in git."""

from collections.abc import Iterator

from discuss_guard.check.load import CheckOptions
from discuss_guard.check.workspaces import workspaces_to_check
from discuss_guard.errors import GuardError, explain
from discuss_guard.names import CONFIG
from discuss_guard.project import Project
from discuss_guard.setup.doctor import Diagnosis, Level
from discuss_guard.setup.install.installations import installations_if_readable
from discuss_guard.setup.install.local_snapshot import is_snapshot_tracked, untrack_command
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.sources.config.discovery import find_workspace
from discuss_guard.sources.config.workspace import Workspace
from discuss_guard.sources.disk.paths import relative
from discuss_guard.sources.git.adr_folders import unlisted_adr_folders, unlisted_fix
from discuss_guard.sources.git.command import Git, GitError
from discuss_guard.text.escaping import shell_word
from discuss_guard.text.wording import plural
from discuss_guard.workspace.config import THRESHOLDS


def workspaces_below(workspace: Workspace) -> list[str]:
    """The other workspaces that `check` takes in from this folder."""
    try:
        folders = workspaces_to_check(CheckOptions(workspace.folder))
    except GitError:
        return []
    return [folder for folder in folders if folder != workspace.folder and find_workspace(folder) == folder]


def check_nested_workspaces(project: Project, folders: list[str]) -> Iterator[Diagnosis]:
    """A note for each workspace below this folder, if this folder has no root of its own."""
    if project.has_root:
        return
    fix = f"Start the agent there, or set `root` in a {CONFIG} here."
    for folder in folders:
        name = relative(folder, project.folder)
        message = f"{name} is a workspace, but an agent that is started here does not see it."
        yield Diagnosis(Level.NOTE, "workspace", message, fix)


def check_adrs_are_read(workspace: Workspace) -> Iterator[Diagnosis]:
    """A note if git tracks ADRs, and no ADR folder is known."""
    if folders := unlisted_adr_folders(workspace):
        message = f"The ADRs in {', '.join(folders)} are not read."
        yield Diagnosis(Level.NOTE, "config", message, unlisted_fix(workspace, folders), may_be_unguarded=True)


def check_root_is_committed(project: Project, scope: InstallScope) -> Iterator[Diagnosis]:
    """Says so if git ignores outlines. That is a problem for a commit hook or the Action, which then see nothing."""
    workspace = project.workspace
    keys = project.files.keys or ["2000-01-01/topic"]
    outlines = [f"./{workspace.prefix}{workspace.root}/{key}/{workspace.config().outline}" for key in keys]
    try:
        ignored = Git(workspace.top).text("check-ignore", "--stdin", stdin=outlines)
    except GitError:  # also if none is ignored
        return
    message = f"git ignores outlines under {workspace.root}, so no commit hook, Action or teammate sees them."
    needs_git = any(installations_if_readable(name, scope) for name in ("git", "pre-commit", "github"))
    fix = f"Remove the rule that `git check-ignore -v {shell_word(ignored.splitlines()[0])}` shows."
    yield Diagnosis(Level.PROBLEM if needs_git else Level.NOTE, "root", message, fix, may_be_unguarded=True)


def check_snapshot_thresholds(workspace: Workspace) -> Iterator[Diagnosis]:
    """A note for each threshold that holds only here, since the snapshot sets it."""
    try:
        local = workspace.config(workspace.snapshot_file().load())
    except (GuardError, OSError):
        return  # `check_snapshot` reports that
    for name in THRESHOLDS:
        here, in_ci = getattr(local, name), getattr(workspace.config(), name)
        if here != in_ci:
            message = f"It sets {name} to {here} here, but CI never sees the snapshot, and uses {in_ci}."
            fix = f"Add the line `{name}: {here}` to {workspace.prefix}{CONFIG}, and commit it."
            yield Diagnosis(Level.NOTE, "snapshot", message, fix, may_be_unguarded=True)


def check_snapshot(project: Project) -> Diagnosis:
    """Says whether the snapshot can be read, and is kept out of git."""
    workspace = project.workspace
    file = workspace.snapshot_file()
    if is_snapshot_tracked(workspace):
        message = f"{file.name} is tracked by git, so merges will conflict on it."
        return Diagnosis(Level.PROBLEM, "snapshot", message, untrack_command(workspace))
    try:
        counted = len(file.load().states)
    except (GuardError, OSError) as error:
        return Diagnosis(Level.PROBLEM, "snapshot", explain(error))
    on_disk = len(project.files.keys)
    message = f"Not in git. {plural(on_disk, 'discussion')} on disk, {counted} counted by the stop hook so far."
    return Diagnosis(Level.OK, "snapshot", message)
