"""What a change does to the decisions, as a reviewer sees it."""

import json
import re
import shlex

import pyromark
import pytest

from helpers import KEY, OUTLINE, confirmed, filled_in_commands

FOLDER = f".discuss/{KEY}"


@pytest.fixture
def started(repo):
    repo.write(OUTLINE, confirmed("Use Redis", "Encrypt at rest", "Runs on Linux"))
    for item in ("redis", "encrypt"):
        repo.guard("decide", KEY, "--item", item, "--why", "Because")
    repo.git("tag", "base", repo.commit())
    repo.hook()
    return repo


def changes(repo, clock="git"):
    repo.commit()
    return [
        (each["kind"], each["text"]) for each in repo.report("check", "--base", "base", "--clock", clock)["changes"]
    ]


def shown(repo):
    return [" ".join(line.split()) for line in repo.guard("check", "--base", "base").stdout.splitlines()]


def test_decide_reverse_get_reminded_supersede_and_see_it_marked(started):
    started.write(OUTLINE, started.read(OUTLINE).replace("- Use Redis", "- Use Postgres"))
    reminder = started.hook()["reason"]
    assert 'records "Use Redis"' in reminder
    assert started.rules("--base", "base") == ["outdated-record"]
    (command,) = [each for each in filled_in_commands(reminder, "decide") if "--supersedes" in each]
    assert started.guard(*shlex.split(command)[1:]).returncode == 0
    assert started.hook(stop_hook_active=True) == {}

    old = next(each for each in started.report("list")["decisions"] if each["title"] == "Use Redis")
    assert (old["status"], old["superseded_by"]) == ("superseded", f"{FOLDER}/decisions/D03-use-postgres.md")
    assert changes(started) == [
        ("item-withdrawn", "Use Redis"),
        ("item-added", "Use Postgres"),
        ("decision-superseded", "Use Redis"),
        ("decision-added", "Use Postgres"),
    ]
    done = started.guard("check", "--base", "base", "--strict")
    assert done.returncode == 0
    assert shown(started)[:8] == [
        f"Changes in {KEY}:",
        "Decision superseded Use Redis",
        f"Successor: {FOLDER}/decisions/D03-use-postgres.md",
        "Why: Because we said so",
        f"{FOLDER}/decisions/D01-use-redis.md",
        "Decision added Use Postgres",
        "Why: Because we said so",
        f"{FOLDER}/decisions/D03-use-postgres.md",
    ]


def test_a_rename_and_formatting_are_no_changes_and_an_edit_is_one(started):
    started.git("mv", f"{FOLDER}/decisions/D01-use-redis.md", f"{FOLDER}/decisions/D09-store.md")
    started.write(OUTLINE, started.read(OUTLINE).replace("Runs on Linux", "runs on **Linux**."))
    assert changes(started) == []
    assert "no decision" in started.guard("check", "--base", "base", "--format", "markdown").stdout
    started.write(f"{FOLDER}/decisions/D09-store.md", "# Use Redis\n\nA better reason.\n")
    started.write("docs/adr/0001-a.md", "# 1. Log as JSON\n")
    assert changes(started) == [("decision-edited", "Use Redis"), ("decision-added", "Log as JSON")]


@pytest.mark.parametrize(
    ("old", "new", "was", "text"),
    [
        ("Keep logs 7 days", "Keep logs 90 days", "Keep logs 7 days", "Keep logs 90 days"),
        ("Keep logs", "Keep logs forever", "Keep logs", "Keep logs forever"),
        ("Keep logs\n  - 7 days", "Keep logs\n  - 90 days", "Keep logs; 7 days", "Keep logs; 90 days"),
    ],
)
def test_an_edited_item_is_shown_with_what_it_was(repo, old, new, was, text):
    repo.write(OUTLINE, confirmed(old))
    repo.git("tag", "base", repo.commit())
    repo.write(OUTLINE, confirmed(new))
    assert changes(repo) == [("item-changed", text)]
    assert [each["was"] for each in repo.report("check", "--base", "base")["changes"]] == [was]
    assert shown(repo)[1:3] == [f"Item changed {text}", f"Was: {was}"]
    assert f"Was: {was}" in repo.guard("check", "--base", "base", "--format", "markdown").stdout


def test_an_item_with_a_record_of_its_own_is_no_rewording(started):
    started.write(OUTLINE, re.sub("- Encrypt.*\n", "", started.read(OUTLINE)))
    started.guard("decide", KEY, "--add", "Encrypt in transit", "--why", "Because")
    assert changes(started)[:2] == [("item-withdrawn", "Encrypt at rest"), ("item-added", "Encrypt in transit")]


