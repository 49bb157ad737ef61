import click

from discuss_guard.commands import options, planning
from discuss_guard.commands.console import say
from discuss_guard.core.errors import GuardError
from discuss_guard.install.plan import Plan
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.table import TARGETS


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
    scope = planning.scope_for(user)
    steps = {name: TARGETS[name].uninstall for name in names or TARGETS if names or _may_have_ours(name, scope)}
    if not steps:
        say("Nothing is installed here.")
    plans, code = planning.carry_out(steps, scope, dry_run, "not installed")
    planning.finish([todo for plan in plans for todo in plan.todos], dry_run)
    return code


def _may_have_ours(name: str, scope: InstallScope) -> bool:
    try:
        return bool(TARGETS[name].find(Plan(scope)))
    except (GuardError, OSError):
        return True  # and trying will say what is wrong
