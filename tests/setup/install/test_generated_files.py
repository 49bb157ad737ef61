"""The files that are written whole, from templates."""

import pytest

from discuss_guard.agents import AGENTS


@pytest.mark.parametrize(
    ("target", "file"),
    [
        ("git", ".git/hooks/pre-commit"),
        ("cline", AGENTS["cline"].file),
        ("github", ".github/workflows/discuss-guard.yml"),
    ],
)
def test_our_file_is_the_users_once_they_edit_it(repo, target, file):
    repo.guard("install", target)
    edited = repo.read(file) + "# mine\n"
    repo.write(file, edited)
    assert "already set up" in repo.guard("install", target).stdout
    assert "did not write" in repo.guard("uninstall", target).stdout
    assert repo.read(file) == edited