@pytest.mark.parametrize("clock", ["git", "auto"])
def test_deleting_the_last_discussion_shows_its_items_and_decisions(started, clock):
    started.git("rm", "-r", FOLDER)
    started.git("clean", "-fdx")
    assert changes(started, clock) == [
        *(("item-withdrawn", text) for text in ("Use Redis", "Encrypt at rest", "Runs on Linux")),
        *(("decision-deleted", text) for text in ("Use Redis", "Encrypt at rest")),
    ]


@pytest.mark.parametrize("options", [("--clock", "mtime"), ("--staged",), ("--rev", "HEAD")])
@pytest.mark.parametrize("command", [("rm", OUTLINE), ("mv", OUTLINE, f"{FOLDER}/plan.md")])
def test_taking_the_outline_away_withdraws_its_items_and_keeps_its_decisions(started, command, options):
    started.git(*command)
    if "--rev" in options:
        started.commit()
    report = started.report("check", "--base", "base", *options)
    assert [(each["kind"], each["text"]) for each in report["changes"]] == [
        ("item-withdrawn", text) for text in ("Use Redis", "Encrypt at rest", "Runs on Linux")
    ]
    assert report["findings"] == []
    assert "Runs on Linux" in started.guard("check", "--base", "base", *options, "--format", "markdown").stdout
    listed = {(each["discussion"], each["title"]) for each in started.report("list")["decisions"]}
    assert listed == {(KEY, "Use Redis"), (KEY, "Encrypt at rest")}


@pytest.mark.parametrize("clock", ["git", "auto"])
@pytest.mark.parametrize("place", [".discuss/caching", "archive"])
def test_moving_the_whole_folder_withdraws_nothing(started, place, clock):
    started.git("mv", FOLDER, place)
    assert "item-withdrawn" not in dict(changes(started, clock))


@pytest.mark.parametrize("clock", ["git", "auto"])
def test_a_decision_with_no_outline_still_applies_and_raises_no_finding(repo, clock):
    decision = f"{FOLDER}/decisions/D01-a.md"
    repo.write(decision, "# Use Redis\n\nApplies to: `src/**`\n\nSee the [outline](../outline.md).\n")
    repo.write(OUTLINE, confirmed("Use Redis"))
    repo.git("tag", "base", repo.commit())
    repo.git("rm", OUTLINE)
    repo.write("src/cache.py", "x")
    repo.commit()
    report = repo.report("check", "--base", "base", "--clock", clock)
    assert (report["findings"], [each["path"] for each in report["applicable"]]) == ([], [decision])
    assert decision in repo.guard("why", "src/cache.py").stdout


def test_in_markdown_items_and_reasons_stay_text(started):
    hostile = "<img src=x> | [a](b) @team `c`"
    started.write(OUTLINE, started.read(OUTLINE) + f"- `` {hostile} ``\n")
    started.guard("ack", KEY, "--all", "--reason", hostile)
    assert ("item-waived", hostile) in changes(started)
    markdown = started.guard("check", "--base", "base", "--format", "markdown").stdout
    html = pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES)
    assert html.count("<td>") == 9
    assert html.count("&lt;img src=x&gt; | [a](b) @<!---->team `c`") == 4


ADR = "docs/adr/0001-log.md"
ADR_TEXT = (
    "# Log as JSON\n\nStatus: Proposed\n\n## Why\n\n> It is easy to search. 我们已经在用\n\n[a](https://a.b/c-d)\n"
)


@pytest.fixture
def with_adr(started):
    started.write(ADR, ADR_TEXT)
    started.git("tag", "-f", "base", started.commit())
    return started


@pytest.mark.parametrize(
    ("status", "lines"),
    [
        ("Accepted", ["Status changed Log as JSON", "Status: Proposed to Accepted"]),
        ("Partly superseded", ["Decision partly superseded Log as JSON", ADR]),
    ],
)
def test_a_change_of_status_is_named(with_adr, status, lines):
    with_adr.write(ADR, ADR_TEXT.replace("Proposed", status))
    assert shown(with_adr)[1:3] == lines


@pytest.mark.parametrize(
    ("old", "new", "is_edit"),
    [
        ("easy to", "easy\n> to", False),
        ("已经", "已\n> 经", False),
        ("\n\n", "\n\n\n", False),
        ("easy to", "easy-to", True),
        ("c-d", "cd", True),
    ],
)
def test_white_space_and_wrapping_are_no_edit(with_adr, old, new, is_edit):
    with_adr.write(ADR, ADR_TEXT.replace(old, new))
    assert changes(with_adr) == ([("decision-edited", "Log as JSON")] if is_edit else [])


def scoped(title, globs):
    return f"# {title}\n\nStatus: Accepted\n\n" + (f"Applies to: {globs}\n" if globs else "")


