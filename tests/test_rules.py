"""Each rule, under each clock."""

import pytest

from discuss_guard.core.config import Config
from discuss_guard.core.layout import Layout
from discuss_guard.core.numbering import next_decision
from helpers import CONFIG, KEY, OUTLINE, confirmed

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


@pytest.mark.parametrize("args", [["--clock", "git"], ["--clock", "mtime"], [], ["--staged"]])
def test_broken_links(repo, args):
    repo.write("src/main.py", "x")
    repo.record()
    fine = ["../../../src/main.py:12", "../../../src", "#top", "mailto:a@example.invalid", "//host/x.md", "event"]
    fine += ["ctx, event.data", "since v2.0"]
    fine += ["{name}.md", "/docs/x.md", "../../../../sibling/x.md", "decisions/D01-use-redis.md?plain=1"]
    broken = ["D01-use-redis.md#why", "decisions/D01-old-name.md", "src/main.py", "gone.png"]
    repo.write(OUTLINE, "".join(f"[a]({target})\n\n" for target in broken + fine))
    repo.write(f"{FOLDER}/decisions/D02-b.md", "# B\n[back](outline.md)\n")
    repo.write(f"{FOLDER}/notes/a.md", "[not checked](gone.md)\n")
    repo.git("add", ".") if "--staged" in args else repo.commit()
    assert [(f["path"].removeprefix(f"{FOLDER}/"), f["line"], f["fix"]) for f in repo.findings(*args)] == [
        ("decisions/D02-b.md", 2, "Change the link to ../outline.md"),
        ("outline.md", 1, "Change the link to decisions/D01-use-redis.md#why"),
        ("outline.md", 3, "Change the link to decisions/D01-use-redis.md"),
        ("outline.md", 5, "Change the link to ../../../src/main.py"),
        ("outline.md", 7, "Write that file, or correct or remove the link"),
    ]


@pytest.mark.parametrize(
    ("names", "flagged"),
    [
        (["D01-a.md", "01-b.md"], ["D01-a.md"]),
        (["D04-07-a.md", "D05-b.md", "D08-c.md"], ["D05-b.md"]),
        (["D01-2-phase-commit.md", "D02-30-day-ttl.md", "D03-c.md", "2026-01-a.md", "2026-02-b.md"], []),
        (["D01缓存.md", "D01：过期.md"], ["D01：过期.md"]),
        (["2026-01-30-a.md", "2026-01-31-b.md", "D-a.md", "D-b.md", "s3-a.md", "s3-b.md"], []),
        (["D01-a.md", "D01-a.zh-CN.md", "D01-diagram.png", "D01a-b.md", "E01-S001.md", "E01-S002.md"], []),
    ],
)
def test_duplicate_ids(folder, names, flagged):
    folder.edit()
    for name in names:
        folder.record(f"decisions/{name}")
    assert [finding["path"].rpartition("/")[2] for finding in folder.findings()] == flagged


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ([], "decisions/D01-use-缓存.md"),
        (["decisions/01-a.md", "decisions/09-b.md"], "decisions/10-use-缓存.md"),
        (["decisions/D04-07-a.md", "decisions/D-b.md"], "decisions/D08-use-缓存.md"),
        (["D08-a.md"], "D09-use-缓存.md"),
        (["decisions/0003_a.md"], "decisions/0004_use_缓存.md"),
        (["decisions/ADR-012-a.md"], "decisions/ADR-013-use-缓存.md"),
        (["decisions/old/D07-a.md", "notes/99-a.md"], "decisions/D08-use-缓存.md"),
    ],
)
def test_the_next_decision_follows_the_folders_style(names, expected):
    assert next_decision(names, "../Use: 缓存!", Layout(Config())) == expected


def test_severity_is_set_per_rule(stale_repo):
    def outcome(config, *args):
        stale_repo.write(CONFIG, config)
        return [f["severity"] for f in stale_repo.findings(*args)], stale_repo.guard("check", *args).returncode

    assert outcome("") == (["error"], 1)
    assert outcome("rules: {stale-outline: warning}") == (["warning"], 0)
    assert outcome("rules: {stale-outline: warning}", "--strict") == (["warning"], 1)
    assert outcome("rules: {stale-outline: warning}\nforce_threshold: 3") == (["error"], 1)
    assert outcome("rules: {stale-outline: off}") == ([], 0)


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


def test_a_title_that_starts_with_a_number_makes_no_range():
    assert next_decision(["decisions/D01-a.md"], "10 seconds", Layout(Config())) == "decisions/D02--10-seconds.md"
