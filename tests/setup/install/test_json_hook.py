"""The agents whose hooks are entries in a JSON settings file."""

import json
import re

import pytest

from helpers import GUARD, Repo, posix_only, settings_with

SETTINGS = ".claude/settings.json"
OLD_HOOK = "python3 ~/.discuss-for-specs/hooks/stop/check_precipitation.py"


def nested(agent, ending="; exit 0", event="Stop", timeout=30, **fields):
    entry = {"type": "command", "command": f"discuss-guard hook --agent {agent}{ending}", "timeout": timeout, **fields}
    return {event: [{"hooks": [entry]}]}


CONTEXT_COMMAND = re.compile("discuss-guard (context|session-start)")


def without_context_hook(text):
    def other_fields(fields):
        return {key: value for key, value in fields.items() if not CONTEXT_COMMAND.search(str(value))}

    settings = json.loads(text)
    if "hooks" not in settings:
        return other_fields(settings)
    return settings | {"hooks": other_fields(settings["hooks"])}


CODEX = nested("codex", " || exit 0", commandWindows="try { & discuss-guard hook --agent codex } catch {}; exit 0")


COPILOT = {
    "type": "command",
    "bash": "discuss-guard hook --agent copilot || exit 0",
    "powershell": "try { & discuss-guard hook --agent copilot } catch {}; exit 0",
    "timeoutSec": 30,
}
CURSOR = {"command": "discuss-guard hook --agent cursor; exit 0", "timeout": 30}


@pytest.mark.parametrize(
    ("agent", "file", "expected"),
    [
        ("claude", SETTINGS, {"hooks": nested("claude")}),
        ("codex", ".codex/hooks.json", {"hooks": CODEX}),
        ("gemini", ".gemini/settings.json", {"hooks": nested("gemini", event="AfterAgent", timeout=30000)}),
        ("qwen", ".qwen/settings.json", {"hooks": nested("qwen", " || exit 0", timeout=30000)}),
        ("droid", ".factory/hooks.json", nested("droid", " || exit 0")),
        ("qoder", ".qoder/settings.json", {"hooks": nested("qoder", " || exit 0")}),
        ("augment", ".augment/settings.json", {"hooks": nested("augment", " || exit 0", timeout=30000)}),
        ("copilot", ".github/hooks/discuss-guard.json", {"version": 1, "hooks": {"agentStop": [COPILOT]}}),
        ("cursor", ".cursor/hooks.json", {"version": 1, "hooks": {"stop": [CURSOR]}}),
    ],
)
def test_the_stop_hook_that_each_agent_gets(repo, agent, file, expected):
    repo.guard("install", agent)
    assert without_context_hook(repo.read(file)) == expected


def test_the_old_hook_is_replaced(repo):
    old, theirs = {"type": "command", "command": "python3 ~/x/hooks/stop/check_precipitation.py"}, {"command": "theirs"}
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"matcher": "", "hooks": [old, theirs]}, {"hooks": [old]}]}}))
    assert "replaced the discuss-for-specs hook" in repo.guard("install", "claude").stdout
    ours = nested("claude")["Stop"][0]["hooks"][0]
    assert without_context_hook(repo.read(SETTINGS)) == {
        "hooks": {"Stop": [{"matcher": "", "hooks": [theirs]}, {"hooks": [ours]}]}
    }
    repo.guard("uninstall", "claude")
    assert json.loads(repo.read(SETTINGS)) == {"hooks": {"Stop": [{"matcher": "", "hooks": [theirs]}]}}


def test_the_users_own_flags_stay_and_a_missing_exit_is_added(repo):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"hooks": [{"command": "discuss-guard hook --clock git"}]}]}}))
    repo.guard("install", "claude")
    assert '[{"command": "discuss-guard hook --clock git; exit 0"}]' in repo.read(SETTINGS)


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
    [
        ("lint; discuss-guard hook || exit 0", "uninstall"),
        ("sh -c 'lint; discuss-guard hook'", "uninstall"),
        (f"{OLD_HOOK} && beep", "install"),
        ("cat hooks/stop/check_precipitation.py", "install"),
    ],
)
def test_a_command_that_also_does_something_else_is_the_users_to_change(repo, command, action):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"hooks": [{"command": command}]}]}}))
    assert "out of your own command" in repo.guard(action, "claude").stdout
    assert command in repo.read(SETTINGS)


def test_an_entry_that_the_agent_would_skip_is_put_right(repo):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"command": OLD_HOOK}]}}))
    repo.guard("install", "claude")
    assert without_context_hook(repo.read(SETTINGS)) == {"hooks": nested("claude")}


@pytest.mark.parametrize("original", [{"$schema": "x", "hooks": {}, "version": 1}, {"a": 1}])
def test_cursors_file_keeps_its_version_after_a_formatter(repo, original):
    path = repo.write(".cursor/hooks.json", json.dumps(original))
    repo.guard("install", "cursor")
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2))
    repo.guard("uninstall", "cursor")
    assert {"hooks": {}} | json.loads(path.read_text()) == {"hooks": {}, "version": 1} | original


