"""The agents whose hooks are entries in a JSON settings file."""

import json

import pytest

SETTINGS = ".claude/settings.json"


def nested(agent, event="Stop", timeout=30):
    entry = {"type": "command", "command": f"discuss-guard hook --agent {agent} || exit 0", "timeout": timeout}
    return {event: [{"hooks": [entry]}]}


COPILOT = {
    "type": "command",
    "bash": "discuss-guard hook --agent copilot || exit 0",
    "powershell": "try { & discuss-guard hook --agent copilot } catch {}; exit 0",
    "timeoutSec": 30,
}
CURSOR = {"command": "discuss-guard hook --agent cursor || exit 0", "timeout": 30}


@pytest.mark.parametrize(
    ("agent", "file", "expected"),
    [
        ("claude", SETTINGS, {"hooks": nested("claude")}),
        ("codex", ".codex/hooks.json", {"hooks": nested("codex")}),
        ("gemini", ".gemini/settings.json", {"hooks": nested("gemini", "AfterAgent", 30000)}),
        ("qwen", ".qwen/settings.json", {"hooks": nested("qwen", timeout=30000)}),
        ("droid", ".factory/hooks.json", nested("droid")),
        ("copilot", ".github/hooks/discuss-guard.json", {"version": 1, "hooks": {"agentStop": [COPILOT]}}),
        ("cursor", ".cursor/hooks.json", {"version": 1, "hooks": {"stop": [CURSOR]}}),
    ],
)
def test_what_each_agent_gets(repo, agent, file, expected):
    repo.guard("install", agent)
    assert json.loads(repo.read(file)) == expected


def test_the_old_hook_is_replaced_in_its_place(repo):
    old, theirs = {"type": "command", "command": "python3 ~/x/hooks/stop/check_precipitation.py"}, {"command": "theirs"}
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"matcher": "", "hooks": [old, theirs]}, {"hooks": [old]}]}}))
    assert "replaced the discuss-for-specs hook" in repo.guard("install", "claude").stdout
    ours = nested("claude")["Stop"][0]["hooks"][0]
    assert json.loads(repo.read(SETTINGS)) == {"hooks": {"Stop": [{"matcher": "", "hooks": [ours, theirs]}]}}
    repo.guard("uninstall", "claude")
    assert json.loads(repo.read(SETTINGS)) == {"hooks": {"Stop": [{"matcher": "", "hooks": [theirs]}]}}


def test_the_users_own_flags_stay_and_a_missing_exit_is_added(repo):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"hooks": [{"command": "discuss-guard hook --clock git"}]}]}}))
    repo.guard("install", "claude")
    assert '[{"command": "discuss-guard hook --clock git || exit 0"}]' in repo.read(SETTINGS)


def test_droids_hooks_in_its_settings_are_not_hidden(repo):
    original = '{"hooks": {"Stop": [{"hooks": [{"command": "theirs"}]}]}}'
    repo.write(".factory/settings.json", original)
    repo.guard("install", "droid")
    assert ".factory/hooks.json" not in repo.files()
    assert len(json.loads(repo.read(".factory/settings.json"))["hooks"]["Stop"]) == 2
    repo.guard("uninstall", "droid")
    assert repo.read(".factory/settings.json") == original


@pytest.mark.parametrize(
    ("command", "action"),
    [("lint; discuss-guard hook || exit 0", "uninstall"), ("check_precipitation.py && beep", "install")],
)
def test_a_command_that_also_does_something_else_is_the_users_to_change(repo, command, action):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"hooks": [{"command": command}]}]}}))
    assert "out of your own command" in repo.guard(action, "claude").stdout
    assert command in repo.read(SETTINGS)


def test_an_entry_that_the_agent_would_skip_is_put_right(repo):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"command": "python3 check_precipitation.py"}]}}))
    repo.guard("install", "claude")
    assert json.loads(repo.read(SETTINGS)) == {"hooks": nested("claude")}


def test_cursors_file_gets_its_version_and_loses_it_again(repo):
    repo.write(".cursor/hooks.json", '{"a": 1}')
    repo.guard("install", "cursor")
    assert json.loads(repo.read(".cursor/hooks.json"))["version"] == 1
    repo.guard("uninstall", "cursor")
    assert repo.read(".cursor/hooks.json") == '{"a": 1}'
