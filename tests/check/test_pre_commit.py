"""Real `git commit` and `git push` under the real pre-commit, which installs this project."""

import shutil

import pytest
import yaml

from helpers import KEY, OUTLINE, PROJECT, Repo


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return tmp_path_factory.mktemp("pre-commit")


@pytest.fixture
def guard_with(shared, source_copy, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(shared / "home"))
    source = Repo(shared / "source")
    if not source.path.exists():
        shutil.copytree(source_copy, source.path)
        source.git("init")
        source.commit()

    def set_up(repo, hook="discuss-guard", **fields):
        entry = {
            "repo": source.path.as_posix(),
            "rev": source.git("rev-parse", "HEAD"),
            "hooks": [{"id": hook, **fields}],
        }
        repo.write(".pre-commit-config.yaml", yaml.safe_dump({"repos": [entry]}))
        repo.git("add", ".pre-commit-config.yaml")
        assert repo.run("pre-commit", "install", "-t", "pre-commit", "-t", "pre-push").returncode == 0

    return set_up


@pytest.fixture
def guarded(repo, guard_with):
    """One more commit of the outline alone is one too many."""
    guard_with(repo)
    repo.commit_rounds(3)
    return repo


def commit(repo, *args, **options):
    done = repo.run("git", "commit", "-m", "Go", *args, **options)
    assert "discuss-guard" in done.stderr, done.stderr
    assert (done.returncode == 1) == ("stale-outline" in done.stderr), done.stderr
    return done.returncode


def test_plain(guarded):
    guarded.edit()
    guarded.git("add", ".")
    assert commit(guarded) == 1
    guarded.record()
    guarded.git("add", ".")
    assert commit(guarded) == 0


@pytest.mark.parametrize("how", ["-a", OUTLINE])
def test_with_a_temporary_index(guarded, how):
    guarded.edit()
    assert commit(guarded, how) == 1


def test_a_path_that_leaves_the_staged_record_out(guarded):
    guarded.edit()
    guarded.record()
    guarded.git("add", ".")
    assert commit(guarded, OUTLINE) == 1


def test_partly_staged(repo, guard_with):
    guard_with(repo)
    repo.record()
    repo.commit_rounds(3)
    repo.edit()
    repo.git("add", ".")
    repo.edit()
    repo.record()
    before = repo.files()
    assert commit(repo) == 1
    assert repo.files() == before


def test_the_stash_of_unstaged_edits_is_no_round(guarded):
    guarded.turns(2)
    guarded.git("add", guarded.write("code.py", "x"))
    assert commit(guarded) == 0
    assert (guarded.hook(), guarded.saved_count()) == ({}, 1)


@pytest.mark.parametrize(("hook", "code"), [("discuss-guard", 1), ("discuss-guard-git", 0)])
def test_the_first_commit_after_three_agent_turns(repo, guard_with, hook, code):
    guard_with(repo, hook)
    repo.turns(4)
    repo.git("add", OUTLINE)
    assert commit(repo) == code


def test_a_deletion_only_is_checked_and_its_warning_shows(guarded):
    record = guarded.record()
    guarded.write(OUTLINE, "[D01](decisions/D01-use-redis.md)")
    guarded.commit()
    guarded.git("rm", record)
    done = guarded.run("git", "commit", "-m", "Go")
    assert done.returncode == 0
    assert "broken-link" in done.stderr


def test_concluding_a_merge(guarded):
    guarded.git("checkout", "-b", "topic")
    guarded.commit_rounds(2)
    guarded.git("checkout", "main")
    guarded.commit_rounds(1)
    assert guarded.run("git", "merge", "topic").returncode == 1
    guarded.edit()
    assert commit(guarded, "-a") == 0


def test_a_worktree(guarded, tmp_path):
    guarded.git("worktree", "add", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    linked.edit()
    assert commit(linked, "-a", cwd=".discuss") == 1


@pytest.mark.parametrize("fields", [{}, {"args": ["-C", "app"]}])
def test_a_monorepo_subfolder(repo, guard_with, fields):
    guard_with(repo, **fields)
    repo.commit_rounds(3, root="app/.discuss")
    repo.edit(root="app/.discuss")
    assert commit(repo, "-a", cwd="app") == 1


def test_rewording_a_commit_passes(guarded):
    guarded.commit_rounds(1)
    assert commit(guarded, "--amend") == 0


def test_run_all_files_checks_old_discussions_whatever_is_staged(repo, guard_with):
    guard_with(repo)
    repo.commit_rounds(4, date="2020-01-01T00:00:00Z")
    assert "stale-outline" in repo.run("pre-commit", "run", "--all-files").stdout
    repo.git("add", repo.write("code.py", "x"))
    assert "stale-outline" in repo.run("pre-commit", "run", "-a").stdout
    assert repo.run("pre-commit", "run").returncode == 0


def test_an_amend_is_counted_in_place_of_its_commit(guarded):
    guarded.edit()
    assert commit(guarded, "-a", "-m", "--amend") == 1
    assert commit(guarded, "-a", "--amend") == 0


def test_pre_push(guarded, tmp_path):
    guarded.git("remote", "add", "origin", Repo.create(tmp_path / "origin", "--bare").path)
    guarded.commit_rounds(1)
    assert "stale-outline" in guarded.run("git", "push", "origin", "main").stdout
    guarded.git("push", "--no-verify", "origin", "main")
    guarded.write("code.py", "x")
    guarded.commit()
    guarded.git("push", "origin", "main")
    guarded.commit_rounds(1)
    assert guarded.run("git", "push", "origin", "main").returncode == 1
    guarded.guard("ack", KEY, "--reason", "Later")
    guarded.commit()
    guarded.git("push", "origin", "main")


def test_the_manifest(repo):
    assert repo.run("pre-commit", "validate-manifest", PROJECT / ".pre-commit-hooks.yaml").returncode == 0
