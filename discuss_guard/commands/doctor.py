"""The `doctor` command."""

from collections.abc import Iterator

import click

from discuss_guard.commands import options
from discuss_guard.commands.console import print_line, print_styled
from discuss_guard.errors import GuardError
from discuss_guard.project import Project
from discuss_guard.setup.doctor import Diagnosis, Level
from discuss_guard.setup.doctor.activity import check_last_error
from discuss_guard.setup.doctor.hooks import check_agent_hooks, check_context_hook_can_work, check_hooks
from discuss_guard.setup.doctor.workspace import (
    check_adrs_are_read,
    check_nested_workspaces,
    check_root_is_committed,
    check_snapshot,
    check_snapshot_thresholds,
    workspaces_below,
)
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.text.escaping import printable, shell_word
from discuss_guard.text.wording import plural

_COLOURS = {Level.OK: "green", Level.NOTE: "yellow", Level.PROBLEM: "red"}
_LEVEL_WIDTH = 8


@click.command(short_help="Try each installed hook, and say how to mend it.")
def doctor() -> int:
    """Runs each installed hook against a scratch workspace. Exits 1 when something needs mending.

    \b
    Example:
      discuss-guard doctor
    """
    diagnoses = []
    for diagnosis in _examine(InstallScope.project(options.start())):
        _print_diagnosis(diagnosis)
        diagnoses.append(diagnosis)
    print_line("")
    problems = [diagnosis for diagnosis in diagnoses if diagnosis.level is Level.PROBLEM]
    if problems:
        print_line(f"{plural(len(problems), 'problem')} to mend.")
        return 1
    gaps = dict.fromkeys(diagnosis.subject for diagnosis in diagnoses if diagnosis.may_be_unguarded)
    if gaps:
        print_line(f"Nothing failed, but read the notes on: {', '.join(gaps)}.")
    else:
        print_line("Nothing to mend.")
    return 0


def _print_diagnosis(diagnosis: Diagnosis) -> None:
    label = click.style(diagnosis.level.value.ljust(_LEVEL_WIDTH), fg=_COLOURS[diagnosis.level])
    print_styled(f"{label}{diagnosis.subject}: {printable(diagnosis.message)}")
    if diagnosis.fix is not None:
        indent = " " * _LEVEL_WIDTH
        print_line(f"{indent}Fix: {diagnosis.fix}")


def _examine(scope: InstallScope, *, is_nested: bool = False) -> Iterator[Diagnosis]:
    """Every diagnosis, each as soon as it is known. A nested workspace has no commit hook or workflow of its own."""
    try:
        project = Project.at(scope.folder)
    except GuardError as error:
        yield Diagnosis(Level.PROBLEM, "config", str(error))
        return
    for warning in project.config.warnings():
        yield Diagnosis(Level.NOTE, "config", warning)
    nested_folders = [] if is_nested else workspaces_below(project.workspace)
    if is_nested:
        yield from check_agent_hooks(scope, project)
    else:
        yield from check_hooks(scope, project)
        yield from check_context_hook_can_work(project.workspace)
        yield from check_nested_workspaces(project, nested_folders)
    yield from check_adrs_are_read(project.workspace)
    yield from check_root_is_committed(project, scope)
    yield from check_last_error(project)
    yield from check_snapshot_thresholds(project.workspace)
    yield check_snapshot(project)
    for folder in nested_folders:
        for diagnosis in _examine(InstallScope(folder, scope.top), is_nested=True):
            yield _about_folder(diagnosis, scope.display_name(folder))


def _about_folder(diagnosis: Diagnosis, name: str) -> Diagnosis:
    install_there = f"discuss-guard -C {shell_word(name)} install"
    fix = diagnosis.fix and diagnosis.fix.replace("discuss-guard install", install_there)
    return diagnosis._replace(subject=f"{diagnosis.subject} in {printable(name)}", fix=fix)
