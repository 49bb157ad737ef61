"""What a person sees."""

import os
import re
import select
import subprocess
import sys

import pytest

from discuss_guard import __version__
from helpers import GUARD, KEY, OUTLINE, assert_refused, confirmed, posix_only

COMMANDS = [
    "new",
    "check",
    "status",
    "list",
    "log",
    "decide",
    "ack",
    "install",
    "uninstall",
    "doctor",
    "migrate",
    "hook",
]


def test_check(stale_repo):
    done = stale_repo.guard("check")
    assert (done.returncode, done.stderr) == (1, "")
    assert done.stdout.splitlines() == [
        f"{OUTLINE}:1: error: stale-outline",
        "  The outline changed 3 times with no decision or note (threshold 3).",
        "  Record what is settled:",
        f"    discuss-guard decide {KEY}",
        "  Or, if there is nothing to record yet, say why:",
        f"    discuss-guard ack {KEY}",
        "",
        f"No confirmed section in {KEY}, so no item was checked there. Add a heading such as ## Confirmed.",
        "Checked 1 discussion: 1 error.",
    ]


def test_status_lines_up_wide_characters_and_exits_0(repo):
    repo.commit_rounds(4, "缓存", date="2026-01-30T00:00:00Z")
    done = repo.guard("status", "--clock", "git")
    assert done.returncode == 0
    assert done.stdout.splitlines()[:2] == [
        "Discussion  Recorded  Waived  Unrecorded  Finished  Count  Findings  Changed",
        "缓存        -         -       no section  no        3/3    1         2026-01-30 (active)",
    ]


def test_no_root_is_a_pass_with_a_note_and_no_outline_is_a_pass(folder):
    done = folder.guard("check")
    assert (done.returncode, done.stdout) == (0, "No .discuss folder here or above, so there is nothing to check.\n")
    folder.write(".discuss/a/b/notes/x.md", "[x](gone.md)")
    assert folder.report("check", "--all")["discussions"] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(folder, command):
    assert re.search(rf"Examples?:\n.*discuss-guard {command}", folder.guard(command, "--help").stdout)


def test_version(folder):
    assert folder.run(sys.executable, "-m", "discuss_guard", "--version").stdout == f"discuss-guard {__version__}\n"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["chek"], "No such command"),
        (["check", "--threshold", "-1"], "--threshold"),
        (["check", "--staged", "--record"], "only one of"),
        (["check", "--rev", "HEAD", "--clock", "mtime"], "--rev"),
        (["check", "cache-desing"], f"Did you mean {KEY}?"),
        (["check", "twin"], "a/twin, b/twin"),
        (["ack", KEY, "--reason", " "], "blank"),
        (["log", KEY], "committed"),
        (["install", "hal"], "claude"),
    ],
)
def test_a_usage_error_is_one_line(repo, args, words):
    for key in (KEY, "a/twin", "b/twin"):
        repo.edit(key)
    assert_refused(repo.guard(*args), words)


def on_terminal(repo, *args, **env):
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", **env}
    subprocess.run([GUARD, *args], cwd=repo.path, env=environment, stdin=theirs, stdout=theirs, timeout=60)
    output = os.read(ours, 1 << 16) if select.select([ours], [], [], 10)[0] else b""
    os.close(ours), os.close(theirs)
    return output


@posix_only
def test_colour_is_for_terminals_that_want_it(stale_repo):
    assert b"\x1b[31m" in on_terminal(stale_repo, "check")
    assert b"\x1b" not in on_terminal(stale_repo, "check", NO_COLOR="1")


@posix_only
def test_a_console_that_is_not_utf_8(repo):
    repo.write(OUTLINE, confirmed("缓存", "b", "c"))
    assert b"\\u7f13\\u5b58" in on_terminal(repo, "check", PYTHONIOENCODING="cp1252")
    assert "缓存" in repo.installed("check", env={"PYTHONIOENCODING": "ascii"}).stdout


@posix_only
def test_the_hook_does_not_wait_for_a_terminal(repo):
    assert on_terminal(repo, "hook").strip() == b"{}"


def test_a_discussion_has_its_findings_and_then_each_fix_once(repo):
    repo.write(f".discuss/{KEY}/notes/n.md", "The tenant pays.")
    items = ["Use Redis", "TTL is 5 minutes", "Keys carry the tenant's id and region"]
    for count in range(4):
        repo.write(OUTLINE, confirmed(*items[:count]))
        repo.commit()
    assert repo.guard("check").stdout.splitlines() == [
        f"{OUTLINE}:1: error: stale-outline",
        "  The outline changed 3 times with no decision or note (threshold 3).",
        f"{OUTLINE}:5: warning: unrecorded-decision",
        "  No record links to or mentions 3 confirmed items.",
        "    line 5: Use Redis",
        "    line 6: TTL is 5 minutes",
        "    line 7: Keys carry the tenant's id and region",
        "      If the nearest record states it, add: [decision](notes/n.md)",
        "  Record each item, with its reason:",
        f"    discuss-guard decide {KEY} --item 'Use Redis'",
        f"    discuss-guard decide {KEY} --item 'TTL is 5 minutes'",
        f"    discuss-guard decide {KEY} --item 'Keys carry the tenant'\\''s id and'",
        "  Or waive those that need no record:",
        f"    discuss-guard ack {KEY} --item 'Use Redis' --item 'TTL is 5 minutes' "
        "--item 'Keys carry the tenant'\\''s id and'",
        "  Or, if there is nothing to record yet, say why:",
        f"    discuss-guard ack {KEY}",
        "",
        "Checked 1 discussion: 1 error, 1 warning.",
    ]
    repo.guard("ack", KEY, "--item", "redis", "--reason", "A fact")
    assert repo.guard("status").stdout.splitlines()[1].split()[1:4] == ["0", "1", "2"]


def test_where_nothing_is_unrecorded_stale_outline_says_so_and_leads_with_ack(repo):
    for round in range(4):
        repo.write(OUTLINE, f"{round}\n\n{confirmed()}")
        repo.commit()
    (finding,) = repo.findings()
    assert finding["message"].endswith("No confirmed item is unrecorded.")
    assert finding["fix"] == f"discuss-guard ack {KEY}"
