"""What `install` and `uninstall` share: their arguments, and showing or carrying out their plans."""

from collections.abc import Callable, Mapping

import click

from discuss_guard.commands import options
from discuss_guard.commands.console import complain, say
from discuss_guard.core.errors import GuardError, explain
from discuss_guard.install.plan import Plan
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.table import TARGETS

targets_argument = click.argument("names", metavar="[TARGET]...", nargs=-1, type=click.Choice(list(TARGETS)))
user_option = click.option("--user", is_flag=True, help="Use your own settings, which apply to every project.")
TARGET_LIST = f"Targets: {', '.join(TARGETS)}."


def scope_for(user: bool) -> InstallScope:
    return InstallScope.user() if user else InstallScope.project(options.start())


def carry_out(
    steps: Mapping[str, Callable[[Plan], None]], scope: InstallScope, dry_run: bool, idle: str
) -> tuple[list[Plan], int]:
    """Each step stands alone, so one bad file does not stop the others. `idle` is said of a step with nothing to do."""
    plans, code = [], 0
    for name, step in steps.items():
        plan = Plan(scope)
        try:
            step(plan)
            lines = list(plan.diff()) if dry_run else [f"{name}: {line}" for line in plan.apply()]
        except (GuardError, OSError) as error:
            complain(explain(error))
            code = 2
            continue
        lines += [f"{name}: {remark}" for remark in plan.notes]
        for line in lines or ([f"{name}: {idle}"] if name in TARGETS and not plan.todos else []):
            say(line)
        plans.append(plan)
    return plans, code


def finish(todos: list[str], dry_run: bool) -> None:
    if dry_run:
        say("Dry run: nothing was written.")
    if todos:
        say("")
        say("Left for you to do:")
        for todo in dict.fromkeys(todos):
            say(f"  - {todo}")
