"""A decision's fields, in the forms that people write, and marking one as superseded."""

import pytest
import yaml

from discuss_guard.decisions.edits import with_superseded_status
from discuss_guard.decisions.ids import DecisionId
from discuss_guard.decisions.read import read_decision
from discuss_guard.decisions.status import Reference
from discuss_guard.markdown.document import Document, parse
from fuzzing import mutants

STATUS_FORMS = [
    "# T\n\n**Status**: {}  \n**Date**: 2026-01-30\n",
    "# T\n\n**状态**：{}\n",
    "# T\n\n> Round: R2 | Status: {} | Date: 2026-01-30\n",
    "# T\n\n- **Status:** {} <!-- or rejected -->\n",
    "# T\n\n## Status\n\n{}\n\n## Context\n",
    "# T\n\n## 📌 Status: {}\n",
    "# T\n\n| | |\n|-|-|\n| **Status** | {} |\n",
    "# T\n\n| Date | Status |\n|---|---|\n| 2026-01-30 | {} |\n",
    "---\nstatus: {}\n---\n# T\n",
    '---\nstatus: "{}"\n---\n# T\n',
]


def read(text):
    return read_decision(Document(text))


@pytest.mark.parametrize(
    "text",
    [
        *("# Use `Redis`", "# D01: Use Redis", "# D01：Use Redis", "# 4. Use Redis", "# ADR-0001 — Use Redis"),
        *("Use Redis\n=====", "---\ntitle: 'Use Redis'\n---\n## Context", "```\n# No\n```\n## Use Redis"),
    ],
)
def test_title(text):
    assert read(text).title == "Use Redis"


@pytest.mark.parametrize(
    ("text", "title"), [("# 2.4 GHz only", "2.4 GHz only"), ("## Status\nDraft", None), ("", None)]
)
def test_what_is_no_id_and_no_title(text, title):
    assert read(text).title == title


@pytest.mark.parametrize("form", STATUS_FORMS)
def test_where_the_status_stands(form):
    assert read(form.format("Accepted")).status == "confirmed"


@pytest.mark.parametrize(
    ("value", "status"),
    [
        *(
            (value, "confirmed")
            for value in ("✅ Confirmed (Final)", "[Approved]", "已确认", "Accepted, supersedes D01")
        ),
        *((value, "proposed") for value in ("Proposed", "🟡 Pending", "draft")),
        *((value, "superseded") for value in ("⚠️ SUPERSEDED", "Superceded", "~~Accepted~~ Superseded", "已被取代")),
        *(
            (value, "confirmed")
            for value in ("已通过", "已确认（已取代 D01）", "Accepted. Redis was replaced by Valkey")
        ),
        ("Partially Superseded", "partly-superseded"),
        ("Rejected - too slow", "rejected"),
        ("⏸️ Deferred", "proposed"),
    ],
)
def test_what_the_status_says(value, status):
    assert read(f"# T\n\nStatus: {value}\n").status == status


def test_prose_and_code_are_no_fields():
    decision = read("# T\n\nThis does not supersede D01. Its status: odd.\n\n```yaml\nstatus: draft\n```\n")
    assert (decision.status, decision.supersedes) == (None, [])


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("**Decision Date**: R5 (2026-01-28)", "2026-01-28"),
        ("**决策时间**：2026-01-28 10:00", "2026-01-28"),
        ("## Date\n2026-01-28", "2026-01-28"),
        ("**Decision Time**: #R4\n\nWe met on 2026-01-28.", None),
    ],
)
def test_date(text, date):
    assert read(text).date == date


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("> **Status**: 📁 Historical (Superseded by D09 → D10)", Reference(id=DecisionId("D", 9))),
        (
            "Status: Superseded\n**Superseded By**: [D07: X](../b/D01-x.md) (2026-01-28)",
            Reference(link="../b/D01-x.md"),
        ),
        ("## Status\n\nSuperceded by [5. X](0005-x.md)", Reference(link="0005-x.md")),
        ("## Status\n\nAccepted\n\nSuperseded by [[0005-x]]", Reference(wiki_page="0005-x")),
        ("---\nstatus: superseded by ADR-0123\n---", Reference(id=DecisionId("ADR", 123))),
    ],
)
def test_successor(text, first):
    assert (read(text).status, read(text).superseded_by[0]) == ("superseded", first)


