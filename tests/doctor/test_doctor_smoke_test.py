"""`doctor` runs each installed command against a scratch discussion."""

import json
import os

import pytest
from doctor_helpers import problems

from discuss_guard.install.targets.table import TARGETS
from helpers import GUARD, PROJECT, posix_only

SETTINGS = ".claude/settings.json"
pytestmark = posix_only


def with_command(repo, command):
    repo.write(SETTINGS, json.dumps({"hooks": {"Stop": [{"hooks": [{"command": command}]}]}}))


def test_every_hook_is_really_run_and_the_workspace_is_left_alone(nearly_stale):
    nearly_stale.guard("install", *(name for name in TARGETS if name not in ("github", "pre-commit")))
    nearly_stale.edit()
    before = nearly_stale.files()
    done = nearly_stale.guard("doctor")
    assert (done.returncode, done.stdout.count("caught a scratch discussion")) == (0, 13), done.stdout
    assert nearly_stale.files() == before


def test_not_on_path(repo):
    repo.guard("install", "claude")
    path = os.pathsep.join(folder for folder in os.get_exec_path() if not os.path.exists(f"{folder}/discuss-guard"))
    assert "not on PATH" in problems(repo, env={"PATH": path})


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
