"""`install` and `uninstall` as a whole, across the targets."""

import json
import os
import sys

import pytest

from discuss_guard.agents import AGENTS
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.table import TARGETS
from helpers import GUARD, SNAPSHOT, Repo, held, posix_only

SETTINGS = ".claude/settings.json"


def test_every_target_installs_once_and_uninstalls_whole(repo):
    dry = repo.guard("install", *TARGETS, "--dry-run")
    assert f"+++ {SETTINGS}" in dry.stdout
    assert repo.files() == {}
    done = repo.guard("install", *TARGETS)
    assert done.returncode == 0
    assert "/hooks" in done.stdout
    installed = repo.files()
    assert {agent.file for agent in AGENTS.values()} < installed.keys()
    assert not any(os.path.dirname(GUARD).encode() in data for data in installed.values())
    repo.guard("install", *TARGETS)
    repo.guard("uninstall", "--dry-run")
    assert repo.files() == installed
    assert repo.guard("uninstall").returncode == 0
    assert repo.files() == {".gitignore": f"/{SNAPSHOT}\n".encode()}
    assert not (repo.path / ".git/hooks/pre-commit").exists()


@posix_only
@pytest.mark.parametrize("user", [False, True])
def test_installed_commands_end_well_without_the_tool_and_a_users_need_no_path(repo, home, user):
    names = [name for name in AGENTS if name != "agents-md"]
    repo.guard("install", *names, *(["--user"] if user else []))
    scope = InstallScope.user() if user else InstallScope.project(str(repo.path))
    for name in names:
        installation = TARGETS[name].find(Plan(scope))[0]
        done = repo.run("/bin/sh", "-c", installation.command, env={"PATH": "/nowhere"})
        assert (done.returncode, done.stdout) == (0, "{}\n" if user else "")
    assert (repo.files() == {}) == user
    repo.guard("uninstall", "--user")
    assert list(Repo(home).files()) == [".gitconfig"]


def test_with_no_target_it_goes_by_the_signs(repo):
    repo.write("CLAUDE.md", "x")
    repo.write(".cursor/rules/a", "x")
    done = repo.guard("install")
    assert [line.split(":")[0] for line in done.stdout.split("\n\n")[0].splitlines()] == [
        "claude",
        "cursor",
        "git",
        "skill",
        "snapshot",
    ]
    assert f"Commit {SETTINGS}, .cursor/hooks.json, .claude/skills/discuss/SKILL.md, .gitignore." in done.stdout


@posix_only
def test_a_teammates_clone_works(nearly_stale):
    nearly_stale.guard("install", "claude")
    nearly_stale.git("add", ".")
    nearly_stale.git("commit", "-m", "Guard")
    clone = nearly_stale.clone("clone")
    command = json.loads(clone.read(SETTINGS))["hooks"]["Stop"][0]["hooks"][0]["command"]
    replies = [clone.edit() and clone.run("sh", "-c", command, stdin=json.dumps(clone.payload())) for _ in range(4)]
    assert [held(json.loads(reply.stdout)) for reply in replies] == [False, False, False, True]


def test_it_all_works_from_a_wheel(repo, source_copy, tmp_path):
    assert repo.run(sys.executable, "-m", "build", "-nw", "-o", tmp_path / "dist", source_copy).returncode == 0
    (wheel,) = (tmp_path / "dist").iterdir()
    assert repo.run(sys.executable, "-m", "zipfile", "-e", wheel, tmp_path / "site").returncode == 0
    env = {"PYTHONPATH": str(tmp_path / "site")}
    assert (
        str(tmp_path) in repo.run(sys.executable, "-c", "import discuss_guard as d; print(d.__file__)", env=env).stdout
    )
    assert repo.run(sys.executable, "-m", "discuss_guard", "install", *TARGETS, env=env).returncode == 0
    assert "--agent kilo" in repo.read(".kilo/plugins/discuss-guard.js")
