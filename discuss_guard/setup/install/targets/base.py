"""What every target offers, what it reports, and the parts that several targets share."""

import abc
import os
from typing import NamedTuple

from discuss_guard.agents import Agent, EventKind, HookForm
from discuss_guard.errors import GuardError
from discuss_guard.setup.install.generated_files import remove_generated
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.sources.git.command import Git


class Defect(NamedTuple):
    """Something wrong with an installation, as seen in its file or by running it."""

    description: str
    """Completes the sentence "The hook in FILE ..."."""
    fix: str | None = None
    """What the user should do. None if installing again fixes it, or if nothing is known to."""
    is_certain: bool = True
    """False if the hook may work all the same, or the user may want it so. `doctor` then gives only a note."""


class Installation(NamedTuple):
    """One hook that was found in a file."""

    path: str
    command: str | None = None
    """The shell command that runs the hook. None if there is none, or if it could do anything else as well."""
    defect: Defect | None = None
    windows_command: str | None = None
    """What the agent runs on Windows, where that is another command."""
    is_old_hook: bool = False
    """True if it is the discuss-for-specs hook, and not ours."""
    kind: EventKind = EventKind.STOP
    """Which of an agent's hooks it is."""
    is_mention: bool = False
    """True if it is a command or script of the user's that names ours. It may or may not run it."""


class Target(abc.ABC):
    """Something that `install` can set up: an agent, a commit hook or the Action."""

    @abc.abstractmethod
    def is_wanted(self, scope: InstallScope) -> bool:
        """True if a bare `install` should set it up, which for most means that the scope shows signs of its use."""

    @abc.abstractmethod
    def find(self, plan: Plan) -> list[Installation]:
        """The installations in the plan's scope, as they would be after the plan."""

    @abc.abstractmethod
    def install(self, plan: Plan) -> None:
        """Adds to the plan what sets the target up. Adds no edit if it is set up already."""

    def uninstall(self, plan: Plan) -> None:
        """Adds to the plan what removes our hook. Most targets are a whole file that we wrote."""
        for installation in self.find(plan):
            remove_generated(plan, installation.path)


class AgentTarget(Target):
    """The base of the targets that set up an agent."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent

    def is_wanted(self, scope: InstallScope) -> bool:
        return is_in_use(self.agent, scope)

    def path(self, scope: InstallScope) -> str:
        """The file that the hook goes in. Raises GuardError if the agent has none in this scope."""
        if not scope.is_user:
            return scope.path(self.agent.file)
        if self.agent.form == HookForm.TEXT:
            raise GuardError(f"{self.agent.name} is set up in a project only. Leave out --user.")
        return scope.path(self.agent.user_file)


def is_in_use(agent: Agent, scope: InstallScope) -> bool:
    """True if the scope shows signs of the agent."""
    if not scope.is_user:
        return any(os.path.exists(scope.path(marker)) for marker in agent.project_markers)
    if agent.form == HookForm.TEXT:
        return False
    files = filter(None, (agent.user_file, agent.secondary_file))
    return any(os.path.exists(scope.path(_settings_folder(file))) for file in files)


def untried_settings(keys: list[str]) -> Defect:
    """The doubt about an entry with keys that could keep it from running, or from being heard."""
    return Defect(f"has settings whose effect cannot be tried from here: {', '.join(keys)}", is_certain=False)


def git_hook_path(top: str, hook_name: str) -> str:
    """Where git looks for the hook of this name."""
    return os.path.normpath(Git(top).path(f"hooks/{hook_name}"))


def _settings_folder(user_file: str) -> str:
    """The agent's own folder below the home folder, such as .claude or .config/kilo."""
    parts = user_file.split("/")
    if parts[0] in (".config", "Documents"):
        return "/".join(parts[:2])
    return parts[0]
