"""The rule merge-conflict."""

import pytest

from discuss_guard.rules import merge_conflict, run_rules
from helpers import confirmed
from in_memory import discussion

CONFLICT = "<" * 7 + " HEAD\n- A\n" + "=" * 7 + "\n- B\n" + ">" * 7 + " other\n"


def places(*args):
    findings = run_rules(discussion(*args), [merge_conflict.RULE])
    return [(finding.path.rpartition("/")[2], finding.line, finding.severity) for finding in findings]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_markers_in_an_outline_or_a_record_are_an_error(line_end):
    text = (confirmed("Use Redis") + CONFLICT).replace("\n", line_end)
    assert places(text, {"notes/n.md": text}) == [("n.md", 6, "error"), ("outline.md", 6, "error")]


def test_one_forgotten_marker_is_enough():
    assert places(confirmed("Use Redis") + CONFLICT.splitlines()[-1]) == [("outline.md", 6, "error")]


@pytest.mark.parametrize("text", ["Heading\n=======\n", f"```\n{CONFLICT}```\n", f"Git writes `{'<' * 7} HEAD`.\n"])
def test_what_only_looks_like_a_marker_is_none(text):
    assert places(text) == []


def test_markers_in_a_staged_adr_refuse_the_commit(repo):
    repo.write("docs/adr/0001-a.md", f"# A\n\n{CONFLICT}")
    repo.git("add", ".")
    assert repo.rules("--staged") == ["merge-conflict"]
