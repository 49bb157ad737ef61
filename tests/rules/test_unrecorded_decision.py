"""The rule unrecorded-decision."""

import pytest

from helpers import KEY, OUTLINE, confirmed

FOLDER = f".discuss/{KEY}"


@pytest.fixture(params=["mtime", "git"])
def step(request, repo):
    """Plays one turn or one commit, and returns the unrecorded items that the rule then names."""

    def play(*items):
        repo.write(OUTLINE, confirmed(*items))
        repo.hook() if request.param == "mtime" else repo.commit()
        report = repo.report("check", "--all", "--clock", request.param)
        fires = any(finding["rule"] == "unrecorded-decision" for finding in report["findings"])
        return [item["text"] for item in report["discussions"][0]["unrecorded"]] if fires else None

    return play


def test_growth_with_no_decision_fires_and_only_a_decision_or_ack_clears_it(repo, step):
    assert step("a", "b") is None
    assert step("a", "b", "c") == ["a", "b", "c"]
    repo.record("notes/research.md")
    assert step("a", "b", "c") == ["a", "b", "c"]
    repo.record()
    assert step("a", "b", "c") is None
    assert step("a", "b", "c", "d", "e", "f") == ["d", "e", "f"]
    repo.record("notes/acknowledged.md")
    assert step("a", "b", "c", "d", "e", "f") is None


def test_rewording_reordering_and_linking_never_fire(repo, step):
    repo.record()
    assert step("a", "b", "c", "d") is None
    assert step("w", "x", "y", "z") is None
    assert step("z", "y", "x", "w", "one more", "two more") is None
    assert step(*(f"{text} [D01](decisions/D01-use-redis.md)" for text in "stuvwxyz")) is None


def test_growth_counts_from_the_lowest_point(repo, step):
    repo.record()
    step(*"abcdef")
    step("a")
    assert step(*"abcde") is None
    assert step(*"axyz") == ["x", "y", "z"]


def test_going_back_to_a_state_brings_its_baseline_back(repo, step):
    assert step(*"abc") == ["a", "b", "c"]
    record = repo.record()
    assert step(*"abcd") is None
    record.unlink()
    assert step(*"abc") == ["a", "b", "c"]


def test_only_a_link_to_a_record_that_exists_accounts_for_an_item(repo, step):
    repo.edit("2026-02-01/other")
    repo.record(key="2026-02-01/other")
    repo.record("notes/my note.md")
    repo.write(f"{FOLDER}/notes/blank.md", "\n")
    good = ["notes/my%20note.md#a", "<notes/my note.md>", "notes/my note.md", "notes\\my note.md"]
    good += ["../../2026-02-01/other/decisions/D01-use-redis.md"]
    bad = ["notes/blank.md", "decisions/D09-none.md", "https://example.invalid/", "outline.md"]
    named = step(*(f"[{index}]({target})" for index, target in enumerate(good + bad)))
    assert named == ["5", "6", "7", "8"]


def test_a_merge_keeps_the_baseline_of_the_side_that_decided(repo):
    repo.write(OUTLINE, confirmed())
    repo.commit()
    repo.git("checkout", "-b", "topic")
    repo.record()
    repo.commit()
    repo.write(OUTLINE, confirmed(*"abc"))
    repo.commit()
    repo.git("checkout", "main")
    repo.record("notes/n.md")
    repo.commit()
    repo.git("merge", "topic")
    assert repo.rules("--clock", "git") == ["unrecorded-decision"]


def test_auto_names_the_items_that_either_clock_knows_of(repo):
    repo.write(OUTLINE, confirmed())
    repo.record()
    repo.hook()
    repo.write(OUTLINE, confirmed(*"abc"))
    repo.record("notes/n.md")
    assert repo.rules() == ["unrecorded-decision"]
