"""The targets for agents whose hook is a whole file of ours: a JavaScript plugin or a shell script."""

import json
import os
import re

from discuss_guard.agents import EventKind
from discuss_guard.setup.install.generated_files import (
    is_someone_elses,
    is_unedited,
    read_template,
    remove_generated,
    write_generated,
)
from discuss_guard.setup.install.hook_commands import hook_command, lines_calling_us
from discuss_guard.setup.install.plan import Plan, read_script
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.base import AgentTarget, Defect, Installation
from discuss_guard.text.escaping import shell_word

# The string literal in the plugin's line `const COMMAND = "..."`.
_PLUGIN_COMMAND = re.compile(r'(?m)(?<=^const COMMAND = )"(?:[^"\\\n]|\\["\\]|\\u[0-9a-f]{4})*"')
_SCRIPT_COMMAND = re.compile(r"(?m)^discuss-guard hook .*")
_NOT_EXECUTABLE = Defect("is not executable", "Make it executable.")
_CRLF = Defect(
    "has CRLF line ends, which sh cannot run",
    "Save it with LF. So that git leaves it so, add `TaskComplete eol=lf` to .gitattributes.",
)


class PluginHook(AgentTarget):
    """Writes the agent's plugin from a template, with our command filled in."""

    def find(self, plan: Plan) -> list[Installation]:
        path = self.path(plan.scope)
        text = plan.read_or_empty(path)
        literal = _PLUGIN_COMMAND.search(text)
        command = json.loads(literal[0], strict=False) if literal else ""
        if not lines_calling_us(command):
            return []
        return [Installation(path, command if is_unedited(text) else None)]

    def install(self, plan: Plan) -> None:
        path = self.path(plan.scope)
        literal = json.dumps(hook_command(self.agent, EventKind.STOP, plan.scope))
        write_generated(plan, path, _fill_template("plugin/discuss-guard.js", _PLUGIN_COMMAND, literal))
        if is_someone_elses(plan, path) and not self.find(plan):
            name = plan.scope.display_name(path)
            plan.todos.append(f"{name} exists, and was left alone. Rename it, and install again.")


class ScriptHook(AgentTarget):
    """Writes Cline's hook: a script that both sh and PowerShell can run."""

    def find(self, plan: Plan) -> list[Installation]:
        installations = []
        for path in self._paths(plan.scope):
            text = plan.read_or_empty(path)
            lines = lines_calling_us(text)
            if lines:
                command = shell_word(path) if is_unedited(text) else None  # another script may do anything
                installations.append(Installation(path, command, _script_defect(path), windows_command=lines[0]))
        return installations

    def install(self, plan: Plan) -> None:
        installations = self.find(plan)
        if any(each.command is None for each in installations):  # the user has made the script their own
            return
        path, *other_paths = self._paths(plan.scope)
        command = hook_command(self.agent, EventKind.STOP, plan.scope)
        if is_someone_elses(plan, path):
            name = plan.scope.display_name(path)
            plan.todos.append(f"{name} exists, and was left alone. Have it end with this command: {command}")
            return
        write_generated(plan, path, _fill_template("cline/TaskComplete", _SCRIPT_COMMAND, command), executable=True)
        if _has_clinerules_file(plan.scope):
            plan.notes.append("only the CLI will run it: the editor extension needs .clinerules to be a folder")
        for installation in installations:
            if installation.path in other_paths:  # the CLI would run both
                remove_generated(plan, installation.path)

    def _paths(self, scope: InstallScope) -> list[str]:
        """Where the script may be, the best place first. The editor extension does not read the secondary file."""
        suffix = ".ps1" if os.name == "nt" else ""
        secondary_path = scope.path(str(self.agent.secondary_file))
        if _has_clinerules_file(scope):
            return [secondary_path + suffix]
        return [self.path(scope) + suffix, secondary_path]


def _has_clinerules_file(scope: InstallScope) -> bool:
    """True if .clinerules is a file, so that no folder of hooks can be in it."""
    return not scope.is_user and os.path.isfile(scope.path(".clinerules"))


def _script_defect(path: str) -> Defect | None:
    if not os.access(path, os.X_OK):
        return _NOT_EXECUTABLE
    if os.name != "nt" and "\r\n" in read_script(path):
        return _CRLF
    return None


def _fill_template(name: str, placeholder: re.Pattern[str], replacement: str) -> str:
    # Given a string instead of a function, `sub` would interpret its backslashes.
    return placeholder.sub(lambda _: replacement, read_template(name))
