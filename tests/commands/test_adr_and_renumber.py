"""`decide --adr` and `renumber`, in each tool's style."""

import datetime
import os

import pytest

from helpers import CONFIG, KEY, OUTLINE, assert_refused, confirmed

TODAY = str(datetime.date.today())
BODY = "## Why\n\nOne store less\n"
LOG4BRAINS_NAME = f"{TODAY.replace('-', '')}-use-s3.md"
# For each: the old ADR's name and top, the new one's name and top, and the old one's status afterwards.
STYLES = {
    "adr-tools": (
        "doc/adr/0009-use-redis.md",
        "# 9. Use Redis\n\nDate: 2026-01-30\n\n## Status\n\nAccepted\n",
        "doc/adr/0010-use-s3.md",
        f"# 10. Use S3\n\nDate: {TODAY}\n\n## Status\n\nAccepted\n\nSupersedes [9. Use Redis](0009-use-redis.md)\n",
        "Superseded by [10. Use S3](0010-use-s3.md)",
    ),
    "madr": (
        "docs/decisions/0001-use-redis.md",
        '---\n# A comment\nstatus: "accepted"\ndate: 2026-01-30\n---\n\n# Use Redis\n',
        "docs/decisions/0002-use-s3.md",
        f'---\nstatus: "accepted"\ndate: {TODAY}\n---\n\n# Use S3\n\n- Supersedes: [ADR-0001](0001-use-redis.md)\n',
        "superseded by [ADR-0002](0002-use-s3.md)",
    ),
    "log4brains": (
        "docs/adr/20260130-use-redis.md",
        "# Use Redis\n\n- Status: accepted <!-- optional -->\n- Date: 2026-01-30\n",
        f"docs/adr/{LOG4BRAINS_NAME}",
        f"# Use S3\n\n- Status: accepted\n- Date: {TODAY}\n- Supersedes: [20260130-use-redis](20260130-use-redis.md)\n",
        f"superseded by [{LOG4BRAINS_NAME[:-3]}]({LOG4BRAINS_NAME})",
    ),
    "bold": (
        "docs/adr/ADR-007_use_redis.md",
        "# ADR-007: Use Redis\n\n**Status:** Accepted\n",
        "docs/adr/ADR-008_use_s3.md",
        f"# ADR-008: Use S3\n\n**Status:** Accepted\n\n**Date:** {TODAY}\n\n"
        "**Supersedes:** [ADR-007](ADR-007_use_redis.md)\n",
        "Superseded by [ADR-008](ADR-008_use_s3.md)",
    ),
}


def supersede(repo, style):
    old_path, old_top, *_ = STYLES[style]
    repo.write(old_path, f"{old_top}\n## Context\n\nWe need a store.\n")
    repo.write(f"{old_path.rpartition('/')[0]}/template.md", "# 99. Title\n")
    return repo.guard("decide", "--adr", "Use S3", "--supersedes", old_path, "--why", "One store less")


@pytest.mark.parametrize("style", STYLES)
def test_a_new_adr_looks_like_its_neighbours(repo, style):
    old_path, old_top, new_path, new_top, status = STYLES[style]
    assert supersede(repo, style).returncode == 0
    assert repo.read(new_path) == f"{new_top}\n{BODY}"
    assert repo.read(old_path).replace(status, "Accepted").lower().startswith(old_top.lower())
    listed = [(each["title"], each["status"], each["superseded_by"]) for each in repo.report("list")["decisions"]]
    assert listed == [("Use S3", "confirmed", None), ("Use Redis", "superseded", new_path)]
    again = repo.guard("decide", "--adr", "Use S3", "--supersedes", old_path, "--why", "One store less")
    assert "already" in again.stdout
    assert repo.findings() == []
    assert not (repo.path / ".discuss").exists()


@pytest.mark.parametrize("style", STYLES)
def test_its_patterns_read_back(repo, style):
    supersede(repo, style)
    repo.guard("decide", "--adr", "Be quick", "--applies-to", "**/*.py", "--applies-to", "!b.py", "--why", "x")
    assert [len(file["decisions"]) for file in repo.report("why", "a.py", "b.py")["files"]] == [1, 0]


def test_the_first_adr(repo):
    repo.guard("decide", "--adr", "Use S3", "--why", "One store less")
    assert repo.files() == {
        "docs/adr/0001-use-s3.md": f"# 1. Use S3\n\nDate: {TODAY}\n\n## Status\n\nAccepted\n\n{BODY}".encode()
    }


