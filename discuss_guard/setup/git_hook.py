"""The `git` target: a plain .git/hooks/pre-commit."""

import os
import re

from discuss_guard.clocks.paste import absolute_program
from discuss_guard.core.wording import shell_word
from discuss_guard.setup.plan import Place, Plan
from discuss_guard.setup.pre_commit import PreCommit
from discuss_guard.setup.repository import check_command, hook_path, hook_text
from discuss_guard.setup.target import OURS, Found, is_signed, template
from discuss_guard.sources.git import Git


class GitHook:
    def has_signs(self, place: Place) -> bool:
        return place.top is not None and not PreCommit().has_signs(place)

    def find(self, plan: Plan) -> list[Found]:
        if not (top := plan.place.top):
            return []
        path, text = hook_path(top), hook_text(top)
        if is_signed(text):
            flaw = "" if os.access(path, os.X_OK) else "is not executable, so git skips it"
            return [Found(path, f"sh {shell_word(path)}", flaw)]
        # Someone else's script may do anything, so it is not run.
        manager = self._manager(top)
        if manager and manager != path and OURS.search(plan.read(manager) or ""):
            return [Found(manager)]
        return [Found(path)] if OURS.search(text) else []

    def install(self, plan: Plan) -> None:
        place, top = plan.place, plan.place.require_top("git")
        line = f"discuss-guard {check_command(place)}"
        if (manager := self._manager(top)) is None:
            text = template("git/pre-commit").replace("check --staged", check_command(place))
            if " -m " not in (program := absolute_program()):  # the hook is not committed, so it may hold a path
                text = text.replace("guard=discuss-guard", f"guard={program}", 1)
            plan.write(hook_path(top), text, executable=True)
        elif not self.find(plan):
            addition = f"run: {line}" if "lefthook" in os.path.basename(manager) else f"{line} || exit $?"
            where = "a pre-commit command with this line" if addition.startswith("run") else "this line"
            plan.todos.append(f"Your git hooks were left alone. To {place.name(manager)}, add {where}: {addition}")

    def uninstall(self, plan: Plan) -> None:
        top = plan.place.require_top("git")
        for found in self.find(plan):
            if found.command and self._manager(top) is None:
                plan.write(found.path, None)
            else:
                plan.todos.append(f"Remove the discuss-guard line from {plan.place.name(found.path)}.")

    def _manager(self, top: str) -> str | None:
        """The file that someone else runs the repository's hooks from."""
        if os.path.isdir(os.path.join(top, ".husky")):
            return os.path.join(top, ".husky", "pre-commit")
        for name in sorted(os.listdir(top)):
            if re.fullmatch(r"\.?lefthook\.(ya?ml|toml|json)", name):
                return os.path.join(top, name)
        path = hook_path(top)
        is_taken = os.path.lexists(path) and not is_signed(hook_text(top))
        return path if is_taken or Git(top).ask("config", "core.hooksPath") is not None else None
