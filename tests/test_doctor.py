import json
import os

import pytest

from discuss_guard.install.targets.table import TARGETS
from helpers import CONFIG, GUARD, PROJECT, SNAPSHOT, posix_only

pytestmark = posix_only
SETTINGS = ".claude/settings.json"


def problems(repo, **options):
    done = repo.guard("doctor", **options)
    found = [line for line in done.stdout.splitlines() if line.startswith("problem")]
    assert done.returncode == bool(found), done.stderr
    return "\n".join(found)


def with_command(repo, command):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"hooks": [{"command": command}]}]}}))


def test_every_hook_is_really_run_and_the_workspace_is_left_alone(nearly_stale):
    nearly_stale.guard("install", *(name for name in TARGETS if name not in ("github", "pre-commit")))
    nearly_stale.edit()
    before = nearly_stale.files()
    done = nearly_stale.guard("doctor")
    assert (done.returncode, done.stdout.count("caught a scratch discussion")) == (0, 11), done.stdout
    assert nearly_stale.files() == before


def test_missing(repo):
    assert "None is installed" in problems(repo)
    repo.write(".codex/config.toml", "")
    repo.guard("install", "claude")
    assert problems(repo) == "problem codex: The hook is missing."


def test_not_on_path(repo):
    repo.guard("install", "claude")
    path = os.pathsep.join(folder for folder in os.get_exec_path() if not os.path.exists(f"{folder}/discuss-guard"))
    assert "not on PATH" in problems(repo, env={"PATH": path})


def test_installed_twice(repo):
    repo.guard("install", "claude")
    repo.guard("install", "claude", "--user")
    assert "twice" in problems(repo)


def test_never_run_is_a_problem_once_there_was_something_to_see(repo):
    repo.guard("install", "claude")
    repo.edit()
    assert "never run" in repo.guard("doctor").stdout
    assert not problems(repo)
    os.utime(repo.path / SETTINGS, (1e9, 1e9))
    assert "never run" in problems(repo)
    repo.hook("--agent", "claude")
    assert not problems(repo)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("discuss-guard hook --bogus || exit 0", "is failing"),
        (f"echo hello; {GUARD} hook || exit 0", "beside its reply"),
        ("discuss-guard hook", "loop"),
        ("python3 hooks/stop/check_precipitation.py", "discuss-for-specs"),
    ],
)
def test_a_command_that_fails(repo, command, words):
    with_command(repo, command)
    assert words in problems(repo)


@pytest.mark.parametrize(
    "command",
    [
        "discuss-guard hook --clock git || exit 0",
        "discuss-guard -C app hook || true",
        f"python3 '{PROJECT}/hooks/stop/check_precipitation.py' --agent claude || exit 0",
    ],
)
def test_the_users_own_command_passes(repo, command):
    repo.edit(root="app/.discuss")
    repo.commit()
    with_command(repo, command)
    before = repo.files()
    done = repo.guard("doctor")
    assert (done.returncode, "app is a workspace" in done.stdout) == (0, True), done.stdout
    assert repo.files() == before


def test_hooks_that_are_switched_off(repo):
    repo.write(SETTINGS, '{"disableAllHooks": true}')
    repo.guard("install", "claude")
    repo.write(".git/hooks/pre-commit", "discuss-guard check --staged")
    assert ["switched off" in problems(repo), "not run by git" in problems(repo)] == [True, True]


def test_a_rebuilt_snapshot_is_nothing_to_mend(nearly_stale):
    nearly_stale.guard("install", "claude")
    nearly_stale.write(SNAPSHOT, "")
    nearly_stale.hook()
    assert not problems(nearly_stale)


def test_the_last_fault_is_a_problem_until_a_run_succeeds(nearly_stale):
    nearly_stale.guard("install", "claude")
    nearly_stale.write(CONFIG, "bogus: 1")
    nearly_stale.hook()
    assert "bogus" in problems(nearly_stale)
    nearly_stale.write(CONFIG, "")
    assert "was failing" in problems(nearly_stale)
    nearly_stale.hook()
    assert not problems(nearly_stale)


def test_a_tracked_snapshot(nearly_stale):
    nearly_stale.git("add", SNAPSHOT)
    nearly_stale.guard("install", "git")
    assert "tracked by git" in problems(nearly_stale)


def test_pre_commit_that_git_does_not_run(repo):
    repo.guard("install", "pre-commit")
    assert "not run by git" in problems(repo)
    repo.run("pre-commit", "install")
    assert not problems(repo)


def test_a_workflow_that_does_not_name_the_action_yet(repo):
    repo.guard("install", "github")
    assert "YOUR_ORG" in problems(repo)
