"""`status` says what is left to do."""

from helpers import CONFIG, KEY, OUTLINE, confirmed


def status(repo):
    """The first row from Recorded to Findings, and the closing lines."""
    table, closing = repo.guard("status").stdout.split("\n\n")
    return table.splitlines()[1].split()[1:7], closing.splitlines()


def test_recorded_waived_and_unrecorded_are_apart_and_an_item_below_the_threshold_is_counted(repo):
    repo.write(CONFIG, "unrecorded_threshold: 3\n")
    repo.write(OUTLINE, confirmed("Use Redis", "Runs on Linux", "Encrypt at rest"))
    repo.guard("decide", KEY, "--item", "Redis", "--why", "We run it")
    repo.guard("ack", KEY, "--item", "Linux", "--reason", "A fact")
    row, closing = status(repo)
    assert row == ["1", "1", "1", "no", "0/3", "0"]
    assert closing == ["Left to do: 1 unrecorded item.", "For the items: discuss-guard status --format json"]
    assert repo.status()["finished"] is False


def test_it_says_when_nothing_is_left_and_never_with_a_finding(repo):
    repo.write(OUTLINE, "> Status: Complete\n\n" + confirmed("Runs on Linux"))
    repo.guard("ack", KEY, "--all", "--reason", "A fact")
    nothing = "Nothing is left to do: no findings and no unrecorded items."
    assert status(repo) == (["0", "1", "0", "yes", "0/3", "0"], [nothing])
    assert repo.status()["finished"] is True
    repo.write(OUTLINE, "[a](gone.md)\n\n" + repo.read(OUTLINE))
    row, closing = status(repo)
    assert (row[-1], closing[0]) == ("1", "Left to do: 1 finding.")


def test_an_outline_whose_items_cannot_be_found_does_not_look_done(repo):
    repo.edit()
    _, closing = status(repo)
    assert closing[0].startswith("No confirmed section")
    assert closing[1:] == ["No findings."]


def test_the_suggested_check_reads_the_same_commit(repo):
    repo.write(OUTLINE, "[a](gone.md)\n\n" + confirmed())
    broken = repo.commit()
    repo.write(OUTLINE, confirmed())
    repo.commit()
    suggestion = repo.guard("status", "--rev", broken).stdout.splitlines()[-1]
    assert "broken-link" in repo.guard("check", *suggestion.partition(" check ")[2].split()).stdout
