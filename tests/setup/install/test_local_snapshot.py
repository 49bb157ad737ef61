"""Keeping the snapshot out of git."""

from helpers import CONFIG, SNAPSHOT, posix_only


@posix_only
def test_a_tracked_snapshot_and_its_threshold(repo):
    repo.write(SNAPSHOT, "version: 1\nconfig:\n  stale_threshold: 5\ndiscussions: {}\n")
    repo.write(CONFIG, "# ours\nwindow_hours: 48")
    repo.git("add", ".")
    repo.paste(repo.guard("install", "claude").stdout.partition("local state: ")[2].splitlines()[0])
    assert repo.read(CONFIG) == "# ours\nwindow_hours: 48\nstale_threshold: 5\n"
    assert ".snapshot" not in repo.git("status", "--porcelain", "-uall")
