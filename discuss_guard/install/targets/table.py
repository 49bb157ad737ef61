"""Everything that `install` can set up, by name, and where it is set up."""

from discuss_guard.agents import AGENTS, PLUGIN, SCRIPT, TEXT, Agent
from discuss_guard.install.editors.jsonc_edit import Document
from discuss_guard.install.hook_commands import is_old_hook
from discuss_guard.install.plan import Place, Plan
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


def installations(name: str, project: Place) -> list[tuple[Place, Found]]:
    """Wherever it applies to the project from: its own files, and the user's."""
    user = Place.user()
    places = [project, user] if name in AGENTS and user.folder != project.folder else [project]
    installed = [(place, found) for place in places for found in TARGETS[name].find(Plan(place))]
    if name == "claude":
        installed += [(place, Found(path)) for place in places if (path := _enables_our_plugin(place))][:1]
    return installed


def duplicates(installed: list[tuple[Place, Found]]) -> str:
    """Where it is installed, if that is more than once."""
    ours = [(place, found) for place, found in installed if not is_old_hook(found.command)]
    names = [f"in {place.name(found.path)}{'' if found.command else ' as a plugin'}" for place, found in ours]
    return " and ".join(names) if len(names) > 1 else ""


def _enables_our_plugin(place: Place) -> str | None:
    path = place.path(AGENTS["claude"].file)
    settings = Document((Plan(place).read(path) or "").strip() or "{}", place.name(path), comments=False)
    plugins = settings.root.get("enabledPlugins")
    names = [member.key or "" for member in plugins.members if member.node.value is True] if plugins else []
    return path if any(name.startswith("discuss-guard@") for name in names) else None
