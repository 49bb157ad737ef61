"""A snapshot or a cache that is damaged, newer or saved by another system."""

import os
import shutil

import pytest

from helpers import SNAPSHOT, assert_refused, held, posix_only

pytestmark = posix_only


CACHE = ".discuss/.cache"


def conflict(line):
    return lambda text: text.replace(line, f"<<<<<<< HEAD\n{line}=======\n{line[:-2]}9\n>>>>>>> theirs\n")


DAMAGE = {
    "conflict": conflict("    round: 3\n"),
    "conflict in config": conflict("  stale_threshold: 5\n"),
    "cut in a line": lambda text: text[: text.index("change_count")],
    "cut at a line end": lambda text: text[: text.index("    round")],
    "wrong type": lambda text: text.replace("change_count: 2", "change_count: [2]"),
    "bad threshold": lambda text: text.replace("config:\n", "config:\n  force_threshold: ten\n"),
    "no mapping": lambda text: text.replace("notes: []", "notes: [7]"),
    "zeros": lambda text: text[:200] + "\0" * 99,
    "empty": lambda text: "",
}


CONFIG_IS_LOST = ("conflict in config", "bad threshold", "empty")


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_snapshot(nearly_stale, kind):
    damaged = DAMAGE[kind](nearly_stale.read(SNAPSHOT).replace("stale_threshold: 3", "stale_threshold: 5"))
    nearly_stale.write(SNAPSHOT, damaged)
    for command in ("check", "status"):
        assert_refused(nearly_stale.guard(command), f"{SNAPSHOT}:")
    copy = nearly_stale.hook()["systemMessage"].split()[-1].rstrip(".")
    assert nearly_stale.read(copy) == damaged
    assert nearly_stale.snapshot()["config"] == {"stale_threshold": 3 if kind in CONFIG_IS_LOST else 5}
    assert nearly_stale.hook() == {}


def test_a_snapshot_saved_by_windows_is_read(nearly_stale):
    nearly_stale.write(SNAPSHOT, nearly_stale.read(SNAPSHOT).replace("\n", "\r\n").encode("utf-16"))
    assert held(nearly_stale.turns(1))


@pytest.mark.parametrize("text", ["version: 2\ndiscussions: [\n", "version: 1.1", "{version: 2, discussions: 7}"])
def test_a_newer_snapshot_is_never_overwritten(nearly_stale, text):
    nearly_stale.write(SNAPSHOT, text)
    assert "Upgrade" in nearly_stale.turns(1)["systemMessage"]
    assert_refused(nearly_stale.guard("check"), "Upgrade")
    assert nearly_stale.read(SNAPSHOT) == text


@pytest.mark.parametrize("damage", ["deleted", "a file", "a symlink", "junk", "folders", "fifos"])
def test_a_damaged_cache_changes_nothing(nearly_stale, tmp_path, damage):
    cache = nearly_stale.path / CACHE
    names = [path.name for path in cache.iterdir()] + ["holds.json", "snapshot.tmp"]
    shutil.rmtree(cache)
    (tmp_path / "outside").mkdir()
    if damage == "a file":
        cache.touch()
    elif damage == "a symlink":
        cache.symlink_to(tmp_path / "outside")
    elif damage != "deleted":
        cache.mkdir()
        for name in names:
            {"junk": lambda path: path.write_bytes(b'\xff{"'), "folders": os.mkdir, "fifos": os.mkfifo}[damage](
                cache / name
            )
    assert list(nearly_stale.turns(1)) == ["decision", "reason"]
    assert ".cache" not in nearly_stale.git("status", "--porcelain", "-uall")
    assert not list((tmp_path / "outside").iterdir())


def test_a_cache_folder_in_a_configured_root_is_the_users(repo):
    repo.write(".discuss-guard.yaml", "root: docs")
    theirs = {"docs/.cache/config.json": b"{}", "docs/.cache/.gitignore": b"*\n!keep\n", "docs/.cache/lock/a": b""}
    for name, data in theirs.items():
        repo.write(name, data)
    for _ in range(4):
        repo.edit(root="docs")
        reply = repo.hook()
    assert held(reply)
    assert {name: data for name, data in repo.files().items() if name.startswith("docs/.cache")} == theirs
    assert "guard-cache" not in repo.git("status", "--porcelain", "-uall")
