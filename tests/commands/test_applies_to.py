"""What `decide --applies-to` writes, and what it refuses."""

import pytest

from helpers import KEY, OUTLINE, assert_refused, confirmed

RECORD = f".discuss/{KEY}/decisions/D01-store.md"


def test_an_exclusion_holds_and_adds_no_dated_line(repo):
    repo.write(OUTLINE, confirmed("Use Redis ([D01](decisions/D01-store.md))"))
    repo.write(RECORD, "# Store\n\nApplies to: `src/`\n\nWe use Redis, as we run it already.\n")
    repo.write("src/old/a.py", "")
    repo.write("src/b.py", "")
    assert repo.guard("decide", KEY, "--item", "Redis", "--amend", "--applies-to", "!src/old/").returncode == 0
    assert "The outline now says" not in repo.read(RECORD)
    assert "D01-store.md" not in repo.guard("why", "src/old/a.py").stdout
    assert "D01-store.md" in repo.guard("why", "src/b.py").stdout


@pytest.mark.parametrize("words", [["--add", "Use S3"], ["--item", "Redis", "--amend"]])
@pytest.mark.parametrize("pattern", ["f[[:digit:]].py", "", "a`b"])
def test_a_bad_pattern_is_refused_before_anything_is_written(repo, words, pattern):
    repo.guard("decide", KEY, "--add", "Use Redis", "--why", "a")
    before = repo.files()
    assert_refused(repo.guard("decide", KEY, *words, "--applies-to", pattern, "--why", "b"), "--applies-to")
    assert repo.files() == before
