"""--all checks ADRs for their old faults too."""

import pytest

FAULTS = [
    ("broken-link", "docs/adr/0001-a.md"),
    ("duplicate-id", "docs/adr/0001-a.md"),
    ("merge-conflict", "docs/adr/0003-d.md"),
    ("outdated-record", "docs/adr/0001-b.md"),
]


def write_faults(place):
    place.write("docs/adr/0001-a.md", "# A\n\nDate: 2026-02-01\n\nStatus: Accepted\n\n[gone](gone.md)\n")
    place.write("docs/adr/0001-b.md", "# B\n\nDate: 2026-01-01\n\nStatus: Accepted\n")
    place.write("docs/adr/0002-c.md", "# C\n\nStatus: Accepted\n\nSupersedes: [b](0001-b.md)\n")
    place.write("docs/adr/0003-d.md", "# D\n\n<<<<<<< HEAD\n")


def found(place, *args, **options):
    return sorted((each["rule"], each["path"]) for each in place.findings(*args, **options))


@pytest.mark.parametrize("clock", ["auto", "git", "mtime"])
def test_only_all_finds_committed_faults(repo, clock):
    write_faults(repo)
    repo.commit()
    assert found(repo, "--clock", clock) == []
    assert found(repo, "--clock", clock, "--all") == FAULTS


def test_without_git(folder):
    write_faults(folder)
    assert found(folder, "--all") == FAULTS


def test_a_push_with_no_base_is_not_held_for_them(repo):
    write_faults(repo)
    repo.commit()
    assert found(repo, "--staged", env={"PRE_COMMIT_LOCAL_BRANCH": "HEAD"}) == []
