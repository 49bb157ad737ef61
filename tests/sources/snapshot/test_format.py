"""Snapshots that other programs and releases wrote."""

import os
import time

import pytest
import yaml

from helpers import KEY, OUTLINE, PROJECT, SNAPSHOT, confirmed, held


def old_snapshot(repo, count, threshold=3, **extra):
    outline, record = repo.edit(), repo.record()
    repo.record("notes/deep/older.txt")
    os.utime(repo.path / f".discuss/{KEY}/notes/deep/older.txt", (1e9, 1e9))
    decisions = [{"name": record.name, "mtime": record.stat().st_mtime, **extra}, {"name": "README.md", "mtime": 1.0}]
    entry = {"outline": {"mtime": outline.stat().st_mtime, "change_count": count, **extra}, "decisions": decisions}
    document = {
        "version": 1,
        "config": {"stale_threshold": threshold, **extra},
        "discussions": {KEY: {**entry, "notes": [], **extra}},
    }
    repo.write(SNAPSHOT, yaml.safe_dump({**document, **extra}))
    time.sleep(0.02)


def test_the_old_hooks_snapshot_is_taken_over_with_its_count_and_threshold(repo):
    old_snapshot(repo, count=3, threshold=5)
    assert repo.turns(1) == {}
    assert "5 times with no decision or note (threshold 5)" in repo.turns(1)["reason"]


@pytest.mark.parametrize("scope", ["--all", "--staged"])
def test_check_reads_the_count_in_the_old_hooks_snapshot(repo, scope):
    old_snapshot(repo, count=3)
    repo.git("add", f".discuss/{KEY}")
    assert [found["change_count"] for found in repo.report("check", scope)["discussions"]] == [3]


def test_a_taken_over_entry_gets_digests(repo):
    old_snapshot(repo, count=2)
    repo.hook()
    (repo.path / OUTLINE).touch()
    assert (repo.hook(), repo.saved_count()) == ({}, 2)


@pytest.mark.parametrize("value", ["yes", {"a": [1e-5, None, True, "\x85😀"]}])
def test_unknown_keys_are_kept_at_every_level(repo, value):
    old_snapshot(repo, count=0, theirs=value)
    repo.turns(2)
    document = repo.snapshot()
    entry = document["discussions"][KEY]
    assert entry["outline"]["change_count"] == 2
    for level in (document, document["config"], entry, entry["outline"], entry["decisions"][0]):
        assert level["theirs"] == value


def test_a_date_under_an_unknown_key_is_kept_as_text(repo):
    old_snapshot(repo, count=0, theirs=yaml.safe_load("{2026-01-29: 2026-01-30}"))
    repo.turns(2)
    assert repo.snapshot()["theirs"] == {"2026-01-29": "2026-01-30"}


def test_a_snapshot_of_format_1_opens_whole(folder):
    """The file is as release 0.1.0 wrote it. Never regenerate it."""
    folder.write(SNAPSHOT, (PROJECT / "tests/data/snapshot-1.yaml").read_bytes())
    folder.write(f".discuss/{KEY}/decisions/D01-a.md", "Reason\n")
    folder.write(f".discuss/{KEY}/notes.md", "Note\n")
    folder.write(OUTLINE, confirmed(*"abcd"))
    found = folder.status("--clock", "mtime")
    assert (found["round"], found["change_count"], found["notes"][0]["last_updated_round"]) == (4, 2, 2)
    assert [item["text"] for item in found["unrecorded"]] == ["a", "b", "c", "d"]
    folder.write(OUTLINE, confirmed(*"abc"))
    assert folder.counts("--clock", "mtime") == (1, 4)


def test_the_old_hooks_snapshot_in_a_fresh_clone_keeps_its_count_and_holds_no_turn(repo):
    repo.edit()
    entry = {"outline": {"mtime": 1.0, "change_count": 2}, "decisions": [{"name": repo.record().name, "mtime": 1.0}]}
    repo.write(SNAPSHOT, yaml.safe_dump({"version": 1, "discussions": {KEY: entry}}))
    repo.git("add", ".")
    repo.commit()
    clone = repo.clone("clone")
    assert (clone.hook(), clone.saved_count()) == ({}, 2)
    assert held(clone.turns(1))
