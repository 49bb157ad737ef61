"""What a change does to the decisions, as a reviewer sees it."""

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


def test_decide_reverse_get_reminded_supersede_and_see_it_marked(started):
    started.write(OUTLINE, started.read(OUTLINE).replace("- Use Redis", "- Use Postgres"))
    reminder = started.hook()["reason"]
    assert 'records "Use Redis"' in reminder
    assert started.rules("--base", "base") == ["outdated-record"]
    (command,) = filled_in_commands(reminder, "decide")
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
    assert "Item added           Use Postgres (Recorded in D03-use-postgres.md)" in done.stdout


def test_a_rename_and_a_rewording_are_no_changes_and_an_edit_is_one(started):
    started.git("mv", f"{FOLDER}/decisions/D01-use-redis.md", f"{FOLDER}/decisions/D09-store.md")
    started.write(OUTLINE, started.read(OUTLINE).replace("Runs on Linux", "It runs on Linux only"))
    assert changes(started) == []
    assert "no decision" in started.guard("check", "--base", "base", "--format", "markdown").stdout
    started.write(f"{FOLDER}/decisions/D09-store.md", "# Use Redis\n\nA better reason.\n")
    started.write("docs/adr/0001-a.md", "# 1. Log as JSON\n")
    assert changes(started) == [("decision-edited", "Use Redis"), ("decision-added", "Log as JSON")]


@pytest.mark.parametrize("clock", ["git", "auto"])
def test_deleting_the_last_discussion_shows_its_decisions(started, clock):
    started.git("rm", "-r", FOLDER)
    started.git("clean", "-fdx")
    assert changes(started, clock) == [("decision-deleted", "Use Redis"), ("decision-deleted", "Encrypt at rest")]


def test_in_markdown_items_and_reasons_stay_text(started):
    hostile = "<img src=x> | [a](b) @team `c`"
    started.write(OUTLINE, started.read(OUTLINE) + f"- `` {hostile} ``\n")
    started.guard("ack", KEY, "--reason", hostile)
    assert ("item-waived", hostile) in changes(started)
    markdown = started.guard("check", "--base", "base", "--format", "markdown").stdout
    html = pyromark.html(markdown, options=pyromark.Options.ENABLE_TABLES)
    assert html.count("<td>") == 6
    assert html.count("&lt;img src=x&gt; | [a](b) @<!---->team `c`") == 3
