"""Symlinks, FIFOs and bytes that are not text."""

import os
import shutil
import sys

import pytest

from helpers import KEY, OUTLINE, SNAPSHOT, Repo, held, posix_only

pytestmark = posix_only


CACHE = ".discuss/.cache"


@pytest.mark.parametrize("name", [SNAPSHOT, ".discuss", OUTLINE])
def test_a_symlink_out_of_the_workspace_is_not_followed(nearly_stale, tmp_path, name):
    (tmp_path / "outside").mkdir()
    (nearly_stale.path / name).rename(tmp_path / "outside/it")
    (nearly_stale.path / name).symlink_to(tmp_path / "outside/it")
    before = Repo(tmp_path / "outside").files()
    assert name in nearly_stale.hook()["systemMessage"]
    assert nearly_stale.guard("check").returncode == 2
    assert Repo(tmp_path / "outside").files() == before


def test_a_fifo_and_symlink_loops_among_the_records(nearly_stale):
    notes = nearly_stale.path / ".discuss" / KEY / "notes"
    notes.mkdir()
    os.mkfifo(notes / "fifo.md")
    (notes / "loop.md").symlink_to("loop.md")
    (notes / "up").symlink_to("..")
    reply = nearly_stale.turns(1)
    assert held(reply)
    assert reply["systemMessage"].count("is skipped") == 3
    assert nearly_stale.guard("check").stderr.count("is skipped") == 3


def test_a_linked_record_inside_the_workspace_counts_under_every_clock(stale_repo):
    (stale_repo.path / ".discuss" / KEY / "notes.md").symlink_to("../../../adr.md")
    stale_repo.write("adr.md", "Reason")
    stale_repo.commit()
    stale_repo.commit_rounds(2)
    assert [len(stale_repo.status("--clock", clock)["notes"]) for clock in ("git", "mtime", "auto")] == [1, 1, 1]
    assert stale_repo.counts()[0] == 2


def test_bytes_that_are_not_text_are_compared(repo):
    key = os.fsdecode(b"caf\xe9") if sys.platform == "linux" else "cafe"
    for byte in range(0xF0, 0xF4):
        repo.write(f".discuss/{key}/outline.md", b"## Confirmed\n- \x00" + bytes([byte]))
        repo.commit()
        shutil.rmtree(repo.path / CACHE, ignore_errors=True)
        reply = repo.hook()
    assert held(reply)
    assert repo.rules("--clock", "git") == ["stale-outline"]
