"""An old decision is marked as superseded only if it then reads as intended."""

import pytest

from discuss_guard.recording import supersede
from helpers import assert_refused

OLD = "docs/adr/0001-a.md"


def assert_superseding_is_refused(repo, text):
    repo.write(OLD, text)
    before = repo.files()
    assert_refused(repo.guard("decide", "--adr", "B", "--supersedes", OLD, "--why", "b"), OLD, "by hand")
    assert repo.files() == before


@pytest.mark.parametrize("status", ["Accepted, see [B](0002-b.md)", "Superseded"])
def test_an_edit_that_loses_the_status_or_the_link_is_refused(repo, monkeypatch, status):
    monkeypatch.setattr(supersede, "with_superseded_status", lambda *_, **__: f"# A\n\nStatus: {status}\n")
    assert_superseding_is_refused(repo, "# A\n\nStatus: Accepted\n")


@pytest.mark.parametrize("front_matter", ["{status: accepted}", "status: &first accepted\nwas: *first"])
def test_an_edit_that_breaks_the_front_matter_is_refused(repo, front_matter):
    assert_superseding_is_refused(repo, f"---\n{front_matter}\n---\n# A\n")


def test_a_decision_that_another_supersedes_is_refused_whatever_its_own_status(repo):
    repo.write(OLD, "# A\n\nStatus: Accepted\n")
    repo.write("docs/adr/0002-c.md", "# C\n\nSupersedes: [A](0001-a.md)\n")
    assert_refused(repo.guard("decide", "--adr", "B", "--supersedes", OLD, "--why", "b"), "superseded already")
