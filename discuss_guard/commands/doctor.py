"""The `doctor` command."""

import click

from discuss_guard.commands import options
from discuss_guard.commands.console import say, show
from discuss_guard.core.wording import plural, printable
from discuss_guard.doctor.diagnosis import Diagnosis, Level
from discuss_guard.doctor.examine import examine
from discuss_guard.install.scope import InstallScope

_COLOURS = {Level.OK: "green", Level.NOTE: "yellow", Level.PROBLEM: "red"}
_LEVEL_WIDTH = 8


@click.command(short_help="Try each installed hook, and say how to mend it.")
def doctor() -> int:
    """Runs each installed hook against a scratch discussion. Exits 1 when something needs mending.

    \b
    Example:
      discuss-guard doctor
    """
    problem_count = 0
    for diagnosis in examine(InstallScope.project(options.start())):
        _print_diagnosis(diagnosis)
        if diagnosis.level is Level.PROBLEM:
            problem_count += 1
    say("")
    if problem_count == 0:
        say("Nothing to mend.")
        return 0
    say(f"{plural(problem_count, 'problem')} to mend.")
    return 1


def _print_diagnosis(diagnosis: Diagnosis) -> None:
    label = click.style(diagnosis.level.value.ljust(_LEVEL_WIDTH), fg=_COLOURS[diagnosis.level])
    show(f"{label}{diagnosis.subject}: {printable(diagnosis.message)}")
    if diagnosis.fix is not None:
        indent = " " * _LEVEL_WIDTH
        say(f"{indent}Fix: {diagnosis.fix}")
