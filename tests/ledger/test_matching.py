"""When a record in prose states an item."""

import pytest

from helpers import confirmed
from in_memory import FOLDER, discussion, states

DECISION = "decisions/D01-sessions.md"
NOTE = "notes/ideas.md"
SESSIONS = "# Cache sessions in Redis\n\n## Decision\n\nWe cache sessions in Redis.\n\n"


def state(item, records):
    (only,) = states(confirmed(item), records)
    return only


@pytest.mark.parametrize(
    "lost",
    [
        "## Alternatives rejected\n\nPostgres is too slow.",
        "## Considered options\n\n### Postgres\n\nToo slow.",
        "## Alternatives\n\n- Use Postgres",
        "**Alternatives considered**\n\n- Memcached\n- Postgres",
        "Other options:\n\n| Store | Flaw |\n|---|---|\n| Postgres | slow |",
        "Rejected: Postgres, which is too slow.",
        "- Stores\n  - Rejected: Postgres",
    ],
)
def test_an_option_that_lost_matches_nothing(lost):
    record = {DECISION: f"{SESSIONS}{lost}\n\n## Consequences\n\n- We run Sentinel.\n"}
    outline = confirmed("Use Redis", "Run Sentinel", "Use Postgres", "Drop Redis", "Do not cache sessions")
    assert states(outline, record) == ["matched"] * 2 + ["unrecorded"] * 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("## Open questions\n\n- Whether to encrypt the nightly backups at rest", "unrecorded"),
        ("## Open questions\n\n### Resolved\n\nWe encrypt the nightly backups at rest.", "matched"),
        ("Should we encrypt the nightly backups at rest?", "unrecorded"),
        ("We encrypt the nightly backups at rest. Who has the key?", "matched"),
        ("Should we encrypt the nightly backups at rest? Yes.", "matched"),
    ],
)
def test_an_open_question_matches_nothing(text, expected):
    assert state("Encrypt nightly backups at rest", {NOTE: f"# Storage\n\n{text}\n"}) == expected


def test_a_title_about_alternatives_does_not_hide_the_decision_below_it():
    record = {DECISION: "# Alternatives to Redis\n\nKeyDB is one.\n\n## Decision\n\nWe run Valkey.\n"}
    assert states(confirmed("Use Valkey", "Use KeyDB"), record) == ["matched", "unrecorded"]


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        ("Cache sessions in Redis", "matched"),
        ("Cache prices in Redis", "unrecorded"),
        ("Cache sessions in Redis for a day", "matched"),
    ],
)
def test_an_item_of_three_terms_needs_them_all(item, expected):
    assert state(item, {DECISION: SESSIONS}) == expected


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("TODO: look at Kafka and gRPC some day", "unrecorded"),
        ("# Ideas\n\n- Use Kafka", "unrecorded"),
        ("# Queues\n\n## Kafka\n\nWe run it already.", "matched"),
    ],
)
def test_a_note_states_a_short_item_only_in_a_heading(note, expected):
    assert state("Use Kafka", {NOTE: note}) == expected


@pytest.mark.parametrize(
    ("item", "text", "expected"),
    [
        ("Do not cache sessions", "We cache sessions. We do not cache passwords.", "unrecorded"),
        ("Don't cache passwords", "We cache sessions. We do not cache passwords.", "matched"),
        ("Never cache passwords", "We cache sessions. We do not cache passwords.", "matched"),
        ("Cache passwords", "We cache sessions. We do not cache passwords.", "unrecorded"),
        ("Cache sessions", "We cache sessions. We do not cache passwords.", "matched"),
        ("Do not log request bodies in production", "Production logs all request bodies.", "unrecorded"),
        ("Use Postgres", "We run Redis instead of Postgres.", "unrecorded"),
        ("Use Redis, not Postgres", "We run Redis rather than Postgres.", "matched"),
        ("Use Redis, not Postgres", "We run Postgres, not Redis.", "unrecorded"),
        ("Use Redis, not Postgres", "We run Redis. Postgres was slow.", "matched"),
        ("Use Redis, not Postgres", "We run Redis and Postgres.", "unrecorded"),
        ("Cache reads, but do not cache slow writes", "Reads are kept. We do not cache slow writes.", "matched"),
        ("不缓存用户会话", "我们缓存用户会话。", "unrecorded"),
        ("不缓存用户会话", "我们不缓存用户会话。", "matched"),
    ],
)
def test_an_item_does_not_match_its_opposite(item, text, expected):
    assert state(item, {DECISION: f"# Policy\n\n{text}\n"}) == expected


def test_the_record_that_agrees_wins_over_an_earlier_one_that_contradicts():
    records = {DECISION: SESSIONS, "decisions/D02-no-cache.md": "# Policy\n\nWe do not cache sessions.\n"}
    (entry,) = discussion(confirmed("Do not cache sessions"), records).ledger.entries
    assert (entry.state, entry.record) == ("matched", f"{FOLDER}/decisions/D02-no-cache.md")
