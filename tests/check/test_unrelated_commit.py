"""The quick way out of `check --staged`, which must never skip a commit that the full check would look at."""

import re

import pytest

from discuss_guard.check.unrelated_commit import is_unrelated_commit
from helpers import CONFIG, OUTLINE, assert_refused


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
        ({CONFIG: 'root: "t\\x61lks"'}, "talks/a/outline.md", False),
        ({CONFIG: "root: talks  # not src"}, "src/main.py", True),
        ({f"app/{CONFIG}": "adr_dirs: [../choices]"}, "choices/0001-a.md", False),
        ({CONFIG: "stale_threshold: many"}, "src/main.py", False),
    ],
)
def test_by_the_staged_paths_and_the_config_in_the_index(repo, config, path, is_unrelated):
    paths = [repo.write(name, text) for name, text in config.items()]
    repo.commit_rounds(1)
    for config_path in paths:
        config_path.unlink()
    repo.git("add", repo.write(path, "New"))
    with repo.entered():
        for _ in ("parsed", "cached"):
            assert is_unrelated_commit(["check", "--staged", "--clock", "git"]) == is_unrelated
        assert not is_unrelated_commit(["check", "--staged", "--all"])


def test_it_loads_neither_click_nor_gitpython(stale_repo):
    stale_repo.git("add", stale_repo.write("code.py", "x"))
    done = stale_repo.installed("check", "--staged", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (done.returncode, done.stdout) == (0, "")
    assert not {"click", "git", "yaml"} & {line.split("|")[-1].strip() for line in done.stderr.splitlines()}


def test_a_config_is_parsed_once_and_the_working_tree_is_left_alone(stale_repo):
    stale_repo.write(CONFIG, "root: talks")
    stale_repo.commit()
    stale_repo.git("add", stale_repo.write("code.py", "x"))
    before = stale_repo.files()
    for is_parsed in (True, False):
        done = stale_repo.installed("check", "--staged", env={"PYTHONPROFILEIMPORTTIME": "1"})
        assert (done.returncode, "| yaml\n" in re.sub(" +", " ", done.stderr)) == (0, is_parsed)
    assert stale_repo.files() == before


@pytest.mark.parametrize("options", [[], ["--format", "text"]])
def test_a_bad_config_gets_one_answer(stale_repo, options):
    stale_repo.write(CONFIG, "stale_threshold: many")
    stale_repo.commit()
    stale_repo.git("add", stale_repo.write("code.py", "x"))
    assert_refused(stale_repo.installed("check", "--staged", *options), f"{CONFIG}:1")
