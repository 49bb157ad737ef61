"""Finds every installation that applies to a project: in its own files, and in the user's settings."""

from typing import NamedTuple

from discuss_guard.agents import AGENTS, EventKind
from discuss_guard.errors import GuardError
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.base import Installation
from discuss_guard.setup.install.targets.json_hook import JsonHook
from discuss_guard.setup.install.targets.json_settings import SettingsFile
from discuss_guard.setup.install.targets.table import TARGETS


class ScopedInstallation(NamedTuple):
    """An installation, and the scope in which it was found."""

    scope: InstallScope
    installation: Installation
    is_plugin: bool = False

    @property
    def display_name(self) -> str:
        """What messages call the installation's file."""
        return self.scope.display_name(self.installation.path)

    @property
    def location(self) -> str:
        """Completes the sentence "It is installed ..."."""
        return f"in {self.display_name} as a plugin" if self.is_plugin else f"in {self.display_name}"


def find_installations(target_name: str, project: InstallScope) -> list[ScopedInstallation]:
    """The target's installations, the project's before the user's."""
    target = TARGETS[target_name]
    scopes = _scopes(target_name, project)
    found = [ScopedInstallation(scope, each) for scope in scopes for each in target.find(Plan(scope))]
    if target_name == "claude":
        found += _find_claude_plugin(project)
    return found


def installations_if_readable(target_name: str, project: InstallScope) -> list[ScopedInstallation]:
    """As `find_installations`, but empty if a file cannot be read. It is for the target's own step to report that."""
    try:
        return find_installations(target_name, project)
    except (GuardError, OSError):
        return []


def has_claude_plugin(project: InstallScope) -> bool:
    """The plugin carries both the hook and the skill."""
    return any(each.is_plugin for each in installations_if_readable("claude", project))


def describe_duplicates(found: list[ScopedInstallation]) -> str | None:
    """Where one of our hooks is installed more than once, as "in A and in B". None if none is."""
    ours = [each for each in found if not each.installation.is_old_hook]
    for kind in EventKind:
        locations = [each.location for each in ours if each.installation.kind == kind]
        if len(locations) > 1:
            return " and ".join(locations)
    return None


def deciding_file(files: list[SettingsFile], *keys: str) -> SettingsFile | None:
    """The first of the files that has a value at `keys`."""
    return next((file for file in files if file.setting(*keys) is not None), None)


def settings_files(agent_name: str, project: InstallScope) -> list[SettingsFile]:
    """The agent's JSON settings in the order in which they win: local, then the project's, then the user's."""
    target = TARGETS[agent_name]
    if not isinstance(target, JsonHook):
        return []
    files: list[SettingsFile] = []
    for scope in _scopes(agent_name, project):
        for event in target.events:
            files += reversed(event.files_in_use(Plan(scope)))
    return files


def _scopes(target_name: str, project: InstallScope) -> list[InstallScope]:
    user = InstallScope.user()
    if target_name in AGENTS and user.folder != project.folder:
        return [project, user]
    return [project]


def _find_claude_plugin(project: InstallScope) -> list[ScopedInstallation]:
    """At most one installation of each hook, as Claude Code loads a plugin once however many files enable it."""
    files = settings_files("claude", project)
    for file in files:
        plugins = file.setting("enabledPlugins")
        for name, is_enabled in plugins.items() if isinstance(plugins, dict) else ():
            is_ours = name.startswith("discuss-guard@")  # the rest is the name of a marketplace
            if is_ours and is_enabled is True and deciding_file(files, "enabledPlugins", name) is file:
                installations = [Installation(file.path, kind=hook.kind) for hook in AGENTS["claude"].hooks]
                return [ScopedInstallation(file.scope, each, is_plugin=True) for each in installations]
    return []
