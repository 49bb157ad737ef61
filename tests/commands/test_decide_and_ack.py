"""The commands that write records."""

import datetime
import subprocess
from pathlib import Path

import pytest

from helpers import GUARD, KEY, OUTLINE, PROJECT, assert_refused, confirmed, posix_only

pytestmark = posix_only


def test_decide_never_overwrites_and_ack_appends(folder):
    folder.edit()
    folder.write(f".discuss/{KEY}/decisions/D01-use-redis.md", "")
    assert folder.guard("decide", "cache-design", "Use Redis", "--why", "We run it").stdout.endswith(
        "/D02-use-redis.md\n"
    )
    assert "We run it" in folder.read(f".discuss/{KEY}/decisions/D02-use-redis.md")
    notes = folder.write(f".discuss/{KEY}/notes/acknowledged.md", "Mine\r\nend".encode("utf-16"))
    folder.guard("ack", OUTLINE, "--reason", "Not\nyet")
    lines = notes.read_bytes().decode("utf-16").split("\r\n")
    assert lines[:2] == ["Mine", "end"]
    assert lines[2].endswith(": Not yet")


def test_decide_opens_the_editor_without_why(folder):
    folder.edit()
    before = folder.files()
    assert_refused(folder.guard("decide", KEY, "Title"), "--why")
    assert_refused(folder.guard("decide", KEY, "Title", env={"EDITOR": "true"}), "nothing was written")
    assert folder.files() == before
    editor = folder.write("editor", '#!/bin/sh\necho Because >> "$1"\n')
    editor.chmod(0o755)
    folder.guard("decide", KEY, "Title", env={"EDITOR": str(editor)})
    assert folder.read(f".discuss/{KEY}/decisions/D01-title.md").endswith("Because\n")


@pytest.mark.parametrize("words", [["ack", KEY, "--reason", "x"], ["decide", KEY, "x", "--why", "x"]])
def test_nothing_is_written_through_a_symlink_that_leaves_the_workspace(folder, tmp_path, words):
    (tmp_path / "outside").mkdir()
    for name in ("notes", "decisions"):
        (folder.edit().parent / name).symlink_to(tmp_path / "outside")
    assert_refused(folder.guard(*words), "symlink")
    assert not list((tmp_path / "outside").iterdir())


def test_nothing_is_written_to_a_linked_folder_that_is_never_read(folder):
    target = folder.write("docs/decided/a.txt", "x").parent
    (folder.edit().parent / "decisions").symlink_to(target)
    assert_refused(folder.guard("decide", KEY, "Use Redis", "--why", "Fast"), "decisions is a symlink")
    assert [path.name for path in target.iterdir()] == ["a.txt"]


ITEMS = ["Use Redis", "Use Redis Cluster later", "TTL is 5 minutes", "缓存需要预热"]
WAIVERS = f".discuss/{KEY}/notes/acknowledged.md"


@pytest.fixture
def listed(folder):
    folder.write(OUTLINE, confirmed(*ITEMS))
    return folder


def item_states(repo):
    return [item["state"] for item in repo.status("--clock", "mtime")["items"]]


def test_decide_item_writes_the_record_links_it_and_lists_what_is_left(listed):
    done = listed.guard("decide", KEY, "--item", "ttl", "--why", "Prices move")
    assert listed.read(f".discuss/{KEY}/decisions/D01-ttl-is-5-minutes.md").split("\n\n") == [
        "# TTL is 5 minutes",
        f"- Status: Confirmed\n- Date: {datetime.date.today()}",
        "## Decision",
        "- TTL is 5 minutes",
        "## Why",
        "Prices move\n",
    ]
    assert "- TTL is 5 minutes ([D01](decisions/D01-ttl-is-5-minutes.md))\n" in listed.read(OUTLINE)
    assert done.stdout.partition("Still unrecorded:\n")[2].count("line ") == 3


@pytest.mark.parametrize(
    ("argument", "index"), [("use redis", 0), ("6", 1), ("later redis", 1), ("`TTL`", 2), ("预热", 3)]
)
def test_how_an_item_is_named(listed, argument, index):
    listed.guard("ack", KEY, "--item", argument, "--reason", "A fact")
    assert [state == "waived" for state in item_states(listed)] == [each == index for each in range(4)]


@pytest.mark.parametrize("command", [["decide", KEY, "Title", "--why", "x"], ["ack", KEY, "--reason", "x"]])
@pytest.mark.parametrize("argument", ["redis", "postgres", "red", "99", ""])
def test_a_wrong_or_ambiguous_item_shows_the_candidates_and_writes_nothing(listed, command, argument):
    before = listed.files()
    assert_refused(listed.guard(*command, "--item", "ttl", "--item", argument), "line 5: Use Redis; line 6")
    assert listed.files() == before


def test_a_file_that_is_not_unicode_is_not_added_to(listed):
    listed.write(OUTLINE, confirmed("Café").encode("latin-1"))
    listed.write(WAIVERS, "Café\n".encode("latin-1"))
    before = listed.files()
    assert_refused(listed.guard("decide", KEY, "--item", "5", "--why", "x"), "outline.md", "UTF-8")
    assert_refused(listed.guard("ack", KEY, "--reason", "x"), "acknowledged.md", "UTF-8")
    assert listed.files() == before


