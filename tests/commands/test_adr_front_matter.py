"""An ADR has the front matter of its log, through `decide --adr`, `revise` and `renumber`."""

import datetime

import pytest
import yaml

from discuss_guard.decisions.edits import with_status, with_superseded_status
from discuss_guard.decisions.read import read_decision
from discuss_guard.decisions.status import Status
from discuss_guard.markdown.document import Document

TODAY = datetime.date.today()
OLD, NEW = "docs/adr/0001-old.md", "docs/adr/0002-new.md"
ADRKIT = """\
---
schemaVersion: 0.1.0
id: "0001"
title: "Old"
status: accepted
date: 2026-01-30
deciders: ["@ann"]
scope: org
affects: []
---

# ADR-0001: Old

Text
"""


@pytest.fixture
def log(repo, monkeypatch):
    monkeypatch.setenv("GIT_AUTHOR_EMAIL", "me@example.com")
    repo.write(OLD, ADRKIT)
    return repo


def run(repo, *arguments):
    result = repo.guard(*arguments)
    assert result.returncode == 0, result.stderr


def keys(repo, path):
    return yaml.safe_load(repo.read(path).split("---")[1])


def test_adrkit_gets_ids_patterns_and_a_decider(log):
    run(log, "decide", "--adr", "New", "--supersedes", OLD, "--applies-to", "src/db/", "--why", "Cheaper")
    assert keys(log, NEW) == {
        "schemaVersion": "0.1.0",
        "id": "0002",
        "title": "New",
        "status": "accepted",
        "date": TODAY,
        "deciders": ["me@example.com"],
        "affects": [{"type": "path", "pattern": "src/db/**"}],
        "supersedes": ["0001"],
    }
    marked = ADRKIT.replace("accepted", 'superseded\nsupersededBy: "0002"')
    assert log.read(OLD) == marked.replace("Text", "Superseded by [ADR-0002](0002-new.md)\n\nText")


def test_a_proposal_gets_its_decider_when_it_is_accepted(log):
    run(log, "decide", "--adr", "New", "--proposed", "--why", "Cheaper")
    assert keys(log, NEW)["deciders"] == []
    run(log, "revise", NEW, "--status", "accepted")
    assert keys(log, NEW)["deciders"] == ["me@example.com"]


def test_a_title_that_adrkit_rejects_is_refused(log):
    assert "3 to 120 characters" in log.guard("decide", "--adr", "S3", "--why", "Cheaper").stderr
    assert list(log.files()) == [OLD]


def test_renumber_follows_the_ids_in_other_adrs(log):
    run(log, "decide", "--adr", "New", "--supersedes", OLD, "--why", "Cheaper")
    run(log, "renumber", NEW, "--to", "7")
    assert keys(log, OLD)["supersededBy"] == "0007"
    run(log, "renumber", OLD, "--to", "3")
    assert [keys(log, "docs/adr/0007-new.md")[key] for key in ("id", "supersedes")] == ["0007", ["0003"]]


@pytest.mark.parametrize(("renumbered", "successor"), [(NEW, "0003"), ("docs/adr/0002-twin.md", "0002")])
def test_a_shared_number_changes_only_where_it_means_that_adr(log, renumbered, successor):
    run(log, "decide", "--adr", "New", "--supersedes", OLD, "--why", "Cheaper")
    log.write("docs/adr/0002-twin.md", ADRKIT.replace("0001", "0002"))
    run(log, "renumber", renumbered)
    assert keys(log, OLD)["supersededBy"] == successor


def test_a_key_that_the_log_lacks_goes_in_the_body(repo):
    repo.write(OLD, "---\nnumber: 1\ntitle: Old\nstatus: accepted\nauthor: Ann\n---\n\n# 1. Old\n")
    repo.write("docs/adr/0002-note.md", "# A note with no status\n")
    run(repo, "decide", "--adr", "New", "--applies-to", "src/", "--why", "Cheaper")
    assert repo.read("docs/adr/0003-new.md").startswith(
        f'---\nnumber: 3\ntitle: "New"\nstatus: accepted\n---\n\n# 3. New\n\n- Date: {TODAY}\n- Applies to: `src/`\n'
    )


def test_a_partly_superseded_adrkit_record_keeps_its_keys_and_can_be_retired():
    partly = with_superseded_status(Document(ADRKIT), "[2](0002-new.md)", is_partly=True)
    assert partly == ADRKIT.replace("Text", "Partly superseded by [2](0002-new.md)\n\nText")
    assert read_decision(Document(partly)).status is Status.PARTLY_SUPERSEDED
    assert read_decision(Document(with_status(Document(partly), Status.RETIRED, []))).status is Status.RETIRED


def test_a_successor_outside_adrkits_log_is_named_only_in_the_body():
    marked = Document(with_superseded_status(Document(ADRKIT), "[D02](../../d/D02-a.md)"))
    assert marked.front_matter_text == Document(ADRKIT.replace("accepted", "deprecated")).front_matter_text
    assert read_decision(marked).status is Status.SUPERSEDED
