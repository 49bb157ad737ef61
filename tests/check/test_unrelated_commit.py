"""The quick way out of `check --staged`, which must never skip a commit that the full check would look at."""

import pytest

from discuss_guard.check.unrelated_commit import is_unrelated_commit
from helpers import CONFIG, OUTLINE


@pytest.mark.parametrize(
    ("config", "path", "is_unrelated"),
    [
        ({}, "src/main.py", True),
        ({CONFIG: "root: talks"}, "src/main.py", True),
        ({}, OUTLINE, False),
        ({}, f"app/{OUTLINE}", False),
        ({}, "docs/adr/0001-a.md", False),
        ({CONFIG: "root: talks"}, "talks/a/outline.md", False),
        ({CONFIG: "{root: talks}".encode("utf-16")}, "talks/a/outline.md", False),
        ({f"app/{CONFIG}": "root: talks"}, "app/talks/a/outline.md", False),
        ({CONFIG: "adr_dirs: [choices]"}, "choices/0001-a.md", False),
    ],
)
def test_by_the_staged_paths_and_the_config_in_the_index(repo, config, path, is_unrelated):
    paths = [repo.write(name, text) for name, text in config.items()]
    repo.commit_rounds(1)
    for config_path in paths:
        config_path.unlink()
    repo.git("add", repo.write(path, "New"))
    with repo.entered():
        assert is_unrelated_commit(["check", "--staged", "--clock", "git"]) == is_unrelated
        assert not is_unrelated_commit(["check", "--staged", "--all"])


def test_it_loads_neither_click_nor_gitpython(stale_repo):
    stale_repo.git("add", stale_repo.write("code.py", "x"))
    done = stale_repo.installed("check", "--staged", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (done.returncode, done.stdout) == (0, "No discussion has a staged change.\n")
    assert not {"click", "git", "yaml"} & {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
