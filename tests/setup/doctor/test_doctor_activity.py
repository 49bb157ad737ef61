"""`doctor` on when the stop hook last ran, and how that went."""

import os

import pytest
from doctor_helpers import problems

from helpers import CONFIG, SNAPSHOT, posix_only

SETTINGS = ".claude/settings.json"
pytestmark = [posix_only, pytest.mark.usefixtures("passing_smoke_tests")]


def test_never_run_is_a_problem_once_there_was_something_to_see(repo):
    repo.guard("install", "claude")
    repo.edit()
    assert "never run" in repo.guard("doctor").stdout
    assert not problems(repo)
    os.utime(repo.path / SETTINGS, (1e9, 1e9))
    assert "never run" in problems(repo)
    assert "as expected if Claude Code has not finished a turn" in problems(repo)
    repo.hook("--agent", "claude")
    assert not problems(repo)


def test_a_rebuilt_snapshot_is_nothing_to_mend(nearly_stale):
    nearly_stale.guard("install", "claude")
    nearly_stale.write(SNAPSHOT, "")
    nearly_stale.hook()
    assert not problems(nearly_stale)


def test_the_last_fault_is_a_problem_until_a_run_succeeds(nearly_stale):
    nearly_stale.guard("install", "claude")
    nearly_stale.write(CONFIG, "bogus: 1")
    nearly_stale.hook()
    assert "bogus" in problems(nearly_stale)
    nearly_stale.write(CONFIG, "")
    assert "was failing" in problems(nearly_stale)
    nearly_stale.hook()
    assert not problems(nearly_stale)
