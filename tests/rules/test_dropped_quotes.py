"""outdated-record for a quote that no outline has any more, and which of its findings are old."""

import pytest

from discuss_guard.rules import outdated_record, run_rules
from helpers import confirmed
from in_memory import discussion

D01, D02 = "decisions/D01-a.md", "decisions/D02-b.md"
LINK = f"([D01]({D01}))"
POSTGRES = "Use Postgres for the cache"
VALKEY = "Use Valkey for the cache"
PUT_BACK_OR_RETIRE = [("--add", POSTGRES), ("--status", "retired")]


def quoting(*items, status="Confirmed"):
    bullets = "".join(f"- {item}\n" for item in items)
    return f"# T\n\n- Status: {status}\n- Date: 2026-01-30\n\n## Decision\n\n{bullets}\n## Why\n\nIt is simple.\n"


def findings(outline, others=None, before=None):
    files = {D01: quoting(POSTGRES), **(others or {})}
    return run_rules(discussion(outline, files, before=before and discussion(before, files)), [outdated_record.RULE])


def options_of(finding):
    return [command[2:] for fix in finding.fixes if fix.action for command in fix.action.commands]


@pytest.mark.parametrize(
    ("outline", "others"),
    [
        (confirmed(), {}),
        (confirmed("Encrypt the cache"), {}),
        (confirmed(f"{VALKEY} ([D02]({D02}))"), {D02: quoting(VALKEY)}),
        (confirmed(VALKEY), {D02: quoting(VALKEY)}),
        (confirmed(VALKEY), {D02: "# Cache\n\nWe run Valkey for the cache.\n"}),
        (confirmed(f"Log as JSON ([D02]({D02})) {LINK}"), {D02: quoting("Log as JSON")}),
        (confirmed() + "## Archive\n- We timed Postgres and Valkey as a cache under heavy load\n", {}),
        (confirmed() + f"## Rejected\n- {POSTGRES}\n", {}),
        (confirmed(), {"../other/outline.md": f"## Open\n- {POSTGRES}\n## Confirmed\n"}),
    ],
)
@pytest.mark.parametrize("before", [None, confirmed(f"{POSTGRES} {LINK}")])
def test_a_dropped_quote_is_put_back_or_retired(outline, others, before):
    (finding,) = findings(outline, others, before)
    assert finding.path.endswith(D01)
    has_other_item = LINK in outline
    assert options_of(finding) == ([("--add", POSTGRES)] if has_other_item else PUT_BACK_OR_RETIRE)


def test_an_item_that_only_referred_to_the_record_is_not_what_the_quote_became():
    other = f"Run one node {LINK}"
    (finding,) = findings(confirmed(other), before=confirmed(f"{POSTGRES} {LINK}", other))
    assert options_of(finding) == [("--add", POSTGRES)]


@pytest.mark.parametrize(
    ("outline", "others"),
    [
        (confirmed() + f"## Archive\n- {POSTGRES} {LINK}\n", {}),
        (confirmed() + f"## Archive\n- {POSTGRES}, done in May\n", {}),
        (confirmed(f"Storage\n  - {POSTGRES} {LINK}"), {}),
        (f"## Beschlossen\n- {POSTGRES} {LINK}\n", {}),
        (confirmed(), {"../other/outline.md": confirmed(POSTGRES)}),
        (confirmed(), {"../other/outline.md": confirmed(f"{POSTGRES} in tests [D01](../topic/{D01})")}),
        (confirmed(), {D01: quoting(POSTGRES, status="Rejected")}),
        (confirmed(), {D01: quoting(POSTGRES, status="Superseded")}),
        (confirmed("A"), {D01: quoting("A", f"{POSTGRES} (superseded by [D02](b.md))", status="Partly superseded")}),
    ],
)
def test_a_quote_that_is_still_somewhere_or_has_ended_is_no_finding(outline, others):
    assert findings(outline, others) == []


def test_an_adrs_quote_is_dropped_with_the_item_that_linked_to_it():
    adr = "../../../docs/adr/0001-cache.md"
    others = {D01: "", adr: quoting(POSTGRES)}
    (finding,) = findings(confirmed(VALKEY), others, before=confirmed(f"{POSTGRES} ([ADR-0001]({adr}))"))
    assert (finding.path, options_of(finding)) == ("docs/adr/0001-cache.md", PUT_BACK_OR_RETIRE)


def test_an_equal_item_elsewhere_does_not_hide_an_edit():
    others = {"../other/outline.md": confirmed(f"{POSTGRES} {LINK}"), f"../other/{D01}": quoting(POSTGRES)}
    assert len(findings(confirmed(f"{VALKEY} {LINK}"), others)) == 1


@pytest.mark.parametrize(
    ("before", "now", "is_old"),
    [
        (confirmed(f"{POSTGRES} {LINK}"), confirmed(), False),
        (confirmed() + f"## Archive\n- {POSTGRES}\n", confirmed(), False),
        (confirmed(), confirmed("Log as JSON"), True),
        (confirmed(f"{POSTGRES} {LINK}"), confirmed(f"{VALKEY} {LINK}"), False),
        (confirmed(f"{VALKEY} {LINK}"), confirmed(f"{VALKEY} {LINK}", "Log as JSON"), True),
        (confirmed(f"{VALKEY} {LINK}"), confirmed(f"Use Redis for the cache {LINK}"), False),
        (None, confirmed(), True),
    ],
)
def test_a_finding_is_old_if_the_change_found_it_so(before, now, is_old):
    assert [finding.is_old for finding in findings(now, before=before)] == [is_old]


def test_an_old_fault_does_not_hide_a_new_one_in_the_same_record():
    edited = f"{VALKEY} {LINK}"
    records = {D01: quoting(POSTGRES, "Log as JSON")}
    (finding,) = findings(confirmed(edited), records, before=confirmed(edited, f"Log as JSON {LINK}"))
    assert (finding.is_old, options_of(finding)) == (False, [("--add", "Log as JSON")])


@pytest.mark.parametrize("was_there", [True, False])
def test_an_unmarked_predecessor_is_old_if_its_successor_is(was_there):
    old, new = {D01: "Status: Accepted\n"}, {D02: "Supersedes: D01\n"}
    before = discussion("", old | new if was_there else old)
    (finding,) = run_rules(discussion("More", old | new, before=before), [outdated_record.RULE])
    assert finding.is_old == was_there


def test_each_of_many_edited_items_is_paired_with_its_own_quote():
    items = [f"Queue {number} keeps 7 days" for number in range(100, 160)]
    edited = [item.replace("7 days", "90 days") for item in items]
    ledger = discussion(confirmed(*(f"{item} {LINK}" for item in reversed(edited))), {D01: quoting(*items)}).ledger
    assert {pair.quote.text: pair.item.statement for pair in ledger.quote_pairs} == dict(
        zip(items, edited, strict=True)
    )