@pytest.mark.parametrize(
    ("value", "numbers"), [("D01, D02 and D04", [1, 2, 4]), ("None (D01 stays)", []), ("D01 of the login topic", [])]
)
def test_supersedes(value, numbers):
    assert [reference.id.number for reference in read(f"- Supersedes: {value}").supersedes] == numbers


@pytest.mark.parametrize("form", STATUS_FORMS)
def test_superseding_changes_only_the_value(form):
    marked = with_superseded_status(Document(form.format("✅ Accepted").replace("\n", "\r\n")), "[D02](D02.md)")
    assert marked == form.format("Superseded by [D02](D02.md)").replace("\n", "\r\n")
    assert read(marked).superseded_by == [Reference(link="D02.md")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("# T\nText\n", "# T\n\nStatus: Superseded by L\n\nText\n"),
        ("Text\n", "Status: Superseded by L\n\nText\n"),
        ("# T\n## Status\n## Why\n", "# T\n## Status\n\nSuperseded by L\n## Why\n"),
        (
            "---\nstatus: x\nsuperseded-by:\ntitle: T\n---",
            '---\nstatus: superseded by L\nsuperseded-by: "L"\ntitle: T\n---',
        ),
        ("状态：已确认", "状态：已被 L 取代"),
        ("    code\n", "Status: Superseded by L\n\n    code\n"),
        ("状态：已确认但五月复查", "状态：已被 L 取代 (was 已确认但五月复查)"),
        ("Status: Accepté", "Status: Superseded by L"),
        ("Status: Принято", "Status: Superseded by L"),
        ("status: accepted\nsuperseded-by: n/a", "status: superseded by L\nsuperseded-by: L"),
        ("Status: Accepted after review", "Status: Superseded by L (was Accepted after review)"),
        ("Status: Accepted (supersedes D7)", "Status: Superseded by L (was Accepted (supersedes D7))"),
        (
            "---\nstatus: accepted # see\nsuperseded_by: []\n---",
            '---\nstatus: superseded by L # see\nsuperseded_by: "L"\n---',
        ),
        ("## Status\nSupersedes [a](a.md)\n\nAccepted", "## Status\nSupersedes [a](a.md)\n\nSuperseded by L"),
        ("## Status\n- [ ] Proposed\n- [x] Accepted", "## Status\n- [ ] Proposed\n- [x] Superseded by L"),
        ("# T\nStatus: Accepted\n## A\nStatus: Accepted", "# T\nStatus: Superseded by L\n## A\nStatus: Accepted"),
        ("# T\n\n| Status | Meaning |\n|-|-|", "# T\n\nStatus: Superseded by L\n\n| Status | Meaning |\n|-|-|"),
        ("# T\n\n## API\n- status: pending", "# T\n\nStatus: Superseded by L\n\n## API\n- status: pending"),
    ],
)
def test_superseding_follows_the_files_style_and_loses_nothing(old, new):
    assert with_superseded_status(Document(old), "L") == new


def test_a_mutated_decision_has_only_fields_that_it_holds():
    for data in mutants("".join(STATUS_FORMS).replace("{}", "Superseded by [D2](d.md)").encode(), rounds=300):
        decision = read_decision(parse(data))
        assert decision.date is None or decision.date.encode() in data
        assert 0 < decision.status_line <= len(data.splitlines()) + 1


ADDED = "# T\n\nStatus: Superseded by L\n\n"


