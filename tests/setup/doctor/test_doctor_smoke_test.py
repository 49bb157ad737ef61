"""`doctor` runs each installed command against a scratch discussion."""

import os

import pytest
from doctor_helpers import problems

from discuss_guard.setup.install.targets.table import TARGETS
from helpers import posix_only, settings_with

SETTINGS = ".claude/settings.json"
pytestmark = posix_only


def with_command(repo, command):
    repo.write(SETTINGS, settings_with(command))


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
        ("discuss-guard hook --help || exit 0", "is failing"),
        ("discuss-guard hook", "loop"),
        ("python3 hooks/stop/check_precipitation.py", "discuss-for-specs"),
    ],
)
def test_a_command_that_fails(repo, command, words):
    with_command(repo, command)
    assert words in problems(repo)


@pytest.mark.parametrize(
    ("command", "level"),
    [
        ("discuss-guard hook --clock git || exit 0", "ok"),
        ("discuss-guard -C app hook || true", "note"),
        ('discuss-guard hook -C "$CLAUDE_PROJECT_DIR"/app; exit 0', "note"),
    ],
)
def test_the_users_own_flags_are_tried_unless_they_lead_to_a_real_workspace(repo, command, level):
    repo.edit(root="app/.discuss")
    repo.commit()
    with_command(repo, command)
    before = repo.files()
    done = repo.guard("doctor")
    assert done.stdout.split()[:2] == [level, "claude:"]
    assert (done.returncode, "app is a workspace" in done.stdout) == (0, True), done.stdout
    assert repo.files() == before


@pytest.mark.parametrize(
    "command",
    [
        "git -C docs add .; discuss-guard hook --agent claude; exit 0",
        "touch ran && discuss-guard hook || exit 0",
        'discuss-guard hook --agent "$(touch ran)"; exit 0',
        "discuss-guard hook --agent `touch ran`; exit 0",
        "discuss-guard hook > ran; exit 0",
        "discuss-guard hook a#b; touch ran; exit 0",
        "discuss-guard hook\ntouch ran; exit 0",
        "sh -c 'discuss-guard hook; touch ran'; exit 0",
        'discuss-guard hook \\"; touch ran; \\"; exit 0',
        "uv run discuss-guard hook; exit 0",
    ],
)
def test_a_command_that_could_do_anything_else_is_not_run(repo, command):
    repo.write("docs/draft.md", "Mine")
    with_command(repo, command)
    before = repo.git("status", "--short")
    assert "note    claude: Installed in .claude/settings.json, but it cannot be tried" in repo.guard("doctor").stdout
    assert repo.git("status", "--short") == before


def test_the_fix_for_the_users_own_command_works(repo):
    command = "true && discuss-guard hook --agent claude"
    with_command(repo, command)
    assert "Add `; exit 0` at the end of your command" in repo.guard("doctor").stdout
    assert "Add `; exit 0` at the end of your command" in repo.guard("install", "claude").stdout
    with_command(repo, f"{command}; exit 0")
    assert not problems(repo)
