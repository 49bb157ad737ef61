"""`decide --add`, `--replaces` and `--amend`: one command for each thing that happens in a discussion."""

import datetime
import errno
import os
import shlex

import pytest

from helpers import KEY, OUTLINE, assert_refused, confirmed

FOLDER = f".discuss/{KEY}"
TODAY = datetime.date.today()


def decide(repo, arguments, key=KEY):
    done = repo.guard("decide", key, *shlex.split(arguments))
    assert done.returncode == 0, done.stderr
    return done.stdout


def record(repo, number):
    (path,) = repo.path.glob(f"{FOLDER}/decisions/D{number:02}-*")
    return path.read_text()


TURNS = [
    "--add 'Use Redis for the queue' --why 'We run it'",
    "'Retries' --add 'Retry 3 times' --add 'Back off exponentially' --why 'Peers flap'",
    "--add 'Store the body' --why 'For replays'",
    "--add 'Use Postgres for the queue' --replaces Redis --why 'One store less'",
    "--add 'Sign each delivery' --why 'Receivers must verify'",
    "--add 'Retry 8 times' --replaces '3 times' --why 'Outages last longer'",
    "--item sign --amend --why 'Test events are not signed'",
    "--add 'Do not store the body' --replaces 'Store the body' --why 'It holds personal data'",
    "--add 'Limit calls per account' --why 'It is fair'",
    "--add 'Keep logs for 30 days' --why 'Support needs them'",
]


def test_ten_turns_with_three_changes_of_mind(repo):
    base = repo.commit()
    for turn in TURNS:
        decide(repo, turn)
        before = {name: data for name, data in repo.files().items() if ".cache" not in name}
        assert "already, so nothing was written" in decide(repo, turn)
        assert before.items() <= repo.files().items()
        assert repo.hook() == {}
        repo.commit()
    assert repo.findings("--all") == repo.findings("--clock", "git", "--base", base) == []
    assert {each["title"]: each["status"] for each in repo.report("list")["decisions"]} == {
        "Use Redis for the queue": "superseded",
        "Retries": "partly-superseded",
        "Store the body": "superseded",
        "Use Postgres for the queue": "confirmed",
        "Sign each delivery": "confirmed",
        "Retry 8 times": "confirmed",
        "Do not store the body": "confirmed",
        "Limit calls per account": "confirmed",
        "Keep logs for 30 days": "confirmed",
    }
    assert [item["state"] for item in repo.status()["items"]] == ["linked"] * 7
    assert "- Retry 3 times (superseded by [D06](D06-retry-8-times.md))\n- Back off exponentially\n" in record(repo, 2)
    assert record(repo, 5).endswith(f"Receivers must verify\n\n{TODAY}: Test events are not signed\n")


