"""The `git` target."""

import os
import re

import pytest

from helpers import GUARD, posix_only

LEFTHOOK_JOB = "pre-commit:\n  jobs:\n    - run: discuss-guard check --staged\n"


@pytest.mark.parametrize("owner", [".git/hooks/pre-commit", ".husky/pre-commit", "lefthook.yml", "core.hooksPath"])
def test_someone_elses_git_hooks_are_never_overwritten(repo, owner):
    repo.git("config", owner, "hooks") if owner == "core.hooksPath" else repo.write(owner, "theirs")
    done = repo.guard("install", "git")
    assert (done.returncode, "discuss-guard check --staged" in done.stdout) == (0, True)
    repo.guard("uninstall", "git")
    hook = repo.path / ".git/hooks/pre-commit"
    assert not hook.exists() or hook.read_text() == "theirs"
    assert set(repo.files()) <= {".gitignore", owner}


@posix_only
def test_the_git_hook_lets_commits_through_once_the_tool_is_gone(stale_repo):
    stale_repo.guard("install", "git")
    stale_repo.edit()
    bare = {"PATH": os.pathsep.join(p for p in os.get_exec_path() if not os.path.exists(f"{p}/discuss-guard"))}
    assert stale_repo.run("git", "commit", "-am", "Go", env=bare).returncode == 1
    stale_repo.write(".git/hooks/pre-commit", stale_repo.read(".git/hooks/pre-commit").replace(GUARD, "/gone"))
    done = stale_repo.run("git", "commit", "-am", "Go", env=bare)
    assert (done.returncode, "not checked" in done.stderr) == (0, True)


def test_our_git_hook_is_found_after_pre_commit_has_moved_it(repo):
    repo.guard("install", "git")
    repo.run("pre-commit", "install")
    assert "removed .git/hooks/pre-commit.legacy" in repo.guard("uninstall").stdout


@posix_only
def test_the_printed_line_in_its_place_leaves_the_users_linter_counting(repo):
    repo.write(".git/hooks/pre-commit", "#!/bin/sh\nfalse\n").chmod(0o755)
    line = re.search("add `(.*)` as the first command", repo.guard("install", "git").stdout)[1]
    repo.write(".git/hooks/pre-commit", f"#!/bin/sh\n{line}\nfalse\n")
    assert repo.run("git", "commit", "--allow-empty", "-m", "Go").returncode == 1


@pytest.mark.parametrize(
    ("file", "text", "hooks_path"),
    [
        ("web/.husky/pre-commit", "discuss-guard check --staged || exit $?\n", "web/.husky/_"),
        (".husky/pre-commit", "discuss-guard check --staged || exit $?\n", None),
        (".config/lefthook.yml", LEFTHOOK_JOB, None),
        ("lefthook-local.yml", LEFTHOOK_JOB, None),
        (".lefthook-local.yaml", LEFTHOOK_JOB, None),
        (".config/lefthook-local.yml", LEFTHOOK_JOB, None),
        ("lefthook.toml", '[pre-commit.commands.guard]\nrun = "discuss-guard check --staged"\n', None),
    ],
)
def test_a_hook_managers_own_file_is_named_and_then_found(repo, file, text, hooks_path):
    repo.write(file, "# discuss-guard check --staged\n")
    repo.commit()
    if hooks_path:
        repo.git("config", "core.hooksPath", hooks_path)
    repo.write(f"{hooks_path or '.git/hooks'}/pre-commit", "# generated\n").chmod(0o755)
    assert f"To {file}, add" in repo.guard("install", "git").stdout
    repo.write(file, text)
    assert f"Installed in {file}" in repo.guard("doctor").stdout


def test_lefthooks_shared_config_is_named_before_the_local_one_and_either_may_call_us(repo):
    repo.write("lefthook.yml", "colors: false\n")
    repo.write("lefthook-local.yml", "colors: true\n")
    repo.write(".git/hooks/pre-commit", "# generated\n").chmod(0o755)
    assert "To lefthook.yml, add" in repo.guard("install", "git").stdout
    repo.write("lefthook-local.yml", LEFTHOOK_JOB)
    assert "Installed in lefthook-local.yml" in repo.guard("doctor").stdout


def test_nobody_is_told_to_edit_pre_commits_generated_hook(repo):
    repo.run("pre-commit", "install")
    assert "discuss-guard install pre-commit" in repo.guard("install", "git").stdout


def test_husky_in_a_subfolder_does_not_count_until_it_is_activated(repo):
    repo.write("examples/app/.husky/pre-commit", "npm test\n")
    repo.commit()
    assert "created .git/hooks/pre-commit" in repo.guard("install", "git").stdout