@pytest.mark.parametrize(
    "body",
    [
        "The health check answers\nstatus: ok\nwhen all is well.\n",
        "Note: the check answers with\nstatus: ok\n",
        "````\n```\nStatus: Draft\n```\n````\n",
        "    Status: Draft\n",
        "`Status: Draft` is the default.\n",
        "<!--\nStatus: Draft\n-->\n",
        "## Options\n\n### Redis\n\n#### Status\n\nRejected\n",
        "## Option A\n\n**Status**: Rejected\n",
        "- Replaced by: a systemd timer\n",
        "Superseded by: nothing yet, revisit in May\n",
        "## Cron\n\n- Replaced by:\n- Other\n",
    ],
)
def test_what_is_not_the_decisions_status_is_neither_read_nor_overwritten(body):
    assert read(f"# T\n\n{body}").status is None
    assert with_superseded_status(Document(f"# T\n\n{body}"), "L") == ADDED + body


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("**Status: Accepted**", "**Status: Superseded by [2](b.md)**"),
        ("Status: **Accepted**", "Status: **Superseded by [2](b.md)**"),
        ("<b>Status: Accepted</b>", "<b>Status: Superseded by [2](b.md)</b>"),
        ("Status: ✅ `Accepted`", "Status: Superseded by [2](b.md)"),
        ("Status: ~~Draft~~ Accepted", "Status: Superseded by [2](b.md) (was ~~Draft~~ Accepted)"),
        ("Status: Partly superseded", "Status: Superseded by [2](b.md) (was Partly superseded)"),
        ("Status: Accepted (partially done)", "Status: Superseded by [2](b.md) (was Accepted (partially done))"),
        ("• Status:\xa0Accepted", "• Status:\xa0Superseded by [2](b.md)"),
        ("Status: Accepted\nPriority: High", "Status: Superseded by [2](b.md)\nPriority: High"),
        ("**状态：**已确认 **日期**：2026-01-30", "**状态：**已被 [2](b.md) 取代 **日期**：2026-01-30"),
        ("**Status:**\n**Date:** 2026-01-30", "**Status:** Superseded by [2](b.md)\n**Date:** 2026-01-30"),
        ("| | |\n|-|-|\n| Status | |", "| | |\n|-|-|\n| Status | Superseded by [2](b.md) |"),
    ],
)
def test_superseding_keeps_markup_and_remarks(old, new):
    assert with_superseded_status(Document(f"# 缓存\n\n{old}\n"), "[2](b.md)") == f"# 缓存\n\n{new}\n"
    assert (read(new).status, read(new).superseded_by) == ("superseded", [Reference(link="b.md")])


@pytest.mark.parametrize(
    ("front_matter", "others"),
    [
        ("review:\n  status: pending\nstatus: accepted", {"review": {"status": "pending"}}),
        ("status: accepted\nsuperseded-by:\n  []\ntags: [a]", {"superseded-by": "[2](b.md)", "tags": ["a"]}),
        ("status: >-\n  accepted\nid: 1", {"id": 1}),
        ("status:\n- accepted\nid: 1", {"id": 1}),
        ("status: 'accepted: it''s fine'\nsuperseded-by: null", {"superseded-by": "[2](b.md)"}),
        ("notes: |\n  status: draft\nstatus: accepted", {"notes": "status: draft\n"}),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_front_matter_is_read_and_written_as_yaml(front_matter, others, line_end):
    text = f"---\n{front_matter}\n---\n# T\n".replace("\n", line_end)
    assert read(text).status == "confirmed"
    marked = with_superseded_status(Document(text), "[2](b.md)")
    loaded = yaml.safe_load(marked.split("---")[1])
    assert "superseded by [2](b.md)" in str(loaded.pop("status"))
    assert loaded == others
    assert read(marked).status == "superseded"


@pytest.mark.parametrize("title", ["# Why", "# Decision", "## Why"])
def test_a_title_that_is_also_a_sections_name_hides_no_status(title):
    assert read(f"{title}\n\n- Status: Confirmed\n").status == "confirmed"
    assert read(with_superseded_status(Document(f"{title}\n\nText\n"), "L")).status == "superseded"


def test_one_bad_line_of_front_matter_hides_no_other():
    assert read("---\ntitle: ADR: Redis\nstatus: 'accepted'\n---\n")[:2] == ("ADR: Redis", "confirmed")


@pytest.mark.parametrize(
    "text",
    [
        "**Date**: 2026-01-30 **Status**: Superseded by\n[D02](b.md)",
        "Date: 2026-01-30 Status: Superseded by [D02](b.md) Deciders: Ops",
        "Decision\nDate:\n2026-01-30 Superseded\nby [D02](b.md)",
        "[Back](outline.md) **Date:** 2026-01-30\n**Superseded\nby**: [D02](b.md)",
    ],
)
def test_fields_do_not_depend_on_where_lines_end(text):
    decision = read(f"# T\n\n{text}\n")
    assert (decision.status, decision.date, decision.superseded_by) == ("superseded", "2026-01-30", [Reference("b.md")])
