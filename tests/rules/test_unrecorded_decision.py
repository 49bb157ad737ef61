"""The rule unrecorded-decision."""

import pytest

from discuss_guard.rules import run_rules, unrecorded_decision
from helpers import confirmed
from in_memory import discussion

THREE = ["Use Redis", "TTL is 5 minutes", "Keys carry the tenant"]
FINISHED = "> Status: Complete\n\n"


def named(*args, **options):
    findings = run_rules(discussion(*args, **options), [unrecorded_decision.RULE])
    return [entry.item.text for finding in findings for entry in finding.items]


def test_it_fires_from_the_threshold():
    assert named(confirmed(*THREE[:2])) == []
    assert named(confirmed(*THREE)) == THREE
    assert named(confirmed(*THREE[:1]), unrecorded_threshold=1) == THREE[:1]
    assert named(FINISHED + confirmed(*THREE), unrecorded_threshold=0) == []


@pytest.mark.parametrize(
    ("status", "is_finished"),
    [
        ("> Status: Complete | Round: R13 | Date: 2026-02-21", True),
        ("> Round: R6 | Status: Concluded", True),
        ("**Status**: ✅ Discussion Complete", True),
        ("状态：已完成", True),
        ("---\nstatus: done\n---", True),
        ("## Status\n\nFinished", True),
        ("| Date | Round | Status |\n|-|--|-|\n| 2026-01-17 | R11 | ✅ Converged |", True),
        ("> Status: Incomplete", False),
        ("> Status: Not complete", False),
        ("> Status: In Progress (phase 1 complete)", False),
        ("状态：未完成", False),
        ("The design is complete.", False),
    ],
)
def test_one_item_is_enough_in_a_finished_discussion(status, is_finished):
    assert bool(named(f"{status}\n\n{confirmed('Use Redis')}")) == is_finished


def test_an_items_own_status_finishes_nothing():
    assert named(confirmed("Use Redis\n  - Status: Complete")) == []


def test_the_last_chance_is_for_a_discussion_that_is_active_or_touched():
    outline = FINISHED + confirmed("Use Redis")
    assert named(outline, age_hours=99) == []
    assert named(outline, age_hours=99, before=discussion(confirmed("Use Redis"))) == ["Use Redis"]


def test_items_that_were_unrecorded_before_block_nobody():
    before = discussion(confirmed(*THREE))
    assert named(confirmed(*THREE) + "\nA typo fixed.\n", before=before) == []
    assert named(confirmed("We use Redis here", *THREE[1:]), before=before) == []
    assert named(confirmed(*THREE), before=before, only_new_items_count=False) == THREE


def test_a_change_is_blamed_for_adding_unrecorded_items_and_they_come_first():
    assert named(confirmed(*THREE, "Encrypt at rest"), before=discussion(confirmed(*THREE))) == [
        "Encrypt at rest",
        *THREE,
    ]
    recorded = discussion(confirmed(*THREE), {"notes/n.md": "Keys carry the tenant"})
    assert named(confirmed(*THREE), before=recorded) == [THREE[2], *THREE[:2]]


def test_the_finding_names_a_record_that_records_nothing():
    (finding,) = run_rules(discussion(confirmed(*THREE), {"decisions/D01-a.md": "# Use Redis\n"}))
    assert "decisions/D01-a.md records nothing" in finding.message
