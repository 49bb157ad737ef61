"""Decisions that a team keeps outside the root."""

import pytest

from helpers import CONFIG, KEY, OUTLINE, confirmed

ADR = "docs/adr/0001-cache.md"
LINKED = [f"{name} [ADR](../../../{ADR})" for name in ("Use Redis", "TTL is 5 minutes", "Encrypt at rest")]


@pytest.mark.parametrize("clock", ["mtime", "git", "auto"])
def test_gaining_a_link_to_an_adr_resets_the_count_once(repo, clock):
    def count_after(text):
        repo.write(OUTLINE, text)
        repo.hook() if clock == "mtime" else repo.commit()
        return repo.counts("--clock", clock)[0]

    repo.write(ADR, "# Cache\n\nAll of it.\n")
    texts = ["a", "b", "[none](../../../docs/adr/0009-none.md)", confirmed(*LINKED), confirmed(*LINKED) + "More"]
    assert list(map(count_after, texts)) == [0, 1, 2, 0, 1]
    assert [item["record"] for item in repo.status("--clock", clock)["items"]] == [ADR] * 3


def test_a_staged_link_to_an_adr_ends_the_snapshots_count(repo):
    repo.turns(4)
    repo.write(ADR, "# Cache\n\nAll of it.\n")
    repo.write(OUTLINE, confirmed(*LINKED))
    repo.git("add", OUTLINE, ADR)
    assert repo.rules("--staged") == []


def test_deleting_an_adr_brings_the_discussions_that_link_to_it_into_scope(repo):
    repo.write(ADR, "# Cache\n\nAll of it.\n")
    repo.write(OUTLINE, confirmed(*LINKED))
    repo.commit()
    repo.git("rm", ADR)
    assert "unrecorded-decision" in repo.rules("--staged")


def test_adr_dirs_can_be_configured_also_above_the_workspace(repo):
    repo.write("choices/0001-cache.md", "# Cache\n\nAll of it.\n")
    repo.write(f"app/{OUTLINE}", confirmed("Use Redis [ADR](../../../../choices/0001-cache.md)"))
    repo.write(f"app/{CONFIG}", "adr_dirs: ../choices/")
    repo.commit()
    for clock in ("git", "mtime"):
        (item,) = repo.report("check", "--clock", clock, cwd="app")["discussions"][0]["items"]
        assert item["record"] == "../choices/0001-cache.md"


def test_a_glob_that_leaves_the_discussion_and_outlines_that_lie_too_deep_get_a_note_each(folder):
    folder.write(CONFIG, "decisions: ['../../../docs/adr/*']")
    for key in (KEY, "2026/01/a", "2026/01/b"):
        folder.edit(key)
    glob_note, depth_note = folder.guard("check", "--clock", "mtime").stderr.splitlines()
    assert "adr_dirs" in glob_note
    assert ".discuss/2026/01/a/outline.md and 1 more" in depth_note
