"""Hooks in the project and in the user's settings, seen together."""

import pytest

from helpers import Repo, settings_with

SETTINGS = ".claude/settings.json"
PLUGIN_ENABLED = '{"enabledPlugins": {"discuss-guard@discuss-guard": true}}'


def test_the_old_hook_in_the_users_settings_is_pointed_out(repo, home):
    Repo(home).write(SETTINGS, settings_with("python3 ~/old/hooks/stop/check_precipitation.py"))
    assert f"~/{SETTINGS} still runs" in repo.guard("install", "claude").stdout


def test_a_second_installation_is_pointed_out(repo):
    repo.guard("install", "claude", "--user")
    assert "One is enough" in repo.guard("install", "claude").stdout


@pytest.mark.parametrize("file", [SETTINGS, ".claude/settings.local.json"])
def test_the_plugin_is_not_doubled(repo, file):
    repo.write(file, PLUGIN_ENABLED)
    assert f"claude: already set up, in {file} as a plugin" in repo.guard("install").stdout
    assert repo.files().keys() == {file, ".gitignore"}
    assert repo.guard("doctor").returncode == 0


def test_a_plugin_that_the_project_switches_off_does_not_count(repo, home):
    Repo(home).write(SETTINGS, PLUGIN_ENABLED)
    repo.write(SETTINGS, PLUGIN_ENABLED.replace("true", "false"))
    assert f"claude: updated {SETTINGS}" in repo.guard("install").stdout
    assert repo.guard("doctor").returncode == 0


def test_a_bare_install_does_not_double_the_users_hook(repo):
    repo.guard("install", "claude", "--user")
    assert f"claude: already set up, in ~/{SETTINGS}" in repo.guard("install").stdout
    assert repo.guard("doctor").returncode == 0
