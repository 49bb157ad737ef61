"""The `git` target: a plain .git/hooks/pre-commit."""

import os
import re

from discuss_guard.git.command import Git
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
from discuss_guard.install.targets.pre_commit import PreCommit
from discuss_guard.reports.shell import absolute_program
from discuss_guard.text.escaping import shell_word

_COMMAND = "discuss-guard check --staged"
_LEFTHOOK_CONFIG = re.compile(r"\.?lefthook\.(ya?ml|toml|json)")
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
        users_file = _users_hook_file(top)
        if users_file is not None and users_file not in paths:
            paths.append(users_file)

        installations = []
        for path in paths:
            script = read_script(path)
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
        users_file = _users_hook_file(top)
        if users_file is None:
            write_generated(plan, git_hook_path(top, "pre-commit"), _hook_script(), executable=True)
        elif not self.find(plan):
            name = plan.scope.display_name(users_file)
            plan.todos.append(f"Your git hooks were left alone. To {name}, add {_what_to_add(users_file)}.")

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


def _what_to_add(users_file: str) -> str:
    if "lefthook" in os.path.basename(users_file):
        return f"a pre-commit command with `run: {_COMMAND}`"
    return f"the shell line `{_COMMAND} || exit $?`"


def _users_hook_file(top: str) -> str | None:
    """The file in which the user keeps commit hooks: husky's, lefthook's or a script. None if they keep none."""
    husky_folder = os.path.join(top, ".husky")
    if os.path.isdir(husky_folder):
        return os.path.join(husky_folder, "pre-commit")
    for name in sorted(os.listdir(top)):
        if _LEFTHOOK_CONFIG.fullmatch(name):
            return os.path.join(top, name)
    hook = git_hook_path(top, "pre-commit")
    if os.path.lexists(hook) and not is_generated(read_script(hook)):
        return hook
    if Git(top).ask("config", "core.hooksPath") is not None:
        return hook
    return None
