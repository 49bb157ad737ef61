"""Each command that outdated-record prints clears the finding, and supersedes only what the item replaced."""

import re

import pytest

from helpers import KEY, OUTLINE, confirmed, posix_only

pytestmark = posix_only

ODD = 'Say "it\'s *done*" in `**/a/**`, at <5 $(touch pwned)'


def decide(repo, *args):
    done = repo.guard("decide", KEY, *args, "--why", "Because")
    assert done.returncode == 0, done.stderr


def substitute(repo, pattern, text):
    outline, count = re.subn(pattern, text, repo.read(OUTLINE))
    assert count
    repo.write(OUTLINE, outline)


def printed_commands(repo, *args):
    """For each fix that has commands, those as one line."""
    fixes = re.findall(r"(?m)(?:^ +discuss-guard decide .*\n)+", repo.guard("check", *args).stdout)
    return [" && ".join(line.strip() for line in fix.splitlines()) for fix in fixes]


def not_confirmed(repo):
    decisions = repo.report("list")["decisions"]
    return {each["title"]: each["status"] for each in decisions if each["status"] != "confirmed"}


@pytest.fixture
def decided(repo):
    decide(repo, "--add", "Use Postgres for the cache")
    decide(repo, "Logs", "--add", "Keep logs 7 days", "--add", "Log as JSON", "--add", ODD)
    decide(repo, "--adr", "--add", "Write the agent in Go")
    repo.git("tag", "base", repo.commit())
    return repo


@pytest.mark.parametrize(
    ("edits", "superseded"),
    [
        ([("Postgres", "Valkey")], {"Use Postgres for the cache": "superseded"}),
        ([("7 days", "90 days")], {"Logs": "partly-superseded"}),
        ([("7 days", "90 days"), ("JSON", "text")], {"Logs": "partly-superseded"}),
        ([("in Go", "in Rust")], {"Write the agent in Go": "superseded"}),
        (
            [("Postgres", "Valkey"), (r"(- Use .* cache)(.*)", r"\1\2\n- Run one node\2")],
            {"Use Postgres for the cache": "partly-superseded"},
        ),
    ],
)
@pytest.mark.parametrize("option", ["--supersedes", "--amend"])
def test_for_an_edited_item(decided, edits, superseded, option):
    for old, new in edits:
        substitute(decided, old, new)
    (command,) = [each for each in printed_commands(decided) if option in each]
    decided.paste(command)
    assert decided.rules("--base", "base") == []
    assert not_confirmed(decided) == (superseded if option == "--supersedes" else {})


@pytest.mark.parametrize("start", ["Use Postgres", "(Keep logs|Log as)", "Say", "Write"])
def test_for_a_dropped_item(decided, start):
    substitute(decided, f"- {start}.*\n", "")
    decide(decided, "--add", "Use Valkey for the cache")
    count = len(decided.report("list")["decisions"])
    (command,) = printed_commands(decided)
    decided.paste(command)
    assert decided.rules("--base", "base") == []
    assert not_confirmed(decided) == {}
    assert len(decided.report("list")["decisions"]) == count
    assert not (decided.path / "pwned").exists()


def test_superseding_an_edited_item_does_not_end_a_dropped_one(decided):
    substitute(decided, "7 days", "90 days")
    substitute(decided, "- Log as.*\n", "")
    decided.paste(printed_commands(decided)[0])
    (put_back,) = printed_commands(decided)
    assert put_back.endswith("--add 'Log as JSON'")
    decided.paste(put_back)
    assert decided.rules() == []


def test_after_a_merge_that_kept_only_our_side(decided):
    decided.git("checkout", "-b", "topic")
    decide(decided, "--add", "Encrypt backups")
    decided.commit()
    decided.git("checkout", "main")
    decide(decided, "--add", "Rotate keys")
    decided.commit()
    assert decided.run("git", "merge", "topic").returncode == 1
    decided.git("checkout", "--ours", OUTLINE)
    decided.commit()
    (finding,) = [each for each in decided.findings("--clock", "git") if each["rule"] == "outdated-record"]
    assert '"Encrypt backups"' in finding["message"]
    decided.paste(finding["fix"])
    assert "outdated-record" not in decided.rules("--clock", "git")
    assert "- Encrypt backups" in decided.read(OUTLINE)
    assert not_confirmed(decided) == {}


def test_no_command_takes_an_item_with_its_own_record_for_the_successor_of_prose(repo):
    repo.write(OUTLINE, confirmed("Use Postgres for the cache"))
    repo.write(f".discuss/{KEY}/decisions/D01-store.md", "# Store\n\nWe keep the cache in Postgres.\n")
    repo.commit()
    repo.write(OUTLINE, confirmed())
    decide(repo, "--add", "Use Valkey for the cache")
    assert repo.rules() == ["outdated-record"]
    assert printed_commands(repo) == []
