"""outdated-record for an item that no longer says what its record says, and for one that rests on a dead record."""

import pytest

from discuss_guard.rules import outdated_record, run_rules
from helpers import KEY, OUTLINE, confirmed, filled_in_commands, held, posix_only
from in_memory import discussion

D01 = "decisions/D01-a.md"
LINK = f"([D01]({D01}))"

REVERSALS = [
    ("Use Redis for the delivery queue", "Use Postgres for the delivery queue"),
    ("Retry 3 times", "Retry 8 times"),
    ("Limit calls per endpoint", "Limit calls per account"),
    ("Render on the server", "Render on the client"),
    ("Store the body", "Do not store the body"),
    ("使用 Redis 做队列", "使用 Kafka 做队列"),
]
MORE_REVERSALS = [
    ("Sessions expire after 30 minutes", "Sessions expire after 30 days"),
    ("Never log request bodies", "Log request bodies"),
    ("Validate input before saving", "Validate input after saving"),
    ("Deploy with downtime", "Deploy without downtime"),
    ("Plan A is the default", "Plan B is the default"),
    ("Use Redis, not Memcached", "Use Memcached, not Redis"),
    ("Guests can comment", "Guests can't comment"),
    ("在服务端渲染页面", "在客户端渲染页面"),
    ("存储请求正文", "不存储请求正文"),
]
MORE_DETAIL = [
    ("Use Redis", "Use Redis, not Memcached"),
    ("Limit calls per endpoint and per minute", "Limit calls per endpoint"),
    ("Store the body", "**Store** the `body`."),
    ("Store the body", "D4: STORE the\n  body"),
    ("Store the body", "Store the body without its headers"),
    ("Use Redis for the queue", "Use Redis (version 7) for the queue"),
    ("Use Redis for the queue", "Use Redis\n  - for the queue"),
    ("Use Redis", "Use Redis\n  - Not Memcached"),
    ("As D07 says, use Redis", "As D09 says, use Redis"),
    ("使用 Redis 做队列", "使用Redis做队列。"),
]
OTHER_WORDS = [
    ("Retry 3 times", "Retry three times"),
    ("Cache the search results", "Search results are cached"),
    ("Do not store the body", "The body is never stored"),
    ("使用 Redis 做队列", "使用 Redis 作为消息队列"),
    ("Keys carry the tenant's id", "D4: Each key carries the id of its tenant"),
]
SMALL_EDITS = [
    ("Write the agent in Go", "Write the agent in Rust"),
    ("Write the agent in C++", "Write the agent in C#"),
    ("Write the agent in C", "Write the agent in C++"),
    ("Files are < 100 MB", "Files are > 100 MB"),
    ("Need a key and a token", "Need a key or a token"),
    ("Need a key", "Need a key or a token"),
    ("Require Python 3", "Require Python 3.12"),
    ("Set the offset to 5", "Set the offset to -5"),
    ("Log request bodies", "Never log request bodies"),
    ("Deploy on Fridays", "Deploy on Fridays (never)"),
    ("The row limit is 1,000", "The row limit is 1,000,000"),
    ("Max retries: 3", "Max retries: 3-5"),
]
ADDED_OR_TRIMMED_BUT_NO_DETAIL = [
    ("Use Redis", "Use Redis (REVERSED: now Postgres)"),
    ("Use Redis", "Use Redis. Update: we switched to Postgres"),
    ("使用 Redis", "使用 Redis（已改为 Postgres）"),
    ("Use Postgres", "Use Postgres\n  - Except in tests"),
    ("Use Redis", "Use Redis (obsolete)"),
]
# For a record in prose, these two are the limits that the manual names.
MISSED_REVERSAL = ("Prefer Redis to Postgres", "Prefer Postgres to Redis")
FLAGGED_REWORDING = ("Delete logs after 30 days", "Remove logs after 30 days")


def quoting(*items, status="Confirmed"):
    bullets = "".join(f"- {item}\n" for item in items)
    return f"# T\n\n- Status: {status}\n- Date: 2026-01-30\n\n## Decision\n\n{bullets}\n## Why\n\nIt is simple.\n"


def in_prose(item, status="Accepted"):
    return f"# T\n\nStatus: {status}\n\nWe agreed on this: {item}. It is simple.\n"


def findings(old, new, records, link=LINK, records_before=None):
    before = discussion(confirmed(f"{old} {link}"), records_before or records)
    return run_rules(discussion(confirmed(f"{new} {link}"), records, before=before), [outdated_record.RULE])


