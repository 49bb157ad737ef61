"""The stop hook counts, and holds a turn for, what the agent did. What git brings holds nobody."""

import json
import os
import re
import shutil
import subprocess
from unittest import mock

import pytest

from helpers import CONFIG, KEY, OUTLINE, Repo, confirmed, held


def outline(*items, questions=()):
    return confirmed(*items) + "\n## Open\n\n" + "".join(f"- {each}\n" for each in ("Who pays?", *questions))


def held_for(reply):
    """The items that the reminder lists."""
    return re.findall(r'- line \d+: "(.*)"', reply["reason"])


def replace(repo, old, new):
    assert old in repo.read(OUTLINE)
    repo.write(OUTLINE, repo.read(OUTLINE).replace(old, new))


def confirm(repo, item):
    replace(repo, "## Confirmed\n\n", f"## Confirmed\n\n- {item}\n")


def confirm_last(repo, item):
    replace(repo, "\n## Open", f"- {item}\n\n## Open")


def ask(repo, question):
    repo.write(OUTLINE, f"{repo.read(OUTLINE)}- {question}\n")


@pytest.fixture
def theirs(repo):
    """A colleague's repository, with three items that were never recorded."""
    repo.write(OUTLINE, outline("Old one", "Old two", "Old three"))
    repo.commit()
    return repo


@pytest.fixture
def ours(theirs):
    clone = theirs.clone("clone")
    assert clone.hook() == {}
    return clone


def test_old_items_hold_nobody_and_a_new_one_is_named_alone(ours):
    ask(ours, "When?")
    assert (ours.hook(), ours.saved_count()) == ({}, 1)
    confirm(ours, "Use Redis")
    assert held_for(ours.hook()) == ["Use Redis"]


def test_the_count_holds_a_turn_even_where_it_is_only_a_warning(ours):
    ours.guard("ack", KEY, "--all", "--reason", "Facts")
    ours.hook()
    replies = [ask(ours, f"Question {number}?") or ours.hook() for number in range(3)]
    assert list(map(held, replies)) == [False, False, True]


@pytest.mark.parametrize("has_history", [False, True])
def test_a_new_discussion_that_is_committed_before_the_hook_ever_ran(repo, has_history):
    if has_history:
        repo.write(".discuss/older/outline.md", confirmed("Older"))
        repo.commit(date="2020-01-01T00:00:00Z")
    repo.write(OUTLINE, confirmed(*"abcd"))
    repo.commit()
    assert held_for(repo.hook()) == list("abcd")


def test_an_edit_in_the_first_turn_after_a_clone(theirs):
    clone = theirs.clone("clone", "-c", "core.autocrlf=true")
    replace(clone, "- Old two\r\n", "- Old two\r\n- Use Redis\r\n")
    assert held_for(clone.hook()) == ["Use Redis"]


@pytest.mark.parametrize(
    "afterwards", ["push origin HEAD:topic", "checkout -b topic", "pull --rebase", "pull --no-rebase"]
)
def test_committed_work_is_still_the_turns(theirs, ours, afterwards):
    confirm_last(theirs, "Theirs")
    theirs.commit()
    confirm(ours, "Use Redis")
    ours.commit()
    ours.git(*afterwards.split())
    assert (held_for(ours.hook()), ours.saved_count()) == (["Use Redis"], 1)


@pytest.mark.parametrize("compare", ["content", "mtime"])
@pytest.mark.parametrize(
    "commands",
    ["pull", "pull --rebase", "checkout origin/main", "reset --hard origin/main", "merge --squash origin/main"],
)
def test_turns_that_only_run_git_are_no_rounds(theirs, ours, commands, compare):
    ours.write(CONFIG, f"compare: {compare}")
    for number in range(3):
        confirm(theirs, f"Theirs {number}")
        theirs.write(f".discuss/new{number}/outline.md", confirmed("Also theirs"))
        theirs.commit()
        ours.git("fetch")
        if "--squash" in commands:
            ours.git("reset", "--hard")
        ours.git(*commands.split())
        assert (ours.hook(), ours.saved_count()) == ({}, 0)
    ask(ours, "When?")
    assert (ours.hook(), ours.saved_count()) == ({}, 1)


def test_a_soft_reset_of_a_colleagues_commits_holds_nobody(theirs, ours):
    confirm(theirs, "Theirs")
    theirs.commit()
    ours.git("fetch")
    ours.git("checkout", "-b", "squashed", "origin/main")
    ours.git("reset", "--soft", "main")
    assert (ours.hook(), ours.saved_count()) == ({}, 0)


def test_a_pull_keeps_the_count_and_each_branch_has_its_own(theirs, ours):
    ours.git("checkout", "-b", "topic")
    for question in ("When?", "Where?"):
        ask(ours, question)
        ours.hook()
    ours.commit()
    replace(theirs, "Old one", "Old first")
    theirs.commit()
    counts = []
    for command in ("pull --rebase origin main", "checkout origin/main", "checkout topic"):
        ours.git(*command.split())
        assert ours.hook() == {}
        counts.append(ours.saved_count())
    assert counts == [2, 0, 2]


@pytest.mark.parametrize("edit_first", [False, True])
def test_a_turn_that_pulls_and_edits_is_held_for_its_edit(theirs, ours, edit_first):
    confirm_last(theirs, "Theirs")
    theirs.commit()
    if not edit_first:
        ours.git("pull")
    confirm(ours, "Use Redis")
    if edit_first:
        ours.paste("git stash && git pull && git stash pop")
    assert (held_for(ours.hook()), ours.saved_count()) == (["Use Redis"], 1)


