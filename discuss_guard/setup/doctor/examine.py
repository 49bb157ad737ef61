"""Runs all of doctor's checks, in the order in which they are shown."""

from collections.abc import Iterator

from discuss_guard.errors import GuardError
from discuss_guard.setup.doctor.activity import check_last_error, read_activity
from discuss_guard.setup.doctor.diagnosis import Diagnosis, Level
from discuss_guard.setup.doctor.hooks import check_hooks
from discuss_guard.setup.doctor.workspace import (
    check_discussions_can_start,
    check_nested_workspaces,
    check_root_is_committed,
    check_snapshot,
)
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.sources.config.workspace import open_workspace


def examine(project: InstallScope) -> Iterator[Diagnosis]:
    """Every diagnosis of the project, each as soon as it is known."""
    try:
        workspace = open_workspace(project.folder)
        activity = read_activity(workspace)
    except GuardError as error:
        yield Diagnosis(Level.PROBLEM, "config", str(error))
        return
    yield from check_hooks(project, activity)
    yield from check_nested_workspaces(workspace)
    yield from check_discussions_can_start(workspace, project)
    yield from check_root_is_committed(workspace, project)
    yield from check_last_error(activity)
    yield check_snapshot(workspace)
