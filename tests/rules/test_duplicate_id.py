"""The rule duplicate-id."""

import os

import pytest


@pytest.mark.parametrize(
    ("names", "flagged"),
    [
        (["D01-a.md", "01-b.md"], ["D01-a.md"]),
        (["D04-07-a.md", "D05-b.md", "D08-c.md"], ["D05-b.md"]),
        (["D01-2-phase-commit.md", "D02-30-day-ttl.md", "D03-c.md", "2026-01-a.md", "2026-02-b.md"], []),
        (["ADR-012-a.md", "ADR-012-b.md", "D12-c.md"], ["ADR-012-b.md"]),
        (["D01-a.md", "D01-a.zh_CN.md", "D01-a.zh-Hans-CN.md", "D01-a_en.md", "ja/D01-a.md"], []),
        (["D05-node.js.md", "D05-node.ts.md"], ["D05-node.ts.md"]),
        (["D01缓存.md", "D01：过期.md"], ["D01：过期.md"]),
        (["2026-01-30-a.md", "2026-01-31-b.md", "D-a.md", "D-b.md", "s3-a.md", "s3-b.md"], []),
        (["D01-a.md", "D01-a.zh-CN.md", "D01-diagram.png", "D01a-b.md", "E01-S001.md", "E01-S002.md"], []),
    ],
)
def test_duplicate_ids(folder, names, flagged):
    folder.edit()
    for name in names:
        os.utime(folder.record(f"decisions/{name}"), (4e9, 4e9))
    assert [finding["path"].rpartition("/")[2] for finding in folder.findings()] == flagged


def test_the_file_that_the_change_added_is_blamed_and_the_bases_tip_is_seen(repo):
    repo.commit_rounds(1)
    repo.git("branch", "topic")
    for name in ("D01-z.md", "D02-z.md"):
        repo.record(f"decisions/{name}")
    repo.commit()
    repo.git("checkout", "topic")
    repo.record("decisions/D01-a.md")
    repo.commit()
    for _ in ("before the merge", "after it"):
        (finding,) = repo.findings("--base", "main", "--clock", "git")
        assert finding["path"].endswith("D01-a.md")
        assert "D01-z.md" in finding["message"]
        assert "D03-a.md" in finding["fix"]
        repo.git("merge", "main")
