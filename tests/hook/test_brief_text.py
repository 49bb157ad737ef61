"""The brief's text, as the context hook makes it and as `list` prints it, and the other forms of `list`."""

import concurrent.futures
import json
import re
from pathlib import Path

import pytest

from discuss_guard.decisions.brief import MAX_BYTES
from discuss_guard.hook.context.brief import brief_for
from discuss_guard.sources.disk.user_cache import cache_folder
from helpers import CONFIG, KEY, assert_refused

TOPIC = KEY.rpartition("/")[2]


def adr(repo, number, title, status="Accepted", fields=""):
    repo.write(f"docs/adr/{number:04}-a.md", f"# {title}\n\n- Status: {status}\n{fields}\n## Decision\n\nWe do so.\n")


def decide(repo, *args):
    done = repo.guard("decide", KEY, *args, "--why", "It is simple")
    assert done.returncode == 0, done.stderr


def brief(repo, env=None):
    with repo.entered(env):
        return brief_for([str(repo.path)])


def entries(repo):
    return brief(repo).split("\n")[1:-1]


def test_the_hook_and_list_give_the_same_text(repo):
    repo.edit()
    decide(repo, "--add", "Use Redis")
    decide(repo, "--add", "Keys expire")
    adr(repo, 1, "No new dependencies")
    adr(repo, 2, "Use Rust", "Proposed")
    assert brief(repo).split("\n") == [
        "Automatic note from discuss-guard. This team has 3 decisions in force, listed by topic. If a change goes "
        "against one, the user needs to know first. `discuss-guard list WORD` finds its record, with the reason.",
        f"- {TOPIC}: Use Redis; Keys expire",
        "- ADR-0001: No new dependencies",
        "When the user settles something that should outlast this task, one command records it: "
        "discuss-guard decide TOPIC --add TEXT --why REASON",
    ]
    assert repo.guard("list", "--format", "brief").stdout == brief(repo) + "\n"
    assert_refused(repo.guard("list", "redis", "--format", "brief"), "Leave out the words")


def test_a_quoting_record_stands_by_its_quotes_in_force(repo):
    repo.write(f".discuss/{KEY}/outline.md", "## Confirmed\n\n- Use Redis\n- Keys expire\n")
    decide(repo, "--item", "Redis", "--item", "Keys", "Storage")
    assert entries(repo) == [f"- {TOPIC}: Use Redis; Keys expire"]
    decide(repo, "--add", "Use Valkey", "--replaces", "Redis")
    assert entries(repo) == [f"- {TOPIC}: Keys expire (Partly superseded by D02-use-valkey.md); Use Valkey"]


def test_a_team_with_only_adrs_is_told_of_decide_adr(repo):
    adr(repo, 1, "Use Go")
    assert "has 1 decision in force. " in brief(repo)
    assert brief(repo).endswith("discuss-guard decide --adr TITLE --why REASON")


def test_there_is_none_without_a_decision_in_force(repo):
    assert brief(repo) is None
    adr(repo, 1, "Use Go", "Rejected")
    assert brief(repo) is None
    assert repo.guard("list", "--format", "brief").stdout == ""
    assert repo.guard("list", "--in-force").stdout == "No decision is in force.\n"


@pytest.mark.parametrize("key", ["brief", "context_hook"])
def test_the_config_switches_it_off(repo, key):
    adr(repo, 1, "Use Go")
    assert brief(repo)
    repo.write(CONFIG, f"{key}: false\n")
    assert brief(repo) is None
    assert "Use Go" in repo.guard("list", "--format", "brief").stdout


def test_a_title_is_a_short_part_of_one_line(repo):
    adr(repo, 1, "Use Go")
    adr(repo, 2, "One&#10;two\u2028three \x1b[2J")
    adr(repo, 3, "长" * 20_000)
    assert entries(repo) == ["- ADR-0001: Use Go", r"- ADR-0002: One two three \x1b[2J", f"- ADR-0003: {'长' * 197}..."]


def test_those_that_declare_no_file_stay_longest_and_then_the_newest(repo):
    patterns = {1: "", 2: "- Applies to: `**`\n"}
    for number in range(1, 31):
        adr(repo, number, "长" * 150, fields=patterns.get(number, "- Applies to: `src/**`\n"))
    text = brief(repo)
    assert MAX_BYTES - 470 < len(text.encode()) < MAX_BYTES
    assert [int(number) for number in re.findall(r"ADR-(\d+)", text)] == [1, 2, *range(17, 31)]
    assert "Left out for lack of room: 14 decisions. `discuss-guard list --in-force` shows all." in text
    assert repo.guard("list", "--format", "brief").stdout == text + "\n"


def test_two_checkouts_give_the_bytes_of_one(repo):
    adr(repo, 1, "Use Go")
    repo.commit()
    clone = repo.clone("other")
    with repo.entered():
        assert brief_for([str(clone.path), str(repo.path)]) == brief_for([str(repo.path)])


def test_it_comes_whatever_the_state_of_the_cache(repo):
    adr(repo, 1, "Use Go")
    with repo.entered():
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            (text,) = set(pool.map(brief_for, [[str(repo.path)]] * 8))
        (index,) = Path(cache_folder(), "indexes").iterdir()
    assert "Use Go" in text
    index.write_bytes(index.read_bytes()[:-9])
    assert brief(repo) == text
    index.unlink()
    index.mkdir()
    assert brief(repo) == text
    repo.write("a-file", "")
    assert brief(repo, {"XDG_CACHE_HOME": str(repo.path / "a-file")}) == text


def test_list_in_force_and_as_markdown(repo):
    adr(repo, 1, "Use Go", "Superseded by ADR-0002")
    adr(repo, 2, "Use a | b")
    listed = json.loads(repo.guard("list", "--in-force", "--format", "json").stdout)["decisions"]
    assert [each["path"] for each in listed] == ["docs/adr/0002-a.md"]
    assert repo.guard("list", "--format", "markdown", cwd="docs").stdout.splitlines() == [
        "| Id | Decision | Status |",
        "|---|---|---|",
        r"| ADR-0002 | [Use a \| b](adr/0002-a.md) | Accepted |",
        "| ADR-0001 | [Use Go](adr/0001-a.md) | Superseded by [0002-a.md](adr/0002-a.md) |",
    ]