@pytest.mark.parametrize(("globs", "words"), [("`lib/`, `*.py`", "lib/, *.py"), ("", "no pattern")])
def test_a_change_of_patterns_is_named(repo, globs, words):
    repo.write(ADR, scoped("Log as JSON", "`src/`"))
    repo.git("tag", "base", repo.commit())
    repo.write(ADR, scoped("Log as JSON", globs))
    assert changes(repo) == [("decision-edited", "Log as JSON")]
    assert shown(repo)[1:4] == ["Patterns changed Log as JSON", f"Applies to: {words}", "Applied to: src/"]


def test_earlier_decisions_come_after_the_changes_and_those_beyond_five_are_folded(repo):
    for number in range(1, 8):
        repo.write(f"docs/adr/000{number}-a.md", scoped(f"Rule {number}", "`src/`"))
    repo.git("tag", "base", repo.commit())
    repo.write("src/a.py", "x")
    repo.write("docs/adr/0008-a.md", scoped("Log as JSON", ""))
    text = repo.guard("check", "--base", "base").stdout
    markdown = repo.guard("check", "--base", "base", "--format", "markdown").stdout
    for report in (text, markdown):
        assert report.index("Decision added") < report.index("Earlier decisions")
    html = pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES)
    visible, folded = html.split("<details><summary>And 2 more</summary>")
    assert (visible.count(">Rule "), folded.count(">Rule ")) == (5, 2)
    assert folded.endswith("</table>\n</details>\n")


@pytest.mark.parametrize("clock", ["git", "auto"])
def test_no_decision_is_listed_for_a_path_that_is_gone(repo, clock):
    repo.write(ADR, scoped("Log as JSON", "`src/`"))
    repo.write("docs/adr/0002-old.md", scoped("Keep it small", "`old/`"))
    repo.write("src/a.py", "a")
    repo.write("old/b.py", "b")
    repo.git("tag", "base", repo.commit())
    repo.git("mv", "src/a.py", "src/c.py")
    repo.git("rm", "old/b.py")
    repo.commit()
    applicable = repo.report("check", "--base", "base", "--clock", clock)["applicable"]
    assert [(each["path"], each["files"]) for each in applicable] == [(ADR, ["src/c.py"])]


def test_a_new_item_and_its_decision_link_to_the_commit(started):
    started.write(OUTLINE, started.read(OUTLINE) + "- Keys carry the tenant\n")
    started.guard("decide", KEY, "Keys [v2]", "--item", "tenant", "--item", "Linux", "--why", "No `<leaks>`. More.")
    assert changes(started) == [("item-added", "Keys carry the tenant"), ("decision-added", "Keys [v2]")]
    github = {"GITHUB_SERVER_URL": "https://github.com", "GITHUB_REPOSITORY": "o/r", "GITHUB_SHA": "abc"}
    markdown = started.guard("check", "--base", "base", "--format", "markdown", env=github).stdout
    html = pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES)
    link = f'<a href="https://github.com/o/r/blob/abc/{FOLDER}/decisions/D03-keys-v2.md">'
    assert re.findall("<td>(.*?)</td>", html) == [
        "Item added",
        f"Keys carry the tenant<br>Recorded in {link}D03-keys-v2.md</a>",
        "",
        "Decision added",
        f"{link}Keys [v2]</a>",
        "No &lt;leaks&gt;.",
    ]


@pytest.mark.parametrize(("more", "words"), [("", "No new record. It only shares words with"), ("Yes.", "Recorded in")])
def test_a_new_item_that_only_an_untouched_record_matches_has_no_new_record(started, more, words):
    note, text = f"{FOLDER}/notes/n.md", "Idle sessions last a week. Access tokens rotate daily.\n"
    started.write(note, text)
    started.git("tag", "-f", "base", started.commit())
    started.write(note, text + more)
    started.write(OUTLINE, started.read(OUTLINE) + "- Idle sessions last a week\n- Access tokens rotate daily\n")
    assert shown(started)[1:5] == [
        "Item added Idle sessions last a week",
        f"{words} {note}",
        "Item added Access tokens rotate daily",
        f"{words} {note}",
    ]


def test_an_adr_that_a_sparse_checkout_leaves_out_is_not_deleted(started):
    started.write("docs/adr/0001-a.md", "# 1. Log as JSON\n")
    started.git("tag", "-f", "base", started.commit())
    started.git("sparse-checkout", "set", ".discuss")
    assert not (started.path / "docs").exists()
    done = started.guard("check", "--base", "base", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["changes"]) == (2, [])


@pytest.mark.parametrize("clock", ["git", "auto"])
def test_a_decision_that_is_emptied_is_deleted(started, clock):
    started.write(f"{FOLDER}/decisions/D01-use-redis.md", "")
    assert ("decision-deleted", "Use Redis") in changes(started, clock)
