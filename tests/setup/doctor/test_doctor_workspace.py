"""`doctor` on the root and the snapshot."""

import pytest
from doctor_helpers import problems

from helpers import SNAPSHOT, posix_only

pytestmark = [posix_only, pytest.mark.usefixtures("passing_smoke_tests")]


def test_a_tracked_snapshot(nearly_stale):
    nearly_stale.git("add", "-f", SNAPSHOT)
    nearly_stale.guard("install", "git")
    assert "tracked by git" in problems(nearly_stale)


def test_an_ignored_root_is_a_problem_once_a_commit_hook_needs_it(repo):
    repo.write(".gitignore", ".discuss/\n")
    repo.guard("install", "claude", "skill")
    assert repo.guard("doctor").stdout.endswith("read the notes on: root.\n")
    repo.guard("install", "git")
    assert "git ignores outlines" in problems(repo)


def test_a_fresh_clone_says_what_was_counted(stale_repo):
    assert "1 discussion on disk, 0 counted" in stale_repo.clone("clone").guard("doctor").stdout
