"""What `install` and `uninstall` share: their arguments, and showing or applying their plans."""

from collections.abc import Callable

import click

from discuss_guard.commands import options
from discuss_guard.commands.console import print_error, print_line
from discuss_guard.errors import GuardError, explain
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.table import TARGETS

targets_argument = click.argument("names", metavar="[TARGET]...", nargs=-1, type=click.Choice(list(TARGETS)))
user_option = click.option("--user", is_flag=True, help="Use your own settings, which apply to every project.")
TARGET_LIST = f"Targets: {', '.join(TARGETS)}."


class PlanRunner:
    """Runs a command's steps, each with a plan of its own, so that one bad file does not stop the others."""

    def __init__(self, user: bool, dry_run: bool) -> None:
        self.scope = InstallScope.user() if user else InstallScope.project(options.start())
        self._dry_run = dry_run
        self.plans: list[Plan] = []  # of the steps that succeeded
        self.todos: list[str] = []
        self.exit_code = 0

    def run(self, name: str, step: Callable[[Plan], None], if_unchanged: str | None = None) -> None:
        """Has `step` fill a plan, and applies or shows it. Prints `if_unchanged` if there is nothing else to say."""
        plan = Plan(self.scope)
        try:
            step(plan)
            lines = list(plan.diff()) if self._dry_run else [f"{name}: {line}" for line in plan.apply()]
        except (GuardError, OSError) as error:
            print_error(explain(error))
            self.exit_code = 2
            return
        lines += [f"{name}: {note}" for note in plan.notes]
        for line in lines:
            print_line(line)
        is_unchanged = not lines and not plan.todos
        if is_unchanged and if_unchanged is not None:
            print_line(f"{name}: {if_unchanged}")
        self.plans.append(plan)
        self.todos += plan.todos

    def print_summary(self) -> None:
        """Prints the closing lines, with each todo once."""
        if self._dry_run:
            print_line("Dry run: nothing was written.")
        if self.todos:
            print_line("")
            print_line("Left for you to do:")
            for todo in dict.fromkeys(self.todos):
                first_line, *more_lines = todo.split("\n")
                print_line(f"  - {first_line}")
                for line in more_lines:
                    print_line(f"      {line}")
