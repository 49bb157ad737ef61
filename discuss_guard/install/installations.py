"""Finds every installation that applies to a project: in its own files, and in the user's settings."""

from typing import NamedTuple

from discuss_guard.agents import AGENTS
from discuss_guard.install.editors.jsonc_parser import parse
from discuss_guard.install.plan import Plan
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.base import Installation
from discuss_guard.install.targets.table import TARGETS


class ScopedInstallation(NamedTuple):
    """An installation, and the scope in which it was found."""

    scope: InstallScope
    installation: Installation
    is_plugin: bool = False

    @property
    def display_name(self) -> str:
        """What messages call the installation's file."""
        return self.scope.display_name(self.installation.path)


def find_installations(target_name: str, project: InstallScope) -> list[ScopedInstallation]:
    """The target's installations, the project's before the user's."""
    scopes = [project]
    user = InstallScope.user()
    if target_name in AGENTS and user.folder != project.folder:
        scopes.append(user)
    found = []
    for scope in scopes:
        for installation in TARGETS[target_name].find(Plan(scope)):
            found.append(ScopedInstallation(scope, installation))
    if target_name == "claude":
        found += _find_claude_plugin(scopes)
    return found


def describe_duplicates(found: list[ScopedInstallation]) -> str | None:
    """Where our hook is installed, as "in A and in B". None unless that is more than once."""
    locations = []
    for each in found:
        if each.is_plugin:
            locations.append(f"in {each.display_name} as a plugin")
        elif not each.installation.is_old_hook:
            locations.append(f"in {each.display_name}")
    if len(locations) < 2:
        return None
    return " and ".join(locations)


def _find_claude_plugin(scopes: list[InstallScope]) -> list[ScopedInstallation]:
    """At most one installation, as Claude Code loads a plugin once however many files enable it."""
    found = []
    for scope in scopes:
        path = scope.path(AGENTS["claude"].file)
        if _enables_our_plugin(scope, path):
            found.append(ScopedInstallation(scope, Installation(path), is_plugin=True))
    return found[:1]


def _enables_our_plugin(scope: InstallScope, path: str) -> bool:
    text = Plan(scope).read_or_empty(path).strip()
    if not text:
        return False
    settings = parse(text, scope.display_name(path), allow_comments=False)
    plugins = settings.root.get("enabledPlugins")
    if plugins is None:
        return False
    for plugin in plugins.members:
        is_ours = plugin.key is not None and plugin.key.startswith("discuss-guard@")
        if is_ours and plugin.node.value is True:
            return True
    return False
