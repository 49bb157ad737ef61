"""Edits that leave the confirmed section's lines alone, and must still reach the rules."""

import pytest

from helpers import CONFIG, KEY, OUTLINE, held

RECORD = f".discuss/{KEY}/decisions/D01-redis.md"
TEXT = """# Topic

Status: Open

## Confirmed

- Use Redis ([D01][redis])

## Ideas

- Shard by tenant

[redis]: decisions/D01-redis.md
"""


@pytest.fixture
def started(repo):
    repo.write(CONFIG, "unrecorded_threshold: 1\n")
    repo.write(RECORD, "# Use Redis\n\nIt is fast.\n")
    repo.write(OUTLINE, TEXT)
    assert not held(repo.hook())
    return repo


@pytest.mark.parametrize(("old", "new"), [("## Ideas", "## Decided"), ("D01-redis.md", "D09-lost.md")])
def test_a_renamed_heading_or_a_changed_link_definition(started, old, new):
    started.write(OUTLINE, TEXT.replace(old, new))
    assert "1 confirmed item" in started.hook()["reason"]


def test_finishing(started):
    unrecorded = TEXT.replace("## Ideas", "## Decided")
    started.write(OUTLINE, unrecorded)
    started.hook()
    started.write(OUTLINE, unrecorded.replace("Open", "Finished"))
    assert "marked as finished" in started.hook()["reason"]


def test_a_record_that_is_rejected_in_the_same_turn(started):
    started.write(RECORD, "# Use Redis\n\nStatus: Rejected\n\nIt is fast.\n")
    started.write(OUTLINE, TEXT.replace("tenant", "region"))
    assert "is not in force" in started.hook()["reason"]


def test_an_adr_that_is_rejected_in_the_same_turn(started):
    adr = "# 1. Use Redis\n\n## Status\n\nAccepted\n\n## Decision\n\nWe use Redis, as it is fast.\n"
    linked = TEXT.replace("decisions/D01-redis.md", "../../../docs/adr/0001-redis.md")
    started.write("docs/adr/0001-redis.md", adr)
    started.write(OUTLINE, linked)
    started.hook()
    started.write("docs/adr/0001-redis.md", adr.replace("Accepted", "Rejected"))
    started.write(OUTLINE, linked.replace("tenant", "region"))
    assert "is not in force" in started.hook()["reason"]
