"""Hooks in the project and in the user's settings, seen together."""

from helpers import Repo, settings_with

SETTINGS = ".claude/settings.json"


def test_the_old_hook_in_the_users_settings_is_pointed_out(repo, home):
    Repo(home).write(SETTINGS, settings_with("python3 ~/old/hooks/stop/check_precipitation.py"))
    assert f"~/{SETTINGS} still runs" in repo.guard("install", "claude").stdout


def test_a_second_installation_is_pointed_out(repo):
    repo.guard("install", "claude", "--user")
    assert "One is enough" in repo.guard("install", "claude").stdout
