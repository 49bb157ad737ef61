"""The installed commands under each real shell that is at hand."""

import json
import shutil
import sys

import pytest

from discuss_guard.agents import AGENTS, EventKind
from discuss_guard.setup.doctor.smoke_test import try_context_hook, try_stop_hook
from discuss_guard.setup.install.plan import Plan
from discuss_guard.setup.install.scope import InstallScope
from discuss_guard.setup.install.targets.table import TARGETS
from helpers import GUARD, PROJECT, Repo, path_without_guard, posix_only

POWERSHELL = shutil.which("powershell") or shutil.which("pwsh")
POWERSHELL_AGENTS = [name for name, agent in AGENTS.items() if "powershell" in agent.windows_shells]
needs_powershell = pytest.mark.skipif(not POWERSHELL, reason="needs PowerShell")


def windows_command(name, scope, kind=EventKind.STOP):
    (installation,) = [each for each in TARGETS[name].find(Plan(scope)) if each.kind == kind]
    return installation.windows_command or installation.command


@pytest.mark.parametrize("name", POWERSHELL_AGENTS)
def test_no_command_has_an_operator_that_windows_powershell_lacks(repo, name):
    repo.guard("install", name)
    for hook in AGENTS[name].hooks:
        assert "||" not in windows_command(name, InstallScope.project(str(repo.path)), hook.kind)


@needs_powershell
@pytest.mark.parametrize("name", POWERSHELL_AGENTS)
def test_powershell_runs_the_hook_and_exits_0_without_it(repo, name):
    repo.guard("install", name)
    command = windows_command(name, InstallScope.project(str(repo.path)))
    assert try_stop_hook(command, AGENTS[name], str(repo.path), ("powershell",)) is None
    done = repo.run(POWERSHELL, "-NoProfile", "-Command", command, env={"PATH": path_without_guard()})
    assert (done.returncode, done.stdout) == (0, "")


@needs_powershell
@pytest.mark.parametrize("name", POWERSHELL_AGENTS)
def test_powershell_runs_the_context_hook_and_drops_its_errors(repo, name):
    repo.guard("install", name)
    command = windows_command(name, InstallScope.project(str(repo.path)), EventKind.TOOL)
    assert try_context_hook(command, AGENTS[name], EventKind.TOOL, str(repo.path), ("powershell",)) is None
    before = repo.files()
    done = repo.run(POWERSHELL, "-NoProfile", "-Command", command.replace(" context ", " unknown "))
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert repo.files() == before


@needs_powershell
def test_powershell_runs_the_plugins_command(repo):
    command = json.loads((PROJECT / "hooks/hooks.json").read_text())["hooks"]["Stop"][0]["hooks"][0]["command"]
    command = command.replace("${CLAUDE_PLUGIN_ROOT}", PROJECT.as_posix())  # as Claude Code does
    assert try_stop_hook(command, AGENTS["claude"], str(repo.path), ("powershell",)) is None


@posix_only
@pytest.mark.parametrize("shell", ["sh", pytest.param("powershell", marks=needs_powershell)])
@pytest.mark.parametrize(("name", "folder_name"), [("gemini", "O'Neil (work)"), ("claude", "a $b"), ("codex", "a b")])
def test_a_users_command_works_from_any_path(repo, tmp_path, monkeypatch, shell, name, folder_name):
    program = Repo(tmp_path).write(f"{folder_name}/discuss-guard", f'#!/bin/sh\nexec "{GUARD}" "$@"\n')
    program.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(program.with_name("python")))
    repo.guard("install", name, "--user")
    installation = TARGETS[name].find(Plan(InstallScope.user()))[0]
    command = installation.command if shell == "sh" else windows_command(name, InstallScope.user())
    assert folder_name in command
    assert try_stop_hook(command, AGENTS[name], str(repo.path), (shell,)) is None
    assert "already set up" in repo.guard("install", name, "--user").stdout
