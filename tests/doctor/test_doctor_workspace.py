"""`doctor` on the snapshot."""

from doctor_helpers import problems

from helpers import SNAPSHOT, posix_only

pytestmark = posix_only


def test_a_tracked_snapshot(nearly_stale):
    nearly_stale.git("add", SNAPSHOT)
    nearly_stale.guard("install", "git")
    assert "tracked by git" in problems(nearly_stale)
