"""Every printed command clears its finding when pasted as printed."""

import re

import pytest

from helpers import CONFIG, KEY, OUTLINE, confirmed, posix_only

pytestmark = posix_only


ODD = '2026-01-30/it\'s "缓存" [v2] $(touch pwned)'


def make_all_three_fire(repo, key, save):
    repo.record("decisions/D01-a.md", key)
    repo.record("decisions/D01-b.md", key)
    for size in range(4):
        repo.write(f".discuss/{key}/outline.md", confirmed(*"abc"[:size]))
        save()


def commands(text):
    """The printed commands for each verb, joined into one."""
    lines = [line.strip() for line in text.splitlines() if line.startswith("    ")]
    found = {
        verb: " && ".join(line for line in lines if f" {verb} " in f" {line}") for verb in ("decide", "ack", "renumber")
    }
    return {verb: command for verb, command in found.items() if command}


CLEARED_BY = {
    "decide": {"stale-outline", "unrecorded-decision"},
    "ack": {"stale-outline", "unrecorded-decision"},
    "renumber": {"duplicate-id"},
}


@pytest.mark.parametrize(("key", "clock"), [(ODD, "git"), (ODD, "mtime"), (KEY, "auto")])
@pytest.mark.parametrize("verb", CLEARED_BY)
def test_under_each_clock(repo, key, clock, verb):
    make_all_three_fire(repo, key, repo.hook if clock == "mtime" else repo.commit)
    assert CLEARED_BY[verb] <= set(repo.rules("--clock", clock))
    repo.paste(commands(repo.guard("check", "--clock", clock).stdout)[verb])
    assert CLEARED_BY[verb].isdisjoint(repo.rules("--clock", clock))
    assert not (repo.path / "pwned").exists()


@pytest.mark.parametrize("verb", CLEARED_BY)
def test_inside_a_refused_commit(repo, verb):
    key = ODD
    make_all_three_fire(repo, key, repo.hook)
    repo.write(CONFIG, "rules: {duplicate-id: error}")
    repo.git("add", CONFIG, ".discuss/2026-01-30")
    repo.git("commit", "-m", "Start")
    repo.write(f".discuss/{key}/outline.md", confirmed(*"def"))
    repo.hook()
    repo.guard("install", "git")
    refused = repo.run("git", "commit", "-am", "More")
    assert refused.returncode == 1
    repo.paste(commands(refused.stderr)[verb])
    again = repo.run("git", "commit", "-am", "More")
    assert not any(rule in again.stderr for rule in CLEARED_BY[verb])
    assert "Checked 1 discussion" in again.stderr


@pytest.mark.parametrize("verb", ["decide", "ack"])
def test_after_a_squash(repo, verb):
    repo.commit_rounds(3)
    repo.git("checkout", "-b", "topic")
    repo.write(OUTLINE, confirmed(*"abc"))
    repo.commit()
    repo.paste(commands(repo.guard("check", "--clock", "git").stdout)[verb])
    repo.git("checkout", "main")
    repo.git("merge", "--squash", "topic")
    repo.commit()
    assert repo.rules("--clock", "git") == []


@pytest.mark.parametrize("key", ["-rf", "a\nb\x1b[31m", "##[error]x"])
def test_with_a_name_that_cannot_be_printed_as_it_is(repo, key):
    repo.commit_rounds(4, key)
    repo.paste(commands(repo.guard("check", "--clock", "git").stdout)["decide"])
    assert repo.rules("--clock", "git") == []


@pytest.mark.parametrize(("cwd", "args"), [(".", ["-C", "app"]), ("app", []), ("app/.discuss", [])])
def test_from_anywhere_in_a_monorepo(repo, cwd, args):
    repo.commit_rounds(4, root="app/.discuss")
    repo.paste(repo.findings(*args, "--clock", "git", cwd=cwd)[0]["fix"], cwd=cwd)
    assert repo.rules("--clock", "git", cwd="app") == []


def test_when_the_command_is_not_on_path(stale_repo):
    bare = {"PATH": "/usr/bin:/bin"}
    stale_repo.paste(stale_repo.findings(env=bare)[0]["fix"], env=bare)
    assert stale_repo.rules() == []


def test_an_untracked_record_is_named_and_adding_it_is_the_fix(repo):
    repo.commit_rounds(3)
    repo.edit()
    repo.git("add", ".")
    repo.record()
    (finding,) = repo.findings("--staged")
    assert "decisions/D01-use-redis.md" in finding["message"]
    repo.paste(finding["fix"])
    assert repo.rules("--staged") == []


def test_adding_a_record_that_the_hook_counted_past_is_not_offered(repo):
    repo.record()
    repo.turns(4)
    repo.git("add", OUTLINE)
    repo.paste(repo.findings("--staged")[0]["fix"])
    assert repo.rules("--staged") == []


@pytest.mark.parametrize(("rule", "verb"), [("stale-outline", "decide"), ("duplicate-id", "renumber")])
@pytest.mark.parametrize("cwd", ["app/.discuss", "other"])
def test_in_the_folder_that_the_commit_was_made_from(repo, rule, verb, cwd):
    repo.write("other/file", "x")
    for name in ("D01-a.md", "D01-b.md"):
        repo.write(f"app/.discuss/{KEY}/{name}", name)
    repo.commit_rounds(3, root="app/.discuss")
    repo.guard("install", "git")
    repo.edit(root="app/.discuss")
    repo.paste(commands(repo.run("git", "commit", "-am", "More", cwd=cwd).stderr)[verb], cwd=cwd)
    assert rule not in repo.run("git", "commit", "-am", "More", cwd=cwd).stderr


@pytest.mark.parametrize("verb", ["decide", "ack"])
def test_with_a_threshold_of_one(repo, verb):
    repo.write(CONFIG, "unrecorded_threshold: 1")
    repo.write(OUTLINE, confirmed("Use Redis", "Encrypt at rest", "Log as JSON"))
    repo.paste(commands(repo.guard("check").stdout)[verb])
    assert repo.rules() == []


MANY = ["Use Redis", "Encrypt at rest", "Log as JSON", "Retry twice"]


@pytest.mark.parametrize("report", ["text", "markdown", "github", "reminder"])
def test_many_items_are_listed_once_with_a_pattern(repo, report):
    repo.write(OUTLINE, confirmed(*MANY))
    output = repo.hook()["reason"] if report == "reminder" else repo.guard("check", "--format", report).stdout
    assert "in this pattern" in output
    assert set(re.findall("--item '(.*?)'", output)) == {"Use Redis"}
    assert all(item in output for item in MANY)


def test_the_json_fix_does_every_item(repo):
    repo.write(CONFIG, "unrecorded_threshold: 1")
    repo.write(OUTLINE, confirmed(*MANY))
    repo.paste(repo.findings()[0]["fix"])
    assert repo.rules() == []
    repo.write(OUTLINE, confirmed(*(f"Point {number}" for number in range(120))))
    [finding] = [each for each in repo.findings() if each["rule"] == "unrecorded-decision"]
    assert finding["fix"].count(" decide ") == 120


def test_a_stale_outline_lists_the_items_of_its_pattern_if_no_other_finding_does(repo):
    repo.write(CONFIG, "unrecorded_threshold: 9")
    for count in range(1, 5):
        repo.write(OUTLINE, confirmed(*MANY[:count]))
        repo.commit()
    assert repo.rules() == ["stale-outline"]
    assert re.findall(r"line \d+: (.*)", repo.guard("check").stdout) == MANY
