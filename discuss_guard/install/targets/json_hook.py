"""The target for agents whose hooks are entries in a JSON settings file."""

import os

from discuss_guard.agents import HookForm
from discuss_guard.install.hook_commands import (
    EXIT_ZERO,
    always_exits_zero,
    is_old_hook,
    is_our_hook,
    is_single_command,
    program_of,
)
from discuss_guard.install.plan import Plan
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.base import AgentTarget, Defect, Installation
from discuss_guard.install.targets.json_settings import CommandFilter, HookEntry, SettingsFile

_OLD_HOOK = Defect("is the discuss-for-specs hook, which erases what we keep in the snapshot")
_MISPLACED = Defect('is not inside a "hooks" list of its own, so the agent skips it')
_SWITCHED_OFF = Defect("is switched off", "Remove disableAllHooks there")
_MAY_LOOP = Defect(f"does not end in `{EXIT_ZERO}`, so the agent may loop")


class JsonHook(AgentTarget):
    """Keeps our entry in the agent's settings, where it replaces any discuss-for-specs hook."""

    def find(self, plan: Plan) -> list[Installation]:
        files = self._files(plan)
        main_file = files[0]
        if self.agent.hides_secondary_file and os.path.exists(main_file.path):
            files = [main_file]
        installations = []
        for file in files:
            for entry in file.entries(_is_our_or_old_hook):
                installations.append(Installation(file.path, entry.command, self._defect(entry)))
        return installations

    def install(self, plan: Plan) -> None:
        files = self._files(plan)
        destination = self._destination(plan, files)
        for file in files:
            self._replace_old_hook(plan, file, is_destination=file is destination)
        if any(self._is_misplaced(entry) for entry in destination.entries(is_our_hook)):
            _remove_hooks(plan, destination, is_our_hook, "discuss-guard")

        entries = destination.entries(is_our_hook)
        if not entries:
            destination.append(self._entry_fields(plan.scope))
            return
        entry = entries[0]
        command = self._repaired_command(entry.command, plan.scope)
        if command != entry.command:
            destination.set_command(entry, command)

    def uninstall(self, plan: Plan) -> None:
        for file in self._files(plan):
            _remove_hooks(plan, file, is_our_hook, "discuss-guard")

    @property
    def _uses_groups(self) -> bool:
        return self.agent.form not in (HookForm.FLAT, HookForm.SHELLS)

    def _files(self, plan: Plan) -> list[SettingsFile]:
        """The agent's main settings file, and then its secondary file if it has one."""
        main_keys = ["hooks", self.agent.event]
        if self.agent.form == HookForm.NESTED_AT_TOP:
            main_keys = [self.agent.event]
        files = [self._file(plan, self.path(plan.scope), main_keys)]
        if self.agent.secondary_file:
            files.append(self._file(plan, plan.scope.path(self.agent.secondary_file), ["hooks", self.agent.event]))
        return files

    def _file(self, plan: Plan, path: str, event_keys: list[str]) -> SettingsFile:
        return SettingsFile(
            plan, path, event_keys, uses_groups=self._uses_groups, allow_comments=self.agent.allows_comments
        )

    def _destination(self, plan: Plan, files: list[SettingsFile]) -> SettingsFile:
        """The file that gets our entry: the main one, unless creating it would hide the secondary file's hooks."""
        if not self.agent.hides_secondary_file:
            return files[0]
        main_file, secondary_file = files
        if plan.read(main_file.path) is None and secondary_file.has_hooks():
            return secondary_file
        return main_file

    def _replace_old_hook(self, plan: Plan, file: SettingsFile, is_destination: bool) -> None:
        """Plans to take the discuss-for-specs hook out of the file. In the destination, ours takes its position."""
        old_entries = _removable_entries(file, is_old_hook)
        if old_entries:
            plan.notes.append(f"replaced the discuss-for-specs hook in {file.name}")
            if is_destination and not file.entries(is_our_hook):
                # Codex ties the other hooks' approval to their positions, so they must not move.
                file.replace(old_entries[0], self._entry_fields(plan.scope))
        _remove_hooks(plan, file, is_old_hook, "the discuss-for-specs hook")

    def _entry_fields(self, scope: InstallScope) -> dict[str, object]:
        """Our entry, in the shape that the agent takes."""
        command = self.command(scope)
        timeout = self.agent.timeout
        if self.agent.form == HookForm.SHELLS:
            powershell = f"try {{ & {self.bare_command(scope)} }} catch {{}}; exit 0"  # Windows PowerShell has no ||
            return {"type": "command", "bash": command, "powershell": powershell, "timeoutSec": timeout}
        if self.agent.form == HookForm.FLAT:
            return {"command": command, "timeout": timeout}
        return {"type": "command", "command": command, "timeout": timeout}

    def _repaired_command(self, command: str, scope: InstallScope) -> str:
        """What an installed command should be. The user's own flags stay, unless its program has gone."""
        if not is_single_command(command):
            return command
        if _names_missing_program(command):
            return self.command(scope)
        if always_exits_zero(command):
            return command
        return f"{command} {EXIT_ZERO}"

    def _is_misplaced(self, entry: HookEntry) -> bool:
        return self._uses_groups and not entry.is_in_group

    def _defect(self, entry: HookEntry) -> Defect | None:
        if is_old_hook(entry.command):
            return _OLD_HOOK
        if self._is_misplaced(entry):
            return _MISPLACED
        if entry.document.root.value.get("disableAllHooks") is True:
            return _SWITCHED_OFF
        if not always_exits_zero(entry.command):
            return _MAY_LOOP
        return None


def _is_our_or_old_hook(command: str) -> bool:
    return is_our_hook(command) or is_old_hook(command)


def _names_missing_program(command: str) -> bool:
    """True if the command starts with an absolute path at which there is nothing."""
    program = program_of(command)
    if program is None:
        return False
    return os.path.isabs(program) and not os.path.exists(program)


def _removable_entries(file: SettingsFile, matches: CommandFilter) -> list[HookEntry]:
    """The matching entries whose command does nothing else."""
    return [entry for entry in file.entries(matches) if is_single_command(entry.command)]


def _remove_hooks(plan: Plan, file: SettingsFile, matches: CommandFilter, hook_name: str) -> None:
    """Plans to remove the matching entries. One whose command also does something else becomes a todo."""
    removable = _removable_entries(file, matches)
    while removable:
        file.remove(removable[0])
        removable = _removable_entries(file, matches)  # again, as the positions have changed
    for entry in file.entries(matches):
        plan.todos.append(f"In {file.name}, take {hook_name} out of your own command: {entry.command}")
