"""The target for agents whose hook is a whole file of ours: a JavaScript plugin or a shell script."""

import json
import re

from discuss_guard.agents import HookForm
from discuss_guard.install.generated_files import is_someone_elses, read_template, remove_generated, write_generated
from discuss_guard.install.hook_commands import lines_calling_us
from discuss_guard.install.plan import Plan
from discuss_guard.install.targets.base import AgentTarget, Installation

# The string literal in the plugin's line `const COMMAND = "..."`.
_PLUGIN_COMMAND = re.compile(r'(?m)(?<=^const COMMAND = )"(?:[^"\\\n]|\\["\\]|\\u[0-9a-f]{4})*"')
_SCRIPT_COMMAND = re.compile(r"(?m)^discuss-guard hook .*")


class FileHook(AgentTarget):
    """Writes the agent's hook file from a template, with our command filled in."""

    def find(self, plan: Plan) -> list[Installation]:
        path = self.path(plan.scope)
        text = plan.read_or_empty(path)
        literal = _PLUGIN_COMMAND.search(text)
        if literal:
            command = json.loads(literal[0], strict=False)
            return [Installation(path, command or None)]
        return [Installation(path, line) for line in lines_calling_us(text)]

    def install(self, plan: Plan) -> None:
        path = self.path(plan.scope)
        command = self.command(plan.scope)
        if self.agent.form == HookForm.PLUGIN:
            text = _fill_template("plugin/discuss-guard.js", _PLUGIN_COMMAND, json.dumps(command))
            write_generated(plan, path, text)
            fix = "Rename it, and install again."
        else:
            text = _fill_template("cline/TaskComplete", _SCRIPT_COMMAND, command)
            write_generated(plan, path, text, executable=True)
            fix = f"Have it end with this shell command: {command}"
        if is_someone_elses(plan, path) and not self.find(plan):
            plan.todos.append(f"{plan.scope.display_name(path)} exists, and was left alone. {fix}")

    def uninstall(self, plan: Plan) -> None:
        if self.find(plan):
            remove_generated(plan, self.path(plan.scope))


def _fill_template(name: str, placeholder: re.Pattern[str], replacement: str) -> str:
    # Given a string instead of a function, `sub` would interpret its backslashes.
    return placeholder.sub(lambda _: replacement, read_template(name))
