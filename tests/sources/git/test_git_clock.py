"""History, and the ways in which git and its users get in the way of reading it."""

import os
import shutil

import pytest

from helpers import CONFIG, GUARD, KEY, OUTLINE, Repo, assert_refused, confirmed, posix_only

GIT = ("--clock", "git")


def everything(repo, **options):
    commands = (["status", "--format", "json", *GIT], ["check", "--all", *GIT], ["log", "缓存 [ab]"])
    return [repo.installed(*command, **options).stdout for command in commands]


def test_the_same_bytes_in_any_clone_under_any_settings(repo, home):
    repo.record(key="缓存 [ab]")
    repo.commit_rounds(4, "缓存 [ab]")
    repo.edit("缓存 [ab]")
    repo.commit("Café")
    expected = everything(repo)
    assert "4 times" in expected[1]
    assert "Café" in expected[2]
    clone = repo.clone("another $HOME place", "-c", "core.autocrlf=true")
    clone.record("notes/uncommitted.md", "缓存 [ab]")
    clone.write(CONFIG, "nonsense")
    clone.write(".discuss/.snapshot.yaml", "version: 1\nconfig: {stale_threshold: 9}\n")
    clone.git("replace", "--graft", "HEAD~1")
    settings = {"log.follow": "true", "log.showSignature": "true", "diff.renames": "copies", "diff.relative": "true"}
    settings |= {"i18n.logOutputEncoding": "latin1", "core.quotePath": "true", "color.ui": "always", "core.abbrev": "5"}
    for name, value in settings.items():
        clone.git("config", name, value)
    env = {"TZ": "Asia/Tokyo", "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "GIT_GLOB_PATHSPECS": "1"}
    assert everything(clone, env=env) == expected


def test_the_json_report(repo):
    repo.write(OUTLINE, confirmed())
    repo.commit(date="2026-01-30T08:00:00Z")
    repo.write(OUTLINE, confirmed("Redis"))
    record = f".discuss/{KEY}/decisions/D01-use-redis.md"
    repo.write(record, "# Use Redis\n\nWe run it.\n")
    repo.commit(date="2026-01-30T17:00:00+08:00")
    repo.write(OUTLINE, confirmed("Redis", "TTL is 5 minutes"))
    repo.commit(date="2026-01-30T10:00:00Z")
    report = repo.report("check", *GIT, "--threshold", "1")
    assert (report["schema"], report["clock"], report["unchecked"]) == (1, "git", [])
    assert report["discussions"] == [
        {
            "key": KEY, "path": f".discuss/{KEY}", "topic": "cache-design", "created": "2026-01-30", "active": True,
            "round": 3, "change_count": 1, "level": "suggest",
            "decisions": [
                {"name": "D01-use-redis.md", "last_modified": "2026-01-30T09:00:00Z", "last_updated_round": 2,
                 "title": "Use Redis", "status": None, "date": None, "superseded_by": None}
            ],
            "notes": [], "unrecorded": [{"line": 6, "text": "TTL is 5 minutes"}],
            "items": [
                {"line": 5, "text": "Redis", "state": "matched", "record": record},
                {"line": 6, "text": "TTL is 5 minutes", "state": "unrecorded", "record": None},
            ],
            "has_confirmed_section": True, "finished": False,
        }
    ]  # fmt: skip
    finding, unrecorded = report["findings"]
    assert (unrecorded["rule"], unrecorded["severity"]) == ("unrecorded-decision", "warning")
    assert list(finding) == ["rule", "severity", "discussion", "path", "line", "message", "fix"]
    assert list(finding.values())[:5] == ["stale-outline", "error", KEY, OUTLINE, 1]


@pytest.mark.parametrize("years", [(2020, 2020, 2020, 2020), (2023, 2022, 2021, 2020), (2023, 1999, 2023, 2023)])
def test_order_comes_from_the_graph(repo, years):
    repo.record()
    for year in years:
        repo.commit_rounds(1, date=f"{year}-01-01T00:00:00Z")
    assert repo.counts(*GIT) == (3, 4)


def test_a_merge_keeps_a_branchs_rounds_and_adds_none(repo):
    repo.commit_rounds(1)
    repo.git("checkout", "-b", "topic")
    repo.commit_rounds(2)
    repo.git("checkout", "main")
    repo.commit()
    repo.git("merge", "--no-ff", "topic")
    assert repo.counts(*GIT) == (2, 3)


def test_a_merge_that_edits_the_outline_itself_adds_none(repo):
    repo.commit()
    repo.git("checkout", "-b", "topic")
    repo.commit_rounds(3)
    repo.git("checkout", "main")
    repo.git("merge", "--no-ff", "--no-commit", "topic")
    repo.commit_rounds(1)
    assert repo.counts(*GIT) == (2, 3)


def test_a_move_keeps_the_count_also_across_a_merge(repo):
    repo.commit_rounds(1)
    repo.git("branch", "topic")
    repo.git("mv", f".discuss/{KEY}", ".discuss/moved")
    repo.commit()
    assert repo.report("check", *GIT, "--base", "topic")["discussions"] == []
    repo.git("checkout", "topic")
    repo.commit_rounds(2)
    repo.git("checkout", "main")
    repo.git("merge", "topic")
    assert repo.counts(*GIT, key="moved") == (2, 3)
    assert f"moved from {KEY}" in repo.guard("log", "moved").stdout


def test_chmod_whitespace_and_a_revert_are_no_rounds(repo):
    repo.commit_rounds(3)
    repo.git("update-index", "--chmod=+x", OUTLINE)
    repo.git("commit", "-m", "Mode")
    repo.write(OUTLINE, repo.read(OUTLINE).replace("\n", "  \r\n\r\n"))
    repo.commit()
    repo.commit_rounds(1)
    repo.git("revert", "--no-edit", "HEAD")
    assert repo.counts(*GIT) == (2, 4)


def test_scope(repo):
    def keys(*args):
        return [found["key"] for found in repo.report("check", *GIT, *args)["discussions"]]

    repo.commit_rounds(4, "a/old", date="2020-01-01T00:00:00Z")
    repo.commit_rounds(1, "b/recent", date="2020-01-03T00:00:00Z")
    repo.git("checkout", "-b", "topic")
    repo.commit_rounds(1, "c/mine", date="2020-01-03T12:00:00Z")
    repo.git("checkout", "main")
    repo.commit_rounds(1, "b/recent")
    repo.git("checkout", "topic")
    assert keys() == ["b/recent", "c/mine"]
    assert keys("--base", "main") == ["c/mine"]
    assert keys("--base", "main", "--all") == ["a/old", "b/recent", "c/mine"]
    assert keys("--all", "old", ".discuss/b/recent/") == ["a/old", "b/recent"]
    assert keys("--rev", "HEAD~2") == ["a/old"]
    assert "Left out 1 (inactive); --all checks" in repo.guard("check", *GIT).stdout


def test_config_comes_from_the_revision(stale_repo):
    stale_repo.write(CONFIG, "stale_threshold: 5")
    stale_repo.commit()
    shutil.rmtree(stale_repo.path / ".discuss")
    assert stale_repo.rules("--rev", "HEAD") == []
    assert stale_repo.rules("--rev", "HEAD~1") == ["stale-outline"]


def test_a_shallow_clone_is_refused_by_the_git_clock_and_by_auto_until_there_is_a_snapshot(stale_repo):
    clone = stale_repo.clone("shallow", "--depth", "2")
    for command in (["check", *GIT], ["status", *GIT], ["log", KEY], ["check", *GIT, "--base", "HEAD~3"]):
        assert_refused(clone.guard(*command), "shallow", "git fetch --unshallow")
    assert_refused(clone.guard("check"), "shallow", "git fetch --unshallow")
    clone.hook()
    done = clone.guard("check")
    assert done.returncode == 0
    assert "shallow" in done.stderr


def test_a_shallow_clone_that_hides_nothing_needed_is_checked(stale_repo):
    assert stale_repo.clone("whole", "--depth", "4").rules(*GIT) == ["stale-outline"]
    stale_repo.commit_rounds(4, "newer")
    assert stale_repo.clone("enough", "--depth", "5").rules(*GIT, "--base", "HEAD~4") == ["stale-outline"]


def test_a_blobless_clone_fetches_in_two_batches_and_only_what_is_needed(repo, tmp_path):
    repo.write("big.bin", "unrelated")
    repo.commit_rounds(6)
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone("partial", "--filter=blob:none", "--no-checkout")
    assert clone.rules(*GIT, env={"GIT_TRACE": str(tmp_path / "trace")}) == ["stale-outline"]
    assert (tmp_path / "trace").read_text().count("built-in: git fetch") == 2  # the tip, and its history
    assert clone.git("rev-list", "--objects", "--missing=print", "HEAD").count("?") == 1


def test_the_number_of_git_processes_is_fixed(repo, tmp_path):
    def processes(name):
        repo.guard("check", *GIT, "--base", "HEAD~1", env={"GIT_TRACE": str(tmp_path / name)})
        return (tmp_path / name).read_text().count("built-in: git")

    repo.commit_rounds(3)
    few = processes("few")
    for index in range(5):
        repo.commit_rounds(2, f"topic{index}")
    assert processes("many") == few > 0


@pytest.mark.parametrize("form", ["sha256", "reftable", "index-v4", "split-index", "sparse-index"])
def test_newer_repository_formats(tmp_path, form):
    options = {"sha256": ["--object-format=sha256"], "reftable": ["--ref-format=reftable"]}.get(form, [])
    if Repo(tmp_path).run("git", "init", *options, "probe").returncode:
        pytest.skip(f"this git has no {form}")
    repo = Repo.create(tmp_path / "repo", *options)
    repo.write("other/file", "x")
    repo.commit_rounds(3)
    commands = {"index-v4": "update-index --index-version 4", "split-index": "update-index --split-index"}
    repo.git(*{**commands, "sparse-index": "sparse-checkout set --sparse-index .discuss"}.get(form, "status").split())
    repo.edit()
    repo.git("add", OUTLINE)
    assert repo.rules("--staged") == ["stale-outline"]


def test_what_the_git_clock_refuses(stale_repo, folder):
    assert_refused(stale_repo.guard("check", "--rev", "nope"), "unknown revision nope")
    assert_refused(stale_repo.guard("check", *GIT, "--base=--output=x"), "unknown revision")
    assert_refused(stale_repo.installed("check", *GIT, env={"PATH": os.path.dirname(GUARD)}), "git is not installed")
    assert_refused(stale_repo.guard("-C", "missing", "check", *GIT), "missing")
    assert_refused(folder.guard("check", *GIT), "not in a git repository")
    stale_repo.write(CONFIG, "\nstale_threshold: soon")
    stale_repo.commit()
    assert_refused(stale_repo.guard("check", *GIT), f"{CONFIG}:2", "whole number")


@posix_only
def test_a_root_that_git_holds_as_a_symlink_is_no_silent_pass(repo):
    repo.commit_rounds(4, root="docs")
    (repo.path / ".discuss").symlink_to("docs")
    repo.git("add", ".")
    repo.git("commit", "-m", "Link")
    assert_refused(repo.guard("check", *GIT), "symlink", "root")


@pytest.mark.parametrize("path", ["day", "2026-01-30/other", f"{KEY}/decisions"])
@pytest.mark.parametrize(("mode", "kind"), [("120000", "symlink"), ("160000", "submodule")])
def test_a_folder_that_git_cannot_look_into_gets_a_note(repo, path, mode, kind):
    repo.commit_rounds(1)
    id = repo.git("rev-parse", "HEAD" if kind == "submodule" else f"HEAD:{OUTLINE}").strip()
    repo.git("update-index", "--add", "--cacheinfo", f"{mode},{id},.discuss/{path}")
    repo.git("commit", "-m", "Link")
    assert f".discuss/{path} is skipped: git holds it as a {kind}." in repo.guard("check", *GIT).stderr


def test_a_damaged_head_is_no_silent_pass(stale_repo):
    stale_repo.write(".git/refs/heads/main", "1" * 40)
    assert_refused(stale_repo.guard("check", *GIT), "git ls-tree failed")


def test_before_the_first_commit(repo):
    repo.edit()
    assert "nothing to check" in repo.guard("check", *GIT).stdout
    assert repo.counts() == (0, 1)


def test_auto_takes_the_higher_count(repo):
    repo.commit_rounds(2)
    repo.edit()
    assert (repo.counts("--clock", "mtime"), repo.counts(*GIT), repo.counts()) == ((0, 1), (1, 2), (2, 3))
    repo.turns(4)
    assert repo.counts() == (3, 4)
    repo.record()
    assert repo.counts()[0] == 0


def test_auto_dates_a_fresh_clone_by_its_commits(repo):
    repo.commit_rounds(4, date="2020-01-01T00:00:00Z")
    clone = repo.clone("fresh")
    assert clone.rules() == []
    clone.edit()
    assert clone.rules() == ["stale-outline"]


def test_auto_without_git_says_so(nearly_stale):
    nearly_stale.edit()
    done = nearly_stale.installed("check", env={"PATH": os.path.dirname(GUARD)})
    assert done.returncode == 1
    assert "snapshot alone" in done.stderr


def test_log(repo):
    repo.commit_rounds(2, date="2026-01-30T00:00:00Z")
    repo.commit()
    repo.record()
    repo.commit("Settle", date="2026-01-31T00:00:00Z")
    assert [" ".join(line.split()[1:]) for line in repo.guard("log", "cache-design").stdout.splitlines()[1:]] == [
        "2026-01-30 1 0 started Change",
        "2026-01-30 2 1 edited the outline Change",
        "2026-01-31 2 0 added decisions/D01-use-redis.md Settle",
    ]


@pytest.mark.parametrize("into", ["main", "topic"])
def test_a_move_on_one_side_and_edits_on_both(repo, into):
    text = "".join(f"Line {n}\n" for n in range(20))
    repo.write(OUTLINE, text)
    repo.commit()
    repo.git("checkout", "-b", "topic")
    for round in range(3):
        repo.write(OUTLINE, f"{text}Round {round}\n")
        repo.commit()
    repo.git("checkout", "main")
    repo.git("mv", f".discuss/{KEY}", ".discuss/moved")
    repo.commit()
    repo.write(".discuss/moved/outline.md", f"Title\n{text}")
    repo.commit()
    repo.git("checkout", into)
    repo.git("merge", "topic" if into == "main" else "main")
    assert repo.counts(*GIT, key="moved") == (3, 4)
    assert repo.guard("log", "moved").stdout.count("edited the outline") == 4


def test_history_is_read_only_as_far_back_as_the_scope_needs(repo):
    repo.write(".discuss/linked/outline.md", "[a](gone.md)")
    repo.commit_rounds(4, "old")
    lost = repo.git("rev-parse", "HEAD~2")
    repo.add_empty_commits(300)
    repo.commit_rounds(3)
    (repo.path / f".git/objects/{lost[:2]}/{lost[2:]}").unlink()
    repo.edit()
    repo.git("add", ".")
    done = repo.guard("check", "--staged")
    assert (done.returncode, "changed 3 times" in done.stdout) == (1, True)
    assert "Left out" not in done.stdout
    assert_refused(repo.guard("check", "--staged", "--all"), "git rev-list failed")


def test_a_staged_move_of_an_old_discussion_keeps_its_count(repo):
    repo.commit_rounds(4, "old")
    repo.add_empty_commits(300)
    repo.git("mv", ".discuss/old", ".discuss/moved")
    repo.git("add", repo.write(".discuss/moved/notes/README.md", "No record"))
    assert repo.rules("--staged", "moved") == ["stale-outline"]
