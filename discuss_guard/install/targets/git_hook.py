"""The `git` target: a plain .git/hooks/pre-commit."""

import os

from discuss_guard.install.generated_files import (
    is_generated,
    is_unedited,
    read_template,
    remove_generated,
    write_generated,
)
from discuss_guard.install.hook_commands import lines_calling_us
from discuss_guard.install.plan import Plan, read_script
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.base import Defect, Installation, git_hook_path
from discuss_guard.install.targets.hook_managers import is_lefthook_config, shell_lines_in, users_hook_file
from discuss_guard.install.targets.pre_commit import PreCommit
from discuss_guard.install.targets.pre_commit_config import is_frameworks_script
from discuss_guard.reports.shell import absolute_program
from discuss_guard.text.escaping import shell_word

_COMMAND = "discuss-guard check --staged"
_NOT_RUN = Defect("is not run by git", "Make it executable, or activate your hook manager")


class GitHook:
    """Writes git's pre-commit hook. Where the user has hooks of their own, it only says what to add."""

    def is_detected(self, scope: InstallScope) -> bool:
        return scope.top is not None and not PreCommit().is_detected(scope)

    def find(self, plan: Plan) -> list[Installation]:
        top = plan.scope.top
        if top is None:
            return []
        hook = git_hook_path(top, "pre-commit")
        # `pre-commit install` moves the hook that it finds to .legacy, and goes on running it.
        paths = [hook, f"{hook}.legacy"]
        users_file = users_hook_file(top)
        if users_file is not None and users_file not in paths:
            paths.append(users_file)

        installations = []
        for path in paths:
            script = shell_lines_in(path)
            if not is_generated(script) and not lines_calling_us(script):
                continue
            # Someone else's script may do anything, so `doctor` must not run it.
            command = f"sh {shell_word(path)}" if is_unedited(script) else None
            # A hook manager's file is not executed itself, but through git's hook.
            executable = path if path.startswith(hook) else hook
            defect = None if os.access(executable, os.X_OK) else _NOT_RUN
            installations.append(Installation(path, command, defect))
        return installations

    def install(self, plan: Plan) -> None:
        top = plan.scope.require_top("git")
        users_file = users_hook_file(top)
        if users_file is None:
            write_generated(plan, git_hook_path(top, "pre-commit"), _hook_script(), executable=True)
        elif not self.find(plan):
            name = plan.scope.display_name(users_file)
            plan.todos.append(f"Your git hooks were left alone. {_what_to_do(users_file, name)}")

    def uninstall(self, plan: Plan) -> None:
        plan.scope.require_top("git")
        for installation in self.find(plan):
            remove_generated(plan, installation.path)


def _hook_script() -> str:
    """Our hook. It is never committed, so it may name the program by its absolute path."""
    script = read_template("git/pre-commit")
    program = absolute_program()
    if " -m " in program:  # `python -m discuss_guard` is three words, and the script's variable holds one
        return script
    return script.replace("guard=discuss-guard", f"guard={program}", 1)


def _what_to_do(users_file: str, name: str) -> str:
    if is_lefthook_config(users_file):
        return f"To {name}, add a pre-commit command with `run: {_COMMAND}`."
    if is_frameworks_script(read_script(users_file)):
        return f"{name} is generated, so run this instead: discuss-guard install pre-commit"
    # Further down, an `exit` could come first, or our line could hide the exit code of the last command.
    return f"To {name}, add `{_COMMAND} || exit $?` as the first command, right below any #! line."
