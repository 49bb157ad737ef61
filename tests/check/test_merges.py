"""The commit hook on a merge, and on the other commits that bring in a branch's work."""

import pytest

from helpers import KEY, OUTLINE, confirmed


def decide(repo, item):
    assert repo.guard("decide", KEY, "--add", item, "--why", "It is the simplest").returncode == 0


def diverge(repo, ours, theirs):
    """Commits what each function does, on main and on the branch topic."""
    repo.git("checkout", "-b", "topic")
    theirs()
    repo.commit()
    repo.git("checkout", "main")
    ours()
    repo.commit()


def commit(repo, *command):
    repo.git("add", "-A")
    done = repo.run("git", *(command or ("commit", "-m", "Go")), env={"GIT_EDITOR": "true"})
    return done.returncode, done.stderr


def keep_both_sides(repo):
    lines = repo.read(OUTLINE).splitlines(keepends=True)
    repo.write(OUTLINE, "".join(line for line in lines if not line.startswith(("<<<<<<<", "=======", ">>>>>>>"))))


@pytest.fixture
def started(repo):
    repo.guard("install", "git")
    repo.write(OUTLINE, confirmed())
    decide(repo, "Log in JSON")
    repo.commit()
    return repo


@pytest.fixture
def diverged(started):
    diverge(started, lambda: decide(started, "Encrypt backups"), lambda: decide(started, "Cache in Redis"))
    return started


@pytest.mark.parametrize(
    ("start", "conclude"),
    [
        (("merge", "topic"), ("merge", "--continue")),
        (("merge", "--squash", "topic"), ()),
        (("cherry-pick", "topic"), ("cherry-pick", "--continue")),
        (("rebase", "topic"), ()),
    ],
)
def test_markers_are_refused_and_both_sides_pass(diverged, start, conclude):
    assert diverged.run("git", *start).returncode == 1
    code, output = commit(diverged, *conclude)
    assert (code != 0, "merge-conflict" in output) == (True, True)
    keep_both_sides(diverged)
    assert diverged.git("add", "-A") == ""
    assert diverged.rules("--staged") == ["duplicate-id"]
    assert commit(diverged, *conclude)[0] == 0


@pytest.mark.parametrize(("side", "dropped"), [("--ours", "Cache in Redis"), ("--theirs", "Encrypt backups")])
def test_a_merge_says_which_item_it_dropped(diverged, side, dropped):
    diverged.run("git", "merge", "topic")
    diverged.git("checkout", side, OUTLINE)
    diverged.git("add", "-A")
    [finding] = [finding for finding in diverged.findings("--staged") if finding["rule"] == "outdated-record"]
    assert dropped in finding["message"]
    diverged.paste(finding["fix"])
    assert dropped in diverged.read(OUTLINE)
    assert diverged.rules("--staged") == ["duplicate-id"]


def test_an_item_that_only_the_merge_adds_is_refused(diverged):
    diverged.run("git", "merge", "topic")
    keep_both_sides(diverged)
    diverged.write(OUTLINE, diverged.read(OUTLINE) + "- Deploy on Fridays\n")
    code, output = commit(diverged)
    assert (code, "Deploy on Fridays" in output) == (1, True)


@pytest.mark.parametrize("stages_code", [False, True])
def test_a_dropped_item_is_found_with_no_discussion_staged(repo, stages_code):
    repo.guard("install", "git")
    repo.write(f".discuss/{KEY}/decisions/D01-redis.md", "# Cache in Redis\n\nWe cache sessions in Redis.\n")
    repo.write(OUTLINE, confirmed())
    repo.commit()
    diverge(repo, lambda: None, lambda: repo.write(OUTLINE, confirmed("Cache in Redis [D01](decisions/D01-redis.md)")))
    repo.git("merge", "--no-commit", "--strategy=ours", "topic")
    if stages_code:
        repo.write("code.py", "x")
    assert "outdated-record" in commit(repo)[1]


def test_what_a_parent_brings_is_not_the_merges_fault(repo):
    repo.write(f".discuss/{KEY}/decisions/D01-redis.md", "# Cache in Redis\n\nWe cache sessions in Redis.\n")
    repo.write(OUTLINE, confirmed("Cache in Redis [D01](decisions/D01-redis.md)"))
    repo.commit()

    def theirs():
        repo.write(".discuss/other/outline.md", confirmed("Encrypt backups", "See [the plan](gone.md)"))
        repo.write("docs/adr/0001-a.md", "# A\n\nSee [the plan](gone.md).\n")

    diverge(repo, lambda: repo.write(OUTLINE, confirmed("Deploy on Fridays")), theirs)
    repo.git("merge", "--no-commit", "topic")
    assert repo.findings("--staged") == []


def test_a_merge_has_the_count_that_its_commit_will_have(repo):
    repo.commit_rounds(1)
    diverge(repo, lambda: repo.commit_rounds(1), lambda: repo.commit_rounds(4))
    repo.run("git", "merge", "topic")
    repo.edit()
    repo.git("add", "-A")
    report = repo.report("check", "--staged")
    assert (report["findings"], report["discussions"][0]["change_count"]) == ([], 4)
    repo.commit()
    assert repo.counts("--clock", "git")[0] == 4
