"""Files whose bytes on disk differ from git's, and roots that git does not see into."""

from unittest import mock

import pytest

from discuss_guard.sources.git.command import Git
from helpers import CONFIG, KEY, OUTLINE, SNAPSHOT, Repo, assert_refused, posix_only

NOTES = f".discuss/{KEY}/notes"
pytestmark = posix_only


def ignored(repo):
    repo.write(".gitignore", "*.log\n")
    repo.write(f"{NOTES}/bench.log", "Numbers")


def filtered(repo):
    """As Git LFS and git-crypt do."""
    repo.git("config", "filter.upper.clean", "tr a-z A-Z")
    repo.write(".gitattributes", "*.txt filter=upper\n")
    repo.write(f"{NOTES}/data.txt", "numbers")


def skipped(repo):
    path = repo.write(f"{NOTES}/local.md", "Theirs")
    repo.commit()
    repo.git("update-index", "--skip-worktree", path)
    path.write_text("Mine")


@pytest.mark.parametrize("differ", [ignored, filtered, skipped])
def test_they_are_no_edit(repo, differ):
    differ(repo)
    repo.commit_rounds(5)
    assert repo.counts()[0] == 4
    report = repo.report("check", "--base", "HEAD")
    assert (report["discussions"], report["changes"]) == ([], [])
    repo.record()
    assert repo.counts()[0] == 0


@pytest.mark.parametrize("differ", [ignored, filtered])
def test_they_neither_end_the_snapshots_count_nor_are_offered_for_staging(repo, differ):
    differ(repo)
    repo.turns(4)
    repo.git("add", ".")
    (finding,) = repo.findings("--staged")
    assert "Not staged" not in finding["message"]


def test_a_root_that_is_a_symlink(repo):
    repo.commit_rounds(1, root="docs/talks")
    (repo.path / ".discuss").symlink_to("docs/talks")
    repo.git("add", ".")
    repo.git("commit", "-m", "Link")
    repo.guard("install", "git")
    repo.turns(2)
    assert ".snapshot.yaml" not in repo.git("status", "--porcelain", "-uall")
    assert "snapshot alone" in repo.guard("check").stderr
    repo.git("add", ".gitignore")
    repo.git("commit", "-m", "Unrelated")
    refused = repo.run("git", "commit", "-am", "More")
    assert (refused.returncode, "Set `root`" in refused.stderr) == (1, True)


def test_a_root_that_is_a_submodule(repo):
    inner = Repo.create(repo.path / ".discuss")
    inner.commit_rounds(2, root=".")
    repo.git("commit", "--allow-empty", "-m", "Start")
    repo.git("add", ".discuss")
    assert_refused(repo.guard("check", "--staged"), "submodule")
    repo.guard("install", "git")
    repo.hook()
    assert (repo.path / SNAPSHOT).exists()
    assert ".snapshot.yaml" not in inner.git("status", "--porcelain")


@pytest.mark.parametrize("clock", ["git", "mtime", "auto"])
def test_every_clock_judges_a_link_as_git_does(repo, clock):
    repo.write(".gitmodules", '[submodule "lib"]\n\tpath = vendor/lib\n\turl = ../lib\n')
    repo.write("src/Main.py", "x")
    (repo.path / "vendor/lib").mkdir(parents=True)
    repo.write(OUTLINE, "[a](../../../vendor/lib/a.md)\n\n[b](../../../src/main.py)\n\n[c](../../../vendor/no/a.md)\n")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor/lib")
    repo.commit()
    assert [finding["line"] for finding in repo.findings("--clock", clock)] == [3, 5]


@pytest.mark.parametrize("clock", ["git", "mtime", "staged"])
def test_renaming_a_record_keeps_the_count(repo, clock):
    record = repo.record()
    repo.turns(4) if clock != "git" else repo.commit_rounds(4)
    repo.commit()
    repo.git("mv", record, record.with_name("D02-use-redis.md"))
    if clock == "git":
        repo.commit()
        assert "renamed decisions/D01" in repo.guard("log", KEY).stdout
    assert repo.rules(*(["--staged"] if clock == "staged" else ["--clock", clock])) == ["stale-outline"]


