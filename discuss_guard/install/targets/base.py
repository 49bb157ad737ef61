"""What every install target offers."""

import os
from typing import NamedTuple, Protocol

from discuss_guard.agents import Agent
from discuss_guard.clocks.paste import absolute_program
from discuss_guard.core.errors import GuardError
from discuss_guard.install.hook_commands import NEVER_FAILS
from discuss_guard.install.plan import Plan
from discuss_guard.install.scope import InstallScope


class Found(NamedTuple):
    """One installation."""

    path: str
    command: str = ""
    """Empty where there is nothing that we could run."""
    flaw: str = ""
    """What is wrong with it on paper, with the cure."""


class Target(Protocol):
    def has_signs(self, scope: InstallScope) -> bool: ...
    def find(self, plan: Plan) -> list[Found]: ...
    def install(self, plan: Plan) -> None: ...
    def uninstall(self, plan: Plan) -> None: ...


class AgentTarget:
    def __init__(self, agent: Agent) -> None:
        self.agent = agent

    def has_signs(self, scope: InstallScope) -> bool:
        signs = self.agent.signs
        if scope.is_user:
            folder = self.agent.user_file or ""
            signs = ("/".join(folder.split("/")[: 2 if folder.startswith(".config/") else 1]),) if folder else ()
        return any(os.path.exists(scope.path(sign)) for sign in signs)

    def path(self, scope: InstallScope) -> str:
        name = self.agent.user_file if scope.is_user else self.agent.file
        if name is None:
            raise GuardError(f"{self.agent.name} is set up in a project only. Leave out --user.")
        return scope.path(name)

    def call(self, scope: InstallScope) -> str:
        """A project's file is shared, so it names no one's path. A user's must work with any PATH."""
        return f"{absolute_program() if scope.is_user else 'discuss-guard'} hook --agent {self.agent.name}"

    def command(self, scope: InstallScope) -> str:
        # Agents take a failing or missing command as "go on", and then loop.
        return f"{self.call(scope)} {NEVER_FAILS}"
