"""`status` says what is left to do."""

import pytest

from helpers import CONFIG, KEY, OUTLINE, confirmed


def status(repo):
    """The first row from Recorded to Findings, and the closing lines."""
    table, closing, *_ = repo.guard("status").stdout.split("\n\n")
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


def write_adr(repo, number, status, globs, folder="."):
    repo.write(f"{folder}/docs/adr/000{number}-a.md", f"# Rule\n\nStatus: {status}\n\nApplies to: {globs}\n")


def test_it_ends_with_the_decisions_of_discussions_and_adrs(repo):
    repo.write(OUTLINE, confirmed("Use Redis"))
    repo.guard("decide", KEY, "--item", "Redis", "--why", "We run it")
    repo.write("src/a.py", "x")
    write_adr(repo, 1, "Accepted", "`src/`, `lib/`, `!src/old/`")
    write_adr(repo, 2, "Proposed", "`planned/`")
    write_adr(repo, 3, "Deprecated", "`gone/`")
    assert repo.guard("status").stdout.splitlines()[-2:] == [
        "Decisions: 2 in force, 1 proposed.",
        "No file fits lib/, a pattern of docs/adr/0001-a.md.",
    ]
    unmatched = [{"path": "docs/adr/0001-a.md", "pattern": "lib/"}]
    assert repo.report("status")["overview"] == {"in_force": 2, "proposed": 1, "unmatched_patterns": unmatched}


@pytest.mark.parametrize("folder", [".", "app"])
def test_with_only_adrs_that_is_all_and_a_commit_is_read_with_its_own_files(repo, folder):
    repo.write(f"{folder}/src/a.py", "x")
    write_adr(repo, 1, "Accepted", "`/src/a.py`", folder)
    repo.commit()
    (repo.path / folder / "src/a.py").unlink()
    write_adr(repo, 2, "Proposed", "`src/`", folder)
    assert repo.guard("-C", folder, "status").stdout.splitlines() == [
        "Decisions: 1 in force, 1 proposed.",
        "No file fits /src/a.py, a pattern of docs/adr/0001-a.md.",
    ]
    for options in (("--rev", "HEAD"), ("--clock", "git")):
        assert repo.guard("-C", folder, "status", *options).stdout == "Decisions: 1 in force, 0 proposed.\n"


@pytest.mark.parametrize("command", ["status", "list"])
def test_an_adr_folder_that_is_not_configured_is_named(repo, command):
    repo.write("architecture/adr/0001-a.md", "# Rule\n\nStatus: Accepted\n")
    repo.commit()
    done = repo.guard(command)
    assert (done.returncode, "adr_dirs" in done.stderr, "architecture/adr" in done.stderr) == (0, True, True)
