"""Everything that `install` can set up, by name."""

from discuss_guard.agents import AGENTS, HookForm
from discuss_guard.setup.install.targets.base import AgentTarget, Target
from discuss_guard.setup.install.targets.file_hook import PluginHook, ScriptHook
from discuss_guard.setup.install.targets.git_hook import GitHook
from discuss_guard.setup.install.targets.json_hook import JsonHook
from discuss_guard.setup.install.targets.pre_commit import PreCommit
from discuss_guard.setup.install.targets.skill import Skill
from discuss_guard.setup.install.targets.text_block import TextBlock
from discuss_guard.setup.install.targets.workflow import Workflow

_CLASSES: dict[HookForm, type[AgentTarget]] = {
    HookForm.TEXT: TextBlock,
    HookForm.PLUGIN: PluginHook,
    HookForm.SCRIPT: ScriptHook,
}
HOOK_TARGETS: dict[str, Target] = {
    **{name: _CLASSES.get(agent.form, JsonHook)(agent) for name, agent in AGENTS.items()},
    "pre-commit": PreCommit(),
    "git": GitHook(),
    "github": Workflow(),
}
TARGETS: dict[str, Target] = {**HOOK_TARGETS, "skill": Skill()}
