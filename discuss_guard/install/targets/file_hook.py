"""Agents that take a file of ours, or a block of text in one of theirs."""

import json
import re

from discuss_guard.agents import PLUGIN
from discuss_guard.core.errors import GuardError
from discuss_guard.install.generated_files import remove_own, template, write_own
from discuss_guard.install.hook_commands import our_lines
from discuss_guard.install.plan import Plan
from discuss_guard.install.targets.base import AgentTarget, Found

_BEGIN, _END = "<!-- discuss-guard:begin -->", "<!-- discuss-guard:end -->"
_PLUGIN_COMMAND = re.compile(r'(?m)(?<=^const COMMAND = )"(?:[^"\\\n]|\\["\\]|\\u[0-9a-f]{4})*"')


class FileHook(AgentTarget):
    def find(self, plan: Plan) -> list[Found]:
        path = self.path(plan.scope)
        text = plan.read(path) or ""
        if match := _PLUGIN_COMMAND.search(text):
            return [Found(path, json.loads(match[0], strict=False))]
        return [Found(path, line) for line in our_lines(text)]

    def install(self, plan: Plan) -> None:
        path, command = self.path(plan.scope), self.command(plan.scope)
        if self.agent.form == PLUGIN:
            text = _PLUGIN_COMMAND.sub(lambda _: json.dumps(command), template("plugin/discuss-guard.js"))
            otherwise = "Rename it, and install again."
        else:
            text = re.sub(r"(?m)^discuss-guard hook .*", lambda _: command, template("cline/TaskComplete"))
            otherwise = f"Have it end with this shell command: {command}"
        if not write_own(plan, path, text, executable=self.agent.form != PLUGIN) and not self.find(plan):
            plan.todos.append(f"{plan.scope.display_name(path)} exists, and was left alone. {otherwise}")

    def uninstall(self, plan: Plan) -> None:
        if found := self.find(plan):
            remove_own(plan, found[0].path)


class TextBlock(AgentTarget):
    def find(self, plan: Plan) -> list[Found]:
        if plan.scope.is_user:
            return []
        path = self.path(plan.scope)
        return [Found(path)] if self._split(plan, path) else []

    def install(self, plan: Plan) -> None:
        path = self.path(plan.scope)
        block = f"{_BEGIN}\n{template('agents-md.md')}{_END}"
        if parts := self._split(plan, path):
            plan.write(path, block.join(parts))
        else:
            text = plan.read(path)
            plan.write(path, f"{text}\n{block}\n" if text else f"{block}\n")

    def uninstall(self, plan: Plan) -> None:
        path = self.path(plan.scope)
        if parts := self._split(plan, path):
            before, after = parts[0], parts[1].removeprefix("\n")
            plan.write_or_remove(path, before + after if after else before.removesuffix("\n"), empty_text="")

    def _split(self, plan: Plan, path: str) -> tuple[str, str] | None:
        """What stands before and after our block."""
        before, begin, rest = (plan.read(path) or "").partition(_BEGIN)
        _, end, after = rest.partition(_END)
        if begin and not end:
            line = before.count("\n") + 1
            raise GuardError(f"{plan.scope.display_name(path)}:{line}: our block has lost its {_END}. Put that back.")
        return (before, after) if begin else None
