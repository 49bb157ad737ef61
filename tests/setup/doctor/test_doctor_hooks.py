"""`doctor` on hooks that are missing, doubled or switched off."""

import json
import re

import pytest
from doctor_helpers import problems

from helpers import Repo, posix_only

SETTINGS = ".claude/settings.json"
pytestmark = [posix_only, pytest.mark.usefixtures("passing_smoke_tests")]


def test_missing(repo):
    assert "None is installed" in problems(repo)
    repo.write(".codex/config.toml", "")
    repo.guard("install", "claude")
    assert problems(repo) == "problem codex: The hook is missing."


def test_installed_twice(repo):
    repo.guard("install", "claude")
    repo.guard("install", "claude", "--user")
    assert "twice" in problems(repo)


def test_hooks_that_are_switched_off(repo):
    repo.write(SETTINGS, '{"disableAllHooks": true}')
    repo.guard("install", "claude")
    repo.write(".git/hooks/pre-commit", "discuss-guard check --staged")
    assert ["switched off" in problems(repo), "not run by git" in problems(repo)] == [True, True]


def test_pre_commit_that_git_does_not_run(repo):
    repo.guard("install", "pre-commit")
    assert "not run by git" in problems(repo)
    repo.run("pre-commit", "install")
    assert not problems(repo)


def test_a_workflow_that_does_not_name_the_action_yet(repo):
    repo.guard("install", "github")
    assert "YOUR_ORG" in problems(repo)


@pytest.mark.parametrize(("hook_is_users", "switch_is_users"), [(False, False), (False, True), (True, False)])
@pytest.mark.parametrize(
    ("agent", "switch"),
    [
        ("claude", {"disableAllHooks": True}),
        ("claude", {"env": {"DISCUSS_GUARD": "off"}}),
        ("gemini", {"hooksConfig": {"enabled": False}}),
    ],
)
def test_a_switch_counts_in_either_scope(repo, home, agent, switch, hook_is_users, switch_is_users):
    (Repo(home) if switch_is_users else repo).write(f".{agent}/settings.json", json.dumps(switch))
    repo.guard("install", agent, *(["--user"] if hook_is_users else []))
    assert "switched off" in problems(repo)


def test_the_projects_switch_wins_over_the_users(repo, home):
    Repo(home).write(SETTINGS, '{"disableAllHooks": true}')
    repo.write(SETTINGS, '{"disableAllHooks": false}')
    repo.guard("install", "claude")
    assert not problems(repo)


def test_geminis_list_of_disabled_hooks(repo):
    settings = {"hooksConfig": {"disabled": ["discuss-guard hook --agent gemini; exit 0"]}}
    repo.write(".gemini/settings.json", json.dumps(settings))
    repo.guard("install", "gemini")
    assert "switched off" in problems(repo)


@pytest.mark.parametrize(
    ("agent", "fields", "level"),
    [
        ("gemini", '"timeout": 30', "problem"),
        ("claude", '"timeout": 0.01', "problem"),
        ("claude", '"timeout": 5', "ok"),
        ("claude", '"async": true', "note"),
    ],
)
def test_an_entrys_other_fields(repo, agent, fields, level):
    file = f".{agent}/settings.json"
    repo.guard("install", agent)
    repo.write(file, re.sub(r'"timeout": \d+', fields, repo.read(file)))
    assert repo.guard("doctor").stdout.split()[:2] == [level, f"{agent}:"]