@pytest.mark.parametrize("record", [quoting, in_prose])
@pytest.mark.parametrize("link", [LINK, "", "[[D01-a]]"])
@pytest.mark.parametrize(("old", "new"), [*REVERSALS, *MORE_REVERSALS, FLAGGED_REWORDING])
def test_a_changed_item_is_one_finding_with_both_texts(old, new, link, record):
    (finding,) = findings(old, new, {D01: record(old)}, link)
    assert finding.path.endswith(D01)
    assert f'"{old}"' in finding.message
    assert f'"{new}"' in finding.message or not link


@pytest.mark.parametrize("record", [quoting, in_prose])
@pytest.mark.parametrize("link", [LINK, ""])
@pytest.mark.parametrize(("old", "new"), MORE_DETAIL)
def test_formatting_and_more_or_less_detail_are_quiet(old, new, link, record):
    assert findings(old, new, {D01: record(old)}, link) == []


@pytest.mark.parametrize("link", [LINK, ""])
@pytest.mark.parametrize(("old", "new"), [*OTHER_WORDS, MISSED_REVERSAL])
def test_other_words_for_the_same_are_quiet_under_prose(old, new, link):
    assert findings(old, new, {D01: in_prose(old)}, link) == []


@pytest.mark.parametrize("link", [LINK, ""])
@pytest.mark.parametrize(("old", "new"), [*SMALL_EDITS, *ADDED_OR_TRIMMED_BUT_NO_DETAIL, *OTHER_WORDS, MISSED_REVERSAL])
def test_a_quoting_record_is_held_to_its_words(old, new, link):
    (finding,) = findings(old, new, {D01: quoting(old)}, link)
    assert f'"{old}"' in finding.message
    if link or (old, new) in SMALL_EDITS:
        assert ["--supersedes" in fix.action.commands[0] for fix in finding.fixes] == [True, False]


@pytest.mark.parametrize(
    ("detail", "count"),
    [
        (["Keep the body", "Keep the headers", "Keep the status"], 0),
        (["Keep the headers"], 0),
        ([f"See {LINK}"], 0),
        ([], 0),
        (["Keep the body", "Do not keep the headers"], 1),
        (["Keep the body", "Drop the headers"], 1),
    ],
)
def test_detail_may_be_added_or_trimmed(detail, count):
    outline = confirmed("\n  - ".join([f"Log calls {LINK}", *detail]))
    records = {D01: quoting("Log calls\n\n  Keep the body Keep the headers")}
    assert len(run_rules(discussion(outline, records), [outdated_record.RULE])) == count


def test_a_prose_record_that_has_the_new_term_is_true_unless_that_option_lost():
    change = ("Use Redis for the queue", "Use Valkey for the queue")
    assert findings(*change, {D01: in_prose("Redis or Valkey for the queue")}) == []
    assert findings(*change, {D01: in_prose(change[0]) + "\n## Alternatives\n\nValkey is too young.\n"})
    assert findings(*change, {D01: in_prose(change[0]) + "\nValkey is not.\n\nNot Valkey, then.\n"}) == []


def test_a_change_in_the_detail_counts():
    assert findings("Retries\n  - 3 times", "Retries\n  - 8 times", {D01: quoting("Retries\n\n  3 times")}, link="")


def test_a_quote_that_another_item_still_has_is_not_compared():
    records = {D01: quoting("Use Redis"), "../old/decisions/D01-b.md": quoting("Retry 3 times")}
    records["../old/outline.md"] = confirmed("Retry 3 times")
    outline = confirmed("Use Redis", f"Run one node {LINK}", "Retry mail twice [D01](../old/decisions/D01-b.md)")
    assert run_rules(discussion(outline, records), [outdated_record.RULE]) == []
    records["../old/outline.md"] = confirmed()
    assert len(run_rules(discussion(outline, records), [outdated_record.RULE])) == 1


@pytest.mark.parametrize("status", ["Superseded", "Rejected"])
@pytest.mark.parametrize("record", [quoting, in_prose])
def test_an_item_on_a_dead_record_is_a_finding_only_where_the_change_brought_that_about(record, status):
    live, dead = {D01: record("Use Redis")}, {D01: record("Use Redis", status=status)}
    outline = confirmed(f"Use Redis {LINK}")

    def count(before, records_before, now):
        return len(run_rules(discussion(now, dead, before=discussion(before, records_before)), [outdated_record.RULE]))

    assert count(confirmed(), dead, outline) == 1
    assert count(outline, live, f"{outline}- Other\n") == 1
    assert count(outline, live, outline) == 0
    assert count(outline, dead, f"{outline}- Other\n") == 0