def test_ack_alone_resets_the_count_each_time_and_waives_nothing(listed):
    listed.guard("check", "--record")
    for text in ("One", "Two"):
        listed.write(OUTLINE, f"{text}\n\n{confirmed(*ITEMS)}")
        assert listed.status()["change_count"] == 1
        done = listed.guard("ack", KEY, "--reason", "Still comparing options")
        assert done.stdout.startswith(f"Noted in {WAIVERS}\nStill unrecorded:\n")
        listed.guard("check", "--record")
        assert listed.status()["change_count"] == 0
    assert item_states(listed) == ["unrecorded"] * 4


def test_ack_all_waives_the_items_of_today_only(listed):
    assert_refused(listed.guard("ack", KEY, "--all", "--item", "ttl", "--reason", "Facts"), "not both")
    assert listed.guard("ack", KEY, "--all", "--reason", "Facts").stdout.count("line ") == 4
    listed.guard("ack", KEY, "--all", "--reason", "Nothing new")
    assert listed.read(WAIVERS).endswith(": Nothing new\n  - (no items)\n")
    listed.write(OUTLINE, confirmed(*ITEMS, "Encrypt at rest"))
    assert item_states(listed) == ["waived"] * 4 + ["unrecorded"]


def test_acknowledged_md_of_format_1_waives_nothing_until_migrate_names_its_items(listed):
    """The file is as release 0.1.0 wrote it. Never regenerate it."""
    old = (PROJECT / "tests/data/acknowledged-1.md").read_text()
    listed.write(WAIVERS, old)
    listed.guard("ack", KEY, "--item", "ttl", "--reason", "A fact")
    assert listed.read(WAIVERS).startswith(old)
    assert item_states(listed) == ["unrecorded", "unrecorded", "waived", "unrecorded"]
    assert "now waives 3 unrecorded items by name" in listed.guard("migrate").stdout
    listed.write(OUTLINE, confirmed(*ITEMS, "Encrypt at rest"))
    assert listed.guard("migrate").stdout == "Nothing to import.\n"
    assert item_states(listed) == ["waived"] * 4 + ["unrecorded"]
    assert set(old.splitlines()) < set(listed.read(WAIVERS).replace(" (only the items below)", "").splitlines())


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("printf 'Caf\\351' >> \"$1\"", "UTF-8"),
        ('echo Caf >> "$1"; exit 1', "failed"),
        ('echo Caf >> "$1"; touch decisions', "folder"),
    ],
)
def test_what_was_typed_in_the_editor_is_kept_when_the_write_fails(listed, tmp_path, script, cause):
    editor = listed.write("editor", f"#!/bin/sh\ncd {listed.path}/.discuss/{KEY}\n{script}\n")
    editor.chmod(0o755)
    done = listed.guard("decide", KEY, "--item", "ttl", env={"EDITOR": str(editor)})
    assert_refused(done, cause, "kept in")
    kept = Path(done.stderr.split()[-1])
    assert b"Caf" in kept.read_bytes()
    kept.unlink()
    assert item_states(listed) == ["unrecorded"] * 4


def test_decide_takes_no_number_that_a_link_still_names(folder):
    folder.write(OUTLINE, "[gone](decisions/D03-gone.md)")
    assert "/D04-" in folder.guard("decide", KEY, "A", "--why", "x").stdout
    folder.write(".discuss/other/outline.md", f"[gone](../{KEY}/decisions/D07-gone.md)")
    assert "/D08-" in folder.guard("decide", KEY, "B", "--why", "x").stdout


def test_twelve_at_once_take_twelve_numbers_and_lose_no_link(folder):
    folder.write(OUTLINE, confirmed(*(f"Point{letter}" for letter in "abcdefghijkl")))
    commands = [[GUARD, "decide", KEY, "--item", str(line), "--why", "Because"] for line in range(5, 17)]
    processes = [subprocess.Popen(command, cwd=folder.path, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in processes] == [0] * 12
    numbers = sorted(path.name[:3] for path in folder.path.glob(f".discuss/{KEY}/decisions/*"))
    assert numbers == [f"D{number:02}" for number in range(1, 13)]
    assert item_states(folder) == ["linked"] * 12


def test_supersedes_takes_a_path_and_refuses_what_is_no_decision_in_force(listed):
    listed.write("docs/adr/0001-a.md", "# 1. A\n\n## Status\n\nAccepted\n")
    assert listed.guard("decide", KEY, "B", "--why", "x", "--supersedes", "docs/adr/0001-a.md").returncode == 0
    assert f"Superseded by [D01](../../.discuss/{KEY}/decisions/D01-b.md)" in listed.read("docs/adr/0001-a.md")
    before = listed.files()
    for argument, words in {"7": "no decision", OUTLINE: "no decision", "docs/adr/0001-a.md": "already"}.items():
        assert_refused(listed.guard("decide", KEY, "C", "--why", "x", "--supersedes", argument), words)
    assert listed.files() == before
