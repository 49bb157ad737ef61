import click

from discuss_guard.commands import options
from discuss_guard.commands.console import say, show
from discuss_guard.core.wording import plural, printable
from discuss_guard.doctor.examine import NOTE, OK, PROBLEM, examine
from discuss_guard.install.scope import InstallScope

_COLOURS = {OK: "green", NOTE: "yellow", PROBLEM: "red"}


@click.command(short_help="Try each installed hook, and say how to mend it.")
def doctor() -> int:
    """Runs each installed hook against a scratch discussion. Exits 1 when something needs mending.

    \b
    Example:
      discuss-guard doctor
    """
    problems = 0
    for level, subject, text, cure in examine(InstallScope.project(options.start())):
        problems += level == PROBLEM
        show(f"{click.style(level.ljust(8), fg=_COLOURS[level])}{subject}: {printable(text)}")
        if cure:
            say(f"{'':8}Fix: {cure}")
    say("")
    say(f"{plural(problems, 'problem')} to mend." if problems else "Nothing to mend.")
    return int(problems > 0)