LINK = "([D01](decisions/D01-new.md))"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- A\n  - detail", "- A\n  - detail\n- New L"),
        ("* [x] A\n\n* [x] B", "* [x] A\n\n* [x] B\n\n* [x] New L"),
        ("8. A\n9. B", "8. A\n9. B\n10. New L"),
        ("1、甲", "1、甲\n2、New L"),
        ("  - **D09**: A", "  - **D09**: A\n  - **D10**: New L"),
        ("### D1: A\n\nText", "### D1: A\n\nText\n\n### D2: New L"),
        ("### A\n\nText\n\n### B\n\nText", "### A\n\nText\n\n### B\n\nText\n\n### New L"),
        ("**D1: A**\n- a", "**D1: A**\n- a\n\n**D2: New** L"),
        ("| # | What | Why |\n|-|-|-|\n| 1 | A | b |", "| # | What | Why |\n|-|-|-|\n| 1 | A | b |\n| 2 | New L | |"),
        ("| Topic | Decision |\n|-|-|\n| Store | A |", "| Topic | Decision |\n|-|-|\n| Store | A |\n| | New L |"),
        ("| What | Decision |\n|-|-|\n| A | D7 |", "| What | Decision |\n|-|-|\n| A | D7 |\n| New L | |"),
        ("- A\n\n### Group\n\n- B", "- A\n- New L\n\n### Group\n\n- B"),
        ("- A\n\nOpen questions:\n\n- Why?", "- A\n- New L\n\nOpen questions:\n\n- Why?"),
        ("(None yet)", "- New L"),
        ("1. None", "1. New L"),
        ("- None yet: ask Ops", "- None yet: ask Ops\n\n- New L"),
        ("| What |\n|-|\n| (None) |", "| What |\n|-|\n| New L |"),
        ("- ~~Old~~", "- ~~Old~~\n\n- New L"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_add_follows_the_sections_style(folder, old, new, line_end):
    form = "# T\n\n## Confirmed\n\n{}\n\n## Rejected\n\n- No\n"
    folder.write(OUTLINE, form.format(old).replace("\n", line_end))
    decide(folder, "--add New --why x")
    assert folder.read(OUTLINE) == form.format(new.replace(" L", f" {LINK}")).replace("\n", line_end)
    assert "already" in decide(folder, "--add New --why x")
    assert folder.status("--clock", "mtime")["items"][-1 if "Group" not in old else 1]["state"] == "linked"


def test_add_opens_a_confirmed_section_and_keeps_the_text_as_text(folder):
    folder.write(OUTLINE, "# T")
    decide(folder, "--add '# Keep `a_b` in <div> and __init__.py' --why x")
    assert folder.status("--clock", "mtime")["items"][0]["text"] == "# Keep a_b in <div> and __init__.py (D01)"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("- Old ^a1b2\n- B", "- New L ^a1b2\n- B"),
        ("3. **D7**: Old\n   - detail\n4. B", "3. **D7**: New L\n4. B"),
        ("### D1: Old\n\ndetail\n\n### D2: B", "### D1: New L\n\n### D2: B"),
        ("|#|a|b|\n|-|-|-|\n| 1 | Old | detail |", "|#|a|b|\n|-|-|-|\n| 1 | New L | |"),
    ],
)
def test_replaces_takes_the_items_place_and_keeps_what_no_record_has(folder, old, new):
    folder.write(OUTLINE, f"## Confirmed\n\n{old}\n")
    decide(folder, "--add New --replaces Old --why x")
    assert folder.read(OUTLINE) == f"## Confirmed\n\n{new.replace(' L', f' {LINK}')}\n"
    assert all(word in record(folder, 1) for word in ("Old", "detail") if word in old)


@pytest.mark.parametrize(
    "group", ["- Storage\n  - Use Redis\n  - Encrypt", "### D1: Storage\n\n- Use Redis\n- Encrypt"]
)
def test_replaces_does_not_take_a_whole_group_for_one_of_its_points(folder, group):
    folder.write(OUTLINE, f"## Confirmed\n\n{group}\n")
    before = folder.files()
    done = folder.guard("decide", KEY, "--add", "Use S3", "--replaces", "Redis", "--why", "x")
    assert_refused(done, "only text below", "--replaces 3")
    assert folder.files() == before
    decide(folder, "--add 'Use S3' --replaces 3 --why x")
    assert "Encrypt" not in folder.read(OUTLINE)


def test_a_record_in_prose_stays_in_force_for_its_other_items(folder):
    folder.write(OUTLINE, confirmed("Use Redis [a](decisions/D01-a.md)", "Encrypt [a](decisions/D01-a.md)"))
    folder.write(f"{FOLDER}/decisions/D01-a.md", "# A\n\nStatus: Accepted\n\nRedis, encrypted.\n")
    assert "Still in force:\n  Encrypt" in decide(folder, "--add 'Use S3' --replaces Redis --why x")
    assert "Status: Partly superseded by [D02]" in record(folder, 1)
    assert record(folder, 1).endswith(f'{TODAY}: On the point "Use Redis a", [D02](D02-use-s3.md) now holds.\n')
    decide(folder, "--add 'Plain text' --replaces Encrypt --why x")
    assert "Status: Superseded by [D03]" in record(folder, 1)


@pytest.mark.parametrize(
    ("link", "new"),
    [
        ("([D01](decisions/D01-a.md))", "([D02](decisions/D02-t.md))"),
        ("[the reason](decisions/D01-a.md#why)", "[the reason](decisions/D02-t.md)"),
        ("[[D01-a]]", "([D02](decisions/D02-t.md))"),
    ],
)
def test_deciding_an_item_again_replaces_its_link(folder, link, new):
    folder.write(OUTLINE, confirmed(f"Use S3 {link}"))
    folder.write(f"{FOLDER}/decisions/D01-a.md", "Redis\n")
    decide(folder, "T --item S3 --supersedes D01 --why x")
    assert folder.read(OUTLINE) == confirmed(f"Use S3 {new}")
    assert "already" in decide(folder, "T --item S3 --supersedes D01 --why x")


