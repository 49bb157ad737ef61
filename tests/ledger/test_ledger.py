"""The state of each confirmed item."""

import pytest

from discuss_guard.outline.items import Item, pair_items
from discuss_guard.text.terms import terms_of
from helpers import confirmed
from in_memory import FOLDER, discussion, states

RECORD = "decisions/D01-store.md"
WAIVERS = "notes/acknowledged.md"
ADR = "../../../docs/adr/0001-store.md"
OTHERS = "../other/decisions/D04-store.md"
UNRELATED = "# Title\n\nSomething else entirely.\n"


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("Use Redis for the cache", {"redis", "cache"}),
        ("ＴＴＬ is 5 minutes (D03, #R2) [here](a/b.md)", {"ttl", "5", "minutes", "here"}),
        ("S3 from 2026-03-01, v1.2", {"s3", "2026-03-01", "v1", "2"}),
        ("使用Redis做缓存", {"redis", "做缓", "缓存"}),
        ("Größe, कैश", {"grösse", "कैश"}),
    ],
)
def test_terms(text, terms):
    assert terms_of(text) == terms


@pytest.mark.parametrize(
    ("link", "name"),
    [
        (f"[a]({RECORD}#why)", RECORD),
        ("[a](<notes/my note.md>)", "notes/my note.md"),
        ("[a](notes/my%20note.md)", "notes/my note.md"),
        ("[a](notes\\my note.md)", "notes/my note.md"),
        (f"\n  - see [a]({RECORD})", RECORD),
        ("[[D01-store]]", RECORD),
        ("[[decisions/d01-store.md#why|why]]", RECORD),
        (f"[a]({OTHERS})", OTHERS),
        ("[[D04-store]]", OTHERS),
        (f"[a]({ADR})", ADR),
        ("[a](/docs/adr/0001-store.md)", ADR),
        ("[[0001-store]]", ADR),
    ],
)
def test_a_link_counts_if_its_record_says_something(link, name):
    outline = confirmed(f"Use Redis {link}")
    (entry,) = discussion(outline, {name: UNRELATED}).ledger.entries
    assert (entry.state, entry.record.rpartition("/")[2]) == ("linked", name.rpartition("/")[2])
    assert states(outline, {name: "# Use Redis\n"}) == states(outline) == ["unrecorded"]


@pytest.mark.parametrize(
    "name", [WAIVERS, "outline.md", "draft.md", "../../../docs/adr/template.md", "../../../src/a.md"]
)
def test_a_link_to_what_is_no_record_does_not_count(name):
    assert states(confirmed(f"Use Redis [a]({name})"), {name: confirmed(f"Use Redis [a]({name})")}) == ["unrecorded"]


@pytest.mark.parametrize(
    "text",
    [
        "# Use Redis\n",
        "Use Redis\n=========\n\n## Why\n",
        "# Use Redis\n\n**Status**: ✅ Confirmed\n**Decision Time**: #R4\n[Back](../outline.md)\n\n---\n",
        "---\nstatus: accepted\ntitle: Use Redis\n---\n# Use Redis\n## Status\n\nAccepted\n\n<!-- Why Redis? -->\n",
        "# Use Redis\n\n| Field | Value |\n|---|---|\n| Status | Accepted |\n\nSpec: https://example.invalid/redis\n",
        "# Use Redis\n\nDate: 2026-01-30\n\n## Why\n\nThe reason\n",
    ],
)
def test_a_record_with_only_headings_fields_or_the_placeholder_records_nothing(text):
    assert states(confirmed("Use Redis"), {RECORD: text}) == ["unrecorded"]
    assert states(confirmed("Use Redis"), {RECORD: f"{text}\n## More\n\nWe run it.\n"}) == ["matched"]


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("alpha beta gamma", "matched"),
        ("alpha beta", "unrecorded"),
        ("# alpha\n## beta\ngamma", "matched"),
        ("## One\nalpha beta\n## Two\ngamma delta", "unrecorded"),
        ("```\n# alpha\n# beta\n# gamma\n```", "matched"),
    ],
)
def test_35_percent_of_the_terms_must_stand_in_one_section(text, state):
    assert states(confirmed("alpha beta gamma delta\n  - epsilon zeta eta"), {"notes/n.md": text}) == [state]


def test_only_the_discussions_own_records_match():
    assert states(confirmed("Use Redis"), {OTHERS: "Redis", ADR: "Redis", WAIVERS: "Redis"}) == ["unrecorded"]


def test_a_quoted_item_speaks_for_no_similar_one_and_survives_a_rewording():
    record = {RECORD: "# TTL is 5 minutes\n\n## Decision\n\n- TTL is 5 minutes\n\n## Why\n\nPrices move.\n"}
    assert states(confirmed("TTL is 5 minutes", "Session TTL is 30 minutes"), record) == ["matched", "unrecorded"]
    assert states(confirmed("The TTL: 5 minutes"), record) == ["matched"]


