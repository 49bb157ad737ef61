"""The target for agents whose hooks are entries in a JSON settings file."""

import os
from collections.abc import Sequence

from discuss_guard.agents import Agent, EventKind, Hook, HookForm
from discuss_guard.hook import subcommand_of
from discuss_guard.setup.install import hook_commands
from discuss_guard.setup.install.hook_commands import is_old_hook, is_ours, is_safe_to_remove, mentions
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.base import AgentTarget, Defect, Installation, untried_settings
from discuss_guard.setup.install.targets.json_settings import EntryFilter, HookEntry, SettingsFile

_COMMAND_FIELDS = {"type", "command", "commandWindows", "bash", "powershell"}
_HARMLESS_FIELDS = {*_COMMAND_FIELDS, "timeout", "timeoutSec", "name", "description", "statusMessage"}


class JsonHook(AgentTarget):
    """Keeps an entry in the agent's settings for each of its hooks."""

    def __init__(self, agent: Agent) -> None:
        super().__init__(agent)
        self.events = [_EventEntries(agent, hook) for hook in agent.hooks]

    def find(self, plan: Plan) -> list[Installation]:
        return [installation for event in self.events for installation in event.find(plan)]

    def install(self, plan: Plan) -> None:
        stop, *others = self.events
        stop.install(plan)
        stop_paths = [installation.path for installation in stop.find(plan)]
        for event in others:
            event.install(plan, beside=stop_paths)  # which may be a local file that the team does not share

    def uninstall(self, plan: Plan) -> None:
        for event in reversed(self.events):
            event.uninstall(plan)