def test_amend_changes_the_quote_and_a_title_that_repeats_it(folder):
    decide(folder, "--add 'Delete old logs' --why Space")
    before = record(folder, 1)
    folder.write(OUTLINE, folder.read(OUTLINE).replace("Delete old", "Remove old"))
    decide(folder, "--item Remove --amend")
    was = f"\n{TODAY}: Amended. The quote was:\n\n```markdown\nDelete old logs\n```\n"
    assert record(folder, 1) == before.replace("Delete old", "Remove old") + was
    assert "already" in decide(folder, "--item Remove --amend")


def test_an_item_whose_record_was_renamed_is_linked_to_it_again(folder):
    decide(folder, "--add 'Use Redis' --why Fast")
    decisions = folder.path / FOLDER / "decisions"
    (decisions / "D01-use-redis.md").rename(decisions / "D01-store.md")
    decide(folder, "--item Redis --why 'We run it'")
    assert os.listdir(decisions) == ["D01-store.md"]
    assert "We run it" in record(folder, 1)
    assert folder.rules("--all") == []


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2**8 or 2**16, 而且*简单*易用", "2**8 or 2**16, 而且简单易用"),
        ("``a`<T>`` in [it](<a b.md>) and https://example.com/__a__", "a`<T> in it and https://example.com/__a__"),
        ("Vec<String> in __init__.py is a*b*c", "Vec<String> in __init__.py is a*b*c"),
        ("`<div>` is *not* \\<p>, says <https://example.com/a__b>", "<div> is not <p>, says https://example.com/a__b"),
    ],
)
def test_a_reason_reads_as_it_was_typed(folder, typed, read):
    arguments = f"--add 'Use Rust' --why {shlex.quote(typed)}"
    decide(folder, arguments)
    assert folder.report("list")["decisions"][0]["reason"] == read
    assert "already" in decide(folder, arguments)


@pytest.mark.parametrize("code", ["```\nVec<T>\n```", "~~~\nVec<T>\n~~~", "    Vec<T>"])
def test_a_code_block_in_a_reason_is_written_as_it_was_typed(folder, code):
    decide(folder, f"--add 'Use Rust' --why 'See:\n\n{code}'")
    assert record(folder, 1).endswith(f"See:\n\n{code}\n")


def test_a_key_that_is_like_no_other_starts_a_discussion(folder):
    assert f"Started the discussion {TODAY}/cache-design" in decide(folder, "--add A1 --why x", "Cache design")
    assert "Started" not in decide(folder, "--add B1 --why x", "Cache design")
    for key in ("cache", "cache-desing"):
        assert_refused(folder.guard("decide", key, "--add", "C1", "--why", "x"), "Did you mean", "new")


def test_related_decisions_are_named_only_if_close_and_in_force(folder):
    folder.write("docs/adr/0001-a.md", "# 1. Queue deliveries in Kafka\n\nStatus: Accepted\n")
    folder.write("docs/adr/0002-a.md", "# 2. Queue deliveries in files\n\nStatus: Rejected\n")
    decide(folder, "--add 'Use Redis for the delivery queue' --why x", "old")
    related = decide(folder, "--add 'Use Postgres for the delivery queue' --why x").partition("Related")[2]
    assert [word for word in ("Kafka", "files", "Redis") if word in related] == ["Kafka", "Redis"]
    assert "Related" not in decide(folder, "--add 'Sign each delivery with HMAC' --why x")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--add", " "], "empty"),
        (["--add", "One\nTwo"], "one line"),
        (["--add", "None"], "would not read as intended"),
        (["--add", "A", "--add", "B"], "TITLE"),
        (["--add", "New", "--replaces", "Kafka"], "--replaces 'Kafka' fits no"),
        (["--add", "New", "--replaces", "Use"], "fits 2 items"),
        (["--add", "Use S3", "--replaces", "Redis"], "already"),
        (["--add", "Use Redis"], "recorded already"),
        (["--replaces", "Redis"], "with --add"),
        (["--item", "S3", "--amend"], "no record to amend"),
        (["--item", "Redis", "--item", "S3", "--amend"], "no record to amend"),
        (["--amend"], "--item"),
    ],
)
def test_bad_input_writes_nothing(folder, arguments, words):
    folder.write(OUTLINE, confirmed("Use Redis", "Use S3"))
    decide(folder, "--item Redis --why Fast")
    before = folder.files()
    assert_refused(folder.guard("decide", KEY, *arguments, "--why", "x"), words)
    assert folder.files() == before


