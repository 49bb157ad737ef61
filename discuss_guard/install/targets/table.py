"""Everything that `install` can set up, by name, and where it is set up."""

from discuss_guard.agents import AGENTS, PLUGIN, SCRIPT, TEXT, Agent
from discuss_guard.install.editors.jsonc_edit import Document
from discuss_guard.install.hook_commands import is_old_hook
from discuss_guard.install.plan import Plan
from discuss_guard.install.scope import InstallScope
from discuss_guard.install.targets.base import Found, Target
from discuss_guard.install.targets.file_hook import FileHook, TextBlock
from discuss_guard.install.targets.git_hook import GitHook
from discuss_guard.install.targets.json_hook import JsonHook
from discuss_guard.install.targets.pre_commit import PreCommit
from discuss_guard.install.targets.workflow import Workflow


def _target(agent: Agent) -> Target:
    if agent.form == TEXT:
        return TextBlock(agent)
    return FileHook(agent) if agent.form in (PLUGIN, SCRIPT) else JsonHook(agent)


TARGETS: dict[str, Target] = {
    **{name: _target(agent) for name, agent in AGENTS.items()},
    "pre-commit": PreCommit(),
    "git": GitHook(),
    "github": Workflow(),
}


def installations(name: str, project: InstallScope) -> list[tuple[InstallScope, Found]]:
    """Wherever it applies to the project from: its own files, and the user's."""
    user = InstallScope.user()
    places = [project, user] if name in AGENTS and user.folder != project.folder else [project]
    installed = [(scope, found) for scope in places for found in TARGETS[name].find(Plan(scope))]
    if name == "claude":
        installed += [(scope, Found(path)) for scope in places if (path := _enables_our_plugin(scope))][:1]
    return installed


def duplicates(installed: list[tuple[InstallScope, Found]]) -> str:
    """Where it is installed, if that is more than once."""
    ours = [(scope, found) for scope, found in installed if not is_old_hook(found.command)]
    names = [f"in {scope.display_name(found.path)}{'' if found.command else ' as a plugin'}" for scope, found in ours]
    return " and ".join(names) if len(names) > 1 else ""


def _enables_our_plugin(scope: InstallScope) -> str | None:
    path = scope.path(AGENTS["claude"].file)
    settings = Document((Plan(scope).read(path) or "").strip() or "{}", scope.display_name(path), comments=False)
    plugins = settings.root.get("enabledPlugins")
    names = [member.key or "" for member in plugins.members if member.node.value is True] if plugins else []
    return path if any(name.startswith("discuss-guard@") for name in names) else None