def test_a_line_that_moves_to_confirmed_beside_a_checkout_is_the_turns(ours):
    ours.git("checkout", "-b", "topic")
    replace(ours, "- Who pays?\n", "")
    confirm(ours, "Who pays?")
    assert held_for(ours.hook()) == ["Who pays?"]


@pytest.mark.parametrize(
    ("away", "back"), [("stash", "stash pop"), ("stash -u", "stash pop"), ("stash -u", "stash apply")]
)
def test_a_stash_holds_nobody(theirs, ours, away, back):
    ours.guard("decide", KEY, "--add", "Use Redis", "--why", "It is fast")
    ours.write(".discuss/new/outline.md", confirmed("Unrecorded"))
    ours.hook()
    confirm(theirs, "Theirs")
    theirs.commit()
    for command in (away, "pull", back):
        ours.git(*command.split())
        assert (ours.hook(), ours.saved_count()) == ({}, 0)


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
def test_a_conflict_is_no_round(theirs, ours, how):
    for repo, item in ((theirs, "Theirs"), (ours, "Ours")):
        confirm(repo, item)
        repo.commit()
    ours.hook()
    assert ours.run("git", "pull", how).returncode == 1
    assert ours.hook() == {}
    assert ours.saved_count() == 1


def test_an_item_that_a_merge_commit_adds_is_the_turns(theirs, ours):
    confirm_last(theirs, "Theirs")
    theirs.commit()
    ours.git("pull", "--no-ff", "--no-commit")
    confirm(ours, "Use Redis")
    ours.commit()
    assert held_for(ours.hook()) == ["Use Redis"]


def test_a_linked_worktree_has_its_own_reflog(theirs, tmp_path):
    theirs.git("worktree", "add", "-b", "topic", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    assert linked.hook() == {}
    confirm_last(theirs, "Theirs")
    theirs.commit()
    linked.git("merge", "main")
    confirm(linked, "Use Redis")
    linked.commit()
    assert held_for(linked.hook()) == ["Use Redis"]
    assert linked.git("status", "--porcelain") == ""


@pytest.mark.parametrize("option", ["--ref-format=reftable", "--config=core.logAllRefUpdates=false"])
def test_without_a_reflog_file(theirs, option):
    if "unknown option" in theirs.run("git", "clone", option).stderr:
        pytest.skip("needs git 2.45")
    ours = theirs.clone("clone", option)
    assert ours.hook() == {}
    confirm_last(theirs, "Theirs")
    theirs.commit()
    ours.git("pull")
    confirm(ours, "Use Redis")
    if "reftable" in option:
        ours.commit()
    assert (held_for(ours.hook()), ours.saved_count()) == (["Use Redis"], 1)


def test_after_the_reflog_has_expired(theirs, ours):
    ours.git("reflog", "expire", "--expire=all", "--all")
    confirm(theirs, "Theirs")
    theirs.commit()
    ours.git("pull")
    assert (ours.hook(), ours.saved_count()) == ({}, 0)


def test_if_git_fails_the_turn_is_not_held_and_the_user_is_told(ours):
    ours.git("checkout", "-b", "topic")
    confirm(ours, "Use Redis")
    shutil.rmtree(ours.path / ".git/objects")
    reply = ours.hook()
    assert not held(reply)
    assert "not counted" in reply["systemMessage"]


def test_where_git_is_not_installed(theirs, ours):
    confirm(theirs, "Theirs")
    theirs.commit()
    ours.git("pull")

    def stop():
        return json.loads(ours.installed("hook", stdin=json.dumps(ours.payload()), env={"PATH": "/nowhere"}).stdout)

    assert list(stop()) == ["systemMessage"]
    confirm(ours, "Use Redis")
    assert held_for(stop()) == ["Use Redis"]


def test_without_git_a_new_discussion_is_held_once_the_hook_has_run(folder):
    folder.turns(1, key="first")
    folder.write(OUTLINE, confirmed("Use Redis"))
    assert held_for(folder.hook()) == ["Use Redis"]


def test_check_record_counts_in_the_same_way(theirs, ours):
    for number in range(3):
        ask(theirs, f"Question {number}?")
        theirs.commit()
        ours.git("pull")
        ours.guard("check", "--record")
    assert ours.saved_count() == 0


def test_a_turn_in_which_git_did_nothing_starts_no_process(ours):
    os.utime(ours.write(".discuss/inactive/outline.md", confirmed("Long ago")), (1e9, 1e9))
    ours.write(".gitignore", "*.log\n")
    ours.hook()
    ours.hook()
    ours.git("checkout", "-b", "topic")
    ours.hook()
    with mock.patch.object(subprocess.Popen, "__init__", side_effect=AssertionError):
        confirm(ours, "Use Redis")
        ours.record("notes/bench.log")
        assert (held_for(ours.hook()), ours.saved_count()) == (["Use Redis"], 1)
        ours.record("notes/thoughts.md")
        assert (ours.hook(), ours.saved_count()) == ({}, 0)
        ours.write(".discuss/new/outline.md", confirmed("Use Kafka"))
        ours.write(".discuss/inactive/outline.md", confirmed("Long ago", "Use Go"))
        assert held_for(ours.hook()) == ["Use Go", "Use Kafka"]


def test_a_turn_that_edits_the_outline_and_deletes_an_items_record_is_held(repo):
    repo.guard("decide", KEY, "--add", "Use Redis", "--why", "We run it")
    assert not held(repo.hook())
    (repo.path / f".discuss/{KEY}/decisions/D01-use-redis.md").unlink()
    repo.write(OUTLINE, repo.read(OUTLINE) + "\n## Later\n\n- How large?\n")
    assert "Use Redis" in repo.hook()["reason"]
