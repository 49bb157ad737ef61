"""The context hook's entries."""

import copy
import json

import pytest

from discuss_guard.agents import AGENTS, EventKind, Hook
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.json_hook import JsonHook
from discuss_guard.setup.install.targets.table import TARGETS
from helpers import PROJECT, posix_only

NAMES = ["claude", "codex", "gemini", "copilot", "qwen", "droid", "opencode", "kilo", "cursor", "cline"]
pytestmark = posix_only


def context_commands(repo, name):
    installations = TARGETS[name].find(Plan(InstallScope.project(str(repo.path))))
    return [each.command for each in installations if each.kind != EventKind.STOP]


@pytest.mark.parametrize("name", NAMES)
def test_an_entry_is_harmless_without_the_command(repo, tmp_path, name):
    repo.guard("install", name)
    before = repo.files()
    commands = context_commands(repo, name)
    assert len(commands) == len(AGENTS[name].hooks) - 1 > 0
    for command in commands:
        done = repo.run("/bin/sh", "-c", command, env={"PATH": str(tmp_path / "bin")})
        assert done.returncode == 0
        if "session-start" in command:  # Droid would pass `{}` to the model, and does not pass stderr
            assert done.stdout == ""
        else:
            assert done.stdout == "{}\n" or done.stdout + done.stderr == ""  # with no reply, an agent may show stderr
    assert repo.files() == before


def test_the_claude_code_plugin_has_the_entries_that_install_writes(repo):
    repo.guard("install", "claude")
    installed = json.loads(repo.read(".claude/settings.json"))["hooks"]
    plugins = json.loads((PROJECT / "hooks/hooks.json").read_text())["hooks"]
    assert list(installed) == ["Stop", "PostToolUse", "SessionStart", "SubagentStart"]
    assert plugins | {"Stop": []} == installed | {"Stop": []}


def test_codexs_approved_entries_keep_their_text_and_position(repo):
    stop = (
        '"Stop": [{"hooks": [{"type": "command", "command": "discuss-guard hook --agent codex || exit 0", '
        '"commandWindows": "try { & discuss-guard hook --agent codex } catch {}; exit 0", "timeout": 30}]}]'
    )
    start = '{"hooks": {' + stop + ', "PostToolUse": [{"hooks": [{"command": "theirs"}]}'
    repo.write(".codex/hooks.json", start + "]}}")
    assert "Approve the hook" in repo.guard("install", "codex").stdout
    assert repo.read(".codex/hooks.json").startswith(start)
    assert json.loads(repo.read(".codex/hooks.json"))["hooks"]["PostToolUse"][1] == {
        "matcher": "Bash|apply_patch",
        "hooks": [
            {
                "type": "command",
                "command": "discuss-guard context --agent codex 2>/dev/null || exit 0",
                "commandWindows": "try { & discuss-guard context --agent codex 2>$null } catch {}; exit 0",
                "timeout": 30,
            }
        ],
    }


@pytest.mark.parametrize("name", NAMES)
def test_a_second_install_changes_nothing_and_uninstall_leaves_nothing(repo, name):
    repo.guard("install", name)
    assert f"{name}: already set up" in repo.guard("install", name).stdout
    repo.guard("uninstall", name)
    assert repo.files().keys() == {".gitignore"}


def test_two_hooks_on_one_event_each_have_an_entry(repo):
    agent = copy.copy(AGENTS["claude"])
    at_start = Hook(EventKind.TOOL, "SessionStart", matcher="startup|clear", matches_source=True)
    agent.hooks = (agent.hook(EventKind.STOP), agent.hook(EventKind.COMPACTION), at_start)
    target, plan = JsonHook(agent), Plan(InstallScope.project(str(repo.path)))
    target.install(plan)
    target.install(plan)
    groups = json.loads(plan.read(target.path(plan.scope)))["hooks"]["SessionStart"]
    assert [group["matcher"] for group in groups] == ["compact", "startup|clear"]
    assert [each.kind for each in target.find(plan)] == [hook.kind for hook in agent.hooks]
    target.uninstall(plan)
    assert plan.edits == {}
