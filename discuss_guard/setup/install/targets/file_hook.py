"""The targets for agents whose hook is a whole file of ours: a JavaScript plugin or a shell script."""

import json
import os
import re

from discuss_guard.agents import EventKind, Hook
from discuss_guard.hook import CONTEXT_COMMAND, HANDLERS, STOP_COMMAND
from discuss_guard.setup.install.generated_files import (
    is_generated,
    is_someone_elses,
    is_unedited,
    read_template,
    remove_generated,
    write_generated,
)
from discuss_guard.setup.install.hook_commands import hook_command, mentions
from discuss_guard.setup.install.plan import Plan, read_script
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.base import AgentTarget, Defect, Installation
from discuss_guard.text.escaping import shell_word

_STRING_LITERAL = r'"(?:[^"\\\n]|\\["\\]|\\u[0-9a-f]{4})*"'
_PLUGIN_COMMANDS = {
    STOP_COMMAND: re.compile(rf"(?m)(?<=^const COMMAND = ){_STRING_LITERAL}"),
    CONTEXT_COMMAND: re.compile(rf"(?m)(?<=^const CONTEXT_COMMAND = ){_STRING_LITERAL}"),
}
_SCRIPT_COMMAND = re.compile(r"(?m)^discuss-guard .*")
_NOT_EXECUTABLE = Defect("is not executable", "Make it executable.")


class PluginHook(AgentTarget):
    """Writes the agent's plugin from a template, with our command filled in."""

    def find(self, plan: Plan) -> list[Installation]:
        path = self.path(plan.scope)
        text = plan.read_or_empty(path)
        installations = []
        for hook in self.agent.hooks:
            subcommand = HANDLERS[hook.kind].subcommand
            literal = _PLUGIN_COMMANDS[subcommand].search(text)
            command = json.loads(literal[0], strict=False) if literal else ""
            if mentions(command, subcommand) and f'"{hook.event}"' in text:
                installations.append(Installation(path, command if is_unedited(text) else None, kind=hook.kind))
        return installations

    def install(self, plan: Plan) -> None:
        path = self.path(plan.scope)
        text = read_template("plugin/discuss-guard.js")
        for hook in self.agent.hooks:
            placeholder = _PLUGIN_COMMANDS[HANDLERS[hook.kind].subcommand]
            text = _filled_in(text, placeholder, json.dumps(hook_command(self.agent, hook.kind, plan.scope)))
        write_generated(plan, path, text)
        if is_someone_elses(plan, path) and not self.find(plan):
            name = plan.scope.display_name(path)
            plan.todos.append(f"{name} exists, and was left alone. Rename it, and install again.")


class ScriptHook(AgentTarget):
    """Writes a script for each of Cline's hooks, named after its event. Both sh and PowerShell can run it."""

    def find(self, plan: Plan) -> list[Installation]:
        return [installation for hook in self.agent.hooks for installation in self._find(plan, hook)]

    def install(self, plan: Plan) -> None:
        for hook in self.agent.hooks:
            self._install(plan, hook)

    def _find(self, plan: Plan, hook: Hook) -> list[Installation]:
        installations = []
        for path in self._paths(plan.scope, hook):
            text = plan.read_or_empty(path)
            lines = [line for line in text.splitlines() if mentions(line, HANDLERS[hook.kind].subcommand)]
            if lines:
                command = shell_word(path) if is_unedited(text) else None  # another script may do anything
                found = Installation(path, command, _script_defect(path), lines[0], kind=hook.kind)
                installations.append(found._replace(is_mention=not is_generated(text)))
        return installations

    def _install(self, plan: Plan, hook: Hook) -> None:
        installations = self._find(plan, hook)
        if any(each.command is None for each in installations):  # the user has made the script their own
            return
        path, *other_paths = self._paths(plan.scope, hook)
        command = hook_command(self.agent, hook.kind, plan.scope)
        if is_someone_elses(plan, path):
            name = plan.scope.display_name(path)
            plan.todos.append(f"{name} exists, and was left alone. Have it end with this command: {command}")
            return
        text = _filled_in(read_template(f"cline/{hook.event}"), _SCRIPT_COMMAND, command)
        write_generated(plan, path, text, executable=True)
        if hook.kind == EventKind.STOP and _has_clinerules_file(plan.scope):
            plan.notes.append("only the CLI will run it: the editor extension needs .clinerules to be a folder")
        for installation in installations:
            if installation.path in other_paths:  # the CLI would run both
                remove_generated(plan, installation.path)

    def _paths(self, scope: InstallScope, hook: Hook) -> list[str]:
        """Where the script may be, the best place first. The editor extension does not read the secondary file."""
        suffix = ".ps1" if os.name == "nt" else ""
        secondary_path = os.path.join(os.path.dirname(scope.path(str(self.agent.secondary_file))), hook.event)
        if _has_clinerules_file(scope):
            return [secondary_path + suffix]
        return [os.path.join(os.path.dirname(self.path(scope)), hook.event + suffix), secondary_path]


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
