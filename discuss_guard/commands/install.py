import contextlib
import functools
import os
import shutil

import click

from discuss_guard.agents import AGENTS
from discuss_guard.commands import options, planning
from discuss_guard.commands.console import say
from discuss_guard.core.errors import GuardError
from discuss_guard.setup.local_state import keep_snapshot_local
from discuss_guard.setup.plan import Place, Plan
from discuss_guard.setup.target import OLD_HOOK
from discuss_guard.setup.targets import TARGETS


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
    place = planning.place_for(user)
    chosen = names or [name for name, target in TARGETS.items() if target.has_signs(place)]
    if not chosen:
        say(f"Found no sign of an agent or a repository, so nothing was set up. Name one. {planning.TARGET_LIST}")
        return 0
    steps = {name: functools.partial(_install, name) for name in chosen}
    plans, code = planning.carry_out(steps, place, dry_run, "already set up")
    if plans and not user:
        more, more_code = planning.carry_out({"snapshot": keep_snapshot_local}, place, dry_run, "")
        plans, code = plans + more, code or more_code
    todos = [todo for plan in plans for todo in plan.todos]
    if not user:
        todos += _project_todos(place, plans)
        if not names and AGENTS.keys().isdisjoint(chosen):
            todos.append("No agent was found here. Name yours, as in: discuss-guard install claude")
    planning.finish(todos, dry_run)
    return code


def _install(name: str, plan: Plan) -> None:
    TARGETS[name].install(plan)
    if name not in AGENTS:
        return
    if plan.edits and AGENTS[name].todo:
        plan.todos.append(AGENTS[name].todo)
    if not plan.place.is_user:
        user = Plan(Place.user())
        with contextlib.suppress(GuardError, OSError):  # not the file that we were asked about
            for found in TARGETS[name].find(user):
                if OLD_HOOK in found.command:
                    where = user.place.name(found.path)
                    cure = f"Remove it there, or use `discuss-guard install {name} --user` in place of this one."
                    plan.todos.append(f"{where} still runs the discuss-for-specs hook, which erases our state. {cure}")


def _project_todos(place: Place, plans: list[Plan]) -> list[str]:
    shared = [place.name(path) for plan in plans for path in plan.edits if ".git" not in path.split(os.sep)]
    todos = [f"Commit {', '.join(shared)}."] if shared and place.top else []
    if shared and not shutil.which("discuss-guard"):
        todos.append("Put discuss-guard on PATH, as `pipx install` does: shared files call it by name.")
    return todos
