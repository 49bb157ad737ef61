"""The snapshot and the cache name private discussions, so they stay out of git and away from other users."""

import stat

import pytest

from helpers import CONFIG, SNAPSHOT, posix_only


def added(repo):
    repo.git("add", "-A")
    return repo.git("ls-files").splitlines()


@pytest.mark.parametrize("root", [".discuss", "docs/[talks]"])
@pytest.mark.parametrize("write", [lambda repo: repo.hook(), lambda repo: repo.guard("check", "--record")])
def test_whoever_first_writes_the_snapshot_has_git_ignore_it(repo, root, write):
    repo.write(CONFIG, f"root: '{root}'")
    repo.write(".git/info/exclude", "secret/")
    repo.edit("secret", root)
    for _ in range(2):
        write(repo)
    assert (repo.path / root / ".snapshot.yaml").exists()
    assert added(repo) == [CONFIG]
    assert len(repo.read(".git/info/exclude").splitlines()) == 2


def test_also_where_the_repository_comes_later(folder):
    folder.turns(1, key="a")
    folder.git("init")
    assert added(folder) == [".discuss/a/outline.md"]


def test_install_still_writes_the_line_that_reaches_other_clones(repo):
    repo.turns(1)
    repo.guard("install", "git")
    assert repo.read(".gitignore") == f"/{SNAPSHOT}\n"


@posix_only
@pytest.mark.parametrize("exists", [False, True])
def test_only_the_owner_can_read_the_cache(repo, exists):
    cache = repo.path / ".discuss/.cache"
    if exists:
        cache.mkdir(0o755, parents=True)
    repo.turns(1)
    assert stat.S_IMODE(cache.stat().st_mode) == 0o700
