"""The `install` and `uninstall` commands, which make plans and then show or apply them."""

import functools
import os
import shutil
from collections.abc import Callable

import click

from discuss_guard.agents import AGENTS
from discuss_guard.commands import options
from discuss_guard.commands.console import print_error, print_line
from discuss_guard.errors import GuardError, explain
from discuss_guard.setup.install.adr_dirs import list_adr_folders
from discuss_guard.setup.install.installations import (
    ScopedInstallation,
    describe_duplicates,
    has_claude_plugin,
    installations_if_readable,
)
from discuss_guard.setup.install.local_snapshot import keep_snapshot_local
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.skill import Skill, is_skill_installed
from discuss_guard.setup.install.targets.table import TARGETS

_targets_argument = click.argument("names", metavar="[TARGET]...", nargs=-1, type=click.Choice(list(TARGETS)))
_user_option = click.option("--user", is_flag=True, help="Use your own settings, which apply to every project.")
_TARGET_LIST = f"Targets: {', '.join(TARGETS)}."


class _PlanRunner:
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
        if if_unchanged and not lines and not plan.todos:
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


@click.command(short_help="Set up an agent, the skill, a commit hook or the Action.", epilog=_TARGET_LIST)
@_targets_argument
@_user_option
@options.dry_run_option
def install(names: tuple[str, ...], user: bool, dry_run: bool) -> int:
    """Sets up each TARGET, or with none given, those that the workspace shows signs of.

    \b
    Examples:
      discuss-guard install
      discuss-guard install claude skill pre-commit --dry-run
      discuss-guard install codex --user
    """
    runner = _PlanRunner(user, dry_run)
    scope = runner.scope
    chosen = list(dict.fromkeys(names)) or _detected_targets(scope)
    if not chosen:
        print_line(f"Found no sign of an agent or a repository, so nothing was set up. Name one. {_TARGET_LIST}")
        return 0

    agent_names = [name for name in chosen if name in AGENTS]
    for name in chosen:
        if name == "skill":
            continue
        other = _hook_set_up_another_way(name, scope, is_named=bool(names))
        if other is None:
            runner.run(name, functools.partial(_install_target, name), if_unchanged="already set up")
        else:
            print_line(f"{name}: already set up, {other.location}")
    # An agent that is added later gets the skill that the others have.
    wants_skill = "skill" in chosen or (agent_names and is_skill_installed(scope))
    plugin_has_skill = agent_names == ["claude"] and has_claude_plugin(_project())
    if plugin_has_skill and not names:
        print_line("skill: already set up, in the plugin")
    elif wants_skill:
        runner.run("skill", Skill(also_for=agent_names).install, if_unchanged="already set up")
    if runner.plans and not user:
        runner.run("snapshot", keep_snapshot_local)
    if not user and runner.exit_code == 0:
        runner.run("config", list_adr_folders)

    if not dry_run:
        for name in agent_names:
            runner.todos += _hook_todos(name)
    if not user:
        runner.todos += _shared_file_todos(scope, runner.plans)
        if not names and not agent_names:
            runner.todos.append(_no_agent_todo(scope))
    runner.print_summary()
    return runner.exit_code


def _no_agent_todo(scope: InstallScope) -> str:
    todo = "No agent was found here. Name yours, as in: discuss-guard install claude"
    if os.path.isfile(scope.path("AGENTS.md")):
        todo += "\nFor one that has no hooks and reads AGENTS.md: discuss-guard install agents-md"
    return todo


def _detected_targets(scope: InstallScope) -> list[str]:
    """The targets that the scope shows signs of. A project with no agent yet gets those that the user has."""
    names = [name for name, target in TARGETS.items() if target.is_wanted(scope)]
    if AGENTS.keys().isdisjoint(names):
        names[:0] = [name for name in AGENTS if TARGETS[name].is_wanted(InstallScope.user())]
    return names


def _hook_set_up_another_way(name: str, scope: InstallScope, is_named: bool) -> ScopedInstallation | None:
    """A hook that makes ours redundant: the plugin or, if the agent was not named, one from `--user`."""
    if name not in AGENTS:
        return None
    found = installations_if_readable(name, _project())
    if any(each.scope == scope and not each.is_plugin for each in found):
        return None  # ours is to be brought up to date, or the old hook replaced
    for each in found:
        is_in_reach = each.scope == scope or (each.scope.is_user and not is_named)
        if is_in_reach and not each.installation.is_old_hook:
            return each
    return None


def _install_target(name: str, plan: Plan) -> None:
    """Plans the target's installation, with any step that its agent needs from the user after a change."""
    TARGETS[name].install(plan)
    for path in dict.fromkeys(each.path for each in TARGETS[name].find(plan) if each.is_mention):
        file = plan.scope.display_name(path)
        plan.notes.append(f"a command of yours in {file} names discuss-guard, so that hook counts as already set up")
    agent = AGENTS.get(name)
    if agent and agent.todo and plan.edits:
        plan.todos.append(agent.todo)


def _project() -> InstallScope:
    """Also under --user, as the agent runs the hooks of both."""
    return InstallScope.project(options.start())


def _hook_todos(agent_name: str) -> list[str]:
    """Todos for old and duplicate hooks, and for defects that only the user can mend."""
    found = installations_if_readable(agent_name, _project())
    todos = []
    for each in found:
        defect = each.installation.defect
        if each.installation.is_old_hook:
            todos.append(f"{each.display_name} still runs the old hook, which erases our state. Remove it.")
        elif defect is not None and defect.fix is not None:
            todos.append(f"The hook in {each.display_name} {defect.description}. Fix: {defect.fix}")
    duplicates = describe_duplicates(found)
    if duplicates is not None:
        todos.append(f"The {agent_name} hook is now installed {duplicates}. One is enough.")
    return todos


def _shared_file_todos(scope: InstallScope, plans: list[Plan]) -> list[str]:
    """Todos for the changed files that the team shares, which are all those outside .git."""
    paths = [path for plan in plans for path in plan.edits]
    shared_files = [scope.display_name(path) for path in paths if not scope.is_in_git_folder(path)]
    if not shared_files:
        return []
    todos = []
    if scope.top is not None:
        todos.append(f"Commit {', '.join(dict.fromkeys(shared_files))}.")
    if not shutil.which("discuss-guard"):
        todos.append("Put discuss-guard on PATH, as `pipx install` does: shared files call it by name.")
    return todos


@click.command(short_help="Remove what install added.", epilog=_TARGET_LIST)
@_targets_argument
@_user_option
@options.dry_run_option
def uninstall(names: tuple[str, ...], user: bool, dry_run: bool) -> int:
    """Removes our hook from each TARGET, or with none given, from wherever it is. Discussions and config stay.

    \b
    Examples:
      discuss-guard uninstall
      discuss-guard uninstall claude --user
    """
    runner = _PlanRunner(user, dry_run)
    scope = runner.scope
    chosen = list(dict.fromkeys(names)) or [name for name in TARGETS if _may_be_installed(name, scope)]
    if not chosen:
        print_line("Nothing is installed here.")
    for name in chosen:
        runner.run(name, TARGETS[name].uninstall, if_unchanged="not installed")
    runner.print_summary()
    return runner.exit_code


def _may_be_installed(name: str, scope: InstallScope) -> bool:
    """True if the target is installed, or its file cannot be read. Uninstalling it then reports the error."""
    try:
        return bool(TARGETS[name].find(Plan(scope)))
    except (GuardError, OSError):
        return True
