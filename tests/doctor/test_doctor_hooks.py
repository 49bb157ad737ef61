"""`doctor` on hooks that are missing, doubled or switched off."""

from doctor_helpers import problems

from helpers import posix_only

SETTINGS = ".claude/settings.json"
pytestmark = posix_only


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
