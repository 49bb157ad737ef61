"""The targets for agents whose hook is a whole file of ours: a JavaScript plugin or a shell script."""

import json
import os
import re

from discuss_guard.agents import Agent, EventKind, Hook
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

_STRING_LITERAL = r'"(?:[^"\\\n]|\\["\\]|\\u[0-9a-f]{4})*"'
_PLUGIN_CONTEXT_COMMAND = re.compile(rf"(?m)(?<=^const CONTEXT_COMMAND = ){_STRING_LITERAL}")
_PLUGIN_COMMANDS = {
    EventKind.STOP: re.compile(rf"(?m)(?<=^const COMMAND = ){_STRING_LITERAL}"),
    EventKind.TOOL: _PLUGIN_CONTEXT_COMMAND,
    EventKind.COMPACTION: _PLUGIN_CONTEXT_COMMAND,
}
_SCRIPT_COMMAND = re.compile(r"(?m)^discuss-guard .*")
_NOT_EXECUTABLE = Defect("is not executable", "Make it executable.")


class PluginHook(AgentTarget):
    """Writes the agent's plugin from a template, with our command filled in."""

    def find(self, plan: Plan) -> list[Installation]:
        path = self.path(plan.scope)
        text = plan.read_or_empty(path)
        installations = []
        for kind, pattern in _PLUGIN_COMMANDS.items():
            literal = pattern.search(text)
            command = json.loads(literal[0], strict=False) if literal else ""
            if lines_calling_us(command):
                installations.append(Installation(path, command if is_unedited(text) else None, kind=kind))
        return installations

    def install(self, plan: Plan) -> None:
        path = self.path(plan.scope)
        text = read_template("plugin/discuss-guard.js")
        for kind, pattern in _PLUGIN_COMMANDS.items():
            text = _filled_in(text, pattern, json.dumps(hook_command(self.agent, kind, plan.scope)))
        write_generated(plan, path, text)
        if is_someone_elses(plan, path) and not self.find(plan):
            name = plan.scope.display_name(path)
            plan.todos.append(f"{name} exists, and was left alone. Rename it, and install again.")


class ScriptHook(AgentTarget):
    """Writes a script for each of Cline's hooks."""

    def __init__(self, agent: Agent) -> None:
        super().__init__(agent)
        self._scripts = [_EventScript(agent, hook) for hook in agent.hooks]

    def find(self, plan: Plan) -> list[Installation]:
        return [installation for script in self._scripts for installation in script.find(plan)]

    def install(self, plan: Plan) -> None:
        for script in self._scripts:
            script.install(plan)


class _EventScript(AgentTarget):
    """Writes the script that is named after one event. Both sh and PowerShell can run it."""

    def __init__(self, agent: Agent, hook: Hook) -> None:
        super().__init__(agent)
        self._hook = hook

    def find(self, plan: Plan) -> list[Installation]:
        installations = []
        for path in self._paths(plan.scope):
            text = plan.read_or_empty(path)
            lines = lines_calling_us(text)
            if lines:
                command = shell_word(path) if is_unedited(text) else None  # another script may do anything
                defect = _script_defect(path)
                installations.append(Installation(path, command, defect, lines[0], kind=self._hook.kind))
        return installations

    def install(self, plan: Plan) -> None:
        installations = self.find(plan)
        if any(each.command is None for each in installations):  # the user has made the script their own
            return
        path, *other_paths = self._paths(plan.scope)
        command = hook_command(self.agent, self._hook.kind, plan.scope)
        if is_someone_elses(plan, path):
            name = plan.scope.display_name(path)
            plan.todos.append(f"{name} exists, and was left alone. Have it end with this command: {command}")
            return
        text = _filled_in(read_template(f"cline/{self._hook.event}"), _SCRIPT_COMMAND, command)
        write_generated(plan, path, text, executable=True)
        if self._hook.kind == EventKind.STOP and _has_clinerules_file(plan.scope):
            plan.notes.append("only the CLI will run it: the editor extension needs .clinerules to be a folder")
        for installation in installations:
            if installation.path in other_paths:  # the CLI would run both
                remove_generated(plan, installation.path)

    def _paths(self, scope: InstallScope) -> list[str]:
        """Where the script may be, the best place first. The editor extension does not read the secondary file."""
        suffix = ".ps1" if os.name == "nt" else ""
        secondary_path = self._script_beside(scope.path(str(self.agent.secondary_file)))
        if _has_clinerules_file(scope):
            return [secondary_path + suffix]
        return [self._script_beside(self.path(scope)) + suffix, secondary_path]

    def _script_beside(self, path: str) -> str:
        return os.path.join(os.path.dirname(path), self._hook.event)


def _has_clinerules_file(scope: InstallScope) -> bool:
    """True if .clinerules is a file, so that no folder of hooks can be in it."""
    return not scope.is_user and os.path.isfile(scope.path(".clinerules"))


def _script_defect(path: str) -> Defect | None:
    if not os.access(path, os.X_OK):
        return _NOT_EXECUTABLE
    if os.name != "nt" and "\r\n" in read_script(path):
        fix = f"Save it with LF. So that git leaves it so, add `{os.path.basename(path)} eol=lf` to .gitattributes."
        return Defect("has CRLF line ends, which sh cannot run", fix)
    return None


def _filled_in(template: str, placeholder: re.Pattern[str], replacement: str) -> str:
    # Given a string instead of a function, `sub` would interpret its backslashes.
    return placeholder.sub(lambda _: replacement, template)
