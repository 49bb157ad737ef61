"""The commands that write records."""

import pytest

from helpers import KEY, OUTLINE, assert_refused, posix_only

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
