import contextlib
import functools
import os
import shutil
from collections.abc import Iterator

import click

from discuss_guard.agents import AGENTS
from discuss_guard.commands import options, planning
from discuss_guard.commands.console import say
from discuss_guard.core.errors import GuardError
from discuss_guard.install.hook_commands import is_old_hook
from discuss_guard.install.local_snapshot import keep_snapshot_local
from discuss_guard.install.plan import Plan
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.table import TARGETS, duplicates, installations


@click.command(short_help="Set up an agent, a commit hook or the Action.", epilog=planning.TARGET_LIST)
@planning.targets_argument
@planning.user_option
@options.dry_run_option
def install(names: tuple[str, ...], user: bool, dry_run: bool) -> int:
    """Sets up each TARGET, or with none given, those that the workspace shows signs of.

    \b
    Examples:
      discuss-guard install
      discuss-guard install claude pre-commit --dry-run
      discuss-guard install codex --user
    """
    scope = planning.scope_for(user)
    chosen = names or [name for name, target in TARGETS.items() if target.has_signs(scope)]
    if not chosen:
        say(f"Found no sign of an agent or a repository, so nothing was set up. Name one. {planning.TARGET_LIST}")
        return 0
    steps = {name: functools.partial(_install, name) for name in chosen}
    plans, code = planning.carry_out(steps, scope, dry_run, "already set up")
    if plans and not user:
        more, more_code = planning.carry_out({"snapshot": keep_snapshot_local}, scope, dry_run, "")
        plans, code = plans + more, code or more_code
    todos = [todo for plan in plans for todo in plan.todos]
    todos += [conflict for name in chosen for conflict in _conflicts(name, dry_run)]
    if not user:
        todos += _project_todos(scope, plans)
        if not names and AGENTS.keys().isdisjoint(chosen):
            todos.append("No agent was found here. Name yours, as in: discuss-guard install claude")
    planning.finish(todos, dry_run)
    return code


def _install(name: str, plan: Plan) -> None:
    TARGETS[name].install(plan)
    if name in AGENTS and plan.edits and AGENTS[name].todo:
        plan.todos.append(AGENTS[name].todo)


def _conflicts(name: str, dry_run: bool) -> Iterator[str]:
    """With what is set up elsewhere: in the user's settings for a project, and the other way round."""
    with contextlib.suppress(GuardError, OSError):  # in a file that we were not asked about
        installed = [] if dry_run or name not in AGENTS else installations(name, InstallScope.project(options.start()))
        for scope, found in installed:
            if is_old_hook(found.command):
                yield f"{scope.display_name(found.path)} still runs the old hook, which erases our state. Remove it."
        if where := duplicates(installed):
            yield f"The {name} hook is now installed {where}. One is enough."


def _project_todos(scope: InstallScope, plans: list[Plan]) -> list[str]:
    shared = [scope.display_name(path) for plan in plans for path in plan.edits if ".git" not in path.split(os.sep)]
    todos = [f"Commit {', '.join(shared)}."] if shared and scope.top else []
    if shared and not shutil.which("discuss-guard"):
        todos.append("Put discuss-guard on PATH, as `pipx install` does: shared files call it by name.")
    return todos
