"""A turn in plan mode is counted, and its reminder waits for a turn that can write."""

import shutil
import time

import pytest

from discuss_guard.hook.event import HookArguments, StopEvent
from discuss_guard.hook.stop.idle import IdleCheck
from helpers import CONFIG, KEY, OUTLINE, confirmed, held

PLAN = {"permission_mode": "plan"}


def is_idle(repo, **fields):
    return IdleCheck(str(repo.path), StopEvent(repo.payload(**fields), HookArguments([]), 0)).is_idle


@pytest.mark.parametrize("mode", ["plan", "spec"])
def test_the_turn_is_counted_and_the_next_that_can_write_is_held_once(nearly_stale, mode):
    assert nearly_stale.turns(1, permission_mode=mode) == {}
    assert nearly_stale.saved_count() == 3
    assert nearly_stale.hook(permission_mode=mode) == {}
    assert nearly_stale.hook(session_id="another") == {}
    assert "3 times" in nearly_stale.hook(permission_mode="default")["reason"]
    assert nearly_stale.hook() == {}
    assert nearly_stale.saved_count() == 3


def test_a_turn_that_edits_again_is_reminded_once(nearly_stale):
    nearly_stale.turns(1, **PLAN)
    assert nearly_stale.turns(1)["reason"].count("4 times") == 1


def test_the_items_of_every_turn_in_plan_mode_are_listed(repo):
    items = ["Use Redis", "Expire in an hour", "Shard by tenant"]
    repo.write(CONFIG, "stale_threshold: 9")
    repo.write(OUTLINE, confirmed(*items))
    repo.commit()
    repo.hook()
    for item in ("Encrypt at rest", "Log each miss"):
        items.append(item)
        repo.write(OUTLINE, confirmed(*items))
        assert repo.hook(**PLAN) == {}
    reason = repo.hook()["reason"]
    assert "Encrypt at rest" in reason
    assert "Log each miss" in reason


def test_an_item_that_was_changed_in_plan_mode_still_outdates_its_record(repo):
    repo.write(OUTLINE, confirmed("Expire entries in 5 minutes"))
    repo.guard("decide", KEY, "--item", "Expire", "--why", "It is enough")
    repo.hook()
    repo.write(OUTLINE, repo.read(OUTLINE).replace("in 5 minutes", "in 50 minutes"))
    assert repo.hook(**PLAN) == {}
    assert "D01" in repo.hook()["reason"]


def test_what_was_recorded_or_deleted_meanwhile_holds_no_turn(nearly_stale):
    nearly_stale.turns(1, **PLAN)
    nearly_stale.record()
    assert nearly_stale.hook() == {}
    nearly_stale.turns(3, **PLAN)
    shutil.rmtree(nearly_stale.path / ".discuss" / KEY)
    assert nearly_stale.hook() == {}


def test_a_notice_does_not_wait(nearly_stale):
    nearly_stale.write(CONFIG, "remind: notify")
    assert KEY in nearly_stale.turns(1, **PLAN)["systemMessage"]
    assert nearly_stale.hook() == {}


def test_only_the_turn_that_is_owed_a_reminder_leaves_the_idle_path(nearly_stale):
    nearly_stale.edit()
    time.sleep(0.02)
    nearly_stale.hook(**PLAN)
    assert is_idle(nearly_stale, **PLAN)
    assert is_idle(nearly_stale, session_id="another")
    assert held(nearly_stale.hook())
    nearly_stale.hook(stop_hook_active=True)
    assert is_idle(nearly_stale)
