"""Everything that `install` can set up, by name."""

from discuss_guard.agents import AGENTS, PLUGIN, SCRIPT, TEXT, Agent
from discuss_guard.setup.file_hook import FileHook, TextBlock
from discuss_guard.setup.git_hook import GitHook
from discuss_guard.setup.json_hook import JsonHook
from discuss_guard.setup.pre_commit import PreCommit
from discuss_guard.setup.target import Target
from discuss_guard.setup.workflow import Workflow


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
