"""The `uninstall` command."""

import functools

import click

from discuss_guard.commands import options, planning
from discuss_guard.commands.console import print_line
from discuss_guard.errors import GuardError
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.table import TARGETS


@click.command(short_help="Remove what install added.", epilog=planning.TARGET_LIST)
@planning.targets_argument
@planning.user_option
@options.dry_run_option
def uninstall(names: tuple[str, ...], user: bool, dry_run: bool) -> int:
    """Removes our hook from each TARGET, or with none given, from wherever it is. Discussions and config stay.

    \b
    Examples:
      discuss-guard uninstall
      discuss-guard uninstall claude --user
    """
    runner = planning.PlanRunner(user, dry_run)
    scope = runner.scope
    chosen = list(dict.fromkeys(names)) or [name for name in TARGETS if _may_be_installed(name, scope)]
    if not chosen:
        print_line("Nothing is installed here.")
    for name in chosen:
        runner.run(name, functools.partial(_uninstall_target, name), if_unchanged="not installed")
    runner.print_summary()
    return runner.exit_code


def _uninstall_target(name: str, plan: Plan) -> None:
    for scope in _scopes_to_clean(plan.scope):
        TARGETS[name].uninstall(plan.for_scope(scope))


def _scopes_to_clean(scope: InstallScope) -> list[InstallScope]:
    """The scope, and the usual folders if a variable has moved any. Release 0.1.0 wrote there whatever was set."""
    if scope.moved_folders():
        return [scope, scope._replace(ignores_variables=True)]
    return [scope]


def _may_be_installed(name: str, scope: InstallScope) -> bool:
    """True if the target is installed, or its file cannot be read. Uninstalling it then reports the error."""
    try:
        return any(TARGETS[name].find(Plan(each)) for each in _scopes_to_clean(scope))
    except (GuardError, OSError):
        return True
