"""Setting a decision's status and its patterns changes nothing else."""

import pytest

from discuss_guard.decisions.edits import with_status
from discuss_guard.decisions.pattern_edits import with_patterns
from discuss_guard.decisions.status import Status
from discuss_guard.markdown.document import Document


@pytest.mark.parametrize(
    ("old", "status", "neighbour", "new"),
    [
        ("Proposed", Status.CONFIRMED, "Draft", "Accepted"),
        ("PROPOSED", Status.CONFIRMED, "Approved by ops", "APPROVED"),
        ("accepted", Status.RETIRED, "Accepted", "deprecated"),
        ("Accepted", Status.RETIRED, "obsolete", "Obsolete"),
        ("Proposed, ask ops", Status.REJECTED, "Accepted", "Rejected (was Proposed, ask ops)"),
        ("已接受", Status.RETIRED, "Obsolete", "已废弃"),
    ],
)
def test_a_status_is_set_in_the_logs_own_word(old, status, neighbour, new):
    form = "# T\n\n- Status: {}\n"
    assert with_status(Document(form.format(old)), status, [Document(form.format(neighbour))]) == form.format(new)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("old", "replaced", "removed"),
    [
        (
            "# T\n\n- Applies to: `x/`\n- Owner: me\n",
            "# T\n\n- Applies to: `a/`, `*.c`\n- Owner: me\n",
            "# T\n\n- Owner: me\n",
        ),
        ("# T\n\n**Files:** x/*\n\nText\n", "# T\n\n**Files:** `a/`, `*.c`\n\nText\n", "# T\n\nText\n"),
        ("# T\n\nFiles:\n* `x/`\n* `y/`\n\nText\n", "# T\n\nFiles:\n* `a/`\n* `*.c`\n\nText\n", "# T\n\nText\n"),
        ("# T\n\nText\n", "# T\n\n- Applies to: `a/`, `*.c`\n\nText\n", "# T\n\nText\n"),
        ("---\nfiles: [x/] # c\n---\n", '---\nfiles: ["a/", "*.c"] # c\n---\n', "---\nfiles: [] # c\n---\n"),
        ("---\nfiles:\n  - x/\n---\n", '---\nfiles:\n  - "a/"\n  - "*.c"\n---\n', "---\nfiles: []\n---\n"),
        (
            "---\naffects:\n- type: path\n  pattern: x/**\n- type: package\n  pattern: redis\nid: 1\n---\n",
            '---\naffects:\n- type: package\n  pattern: redis\n- {type: path, pattern: "**/a/**"}\n'
            '- {type: path, pattern: "**/*.c"}\nid: 1\n---\n',
            "---\naffects:\n- type: package\n  pattern: redis\nid: 1\n---\n",
        ),
    ],
)
def test_patterns_are_replaced_in_their_own_form(old, replaced, removed, line_end):
    document = Document(old.replace("\n", line_end))
    assert with_patterns(document, ["a/", "*.c"], []) == replaced.replace("\n", line_end)
    assert with_patterns(document, [], []) == removed.replace("\n", line_end)


def test_adrkits_other_entries_stay_in_a_list_in_brackets():
    form = "---\naffects: [{type: api, pattern: /v1}, {type: path, pattern: %s}]\n---\n"
    assert with_patterns(Document(form % "x/y"), ["/a.py"], []) == form % '"a.py"'