@pytest.mark.parametrize("style", STYLES)
def test_a_discussion_records_in_adrs(repo, style):
    supersede(repo, style)
    repo.write(CONFIG, "decide_as: adr\n")
    repo.guard("decide", KEY, "Retries", "--add", "Retry 3 times", "--add", "Back off", "--why", "Peers flap")
    done = repo.guard("decide", KEY, "--add", "Retry 8 times", "--replaces", "Retry", "--why", "Outages")
    assert "Still in force:\n  Back off" in done.stdout
    assert [item["record"].startswith("doc") for item in repo.status()["items"]] == [True, True]
    assert repo.rules() == []
    repo.write(OUTLINE, repo.read(OUTLINE).replace("Retry 8", "Retry 9"))
    assert repo.rules() == ["outdated-record"]
    assert "/decisions/D01" in repo.guard("decide", KEY, "--add", "Sign", "--no-adr", "--why", "x").stdout


@pytest.mark.parametrize(
    ("style", "old", "new"), [("adr-tools", "10", "11"), ("madr", "002", "003"), ("bold", "08", "09")]
)
def test_renumber_changes_only_the_name_the_title_and_the_links(repo, style, old, new):
    supersede(repo, style)
    path = STYLES[style][2]
    repo.write("src/a.py", f"pass\n# ADR-{int(old)}\n")
    links = '[it]({0}#why) [ref][r] <a href="{0}">a</a> [[{1}]]\n\n[r]: {0}\n\n'
    repo.write("README.md", links.format(path, path.rpartition("/")[2][:-3]))
    repo.write("NOTES.md", f"`[code]({path})`\n")
    before = {name: data.decode() for name, data in repo.files().items()}
    done = repo.guard("renumber", path)
    assert done.stdout.endswith("  NOTES.md:1\n  src/a.py:2\n"), done.stdout + done.stderr

    def renumbered(name, text):
        return (
            text if name in ("src/a.py", "NOTES.md") else text.replace(old, new).replace(TODAY.replace(old, new), TODAY)
        )

    assert {name: data.decode() for name, data in repo.files().items()} == {
        name.replace(old, new): renumbered(name, text) for name, text in before.items()
    }


def test_renumber_in_a_discussion_takes_its_translation_along(folder):
    decisions = f".discuss/{KEY}/decisions"
    folder.write(
        OUTLINE,
        confirmed("A ([D01](decisions/D01-a.md))", "B ([D01](decisions/D01-b.md)) [D01][]")
        + "\n[D01]: decisions/D01-b.md\n",
    )
    for name in ("D01-a.md", "D01-b.md", "D01-b.zh.md"):
        folder.write(f"{decisions}/{name}", f"# D01: {name}\n\nText\n")
    folder.guard("renumber", f"{decisions}/D01-b.md")
    assert folder.read(OUTLINE).endswith(
        "D01-a.md))\n- B ([D02](decisions/D02-b.md)) [D01][]\n\n[D01]: decisions/D02-b.md\n"
    )
    assert folder.read(f"{decisions}/D02-b.zh.md").startswith("# D02: ")
    assert folder.rules("--clock", "mtime") == []


def test_renumber_that_cannot_finish_changes_nothing(repo, monkeypatch):
    supersede(repo, "adr-tools")
    repo.write("docs/adr/20260130-a.md", "Text\n")
    before = repo.files()
    assert_refused(repo.guard("renumber", "docs/adr/20260130-a.md"), "no number")
    assert_refused(repo.guard("renumber", "README.md"), "no decision")
    assert_refused(repo.guard("renumber", "doc/adr/0010-use-s3.md", "--to", "9"), "taken")

    def fail(source, target):
        raise PermissionError(13, "Permission denied", target)

    monkeypatch.setattr(os, "rename", fail)
    assert_refused(repo.guard("renumber", "doc/adr/0010-use-s3.md"), "Permission denied")
    assert repo.files() == before


def test_renumber_lists_every_line_that_still_cites_the_old_id(repo):
    repo.write("docs/adr/0001-a.md", "# ADR-0001: A\n")
    repo.write("docs/adr/0001-b c.md", "---\nid: ADR-0001\n---\n\n# ADR-0001: B\n")
    repo.write(
        "index.md",
        "- [ADR-0001: A](docs/adr/0001-a.md)\n"
        "- [ADR-0001: B](docs/adr/0001-b%20c.md)\n"
        "- [B, in ADR-0001](docs/adr/0001-b%20c.md)\n"
        "- [ADR-0001](https://example.com/wiki)\n",
    )
    repo.write("a.py", "# ADR 1\n\n# See docs/adr/0001-b%20c.md\n")
    output = repo.guard("renumber", "docs/adr/0001-b c.md").stdout
    listed = [line.strip() for line in output.partition("mean this decision:\n")[2].splitlines()]
    assert listed == ["a.py:1", "a.py:3", "index.md:3", "index.md:4"]
