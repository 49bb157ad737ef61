"""The rule unrecorded-decision."""

import pytest

from discuss_guard.rules import run_rules, unrecorded_decision
from discuss_guard.workspace.config import Severity
from helpers import KEY, OUTLINE, confirmed, held
from in_memory import discussion

THREE = ["Use Redis", "TTL is 5 minutes", "Keys carry the tenant"]
QUOTING = "# A\n\n- Status: Confirmed\n- Date: 2026-01-30\n\n## Decision\n\n- {}\n\n## Why\n\nEncrypt\n"
FINISHED = "> Status: Complete\n\n"


def named(*args, **options):
    findings = run_rules(discussion(*args, **options), [unrecorded_decision.RULE])
    return [entry.item.text for finding in findings for entry in finding.items]


def severities(*args, **options):
    findings = run_rules(discussion(*args, **options), [unrecorded_decision.RULE])
    return {entry.item.text: finding.severity for finding in findings for entry in finding.items}


def test_it_fires_from_the_threshold():
    assert named(confirmed(*THREE[:1])) == THREE[:1]
    assert named(confirmed(*THREE[:2]), unrecorded_threshold=3) == []
    assert named(confirmed(*THREE), unrecorded_threshold=3) == THREE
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
    assert bool(named(f"{status}\n\n{confirmed('Use Redis')}", unrecorded_threshold=3)) == is_finished


def test_an_items_own_status_finishes_nothing():
    assert named(confirmed("Use Redis\n  - Status: Complete"), unrecorded_threshold=3) == []


def test_the_last_chance_is_for_a_discussion_that_is_active_or_touched():
    outline = FINISHED + confirmed("Use Redis")
    assert named(outline, age_hours=99, unrecorded_threshold=3) == []
    before = discussion(confirmed("Use Redis"))
    assert named(outline, age_hours=99, before=before, unrecorded_threshold=3) == ["Use Redis"]


def test_items_that_were_unrecorded_before_block_nobody():
    before = discussion(confirmed(*THREE))
    assert named(confirmed(*THREE) + "\nA typo fixed.\n", before=before) == []
    assert named(confirmed("We use Redis here", *THREE[1:]), before=before) == []
    assert named(confirmed(*THREE), before=before, only_new_items_count=False) == THREE


def test_a_change_is_blamed_only_for_the_items_that_it_adds_or_leaves_with_no_record():
    outline, before = confirmed(*THREE, "Encrypt at rest"), discussion(confirmed(*THREE))
    assert severities(outline, before=before) == {"Encrypt at rest": "error"}
    whole = severities(outline, before=before, only_new_items_count=False)
    assert whole == {"Encrypt at rest": "error"} | dict.fromkeys(THREE, "warning")
    recorded = discussion(confirmed(*THREE), {"decisions/D01-a.md": "Keys carry the tenant"})
    assert severities(confirmed(*THREE), before=recorded) == {THREE[2]: "error"}


@pytest.mark.parametrize(
    ("name", "text", "severity"),
    [
        ("decisions/D01-a.md", QUOTING.format("Encrypt the logs"), "error"),
        ("decisions/D01-a.md", "# Storage\n\n## Context\n\nDisks are locked with a key.\n", "warning"),
        ("decisions/D01-a.md", "# Storage\n", "error"),
        ("decisions/D01-a.md", "# Use Redis\n\n## Why\n\nWe run it.\n", "error"),
        ("decisions/D01-a.md", "# Lock the backups\n\n## Why\n\nThieves.\n", "warning"),
        ("notes/n.md", "Backups are large.", "warning"),
        ("notes/n.md", "Redis is fast.", "error"),
        ("notes/acknowledged.md", "- 2026-01-30 (only the items below): backups are still open\n", "error"),
    ],
)
def test_a_new_item_is_an_error_if_nothing_could_be_its_record(name, text, severity):
    before = discussion(confirmed("Use Redis"), {name: text})
    found = severities(confirmed("Use Redis", "Encrypt backups"), {name: text}, before=before)
    assert found == {"Encrypt backups": severity}


def test_a_link_to_a_missing_record_is_an_error_beside_prose():
    prose = {"decisions/D01-a.md": "Disks are locked with a key."}
    found = severities(confirmed("Encrypt [D02](decisions/D02-b.md)"), prose, before=discussion(confirmed(), prose))
    assert list(found.values()) == ["error"]


def test_mending_a_typo_in_a_waived_item_is_no_error():
    waiver = {"notes/acknowledged.md": "- 2026-01-30 (only the items below): A fact\n  - It runs on Linx boxes\n"}
    before = discussion(confirmed("It runs on Linx boxes"), waiver)
    assert severities(confirmed("It runs on Linux boxes"), waiver, before=before) == {
        "It runs on Linux boxes": "warning"
    }


def test_finishing_a_discussion_makes_all_its_items_new():
    before = discussion(confirmed(*THREE))
    assert severities(FINISHED + confirmed(*THREE), before=before) == dict.fromkeys(THREE, "error")


@pytest.mark.parametrize("severity", [Severity.ERROR, Severity.WARNING])
def test_a_severity_in_the_config_holds_for_all_findings(severity):
    options = {"before": discussion(confirmed(THREE[0])), "only_new_items_count": False}
    found = severities(confirmed(*THREE), rules={"unrecorded-decision": severity}, **options)
    assert found == dict.fromkeys(THREE, severity)


def test_an_item_that_moves_or_is_copied_from_another_discussion_is_no_error(repo):
    repo.write(OUTLINE, confirmed("Use Redis", "Encrypt backups"))
    repo.write(f".discuss/{KEY}/decisions/D01-a.md", "We use Redis.")
    repo.commit()
    repo.write(".discuss/later/outline.md", confirmed("Encrypt backups"))
    assert repo.rules("--base", "HEAD") == []
    repo.write(".discuss/later/outline.md", confirmed("Encrypt backups", "Use Redis"))
    assert [(each["severity"], each["line"]) for each in repo.findings("--base", "HEAD")] == [("warning", 6)]


def test_the_finding_names_a_record_that_records_nothing():
    (finding,) = run_rules(discussion(confirmed(*THREE), {"decisions/D01-a.md": "# Use Redis\n"}))
    assert "decisions/D01-a.md records nothing" in finding.message


@pytest.mark.parametrize(
    ("arguments", "rules"),
    [
        (["Use Redis"], []),
        (["Use Redis", "--proposed"], ["unrecorded-decision"]),
        (["Use S3"], ["unrecorded-decision"]),
    ],
)
def test_an_adr_in_force_records_the_item_that_is_its_title(repo, arguments, rules):
    repo.commit()
    repo.write(OUTLINE, confirmed("Use Redis"))
    assert repo.guard("decide", "--adr", *arguments, "--why", "Fast").returncode == 0
    repo.git("add", "-A")
    assert repo.rules("--staged") == rules
    assert held(repo.hook()) == bool(rules)
