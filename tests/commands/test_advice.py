"""What a finding says is enough to act on, and leads nobody astray."""

from helpers import KEY, OUTLINE, confirmed


def test_the_only_workspace_is_named_if_it_is_in_a_subfolder(repo):
    repo.write(f"docs/{OUTLINE}", confirmed("Use Redis"))
    finding = f"{OUTLINE}:"
    assert repo.guard("check").stdout.startswith(f"In docs/\n{finding}")
    assert repo.guard("check", cwd="docs").stdout.startswith(finding)
    assert repo.guard("check", cwd="docs/.discuss").stdout.startswith(finding)


def test_a_record_that_is_left_out_of_the_commit_has_one_fix(repo):
    repo.write(OUTLINE, confirmed())
    repo.commit()
    repo.guard("decide", KEY, "--add", "Use Redis", "--why", "We run it")
    repo.git("add", OUTLINE)
    done = repo.guard("check", "--staged")
    assert done.returncode == 1
    assert done.stdout.count("git add") == 1


def test_the_threshold_that_makes_the_count_an_error_is_the_one_named(repo):
    repo.write(".discuss-guard.yaml", "stale_threshold: 1\nforce_threshold: 2\n")
    repo.commit_rounds(3)
    assert "2 times with no decision or note (threshold 2)" in repo.guard("check", "--all").stdout


def test_no_link_is_offered_to_a_record_that_says_the_opposite(repo):
    repo.write(f".discuss/{KEY}/decisions/D01-cache.md", "# Sessions\n\nWe cache sessions in Redis.\n")
    repo.write(OUTLINE, confirmed("Do not cache sessions"))
    report = repo.guard("check").stdout
    assert "Do not cache sessions" in report
    assert "D01-cache.md" not in report
