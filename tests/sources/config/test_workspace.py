"""Where the config and the root come from."""

import pytest

from helpers import CONFIG, KEY, PROJECT, SNAPSHOT, held


def test_flags_beat_the_config_which_beats_the_snapshot(stale_repo):
    stale_repo.write(SNAPSHOT, "version: 1\nconfig: {stale_threshold: 4}")
    assert stale_repo.rules() == []
    stale_repo.write(CONFIG, "stale_threshold: 3")
    assert stale_repo.rules() == ["stale-outline"]
    stale_repo.write(CONFIG, "overrides: {'*/cache-design': {stale_threshold: 5}}")
    assert stale_repo.rules() == []
    assert stale_repo.rules("--threshold", "2") == ["stale-outline"]


def test_an_excluded_discussion_keeps_its_count(nearly_stale):
    nearly_stale.write(CONFIG, "exclude: ['2026-01-*']")
    assert nearly_stale.turns(1) == {}
    assert nearly_stale.report("status")["discussions"] == []
    nearly_stale.write(CONFIG, "")
    assert held(nearly_stale.hook())


def test_the_second_default_root(repo):
    repo.commit_rounds(4, root=".codeflicker/discuss")
    assert repo.findings("--clock", "git")[0]["path"] == f".codeflicker/discuss/{KEY}/outline.md"


def documented(heading):
    page = (PROJECT / "docs/configuration.md").read_text(encoding="utf-8")
    return page.split(f"# {heading}\n")[1].split("```yaml\n")[1].split("```")[0]


@pytest.mark.parametrize(
    ("heading", "folder", "outline", "records"),
    [
        ("OpenSpec", "openspec/changes/add-cache", "proposal.md", ["design.md", "specs/cache/spec.md"]),
        ("spec-kit", "specs/001-cache", "spec.md", ["plan.md", "research.md"]),
    ],
)
def test_the_documented_layouts(repo, heading, folder, outline, records):
    repo.write(CONFIG, documented(heading))
    repo.write("openspec/changes/archive/2026-01-01-old/proposal.md", "Done")
    for fix in (*records, "decide", "ack"):
        for round in range(4):
            repo.write(f"{folder}/{outline}", f"{fix} {round}")
            repo.write(f"{folder}/tasks.md", f"{fix} {round}")
            repo.commit()
            reply = repo.hook(session_id=fix)
        assert held(reply)
        assert [finding["path"] for finding in repo.findings("--all", "--clock", "git")] == [f"{folder}/{outline}"]
        words = {"decide": ["Title", "--why", "x"], "ack": ["--reason", "x"]}.get(fix)
        repo.guard(fix, folder, *words) if words else repo.write(f"{folder}/{fix}", f"Reason in {fix}")
        assert [found["change_count"] for found in repo.report("status")["discussions"]] == [0]
