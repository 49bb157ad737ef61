"""What could not be checked never looks like a pass."""

import json

import pytest

from discuss_guard.reports.formats import FORMATS
from discuss_guard.text.digest import PARSE_LIMIT
from helpers import CONFIG, KEY, OUTLINE, SNAPSHOT, assert_refused, confirmed

DUBIOUS = {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}
TOO_DEEP = f".discuss/team/{KEY}/outline.md"


@pytest.mark.parametrize("clock", ["auto", "git"])
@pytest.mark.parametrize("is_shallow", [True, False])
def test_without_history_every_format_says_so(stale_repo, clock, is_shallow):
    clone = stale_repo.clone("clone", "--depth=1") if is_shallow else stale_repo
    cure = "--unshallow" if is_shallow else "safe.directory"
    output = {}
    for name in FORMATS:
        done = clone.guard("check", "--all", "--clock", clock, "--format", name, env={} if is_shallow else DUBIOUS)
        assert_refused(done, cure)
        output[name] = done.stdout
    assert "could not be checked" in output["text"]
    assert "could not be checked" in output["markdown"]
    assert output["github"].startswith("::error ")
    assert cure in json.loads(output["json"])["unchecked"][0]
    assert cure in json.loads(output["gitlab"])[0]["description"]
    assert json.loads(output["sarif"])["runs"][0]["invocations"][0]["executionSuccessful"] is False


def test_a_shallow_clone_passes_a_commit_and_what_the_snapshot_has_counted(stale_repo):
    clone = stale_repo.clone("clone", "--depth=1")
    clone.git("add", clone.edit())
    assert clone.rules("--staged") == []
    clone.hook()
    assert clone.rules("--all") == []


def test_history_before_the_last_record_is_not_needed(stale_repo):
    stale_repo.record()
    stale_repo.commit()
    stale_repo.commit_rounds(1)
    assert stale_repo.clone("enough", "--depth=3").counts()[0] == 1
    assert_refused(stale_repo.clone("too-little", "--depth=2").guard("check", "--all"), "shallow")


def test_nor_is_any_where_nothing_is_counted(stale_repo):
    clone = stale_repo.clone("clone", "--depth=1")
    assert clone.rules("--all", "--threshold", "0") == []


@pytest.mark.parametrize(("path", "size", "cure"), [(OUTLINE, PARSE_LIMIT, "a note"), (TOO_DEEP, 0, "`exclude`")])
def test_an_outline_that_is_too_large_or_too_deep_stops_only_what_has_it_in_scope(repo, path, size, cure):
    repo.commit_rounds(1, key="other")
    repo.git("add", repo.write(path, confirmed("Use Redis") + "x" * size))
    assert_refused(repo.installed("check", "--staged"), path, cure)
    repo.commit()
    for options in (["--all"], ["--clock", "git", "--base", "HEAD~1"]):
        assert_refused(repo.guard("check", *options), path, cure)
    repo.git("add", repo.edit("other"))
    assert repo.rules("--staged") == repo.rules("--base", "HEAD") == repo.rules("other") == []


@pytest.mark.parametrize("clock", ["auto", "mtime"])
def test_a_sparse_checkout_without_the_root(stale_repo, clock):
    stale_repo.git("sparse-checkout", "set", "src")
    assert_refused(stale_repo.guard("check", "--all", "--clock", clock), "git sparse-checkout add .discuss")
    assert stale_repo.rules("--clock", "git") == ["stale-outline"]


def test_a_sparse_checkout_without_an_adr_folder(repo):
    repo.write("docs/adr/0001-a.md", "# A\n")
    repo.commit_rounds(1)
    repo.git("sparse-checkout", "set", ".discuss")
    assert_refused(repo.guard("check"), "git sparse-checkout add docs/adr")
    repo.git("sparse-checkout", "add", "docs/adr")
    assert repo.rules() == []


@pytest.mark.parametrize("content", ["", "discussions: ["])
def test_a_commit_is_counted_from_git_if_the_snapshot_is_damaged(repo, content):
    repo.commit_rounds(2)
    repo.write(SNAPSHOT, content)
    repo.git("add", repo.edit())
    done = repo.guard("check", "--staged")
    assert (done.returncode, SNAPSHOT in done.stderr) == (0, True)
    repo.git("add", repo.write(CONFIG, "stale_threshold: 2\n"))
    assert repo.rules("--staged") == ["stale-outline"]
