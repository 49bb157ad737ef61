"""Which files an installation may touch."""

import pytest

from helpers import Repo, assert_refused, posix_only

SETTINGS = ".claude/settings.json"


@posix_only
def test_a_symlink_is_followed_for_the_user_but_not_out_of_a_project(repo, home, tmp_path):
    target = Repo(tmp_path).write("dotfiles/settings.json", '{"a": 1}')
    for base in (repo.path, home):
        (base / ".claude").mkdir()
        (base / SETTINGS).symlink_to(target)
    assert_refused(repo.guard("install", "claude"), "symlink")
    assert target.read_text() == '{"a": 1}'
    repo.guard("install", "claude", "--user")
    assert (home / SETTINGS).is_symlink()
    assert "discuss-guard" in target.read_text()


@pytest.mark.parametrize("target", ["git", "pre-commit", "github", "agents-md"])
def test_what_has_no_user_level(repo, target):
    assert_refused(repo.guard("install", target, "--user"), "--user")


def test_a_project_below_a_home_folder_with_discussions_does_not_touch_the_users_settings(home):
    Repo(home).edit()
    Repo(home).write("project/file", "x")
    Repo(home).guard("install", "claude", "--user")
    Repo(home).guard("uninstall", cwd="project")
    assert (home / SETTINGS).exists()


@pytest.mark.parametrize(
    ("agent", "variable", "file"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", "settings.json"),
        ("codex", "CODEX_HOME", "hooks.json"),
        ("copilot", "COPILOT_HOME", "hooks/discuss-guard.json"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
        ("qwen", "QWEN_HOME", "settings.json"),
        ("opencode", "XDG_CONFIG_HOME", "opencode/plugins/discuss-guard.js"),
    ],
)
@pytest.mark.usefixtures("passing_smoke_tests")
def test_the_users_folder_is_where_the_agents_variable_says(repo, home, folder, agent, variable, file):
    variables = {variable: str(folder.path)}
    repo.guard("install", agent, "--user", env=variables)
    assert (list(folder.files()), list(Repo(home).files())) == ([file], [".gitconfig"])
    assert f"ok      {agent}: Installed" in repo.guard("doctor", env=variables).stdout
    repo.guard("uninstall", "--user", env=variables)
    assert (folder.files(), folder.path.is_dir()) == ({}, True)