class _EventEntries(AgentTarget):
    """Keeps our entry in the list of one event, where it replaces any discuss-for-specs hook."""

    def __init__(self, agent: Agent, hook: Hook) -> None:
        super().__init__(agent)
        self._hook = hook

    def find(self, plan: Plan) -> list[Installation]:
        def is_listed(entry: HookEntry) -> bool:
            return self._is_for_hook(entry) or (self._hook.kind == EventKind.STOP and _is_old(entry))

        return [self._installation(file, each) for file in self.files_in_use(plan) for each in file.entries(is_listed)]

    def install(self, plan: Plan, beside: Sequence[str] = ()) -> None:
        """A new entry goes in one of the files `beside`, if any are given."""
        files = self._files(plan)
        destination = next((file for file in files if file.path in beside), None) or self._destination(plan, files)
        for file in files:
            if self._hook.kind == EventKind.STOP and _remove_hooks(plan, file, _is_old, "the discuss-for-specs hook"):
                plan.notes.append(f"replaced the discuss-for-specs hook in {file.name}")
            if any(entry.is_misplaced for entry in file.entries(self._is_for_hook)):
                _remove_hooks(plan, file, self._is_for_hook, "discuss-guard")

        files_in_use = self.files_in_use(plan)
        if not any(file.entries(self._is_for_hook) for file in files_in_use):
            destination.append(self._entry_fields(plan.scope), self._hook.matcher)
        for file in files_in_use:
            for index in range(len(file.entries(self._is_for_hook))):
                self._repair(plan, file, index)

    def uninstall(self, plan: Plan) -> None:
        for file in self._files(plan):
            _remove_hooks(plan, file, self._is_for_hook, "discuss-guard")

    def files_in_use(self, plan: Plan) -> list[SettingsFile]:
        """The files that the agent takes hooks from, the main one first."""
        files = self._files(plan)
        main_file = files[0]
        if self.agent.hides_secondary_file and plan.read(main_file.path) is not None:
            return [main_file]
        return files

    def _is_for_hook(self, entry: HookEntry) -> bool:
        """True if the entry names this hook's subcommand. Where an event has several, the matcher tells them apart."""
        hooks = [
            hook
            for hook in self.agent.hooks
            if hook.event == self._hook.event and mentions(entry.command, subcommand_of(hook))
        ]
        with_its_matcher = [hook for hook in hooks if hook.matcher == entry.matcher]
        return (with_its_matcher or hooks)[:1] == [self._hook]

    def _files(self, plan: Plan) -> list[SettingsFile]:
        """The agent's main settings file, and then its secondary file if it has one."""
        keys = ["hooks", self._hook.event]
        main_keys = [self._hook.event] if self.agent.form == HookForm.NESTED_AT_TOP else keys
        files = [SettingsFile(plan, self.path(plan.scope), main_keys, self.agent)]
        if self.agent.secondary_file:
            files.append(SettingsFile(plan, plan.scope.path(self.agent.secondary_file), keys, self.agent))
        return files

    def _destination(self, plan: Plan, files: list[SettingsFile]) -> SettingsFile:
        """The file that gets our entry: the main one, unless creating it would hide the secondary file's hooks."""
        would_hide = self.agent.hides_secondary_file and plan.read(files[0].path) is None
        return files[1] if would_hide and files[1].setting("hooks") is not None else files[0]

    def _entry_fields(self, scope: InstallScope) -> dict[str, object]:
        """Our entry, in the shape that the agent takes."""
        command = hook_commands.hook_command(self.agent, self._hook.kind, scope)
        timeout = self.agent.timeout
        if self.agent.form == HookForm.FLAT:
            return {"command": command, "timeout": timeout}
        field = self.agent.windows_field
        windows = {field: hook_commands.for_powershell(command)} if field else {}
        if self.agent.form == HookForm.SHELLS:
            return {"type": "command", "bash": command, **windows, "timeoutSec": timeout}
        return {"type": "command", "command": command, **windows, "timeout": timeout}

    def _repair(self, plan: Plan, file: SettingsFile, index: int) -> None:
        """Plans to bring the commands of one of our entries up to date. Its other fields stay."""
        entry = file.entries(self._is_for_hook)[index]
        if not is_ours(entry.command):
            return
        command = hook_commands.repaired_command(entry.command, self.agent, plan.scope)
        if command != entry.command:
            file.set_field(entry, entry.command_field, command)

        field = self.agent.windows_field
        is_windows_command_ours = self._windows_command(entry) in (None, hook_commands.for_powershell(entry.command))
        if field and is_windows_command_ours:
            entry = file.entries(self._is_for_hook)[index]  # again, as the positions have changed
            if self._windows_command(entry) != hook_commands.for_powershell(command):
                file.set_field(entry, field, hook_commands.for_powershell(command))

    def _windows_command(self, entry: HookEntry) -> str | None:
        command = entry.node.value.get(self.agent.windows_field)
        return command if isinstance(command, str) else None

    def _installation(self, file: SettingsFile, entry: HookEntry) -> Installation:
        defect = self._command_defect(entry) or self._field_defect(entry)
        windows_command = self._windows_command(entry)
        is_users_here = os.name == "nt" and windows_command not in (None, hook_commands.for_powershell(entry.command))
        return Installation(
            file.path,
            entry.command if is_ours(entry.command) and not is_users_here else None,
            defect,
            windows_command,
            is_old_hook=_is_old(entry),
            kind=self._hook.kind,
            is_mention=not is_ours(entry.command) and not _is_old(entry),
        )

    def _command_defect(self, entry: HookEntry) -> Defect | None:
        if is_old_hook(entry.command):
            description = "is the discuss-for-specs hook, which erases what we keep in the snapshot"
            fix_by_hand = "Take it out of your command, and install again."
        elif entry.is_misplaced:
            description = 'is not inside a "hooks" list of its own, so the agent skips it'
            fix_by_hand = 'Put the entry inside {"hooks": [...]}.'
        elif not hook_commands.always_exits_zero(entry.command):
            description = "does not always exit with 0, so the agent may loop"
            fix_by_hand = f"Add `{hook_commands.exit_zero_ending(self.agent).strip()}` at the end of your command."
        else:
            return None
        can_install_mend_it = is_safe_to_remove(entry.command)
        return Defect(description, None if can_install_mend_it else fix_by_hand)

    def _field_defect(self, entry: HookEntry) -> Defect | None:
        """What the entry's other fields may do to the hook. Running its command would not show that."""
        fields = entry.node.value
        timeout_field = "timeoutSec" if self.agent.form == HookForm.SHELLS else "timeout"
        timeout = fields.get(timeout_field)
        if isinstance(timeout, int | float) and timeout < self.agent.shortest_timeout:
            return Defect("has a timeout of less than a second", f'Set "{timeout_field}" to {self.agent.timeout}.')
        if self.agent.form != HookForm.FLAT and fields.get("type") != "command":
            return Defect('lacks "type": "command", so the agent may skip it', "Add that field.", is_certain=False)
        harmless_fields = {*_HARMLESS_FIELDS, "matcher"} if self._hook.matcher else _HARMLESS_FIELDS
        unknown_fields = sorted(fields.keys() - harmless_fields)
        return untried_settings(unknown_fields) if unknown_fields else None


def _is_old(entry: HookEntry) -> bool:
    return is_old_hook(entry.command)


def _remove_hooks(plan: Plan, file: SettingsFile, matches: EntryFilter, hook_name: str) -> bool:
    """Plans to remove the matching entries, and says whether any goes. One that does more as well becomes a todo."""
    is_changed = False
    while removable := [entry for entry in file.entries(matches) if is_safe_to_remove(entry.command)]:
        file.remove(removable[0])  # which changes the positions of the others
        is_changed = True
    for entry in file.entries(matches):
        plan.todos.append(f"In {file.name}, take {hook_name} out of your own command: {entry.command}")
    return is_changed
