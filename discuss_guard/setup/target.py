"""What every install target offers."""

import os
import re
from typing import NamedTuple, Protocol

import discuss_guard
from discuss_guard.agents import Agent
from discuss_guard.clocks.paste import absolute_program
from discuss_guard.core.errors import GuardError
from discuss_guard.setup.plan import Place, Plan

OURS = re.compile(r"""discuss[-_]guard(\.exe)?["']?\s+(-C\s.*\s)?(hook|check)\b""")
OLD_HOOK = "check_precipitation.py"
_SIGNATURE = "Written by `discuss-guard install`"


class Found(NamedTuple):
    """One installation."""

    path: str
    command: str = ""
    """Empty where there is nothing that we could run."""
    flaw: str = ""
    """What is wrong with it on paper, with the cure."""


class Target(Protocol):
    def has_signs(self, place: Place) -> bool: ...
    def find(self, plan: Plan) -> list[Found]: ...
    def install(self, plan: Plan) -> None: ...
    def uninstall(self, plan: Plan) -> None: ...


class AgentTarget:
    def __init__(self, agent: Agent) -> None:
        self.agent = agent

    def has_signs(self, place: Place) -> bool:
        signs = self.agent.signs
        if place.is_user:
            folder = self.agent.user_file or ""
            signs = ("/".join(folder.split("/")[: 2 if folder.startswith(".config/") else 1]),) if folder else ()
        return any(os.path.exists(place.path(sign)) for sign in signs)

    def path(self, place: Place) -> str:
        name = self.agent.user_file if place.is_user else self.agent.file
        if name is None:
            raise GuardError(f"{self.agent.name} is set up in a project only. Leave out --user.")
        return place.path(name)

    def call(self, place: Place) -> str:
        """A project's file is shared, so it names no one's path. A user's must work with any PATH."""
        return f"{absolute_program() if place.is_user else 'discuss-guard'} hook --agent {self.agent.name}"

    def command(self, place: Place) -> str:
        # Agents take a failing or missing command as "go on", and then loop.
        return f"{self.call(place)} || exit 0"


def template(name: str) -> str:
    """A file of hooks/, which a wheel has inside the package."""
    package = os.path.dirname(discuss_guard.__file__)
    folder = os.path.join(package, "_hooks")
    with open(os.path.join(folder if os.path.isdir(folder) else f"{package}/../hooks", name), encoding="utf-8") as file:
        return file.read()


def is_signed(text: str | None) -> bool:
    return _SIGNATURE in (text or "")


def write_own(plan: Plan, path: str, text: str, otherwise: str, *, executable: bool = False) -> None:
    """Never over a file that someone else wrote. `otherwise` says what to do about that one."""
    old = plan.read(path)
    if old is None or is_signed(old):
        plan.write(path, text, executable=executable)
    elif not OURS.search(old):
        plan.todos.append(f"{plan.place.name(path)} exists, and was left alone. {otherwise}")


def remove_own(plan: Plan, path: str) -> None:
    text = plan.read(path)
    if is_signed(text):
        plan.write(path, None)
    elif OURS.search(text or ""):
        plan.todos.append(f"Remove the discuss-guard line from {plan.place.name(path)}, which we did not write.")
