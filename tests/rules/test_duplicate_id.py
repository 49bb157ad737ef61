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
        (["D01-a.md", "D01-a-tw.md", "D01-a.chs.md", "D01-a.es-419.md", "D01-a-中文.md", "i18n/zh/D01-a.md"], []),
        (["D01-a.en.md", "D01-a.zh.md", "D01-b.en.md", "D01-b.zh.md"], ["D01-b.en.md", "D01-b.zh.md"]),
        (["D01-use-redis.en.md", "D01-使用缓存.zh.md"], []),
        (["SHA-256-etags.md", "SHA-256-ids.md", "404-a.md", "404-b.md", "adr-2026-01-30.md", "adr-2026-01-31.md"], []),
        (["ARCH-099-a.md", "ARCH-100-b.md", "ARCH-100-c.md"], ["ARCH-100-c.md"]),
        *(
            ([f"{start}a.md", f"{start}b.md"], [f"{start}b.md"])
            for start in ("D-1-", "DEC-1-", "D_01_", "decision-01-", "决策01-", "ADR 012 ", "D01.", "01. ")
        ),
        (["D01.1-a.md", "D01.2-b.md"], []),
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


def test_a_translation_shares_the_fix_of_its_original(folder):
    folder.edit()
    for name in ("D01-a.md", "D01-a.zh.md", "D01-b.md", "D01-b.zh.md", "D01-c.md"):
        os.utime(folder.record(f"decisions/{name}"), (4e9, 4e9))
    renumbered = [finding["fix"].rpartition("/")[2] for finding in folder.findings()]
    assert renumbered == ["D01-b.md", "D01-b.md", "D01-c.md"]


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
        assert "renumber .discuss/" in finding["fix"]
        assert "D01-a.md" in finding["fix"]
        repo.git("merge", "main")
