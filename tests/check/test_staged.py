"""`check --staged`, apart from who calls it."""

import pytest

from helpers import CONFIG, KEY, OUTLINE


def test_three_agent_turns_are_caught_at_their_first_commit(repo):
    repo.turns(4)
    repo.git("add", OUTLINE)
    before = repo.files()
    assert repo.report("check", "--staged")["discussions"][0]["change_count"] == 3
    assert repo.rules("--staged", "--clock", "git") == []
    assert repo.files() == before


def test_the_snapshots_count_is_never_added_to(nearly_stale):
    nearly_stale.edit()
    nearly_stale.git("add", OUTLINE)
    assert nearly_stale.report("check", "--staged")["discussions"][0]["change_count"] == 2


def test_a_record_that_the_snapshot_has_not_seen_or_a_deleted_one_ends_the_borrowing(repo):
    record = repo.record()
    repo.turns(4)
    repo.commit()
    repo.record()
    repo.git("add", record)
    assert repo.rules("--staged") == []
    repo.git("rm", "-f", record)
    assert repo.rules("--staged") == []


def test_a_commit_that_touches_no_discussion_passes_and_reads_no_history(stale_repo, tmp_path):
    stale_repo.write("code.py", "x")
    stale_repo.git("add", ".")
    assert stale_repo.guard("check", "--staged", env={"GIT_TRACE": str(tmp_path / "trace")}).returncode == 0
    trace = (tmp_path / "trace").read_text()
    assert "diff-index" in trace
    assert "rev-list" not in trace


def test_intent_to_add_is_not_staged(repo):
    repo.commit_rounds(3)
    repo.edit()
    repo.git("add", OUTLINE)
    repo.git("add", "-N", repo.record())
    assert repo.rules("--staged") == ["stale-outline"]


def test_config_comes_from_the_index(stale_repo):
    stale_repo.edit()
    stale_repo.git("add", ".")
    stale_repo.write(CONFIG, "stale_threshold: 9")
    assert stale_repo.rules("--staged") == ["stale-outline"]
    stale_repo.git("add", ".")
    assert stale_repo.rules("--staged") == []


def test_a_push_with_no_base_checks_everything_at_the_pushed_revision(stale_repo):
    tip = stale_repo.git("rev-parse", "HEAD")
    stale_repo.record()
    stale_repo.commit()
    assert stale_repo.rules("--staged", env={"PRE_COMMIT_TO_REF": tip}) == ["stale-outline"]


def test_a_hook_run_in_a_subfolder_of_a_linked_worktree(repo, tmp_path):
    """As prek does for a nested project: GIT_DIR is set, and the folder is not the top."""
    repo.commit_rounds(3, root="app/.discuss")
    repo.git("worktree", "add", tmp_path / "linked")
    repo.path = tmp_path / "linked"
    repo.edit(root="app/.discuss")
    repo.git("add", ".")
    env = {"GIT_DIR": repo.git("rev-parse", "--absolute-git-dir")}
    assert [finding["discussion"] for finding in repo.findings("--staged", cwd="app", env=env)] == [KEY]


def test_several_workspaces_below_the_top(repo):
    for app in ("one", "two"):
        repo.commit_rounds(3, root=f"{app}/.discuss")
    for app in ("one", "two"):
        repo.edit(root=f"{app}/.discuss")
    repo.git("add", ".")
    done = repo.guard("check", "--staged")
    assert (done.returncode, done.stdout.count("stale-outline")) == (1, 2)
    assert "discuss-guard -C two decide" in done.stdout
    assert [finding["workspace"] for finding in repo.findings("--staged")] == ["one", "two"]
    repo.commit()
    for env in ({}, {"PRE_COMMIT_TO_REF": "HEAD"}):
        assert repo.guard("check", "--staged", env=env).stdout.count("stale-outline") == 2


@pytest.mark.parametrize("has_discussion", [False, True])
def test_a_commit_with_nothing_to_check_prints_nothing(repo, has_discussion):
    def commit(*options):
        repo.git("add", "-A")
        done = repo.run("git", "commit", "--quiet", "-m", "Change", *options)
        return done.returncode, done.stdout + done.stderr

    if has_discussion:
        repo.commit_rounds(1)
    repo.guard("install", "git")
    for name in ("first.txt", "second.txt"):
        repo.write(name, "code\n")
        assert commit() == (0, "")
    (repo.path / "first.txt").unlink()
    assert commit() == (0, "")
    assert commit("--allow-empty") == (0, "")


def test_only_the_text_of_check_staged_is_silent_about_nothing_to_check(repo):
    repo.write("code.txt", "code\n")
    repo.git("add", ".")
    assert repo.guard("check", "--staged").stdout == ""
    assert "nothing to check" in repo.guard("check").stdout
    assert "nothing to check" in repo.guard("check", "--staged", "--format", "json").stderr
    assert repo.report("check", "--staged")["findings"] == []
    repo.write(".discuss-guard.yaml", "stale_threshold: [")
    repo.git("add", ".")
    done = repo.guard("check", "--staged")
    assert (done.returncode, "error" in done.stderr) == (2, True)


def test_turns_on_one_branch_do_not_count_on_another_that_no_stop_has_seen(repo):
    repo.commit_rounds(1)
    repo.git("checkout", "-b", "topic")
    repo.turns(4)
    repo.commit()
    assert repo.rules() == ["stale-outline"]
    repo.git("checkout", "main")
    repo.git("add", repo.edit())
    assert repo.rules() == repo.rules("--staged") == []