@pytest.mark.parametrize(
    "command",
    [
        "beep # discuss-guard hook",
        "not-discuss-guard hook",
        "discuss-guard hook-stats",
        "python weather/check_precipitation.py",
        "python weather/check_precipitation.py --agent rain",
    ],
)
def test_a_hook_that_only_looks_like_ours_is_left_alone(repo, command):
    repo.write(SETTINGS, settings_with(command))
    repo.guard("install", "claude")
    assert json.loads(repo.read(SETTINGS))["hooks"]["Stop"][1:] == nested("claude")["Stop"]
    assert "Left for you" not in repo.guard("uninstall", "claude").stdout
    assert repo.read(SETTINGS) == settings_with(command)


@pytest.mark.parametrize(
    "command",
    [
        "discuss-guard hook --agent claude || exit 0",
        "'/my tools/discuss-guard' hook --agent claude || exit 0",
        '"C:\\Program Files\\discuss-guard.exe" hook',
        "discuss-guard -C 'my docs' hook 2>&1",
        "/usr/bin/python3.12 -m discuss_guard hook || true",
    ],
)
def test_a_command_with_the_shape_that_install_writes_is_ours(repo, command):
    repo.write(SETTINGS, settings_with(command))
    repo.guard("uninstall", "claude")
    assert repo.files() == {}


@pytest.mark.parametrize(
    "command",
    [
        'notify-send "discuss-guard hook ran"',
        "cd app && DEBUG=1 discuss-guard -C docs hook 2>&1",
        "uvx --from discuss-guard discuss-guard hook",
        "bash -c 'discuss-guard hook'",
        "python3 guard/hooks/stop/check_precipitation.py --agent claude",
    ],
)
def test_a_command_that_only_mentions_us_is_told_and_neither_doubled_nor_removed(repo, command):
    repo.write(SETTINGS, settings_with(command))
    assert f"a command of yours in {SETTINGS} names discuss-guard" in repo.guard("install", "claude").stdout
    assert without_context_hook(repo.read(SETTINGS)) == json.loads(settings_with(command))
    assert "out of your own command" in repo.guard("uninstall", "claude").stdout
    assert repo.read(SETTINGS) == settings_with(command)


@pytest.mark.parametrize(
    ("agent", "file", "upgraded"), [("claude", SETTINGS, nested("claude")), ("codex", ".codex/hooks.json", CODEX)]
)
def test_an_entry_of_0_1_0_is_upgraded_for_powershell(repo, agent, file, upgraded):
    repo.write(file, json.dumps({"hooks": nested(agent, " || exit 0")}, indent=2))
    assert f"ok      {agent}: Installed" in repo.guard("doctor").stdout
    repo.guard("install", agent)
    assert without_context_hook(repo.read(file)) == {"hooks": upgraded}
    repo.guard("uninstall", agent)
    assert file not in repo.files()


@posix_only
@pytest.mark.parametrize(
    ("agent", "file", "is_moved"),
    [
        ("claude", SETTINGS, True),
        ("copilot", ".copilot/hooks/discuss-guard.json", True),
        ("codex", ".codex/hooks.json", False),
    ],
)
def test_a_users_hook_gets_the_present_path_unless_its_approval_would_be_lost(repo, home, agent, file, is_moved):
    user = Repo(home)
    old_program = user.write("old/discuss-guard", "")
    repo.guard("install", agent, "--user")
    present = user.read(file).replace(" --agent", " --clock git --agent")
    old = present.replace(GUARD, str(old_program))
    user.write(file, old)
    repo.guard("install", agent, "--user")
    assert user.read(file) == (present if is_moved else old)
    old_program.unlink()
    repo.guard("install", agent, "--user")
    assert user.read(file) == present


def test_the_users_own_command_for_windows_stays(repo):
    entry = {"command": "discuss-guard hook", "commandWindows": "mine.ps1"}
    repo.write(".codex/hooks.json", json.dumps({"hooks": {"Stop": [{"hooks": [entry]}]}}))
    repo.guard("install", "codex")
    assert '"discuss-guard hook || exit 0", "commandWindows": "mine.ps1"' in repo.read(".codex/hooks.json")


def test_a_hook_in_the_local_settings_is_repaired_there_and_not_doubled(repo):
    repo.write(".claude/settings.local.json", settings_with("discuss-guard hook"))
    repo.guard("install", "claude")
    local = repo.read(".claude/settings.local.json")
    assert without_context_hook(local) == json.loads(settings_with("discuss-guard hook; exit 0"))
    assert local.count("discuss-guard context") == 4
    assert "claude: already set up" in repo.guard("install").stdout
    assert SETTINGS not in repo.files()


def test_the_old_hook_is_replaced_although_the_user_has_ours(repo):
    repo.guard("install", "claude", "--user")
    repo.write(SETTINGS, settings_with("python3 hooks/stop/check_precipitation.py"))
    repo.guard("install")
    assert "check_precipitation" not in repo.read(SETTINGS)
