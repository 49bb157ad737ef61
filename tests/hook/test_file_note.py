"""The file note gives all that applies, and `why` gives no false comfort."""

import re

from discuss_guard.hook.context.note_text import LIMIT
from discuss_guard.hook.main import answer
from helpers import KEY, OUTLINE, confirmed


def adr(repo, number, title, pattern=None, status="Accepted"):
    field = f"- Applies to: `{pattern}`\n" if pattern else ""
    repo.write(f"docs/adr/{number:04}-a.md", f"# {title}\n\n- Status: {status}\n{field}\n## Why\n\nReason {number}.\n")


def note(repo, path):
    payload = repo.payload(hook_event_name="PostToolUse", tool_name="Read", tool_input={"file_path": path})
    reply, _ = answer("context", ["--agent", "claude"], lambda: payload)
    return reply.get("hookSpecificOutput", {}).get("additionalContext", "")


def in_full(text):
    return [int(number) for number in re.findall(r"Why: Reason (\d+)", text)]


def test_the_most_precise_patterns_come_in_full_and_the_rest_by_title(repo):
    for number, pattern in enumerate(["src/a/b.py", "src/a/*.py", "src/", "src/**", "*.py"], start=1):
        adr(repo, number, f"Title {number}", pattern)
    first = note(repo, "src/a/b.py")
    assert (in_full(first), re.findall("(?m)^- (.*)", first)) == ([1, 2, 4], ["Title 3", "Title 5"])
    assert "`discuss-guard why src/a/b.py`" in first
    assert [each["id"][-1] for each in repo.report("why", "src/a/b.py")["files"][0]["decisions"]] == list("12435")
    assert note(repo, "src/a/b.py") == ""
    assert in_full(note(repo, "src/c.py")) == [3, 5]
    assert note(repo, "src/d.py") == ""


def test_what_does_not_fit_is_counted_once(repo):
    for number in range(1, 101):
        adr(repo, number, f"Title {number} " + "long " * (2000 if number == 90 else 5), "src/")
    text = note(repo, "src/a.py")
    titles = re.findall("(?m)^- ", text)
    assert len(text) <= LIMIT
    assert len(titles) > 20
    assert f"And {97 - len(titles)} more." in text
    assert note(repo, "src/a.py") == ""


def test_a_proposal_is_given_and_marked_only_if_the_file_cites_it(repo):
    adr(repo, 1, "Use Kafka", "src/", status="Proposed")
    adr(repo, 2, "Use MQTT", status="Rejected")
    repo.write("src/b.py", "# ADR-0001, ADR-0002\n")
    assert note(repo, "src/a.py") == ""
    text = note(repo, "src/b.py")
    assert "cites a proposed decision, which is not in force: Use Kafka" in text
    assert "MQTT" not in text


def test_why_counts_the_decisions_in_force_that_name_no_file(repo):
    adr(repo, 1, "No new dependencies")
    adr(repo, 2, "Use Redis", "src/")
    adr(repo, 3, "Use Kafka", status="Rejected")
    assert repo.report("why", "src/a.py")["unscoped"] == 1
    assert "names no file" not in repo.guard("why", "src/a.py").stdout
    assert re.search("1 decision in force names no file.*list --in-force", repo.guard("why", "b.py").stdout)


def test_an_exception_comes_with_its_decision_also_to_a_reader_who_had_that(repo):
    repo.guard("decide", "cache", "--add", "Sign each delivery", "--applies-to", "src/", "--why", "Receivers verify")
    assert "Also" not in note(repo, "src/a.py")
    repo.guard("decide", "cache", "--item", "Sign", "--amend", "--why", "Test events are not signed")
    for text in (note(repo, "src/a.py"), repo.guard("why", "src/a.py").stdout):
        assert re.search(r"Also: [\d-]+: Test events are not signed", text)


def test_the_detail_below_a_quote_comes_with_it_but_no_earlier_wording(repo):
    repo.write(OUTLINE, confirmed("Storage\n  - Use Redis"))
    repo.guard("decide", KEY, "--item", "Storage", "--applies-to", "src/", "--why", "We run it")
    repo.write(OUTLINE, repo.read(OUTLINE).replace("Storage", "The store"))
    repo.guard("decide", KEY, "--item", "store", "--amend")
    assert "The store. Also: Use Redis. Why: We run it (" in note(repo, "src/a.py")


def test_why_gives_every_exception_and_the_note_counts_the_older_ones(repo):
    repo.guard("decide", "cache", "--add", "Use Redis", "--applies-to", "src/", "--why", "We run it")
    for number in range(5):
        repo.guard("decide", "cache", "--item", "Redis", "--amend", "--why", f"Exception {number}:")
    assert re.findall(r"Exception (\d)", repo.guard("why", "src/a.py").stdout) == list("01234")
    assert re.findall(r"Exception (\d)|(\d) more", note(repo, "src/a.py")) == [
        ("2", ""),
        ("3", ""),
        ("4", ""),
        ("", "2"),
    ]
