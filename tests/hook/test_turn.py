"""The stop hook's behaviour, whoever calls it."""

import json
import os
import shutil
import sys

import pytest

from helpers import CONFIG, GUARD, KEY, OUTLINE, PROJECT, SNAPSHOT, confirmed, held, posix_only


def test_the_third_round_is_held_and_a_decision_resets_the_count(nearly_stale):
    reason = nearly_stale.turns(1)["reason"]
    for words in (
        "automatic",
        "not the user's answer",
        KEY,
        "3 times",
        "threshold 3",
        "decide",
        "ack",
        "Please",
    ):
        assert words in reason
    nearly_stale.record()
    nearly_stale.edit()
    assert nearly_stale.hook(stop_hook_active=True) == {}
    assert nearly_stale.counts("--clock", "mtime") == (0, 4)


def test_a_turn_that_left_the_outline_alone_is_never_held(nearly_stale):
    assert held(nearly_stale.turns(1))
    assert nearly_stale.hook() == nearly_stale.hook() == {}


def test_force_requires(repo):
    repo.write(CONFIG, "stale_threshold: 1\nforce_threshold: 2")
    assert "You must" in repo.turns(3)["reason"]


def test_the_first_turn_of_a_new_outline_is_held_with_its_items_and_no_blanket_ack(repo):
    repo.write(OUTLINE, confirmed("TTL is 5 minutes", "b", "c"))
    reason = repo.hook()["reason"]
    assert 'line 5: "TTL is 5 minutes"' in reason
    assert f"discuss-guard decide {KEY} --item 'TTL is 5 minutes' --why ''" in reason
    assert all("--item" in line for line in reason.splitlines() if " ack " in line)


def test_a_first_sight_outside_git_a_clone_and_a_pull_are_not_held(repo, folder):
    for place in (folder, repo):
        place.write(OUTLINE, confirmed(*"abc"))
    assert folder.hook() == {}
    repo.commit()
    clone = repo.clone("clone", "-c", "core.autocrlf=true")
    assert clone.hook() == {}
    repo.write(OUTLINE, confirmed(*"abcd"))
    repo.commit()
    clone.git("pull")
    assert clone.hook() == {}
    clone.write(OUTLINE, confirmed(*"abcde"))
    clone.commit()
    assert held(clone.hook())


@pytest.mark.parametrize("topic", ["t", "t" * 100])
def test_the_reminder_stays_short(repo, topic):
    for items in ([], [f"{n} {'long ' * 99}" for n in range(99)]):
        for index in range(30):
            repo.write(f".discuss/{topic}{index}/outline.md", confirmed(*items))
        reply = repo.hook()
    assert len(reply["reason"]) < 2000
    assert "more discussions" in reply["reason"]
    assert reply["reason"].endswith("still open.")


def test_no_conversation_is_held_more_than_three_stops_in_a_row(nearly_stale):
    replies = [nearly_stale.turns(1) for _ in range(5)]
    assert list(map(held, replies)) == [True, True, True, False, True]
    assert KEY in replies[3]["systemMessage"]


def test_every_stop_reminds_without_a_change_while_the_discussion_is_active(nearly_stale):
    nearly_stale.write(CONFIG, "remind: every-stop")
    nearly_stale.edit()
    assert [held(nearly_stale.hook()) for _ in range(5)] == [True, True, True, False, True]
    os.utime(nearly_stale.path / OUTLINE, (1e9, 1e9))
    assert nearly_stale.hook() == {}


def test_notify_tells_only_the_user(nearly_stale):
    nearly_stale.write(CONFIG, "remind: notify")
    assert list(nearly_stale.turns(1)) == ["systemMessage"]


@pytest.mark.parametrize("situation", ["no root", "no outline", "off", "aborted"])
def test_nothing_is_written(repo, situation):
    if situation != "no root":
        repo.write(".discuss/x/readme.md", "x") if situation == "no outline" else repo.edit()
    before = repo.files()
    env = {"DISCUSS_GUARD": "off"} if situation == "off" else None
    assert repo.hook(env=env, status="aborted" if situation == "aborted" else "completed") == {}
    assert repo.files() == before
    assert not (repo.path / ".discuss/.cache").exists()


def test_an_old_discussion_is_left_out_and_a_deleted_one_is_dropped(repo):
    os.utime(repo.edit("old"), (1e9, 1e9))
    repo.turns(1, key="doomed")
    assert list(repo.snapshot()["discussions"]) == ["doomed"]
    shutil.rmtree(repo.path / ".discuss/doomed")
    repo.hook()
    assert repo.snapshot()["discussions"] == {}


