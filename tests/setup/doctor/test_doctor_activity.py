"""`doctor` on when the stop hook last ran, and how that went."""

import pytest
from doctor_helpers import problems

from helpers import CONFIG, SNAPSHOT, posix_only

pytestmark = [posix_only, pytest.mark.usefixtures("passing_smoke_tests")]


def test_never_run_is_a_note_until_it_has(repo):
    repo.guard("install", "claude")
    repo.edit()
    output = repo.guard("doctor").stdout
    assert "never run" in output
    assert output.endswith("read the notes on: claude.\n")
    repo.hook("--agent", "claude")
    assert "It last ran here just now" in repo.guard("doctor").stdout


def test_a_rebuilt_snapshot_is_nothing_to_mend(nearly_stale):
    nearly_stale.guard("install", "claude")
    nearly_stale.write(SNAPSHOT, "")
    nearly_stale.hook()
    assert not problems(nearly_stale)


def test_the_last_fault_is_a_problem_until_a_run_succeeds(nearly_stale):
    nearly_stale.guard("install", "claude")
    nearly_stale.write(CONFIG, "stale_threshold: bogus")
    nearly_stale.hook()
    assert "bogus" in problems(nearly_stale)
    nearly_stale.write(CONFIG, "")
    assert "was failing" in problems(nearly_stale)
    nearly_stale.hook()
    assert not problems(nearly_stale)