@pytest.mark.parametrize("name", ["D01-use-redis.md.save", "D01-use-redis copy.md", "index.md", "模板.md"])
def test_leftovers_copies_indexes_and_templates_keep_the_count_on_both_clocks(repo, name):
    record = repo.record()
    for _ in range(3):
        repo.turns(1)
        repo.commit()
    record.with_name(name).write_text(record.read_text() if "copy" in name else "Other words")
    repo.hook()
    repo.commit()
    assert (repo.saved_count(), repo.counts("--clock", "git")[0]) == (2, 2)


@pytest.mark.parametrize("compare", ["content", "mtime"])
@pytest.mark.parametrize("name", ["bench.log", "log.md"])
def test_an_ignored_log_that_comes_grows_and_goes_keeps_the_snapshots_count(repo, compare, name):
    repo.write(CONFIG, f"compare: {compare}")
    repo.write(".gitignore", name)
    repo.turns(2)
    repo.write(f"{NOTES}/{name}", "Numbers")
    repo.hook()
    assert repo.saved_count() == 1
    log = repo.write(f"{NOTES}/{name}", "More numbers")
    assert repo.counts("--clock", "mtime")[0] == 1
    repo.turns(1)
    assert repo.saved_count() == 2
    log.unlink()
    repo.hook()
    assert repo.saved_count() == 2


@pytest.mark.parametrize(("pattern", "name"), [(".discuss/", "bench.log"), ("*.log", "table.csv")])
def test_a_record_resets_the_count_if_git_keeps_it_or_ignores_the_whole_root(repo, pattern, name):
    repo.write(".gitignore", pattern)
    repo.turns(3)
    repo.record("notes/bench.log")
    repo.record(f"notes/{name}")
    repo.hook()
    assert repo.saved_count() == 0


@pytest.mark.parametrize("fix", [("decide", KEY, "Use Redis", "--why"), ("ack", KEY, "--reason")])
def test_a_fix_resets_the_count_even_if_git_ignores_what_it_writes(repo, fix):
    repo.write(".gitignore", "decisions/\nnotes/\n")
    repo.turns(3)
    assert repo.guard(*fix, "We said so").returncode == 0
    repo.hook()
    assert repo.saved_count() == 0


def test_beside_an_ignored_log_an_ordinary_turn_starts_no_git(repo):
    repo.turns(1)
    ignored(repo)
    repo.hook()
    with mock.patch.object(Git, "_start", side_effect=AssertionError):
        repo.turns(1)
        assert repo.saved_count() == 1
        repo.record()
        repo.hook()
        assert repo.saved_count() == 0


@pytest.mark.parametrize("form", ["--sparse-index", "--no-sparse-index"])
@pytest.mark.parametrize("clock", ["mtime", "auto"])
def test_a_link_to_what_a_sparse_checkout_leaves_out_is_not_broken(repo, clock, form):
    targets = ("src/app/a.py", "src/app/", "src/app/never.py", "deleted.py")
    repo.write(OUTLINE, "".join(f"[a](../../../{target})\n" for target in targets))
    repo.write("src/app/a.py", "x")
    deleted = repo.write("deleted.py", "x")
    repo.commit()
    repo.git("sparse-checkout", "set", form, ".discuss")
    deleted.unlink()
    assert not (repo.path / "src").exists()
    assert [finding["line"] for finding in repo.findings("--clock", clock)] == [3, 4]


def test_a_link_to_a_file_on_disk_starts_no_git(repo):
    repo.write("a.py", "x")
    repo.write(OUTLINE, "[a](../../../a.py)")
    with mock.patch.object(Git, "_start", side_effect=AssertionError):
        assert repo.findings("--clock", "mtime") == []
