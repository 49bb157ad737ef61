"""The `git` target: a plain .git/hooks/pre-commit."""

import os
import re

from discuss_guard.clocks.paste import absolute_program
from discuss_guard.core.wording import shell_word
from discuss_guard.install.generated_files import is_untouched, remove_own, template, was_ours, write_own
from discuss_guard.install.hook_commands import our_lines
from discuss_guard.install.plan import Plan
from discuss_guard.install.repository import hook_path, hook_text
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.base import Found
from discuss_guard.install.targets.pre_commit import PreCommit
from discuss_guard.sources.git import Git

_LINE = "discuss-guard check --staged"


class GitHook:
    def has_signs(self, scope: InstallScope) -> bool:
        return scope.top is not None and not PreCommit().has_signs(scope)

    def find(self, plan: Plan) -> list[Found]:
        if not (top := plan.scope.top):
            return []
        hook, found = hook_path(top), []
        # `pre-commit install` moves the hook that it finds to .legacy, and goes on running it.
        for path in dict.fromkeys([hook, f"{hook}.legacy", self._manager(top) or hook]):
            text = hook_text(path)
            if was_ours(text) or our_lines(text):
                runs = os.access(path if path.startswith(hook) else hook, os.X_OK)
                flaw = "" if runs else "is not run by git. Make it executable, or activate your hook manager"
                # Someone else's script may do anything, so it is not tried.
                found.append(Found(path, f"sh {shell_word(path)}" if is_untouched(text) else "", flaw))
        return found

    def install(self, plan: Plan) -> None:
        top = plan.scope.require_top("git")
        if (manager := self._manager(top)) is None:
            text = template("git/pre-commit")
            if " -m " not in (program := absolute_program()):  # the hook is not committed, so it may hold a path
                text = text.replace("guard=discuss-guard", f"guard={program}", 1)
            write_own(plan, hook_path(top), text, executable=True)
        elif not self.find(plan):
            is_lefthook = "lefthook" in os.path.basename(manager)
            what = (
                f"a pre-commit command with `run: {_LINE}`" if is_lefthook else f"the shell line `{_LINE} || exit $?`"
            )
            plan.todos.append(f"Your git hooks were left alone. To {plan.scope.display_name(manager)}, add {what}.")

    def uninstall(self, plan: Plan) -> None:
        plan.scope.require_top("git")
        for found in self.find(plan):
            remove_own(plan, found.path)

    def _manager(self, top: str) -> str | None:
        """The file that someone else runs the repository's hooks from."""
        if os.path.isdir(os.path.join(top, ".husky")):
            return os.path.join(top, ".husky", "pre-commit")
        for name in sorted(os.listdir(top)):
            if re.fullmatch(r"\.?lefthook\.(ya?ml|toml|json)", name):
                return os.path.join(top, name)
        path = hook_path(top)
        is_taken = os.path.lexists(path) and not was_ours(hook_text(path))
        return path if is_taken or Git(top).ask("config", "core.hooksPath") is not None else None