def test_a_failure_part_of_the_way_leaves_every_file_as_it_was(folder, monkeypatch):
    decide(folder, "--add 'Use Redis' --why Fast")
    decide(folder, "--add 'Encrypt it' --why 'It is private'")
    before = folder.files()
    replace = os.replace

    def fail_at_the_outline(source, target):
        if target.endswith("outline.md"):
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", fail_at_the_outline)
    assert_refused(folder.guard("decide", KEY, "--add", "Use S3", "--replaces", "Redis", "--why", "x"), "No space")
    assert folder.files() == before


def link_from_another_discussion(repo, text):
    """Returns the other outline's path."""
    decide(repo, "--add 'Retry 3 times' --why 'Peers flap'")
    outline = ".discuss/2026-03-01/mail/outline.md"
    repo.write(outline, confirmed(f"{text} ([D01](../../{KEY}/decisions/D01-retry-3-times.md))"))
    repo.commit()
    return outline


def test_amending_from_another_discussion_keeps_the_quote_of_the_first(repo):
    link_from_another_discussion(repo, "Alert on failures")
    decide(repo, "--item Alert --amend", key="mail")
    assert record(repo, 1).startswith("# Retry 3 times\n")
    assert "- Retry 3 times\n- Alert on failures\n" in record(repo, 1)
    assert "nothing was written" in decide(repo, "--item Alert --amend", key="mail")


def test_replacing_an_item_that_only_refers_to_a_decision_leaves_it_in_force(repo):
    link_from_another_discussion(repo, "Alert on failures")
    before = record(repo, 1)
    decide(repo, "--add 'Log failures' --replaces Alert --why 'Too noisy'", key="mail")
    assert record(repo, 1) == before


@pytest.mark.parametrize("fix", ["--amend", f"--supersedes {FOLDER}/decisions/D01-retry-3-times.md --why Outages"])
@pytest.mark.parametrize("key", [KEY, "mail"])
def test_a_reversal_is_noticed_although_another_outline_has_the_old_words(repo, key, fix):
    other_outline = link_from_another_discussion(repo, "Retry 3 times")
    outline = OUTLINE if key == KEY else other_outline
    repo.write(outline, repo.read(outline).replace("Retry 3", "Retry 8"))
    repo.git("add", "-A")
    assert "outdated-record" in repo.guard("check", "--staged").stdout
    decide(repo, f"--item Retry {fix}", key=key)
    repo.git("add", "-A")
    assert "outdated-record" not in repo.guard("check", "--staged").stdout


@pytest.mark.parametrize("kind", ["--adr", "--no-adr"])
def test_add_puts_back_an_item_that_a_record_in_force_quotes(folder, kind):
    decide(folder, f"--add 'Use Redis' --why Fast {kind}")
    before = {name: data for name, data in folder.files().items() if name.endswith(".md")}
    folder.write(OUTLINE, "".join(line for line in folder.read(OUTLINE).splitlines(True) if "Redis" not in line))
    assert "no second decision" in decide(folder, "--add 'Use Redis'")
    after = {name: data for name, data in folder.files().items() if name.endswith(".md")}
    assert {name: data.split() for name, data in after.items()} == {name: data.split() for name, data in before.items()}


def test_putting_an_item_back_keeps_a_new_reason_and_new_patterns(folder):
    decide(folder, "--add 'Use Redis' --why Fast")
    folder.write(OUTLINE, confirmed("Other"))
    assert_refused(folder.guard("decide", KEY, "T", "--add", "Use Redis", "--add", "New", "--why", "x"), "--add alone")
    decide(folder, "--add 'Use Redis' --why 'And we run it' --applies-to src/")
    assert record(folder, 1).endswith(
        f"`src/`\n\n## Decision\n\n- Use Redis\n\n## Why\n\nFast\n\n{TODAY}: And we run it\n"
    )
    assert folder.read(OUTLINE) == confirmed("Other", "Use Redis ([D01](decisions/D01-use-redis.md))")


def test_a_superseded_item_that_comes_back_is_a_new_decision(folder):
    decide(folder, "--add 'Use Redis' --why Fast")
    decide(folder, "--add 'Use S3' --replaces Redis --why Cheap")
    assert "Wrote" in decide(folder, "--add 'Use Redis' --replaces S3 --why 'Too slow'")
    assert "Too slow" in record(folder, 3)