def test_a_moved_folder_keeps_its_count(nearly_stale):
    os.utime(nearly_stale.path / OUTLINE, (1e9, 1e9))
    (nearly_stale.path / ".discuss" / KEY).rename(nearly_stale.path / ".discuss/moved")
    assert nearly_stale.hook() == {}
    assert nearly_stale.saved_count("moved") == 2


def test_a_clone_with_a_committed_snapshot_stays_clean(nearly_stale):
    nearly_stale.git("add", "-f", SNAPSHOT)
    nearly_stale.commit()
    clone = nearly_stale.clone("clone", "-c", "core.autocrlf=true")
    assert clone.hook() == {}
    assert clone.git("status", "--porcelain") == ""
    assert held(clone.turns(1))


def test_stash_and_pop_bring_the_count_back(repo):
    repo.turns(1)
    repo.commit()
    repo.turns(2)
    repo.git("stash")
    assert (repo.hook(), repo.saved_count()) == ({}, 0)
    repo.git("stash", "pop")
    assert (repo.hook(), repo.saved_count()) == ({}, 2)


def test_litter_a_blank_record_and_meta_yaml_reset_nothing(nearly_stale):
    nearly_stale.record("decisions/D01.md.swp")
    nearly_stale.record("meta.yaml")
    nearly_stale.write(f".discuss/{KEY}/notes/blank.md", " \n")
    assert held(nearly_stale.turns(1))


def test_the_git_clock_counts_history_and_the_working_tree(stale_repo):
    assert stale_repo.hook("--clock", "git") == {}
    assert "4 times" in stale_repo.turns(1, "--clock=git")["reason"]
    assert stale_repo.hook("--clock", "git") == {}


def test_check_record_counts_as_the_hook_does(folder):
    codes = [folder.edit() and folder.guard("check", "--record").returncode for _ in range(4)]
    assert (codes, folder.saved_count()) == ([0, 0, 0, 1], 3)


@pytest.mark.parametrize("args", [["--bogus"], ["--clock"], ["--clock", "sundial"], ["--agent", "hal"], ["extra"]])
def test_bad_usage_is_told_and_exits_0(repo, args):
    assert "Could not check" in repo.hook(*args)["systemMessage"]


def test_a_bad_config_is_told_and_kept_for_doctor(nearly_stale):
    nearly_stale.write(CONFIG, "stale_threshold: many")
    assert f"{CONFIG}:1" in nearly_stale.turns(1, last_assistant_message="a secret")["systemMessage"]
    assert f"{CONFIG}:1" in nearly_stale.read(".discuss/.cache/last-fault")
    assert not any(b"a secret" in data for data in nearly_stale.files().values())


def test_the_script_at_the_old_path_runs_the_same_hook(nearly_stale):
    nearly_stale.edit()
    script = PROJECT / "hooks/stop/check_precipitation.py"
    assert held(json.loads(nearly_stale.run(sys.executable, script, stdin=json.dumps(nearly_stale.payload())).stdout))


@posix_only
@pytest.mark.parametrize(("path", "key"), [(os.path.dirname(GUARD), "decision"), ("/nowhere", "systemMessage")])
def test_that_script_under_a_python_without_our_packages(nearly_stale, path, key):
    nearly_stale.edit()
    script = PROJECT / "hooks/stop/check_precipitation.py"
    done = nearly_stale.run(sys.executable, "-S", script, stdin=json.dumps(nearly_stale.payload()), env={"PATH": path})
    assert done.returncode == 0
    assert key in json.loads(done.stdout)


def test_a_turn_reads_only_the_discussions_that_it_changed(repo, monkeypatch):
    for key in ("other", KEY):
        repo.edit(key)
        repo.record(key=key)
    repo.hook()
    repo.hook()  # files as new as the last turn are compared once more
    repo.write(f".discuss/{KEY}/decisions/D02-b.md", "Supersedes: D01\n")
    opened = []
    real_open = os.open
    monkeypatch.setattr(os, "open", lambda path, *args: opened.append(path) or real_open(path, *args))
    assert "supersedes" in repo.turns(1)["reason"]
    assert [path for path in opened if "other" in os.path.relpath(path, repo.path)] == []


def test_a_finding_that_two_changed_discussions_share_is_told_once(repo):
    repo.write(".discuss/old/D01-a.md", "Status: Confirmed\n")
    repo.edit("old")
    repo.turns(1, key="new")
    repo.write(".discuss/new/D01-b.md", "Supersedes: [D01](../old/D01-a.md)\n")
    repo.edit("old")
    assert repo.hook()["reason"].count("whose status does not say so") == 1
