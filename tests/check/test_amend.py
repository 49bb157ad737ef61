"""`git commit --amend` is counted in place of the commit that it replaces."""

import shlex

import pytest

from discuss_guard.sources.git.callers import is_amend


@pytest.mark.parametrize(
    ("command", "amends"),
    [
        ("commit --amend", True),
        ("commit --am --no-edit", True),
        ("-C commit -c a=b --no-pager commit -am Go --amend", True),
        ("commit -mm --amend", True),
        ("commit --message=Go --amend", True),
        ("commit -Sabc --amend", True),
        ("commit a.md --amend", True),
        ("commit -a", False),
        ("commit --all", False),
        ("commit -m --amend", False),
        ("commit -am --amend", False),
        ("commit --mess --amend", False),
        ("commit -m Go -- --amend", False),
        ("commit --amend --no-am", False),
        ("hook run pre-commit --amend", False),
        ("", False),
    ],
)
def test_the_arguments(command, amends):
    assert is_amend(shlex.split(command)) == amends


@pytest.mark.parametrize(
    ("commits", "command", "code"),
    [
        (3, "commit -a --amend -m Go", 0),
        (3, "-c 'alias.fix=commit --amend' fix -a -m Go", 0),
        (3, "commit -a -m --amend", 1),
        (4, "commit -a --amend -m Go", 1),
    ],
)
def test_under_real_git(repo, commits, command, code):
    repo.guard("install", "git")
    repo.commit_rounds(commits)
    repo.edit()
    done = repo.run("git", *shlex.split(command))
    assert (done.returncode, "changed 3 times" in done.stderr) == (code, code == 1)


def test_the_first_commit(repo):
    repo.guard("install", "git")
    repo.write(".discuss-guard.yaml", "stale_threshold: 1\n")
    repo.commit_rounds(1)
    repo.edit()
    repo.git("commit", "-a", "--amend", "-m", "Go")
