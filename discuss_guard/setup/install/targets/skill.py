"""The Agent Skill that teaches an agent to keep an outline and to record its decisions."""

import os
from collections.abc import Sequence

from discuss_guard.agents import AGENTS
from discuss_guard.setup.install.generated_files import is_generated, is_someone_elses, read_template, write_generated
from discuss_guard.setup.install.plan import Plan, read_script
from discuss_guard.setup.install.scope import AGENT_FOLDERS, SHARED_FOLDER, InstallScope
from discuss_guard.setup.install.targets.base import Installation, Target, is_in_use

_FILE = "discuss/SKILL.md"
_OTHER_SKILL = "discuss-for-specs"
_FOOTER = "\n<!-- Written by `discuss-guard install` (checksum). Once you edit this file, it is left alone. -->\n"
_OWN_FOLDERS = {"claude": ".claude", "droid": ".factory", "qoder": ".qoder"}
# These stop reading the user's shared folder once a variable has moved their own.
_OWN_FOLDERS_IF_MOVED = {"copilot": ".copilot", "gemini": ".gemini"}
_ALSO_READ_CLAUDES = {"augment", "copilot", "cursor", "opencode"}


class Skill(Target):
    def __init__(self, also_for: Sequence[str] = ()) -> None:
        """It is installed for the agents that are detected, and for those in `also_for`."""
        self._also_for = also_for

    def is_wanted(self, scope: InstallScope) -> bool:
        """True unless the discuss-for-specs skill is there, which does the same job."""
        return not _has_other_skill(scope) and not _has_other_skill(InstallScope.user())

    def find(self, plan: Plan) -> list[Installation]:
        paths = _skill_paths(plan.scope, [SHARED_FOLDER, *_own_folders(plan.scope).values()])
        return [Installation(path) for path in paths if is_generated(read_script(path))]

    def install(self, plan: Plan) -> None:
        for path in _skill_paths(plan.scope, self._folders(plan.scope)):
            if is_someone_elses(plan, path):
                plan.notes.append(f"{plan.scope.display_name(path)} is not ours, and was left alone")
            write_generated(plan, path, read_template(_FILE, "skills") + _FOOTER)

    def _folders(self, scope: InstallScope) -> list[str]:
        """As few folders as will reach every agent, since some read two and would see the skill twice."""
        agents = {name for name, agent in AGENTS.items() if is_in_use(agent, scope)}
        agents.update(self._also_for)
        own_folders = _own_folders(scope)
        folders = [folder for name, folder in own_folders.items() if name in agents]
        others = agents - own_folders.keys()
        if "claude" in agents:
            others -= _ALSO_READ_CLAUDES
        if others or not folders:
            folders.append(SHARED_FOLDER)
        return folders


def is_skill_installed(scope: InstallScope) -> bool:
    return bool(Skill().find(Plan(scope)))


def _own_folders(scope: InstallScope) -> dict[str, str]:
    """The folder of each agent that does not read the shared one."""
    moved = {name: folder for name, folder in _OWN_FOLDERS_IF_MOVED.items() if folder in scope.moved_folders()}
    return _OWN_FOLDERS | moved


def _skill_paths(scope: InstallScope, folders: list[str]) -> list[str]:
    """One path for each file, though agents may share a folder through a link."""
    paths = [scope.path(f"{folder}/skills/{_FILE}") for folder in folders]
    return list({os.path.realpath(os.path.dirname(path)): path for path in paths}.values())


def _has_other_skill(scope: InstallScope) -> bool:
    return any(os.path.isdir(scope.path(f"{folder}/skills/{_OTHER_SKILL}")) for folder in AGENT_FOLDERS)