def test_a_quoting_record_matches_only_what_it_quotes():
    text = (
        "# Keep sessions in Redis\n\n- Status: Confirmed\n- Date: 2026-01-30\n\n## Decision\n\n- TTL is 5 minutes\n\n"
    )
    outline = confirmed("TTL is **5 minutes**.", "Sessions in Redis", "Prices move hourly", "Its TTL is 5 minutes too")
    assert states(outline, {RECORD: f"{text}## Why\n\nPrices move hourly.\n"}) == ["matched", *["unrecorded"] * 3]
    assert states(outline, {RECORD: f"{text}## Context\n\nPrices move hourly.\n"}) == ["matched"] * 4


def test_the_nearest_record_has_the_most_terms():
    records = {RECORD: "alpha", "notes/n.md": "alpha beta"}
    (entry,) = discussion(confirmed("alpha beta gamma delta epsilon zeta eta"), records).unrecorded
    assert entry.nearest_record == f"{FOLDER}/notes/n.md"


def test_a_waiver_needs_equal_terms_and_a_bare_line_waives_nothing():
    outline = confirmed("Redis, for the cache", "Redis for sessions", "Plan A is default", "Plan B is default")
    named = "- 2026-01-30: Facts\n  - Use Redis for cache\n  - Plan A is default\n"
    assert states(outline, {WAIVERS: named}) == ["waived", "unrecorded", "waived", "unrecorded"]
    assert set(states(outline, {WAIVERS: "- 2026-01-30: Not yet\n  - (no items)\n"})) == {"unrecorded"}
    assert set(states(outline, {WAIVERS: "- 2026-01-30: Not yet\n"})) == {"unrecorded"}


@pytest.mark.parametrize(
    ("earlier", "now", "new"),
    [
        (["TTL is 5 minutes"], ["The TTL stays at 5 minutes for now"], []),
        (["Use Redis"], ["Use Postgres"], ["Use Postgres"]),
        (["使用缓存"], ["使用队列"], ["使用队列"]),
        (["Redis cache"], ["Redis cache", "Redis cache warming"], ["Redis cache warming"]),
        (["1 | a"], ["2 | a (D01)"], []),
    ],
)
def test_an_item_is_new_unless_it_equals_an_earlier_one_or_rewords_one_that_is_gone(earlier, now, new):
    items = [Item(1, text) for text in now]
    pairs = pair_items([Item(1, text) for text in earlier], items)
    assert [item.text for item in items if item not in pairs] == new


def test_a_waiver_does_not_pass_to_the_opposite_of_its_item():
    assert states(confirmed("Log passwords"), {WAIVERS: "- 2026-01-30: Policy\n  - Do not log passwords\n"}) == [
        "unrecorded"
    ]


def test_a_quoted_item_that_looks_like_a_field_is_text():
    assert states(confirmed("Owner: ops"), {RECORD: "# T\n\n## Decision\n\n- Owner: ops\n"}) == ["matched"]


LONG = "Keys carry the id of the tenant and of the region"


def test_a_wrapped_waiver_or_quote_stands_for_its_own_item_only():
    outline = confirmed(LONG, "Keys carry the id of the tenant")
    wrapped = LONG.replace(" and ", "\n    and ")
    assert states(outline, {WAIVERS: f"- 2026-01-30: A\n  fact\n  - {wrapped}\n"}) == ["waived", "unrecorded"]
    assert states(outline, {RECORD: f"# T\n\n## Decision\n\n- {wrapped}\n"}) == ["matched", "unrecorded"]


@pytest.mark.parametrize("date", ["2026-01-30", "2026-01-30 (only the items below)"])
@pytest.mark.parametrize(
    "rest", ["  <!-- - Use Redis -->", "<!-- - Use Redis -->", "  1. Use Redis", " - Use Redis", "  - ~~Use Redis~~"]
)
def test_an_entry_whose_sub_bullet_is_spoiled_waives_nothing(date, rest):
    assert states(confirmed("Use Redis", "Later"), {WAIVERS: f"- {date}: A fact\n{rest}\n"}) == ["unrecorded"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "- 2026-01-30 (only the items below): A fact\n",
        "<!--\n- 2026-01-30: A fact\n  - Use Redis\n-->\n",
        "```\n- 2026-01-30: An example\n```\n",
        "- ~~2026-01-30: A fact~~\n",
    ],
)
def test_an_emptied_or_hidden_entry_waives_nothing(text):
    assert states(confirmed("Use Redis"), {WAIVERS: text}) == ["unrecorded"]


def test_code_is_neither_a_comment_nor_a_link():
    assert states(confirmed("Use Redis"), {RECORD: "# Escape `<!--`\n\nUse Redis.\n"}) == ["matched"]
    assert states(confirmed("Name them `[[D01-store]]`"), {RECORD: UNRELATED}) == ["unrecorded"]


def test_a_sentence_right_below_a_field_is_text():
    assert states(confirmed("Use Redis"), {RECORD: "Status: Confirmed\nWe run Redis already.\n"}) == ["matched"]