def test_the_hook_sees_a_turn_that_ends_a_record(repo):
    repo.guard("decide", KEY, "--add", "Use Redis", "--why", "Fast")
    repo.hook()
    repo.guard("decide", KEY, "--add", "Use Postgres", "--supersedes", "D01", "--why", "Simple")
    assert 'confirms "Use Redis", but' in repo.hook()["reason"]


def start(repo, items, is_quoting):
    repo.write(OUTLINE, confirmed(*items))
    if is_quoting:
        repo.guard("decide", KEY, "Title", *(word for item in items for word in ("--item", item)), "--why", "Simple")
    else:
        repo.write(OUTLINE, confirmed(*(f"{item} {LINK}" for item in items)))
        repo.write(f".discuss/{KEY}/{D01}", in_prose(". ".join(items)))
    repo.hook()
    return repo.commit()


@pytest.mark.parametrize("is_quoting", [True, False])
@pytest.mark.parametrize(("old", "new"), REVERSALS)
def test_a_reversal_is_noticed_in_all_four_places(repo, old, new, is_quoting):
    base = start(repo, [old], is_quoting)
    repo.write(OUTLINE, repo.read(OUTLINE).replace(old, new))
    assert held(repo.hook())
    assert repo.guard("check", "--strict").returncode == 1
    repo.git("add", OUTLINE)
    assert repo.rules("--staged") == ["outdated-record"]
    repo.commit()
    assert repo.rules("--clock", "git", "--base", base) == ["outdated-record"]
    assert repo.rules("--clock", "git") == ["outdated-record"] * is_quoting


@posix_only
@pytest.mark.parametrize("is_quoting", [True, False])
@pytest.mark.parametrize("option", ["--supersedes", "--amend"])
@pytest.mark.parametrize("changed", [1, 2, 3])
def test_each_printed_fix_clears_it(repo, is_quoting, option, changed):
    start(repo, [old for old, _ in REVERSALS[:3]], is_quoting)
    for old, new in REVERSALS[:changed]:
        repo.write(OUTLINE, repo.read(OUTLINE).replace(old, new))
    commands = filled_in_commands(repo.hook()["reason"], "decide")
    for command in commands:
        if option in command:
            repo.paste(command.removesuffix("'Because we said so'") if option == "--amend" else command)
    assert repo.hook(stop_hook_active=True) == {}
    assert repo.findings("--base", "HEAD") == []
    statuses = {each["path"].rpartition("/")[2][:3]: each["status"] for each in repo.report("list")["decisions"]}
    expected = "confirmed" if option == "--amend" else "superseded" if changed == 3 else "partly-superseded"
    assert statuses["D01"] == expected


def test_an_item_that_stays_with_a_partly_superseded_record_is_still_compared():
    records = {D01: in_prose("Retry 3 times", status="Partly superseded")}
    assert len(findings("Retry 3 times", "Retry 8 times", records)) == 1


def test_no_fix_for_a_withdrawn_item_ends_a_record_that_other_items_need():
    records = {D01: in_prose("Use Redis and retry 3 times")}
    before = discussion(confirmed(f"Use Redis {LINK}", f"Retry 3 times {LINK}"), records)
    (finding,) = run_rules(discussion(confirmed(f"Use Redis {LINK}"), records, before=before), [outdated_record.RULE])
    assert [fix.advice for fix in finding.fixes] == [
        "If it still holds, put it back in the outline",
        f"Edit {D01} so that it is true. Other items still rest on it",
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Retry 3-5 times", "Retry 3–5 times"),
        ("Allow sizes 1, 2, 3", "Allow sizes 1,2,3"),
        ("Use Redis", "Use Redis, simple and fast"),
        ("Log as JSON", "Log as JSON (so we no longer need the parser)"),
        ("Delete old builds", "Delete old builds because obsolete builds fill the disk"),
    ],
)
def test_an_edit_that_only_looks_like_a_reversal_or_another_number_is_quiet(old, new):
    assert findings(old, new, {D01: quoting(old)}, LINK) == []
