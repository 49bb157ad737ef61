"""The rule outdated-record."""

import os

import pytest

from discuss_guard.rules import outdated_record, run_rules
from helpers import KEY, OUTLINE, confirmed, held
from in_memory import discussion

D01 = "decisions/D01-store.md"
RECORD = {D01: "# Use Redis\n\nStatus: Confirmed\n\nWe run it. Encrypt backups nightly.\n"}
LINK = f"([D01]({D01}))"


def flagged(before, now, records=RECORD):
    found = run_rules(discussion(now, records, before=discussion(before, RECORD)), [outdated_record.RULE])
    return [finding.path.rpartition("/")[2] for finding in found]


@pytest.mark.parametrize(
    "now",
    [
        confirmed(f"Use Postgres {LINK}"),
        confirmed("Use Postgres"),
        confirmed("Do not use Redis"),
        confirmed(),
        confirmed("~~Use Redis~~"),
        confirmed() + "## Rejected\n- Use Redis\n",
    ],
)
@pytest.mark.parametrize("link", [LINK, ""])
def test_a_withdrawn_or_replaced_item_outdates_its_decision(link, now):
    assert flagged(confirmed(f"Use Redis {link}"), now) == ["D01-store.md"]


@pytest.mark.parametrize(
    "now",
    [
        confirmed("Backups get encrypted nightly", "Other"),
        confirmed("Other\n  - and encrypt backups nightly"),
        confirmed("Other") + "## Archive\n- Encrypt backups nightly\n",
        "## Beschlossen\n- Encrypt backups nightly\n- Other\n",
    ],
)
def test_a_reworded_merged_or_archived_item_is_not_withdrawn(now):
    assert flagged(confirmed("Encrypt backups nightly", "Other"), now) == []


def test_a_decision_that_the_change_edited_is_taken_as_true_but_not_one_that_it_renamed():
    before, now = confirmed("Use Redis"), confirmed("Use Postgres")
    assert flagged(before, now, {D01: "# Use Postgres\n\nNow.\n"}) == flagged(before, now, {}) == []
    assert flagged(before, now, {"decisions/D02-store.md": RECORD[D01]}) == ["D02-store.md"]


@pytest.mark.parametrize(
    ("old", "new", "count"),
    [
        ("Accepted", "Accepted", 1),
        ("Superseded", "Accepted", 0),
        ("Partly superseded", "Accepted", 0),
        ("Accepted", "Draft", 0),
    ],
)
def test_a_supersedes_field_needs_the_other_status_to_agree(old, new, count):
    records = {D01: f"Status: {old}\n", "decisions/D02-b.md": f"Status: {new}\nSupersedes: D01\n"}
    assert len(run_rules(discussion("", records), [outdated_record.RULE])) == count


@pytest.mark.parametrize(
    ("id", "path"), [("ADR-0001", "docs/adr/0001-old.md"), ("D01", ".discuss/day/topic/decisions/D01-store.md")]
)
def test_an_adrs_number_is_not_a_decisions(id, path):
    records = {**RECORD, "../../../docs/adr/0001-old.md": RECORD[D01], "decisions/D02-b.md": f"Supersedes: {id}\n"}
    assert [finding.path for finding in run_rules(discussion("", records), [outdated_record.RULE])] == [path]


def test_one_finding_for_a_decision_of_another_discussion_whichever_is_in_scope(repo):
    for key in ("old", "new"):
        repo.edit(key)
    repo.write(".discuss/old/D01-a.md", "Status: Confirmed\n")
    repo.commit()
    repo.hook()
    repo.write(".discuss/new/D01-b.md", "Supersedes: [D01](../old/D01-a.md)\n")
    assert "supersedes .discuss/old/D01-a.md" in repo.hook()["reason"]
    for scope in ("old", "new", "--all"):
        assert [finding["path"] for finding in repo.findings(scope)] == [".discuss/old/D01-a.md"]


def test_an_item_that_moves_to_another_discussion_is_not_withdrawn(repo):
    repo.write(OUTLINE, confirmed("Use Redis"))
    repo.write(f".discuss/{KEY}/{D01}", RECORD[D01])
    repo.commit()
    repo.hook()
    repo.write(OUTLINE, confirmed())
    repo.write(".discuss/later/outline.md", confirmed(f"Use Redis [D01](../{KEY}/{D01})"))
    assert repo.hook() == {}
    assert repo.rules("--base", "HEAD") == []


@pytest.mark.parametrize("is_adr_edited", [False, True])
def test_the_hook_sees_whether_the_turn_edited_the_adr(repo, is_adr_edited):
    repo.write("docs/adr/0001-store.md", RECORD[D01])
    repo.write(OUTLINE, confirmed("Use Redis [ADR](../../../docs/adr/0001-store.md)"))
    repo.hook()
    repo.write(OUTLINE, confirmed())
    if is_adr_edited:
        os.utime(repo.write("docs/adr/0001-store.md", "# Store\n\nNone.\n"), (4e9, 4e9))
    assert held(repo.hook()) != is_adr_edited


def test_check_record_sees_the_turn(folder):
    folder.write(OUTLINE, confirmed("Use Redis"))
    folder.write(f".discuss/{KEY}/{D01}", RECORD[D01])
    assert folder.rules("--record") == []
    folder.write(OUTLINE, confirmed("Use Postgres"))
    assert folder.rules("--record") == ["outdated-record", "unrecorded-decision"]
