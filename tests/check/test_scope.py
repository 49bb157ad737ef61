"""Which discussions and workspaces a check takes in."""

import os

import pytest

from helpers import CONFIG, OUTLINE, SNAPSHOT, assert_refused, confirmed


def test_an_uncommitted_edit_is_in_scope_however_old(repo):
    repo.commit_rounds(4, date="2020-01-01T00:00:00Z")
    assert repo.rules() == []
    os.utime(repo.edit(), (1e9, 1e9))
    assert repo.rules() == ["stale-outline"]


def test_the_items_of_an_untracked_discussion_are_new_until_they_are_committed(repo):
    repo.commit()
    os.utime(repo.write(OUTLINE, confirmed("Use Redis")), (1e9, 1e9))
    assert [finding["severity"] for finding in repo.findings()] == ["error"]
    repo.commit()
    assert [finding["severity"] for finding in repo.findings()] == ["warning"]


@pytest.mark.parametrize("has_own_root", [False, True])
def test_from_the_top_every_workspace_is_checked(repo, has_own_root):
    if has_own_root:
        repo.commit_rounds(1)
    repo.commit_rounds(4, root="app/.discuss")
    push = {"PRE_COMMIT_TO_REF": "HEAD"}
    for options, env in ((["--all"], {}), (["--clock", "git"], {}), (["--staged"], push)):
        done = repo.guard("check", *options, env=env)
        assert (done.returncode, "discuss-guard -C app " in done.stdout) == (1, True)


def test_an_untracked_workspace_is_checked_and_an_ignored_one_is_not(repo):
    repo.commit_rounds(1)
    repo.write(".gitignore", "vendor/\n")
    for folder in ("app", "vendor"):
        repo.write(f"{folder}/{OUTLINE}", confirmed("Use Redis"))
    assert [finding["workspace"] for finding in repo.findings()] == ["app"]
    assert repo.findings("cache-design") == []


def test_a_workspace_below_is_not_missed_because_git_fails(repo):
    repo.commit_rounds(4, root="docs/.discuss")
    assert_refused(repo.guard("check", "--all", env={"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}), "safe.directory")


def test_doctor_examines_the_workspaces_below(repo):
    repo.commit_rounds(1)
    repo.commit_rounds(1, root="app/.discuss")
    repo.write(f"app/{SNAPSHOT}", "")
    assert "problem snapshot in app: " in repo.guard("doctor").stdout


def test_doctor_says_that_ci_does_not_see_a_threshold_in_the_snapshot(repo):
    repo.commit_rounds(1)
    repo.write(SNAPSHOT, "version: 1\nconfig: {stale_threshold: 5}\n")
    output = repo.guard("doctor").stdout
    assert "sets stale_threshold to 5 here, but CI never sees the snapshot, and uses 3." in output
    assert f"Add the line `stale_threshold: 5` to {CONFIG}" in output
    repo.write(CONFIG, "stale_threshold: 5\n")
    assert "CI never sees" not in repo.guard("doctor").stdout
