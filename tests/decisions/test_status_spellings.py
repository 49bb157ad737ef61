"""What a status means, wherever and however it is written."""

import pytest

from discuss_guard.decisions.read import read_decision
from discuss_guard.decisions.status import status_word
from discuss_guard.markdown.document import Document

MEANINGS = {
    "confirmed": [
        *("Accepted", "Active", "Done (reviewed)", "Proposed → Accepted with changes", "Draft -> Accepted"),
        *("Proposed 2024-01-01, accepted 2024-02-01", "Rejected, later accepted", "Accepted (proposed 2024-01-01)"),
        *("Accepted (pending implementation)", "Accepted; deprecated calls stay until June", "提议 → 已接受"),
        *("Accepted (rejected: Postgres)", "Accepted, replaced by hand where needed", "Accepted (not superseded)"),
    ],
    "proposed": [
        *("RFC", "In review", "WIP", "Deferred", "on-hold", "Parked", "Research", "Informational", "Needs review"),
        *("Not yet decided", "To be approved", "Proposed (not implemented)", "待定"),
    ],
    "rejected": [
        *("Dropped", "Discarded", "Abandoned", "Withdrawn", "2024-01-01 Rejected", "2024-01-01 - Rejected"),
        *("Not accepted", "Proposed => Rejected", "Rejected (accepted 2020-01-01)", "Proposed, rejected by the board"),
    ],
    "retired": [
        *("Deprecated", "Obsolete", "Reverted", "No longer applies", "Accepted → Deprecated", "已废弃"),
        *("Accepted, then reverted", "Accepted (deprecated 2025-01-01)", "Accepted but deprecated"),
        *("Accepted 2023-01-01\nDeprecated 2024-01-01", "Accepted, now deprecated in favour of ADR-5"),
    ],
    "superseded": ["Accepted → Superseded by ADR-2", "Superseded by ADR-2 (now accepted)", "Replaced by ADR-2"],
    "partly-superseded": ["Accepted, the retry part superseded by ADR-2", "Partially replaced by ADR-2"],
    "other": ["Living document", "Noted", "OpenAPI", "Partially deprecated"],
}


def read(text):
    return read_decision(Document(text))


@pytest.mark.parametrize(("value", "status"), [(value, status) for status in MEANINGS for value in MEANINGS[status]])
def test_a_status_means_its_last_state(value, status):
    assert read(f"# T\n\nStatus: {value}\n").status == read(f"# T\n\n## Status\n\n{value}\n").status == status


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("## Status\n\nAccepted 2023-01-01\n\nDeprecated 2024-01-01", "retired"),
        ("## Status\n\n- 2024-01-01 Deprecated\n- 2023-01-01 Accepted", "retired"),
        ("## Status\n\nRejected 2023-01-01\n\nAccepted 2024-01-01", "confirmed"),
        ("## Status\n\nProposed\n\nAccepted", "confirmed"),
        ("## Status\n\nAccepted\n\nProposed by the platform team.\n\nRejected options are below.", "confirmed"),
        ("## Status\n\n- [x] Accepted\n- [ ] Deprecated", "confirmed"),
        ("Status - Rejected", "rejected"),
        ("- Status — Rejected", "rejected"),
        ("State: Rejected", "rejected"),
        ("## State\n\nOpen connections are kept.", None),
        ("State: draft\n\nStatus: Accepted", "confirmed"),
        ("> [!WARNING]\n> Superseded by ADR-9\n\nStatus: Accepted", "superseded"),
        ("> **Note:** This decision has been superseded by [9](0009-a.md).", "superseded"),
        ("> [!NOTE]\n> Partially superseded by ADR-9", "partly-superseded"),
        ("> ⚠️ **Deprecated**\n\n## Status\n\nAccepted", "retired"),
        ("> Deprecated calls stay until June.", None),
        ("## Context\n\n> Deprecated", None),
    ],
)
def test_where_else_a_status_stands(text, status):
    decision = read(f"# T\n\n{text}\n")
    assert decision.status == status
    assert bool(decision.superseded_by) == ("superseded" in str(status))


@pytest.mark.parametrize(
    ("text", "whole", "part"),
    [
        ("Supersedes [1](a.md)", 1, 0),
        ("**Supersedes [1](a.md)**", 1, 0),
        ("**Supersedes** [1](a.md)", 1, 0),
        ("Supersedes [1. Partial indexes only](a.md)", 1, 0),
        ("Partially supersedes [ADR 1](a.md)", 0, 1),
        ("- Partly supersedes: ADR-1", 0, 1),
        ("Supersedes: [1](a.md) (the retries only)", 0, 1),
        ("Supersedes: section 2 of [1](a.md)", 0, 1),
        ("Status: Accepted, partially supersedes ADR-1", 0, 1),
        ("---\nlinks:\n  - {kind: supersedes, target: 1}\n  - {kind: amends, target: 3}\n---", 1, 0),
        ("---\nrelations:\n  - type: partially-supersedes\n    target: ADR-0001\n---", 0, 1),
    ],
)
def test_what_it_supersedes(text, whole, part):
    decision = read(text)
    assert (len(decision.supersedes), len(decision.partly_supersedes)) == (whole, part)


@pytest.mark.parametrize(
    ("entry", "status", "number"),
    [
        ("{type: partially-superseded-by, target: ADR-0056}", "partly-superseded", 56),
        ("{kind: supersededby, target: 2}", "superseded", 2),
    ],
)
def test_an_entry_in_front_matter_reads_as_a_field(entry, status, number):
    decision = read(f"---\nstatus: accepted\nlinks:\n  - {entry}\n---\n# T\n")
    assert (decision.status, decision.superseded_by[0].id.number) == (status, number)


@pytest.mark.parametrize(
    ("value", "word"),
    [
        *(("✅ accepted", "Accepted"), ("Accepted → Deprecated", "Deprecated"), ("Done (reviewed)", "Done")),
        *(("No longer applies", "No longer applies"), ("In review since May 3", "In review"), ("Live", "Live")),
        ("Replaced by ADR-2", "Superseded"),
    ],
)
def test_people_are_shown_the_records_word(value, word):
    decision = read(f"Status: {value}")
    assert status_word(decision.status, decision.status_text) == word
