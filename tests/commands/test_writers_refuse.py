"""What every command that writes must wait for or refuse."""

import shlex
import subprocess

import pytest

from discuss_guard.project import Project
from discuss_guard.sources.snapshot import lock
from helpers import GUARD, KEY, OUTLINE, assert_refused

FOLDER = f".discuss/{KEY}"
REDIS = f"{FOLDER}/decisions/D01-use-redis.md"
ACKNOWLEDGED = f"{FOLDER}/notes/acknowledged.md"
WRITERS = [
    f"decide {KEY} --add X1 --why a",
    f"decide {KEY} --item Redis --amend --why b",
    "decide --adr Title --why a",
    f"ack {KEY} --reason a",
    f"renumber {REDIS}",
    "new login",
    "migrate",
]


@pytest.fixture
def decided(repo):
    repo.write("src/a.py", "")
    repo.write("docs/adr/0001-a.md", "# 1. A\n\nWe do.\n")
    repo.guard("decide", KEY, "--add", "Use Redis", "--why", "a")
    repo.write(ACKNOWLEDGED, "- 2026-01-02: An old entry\n")
    repo.commit()
    return repo


def assert_writes_nothing(repo, command, *words):
    before = {name: data for name, data in repo.files().items() if ".cache" not in name}
    assert_refused(repo.guard(*shlex.split(command)), *words)
    assert {name: data for name, data in repo.files().items() if ".cache" not in name} == before


def test_a_sparse_checkout_is_refused_and_the_cure_works(decided):
    decided.git("sparse-checkout", "set", "src")
    for command in WRITERS:
        assert_writes_nothing(decided, command, "`git sparse-checkout add .discuss docs/adr`")
    decided.git("sparse-checkout", "add", ".discuss", "docs/adr")
    assert "D02-x1.md" in decided.guard(*shlex.split(WRITERS[0])).stdout


@pytest.mark.parametrize(
    ("path", "command"),
    [
        (OUTLINE, WRITERS[0]),
        (OUTLINE, WRITERS[1]),
        (OUTLINE, f"renumber {REDIS}"),
        (REDIS, WRITERS[1]),
        (REDIS, f"decide {KEY} --add X1 --replaces Redis --why a"),
        (REDIS, f"renumber {REDIS}"),
        (ACKNOWLEDGED, f"ack {KEY} --reason a"),
    ],
)
def test_a_file_with_conflict_markers_is_refused(decided, path, command):
    text = decided.read(path)
    decided.write(path, f"{text}<<<<<<< HEAD\n- Ours\n=======\n- Theirs\n>>>>>>> other\n")
    assert_writes_nothing(decided, command, f"{path}:{len(text.splitlines()) + 1}: ", "conflict")


def test_every_writer_waits_for_the_same_lock(decided, monkeypatch):
    monkeypatch.setattr(lock, "COMMAND_TIMEOUT_SECONDS", 0)
    with Project.at(str(decided.path)).writing():
        for command in WRITERS:
            assert_writes_nothing(decided, command, "holds this lock")


def test_two_adrs_at_once_get_two_numbers_while_there_is_no_root(repo):
    commands = [["--adr", "A1"], ["cache", "--adr", "--add", "B1"]]
    with Project.at(str(repo.path)).writing():
        processes = [subprocess.Popen([GUARD, "decide", *each, "--why", "a"], cwd=repo.path) for each in commands]
    assert [process.wait() for process in processes] == [0, 0]
    assert sorted(path.name[:4] for path in repo.path.glob("docs/adr/*")) == ["0001", "0002"]


def test_an_adr_needs_neither_a_root_nor_the_users_cache(repo):
    not_a_folder = repo.write("../cache", "")
    assert repo.guard("decide", "--adr", "A1", "--why", "a", env={"XDG_CACHE_HOME": str(not_a_folder)}).returncode == 0
    assert sorted(path.name for path in repo.path.iterdir()) == [".git", "docs"]


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        (f"decide {KEY} --add X1 --applies-to src/ lib/", "--applies-to"),
        (f"decide {KEY} --add X1 --applies-to lib src", "--applies-to"),
        (f"decide {KEY} --add X1 --applies-to src/ '*.py'", "--applies-to"),
        ("decide --adr --applies-to src/ lib/a.py", "--applies-to"),
        (f"decide {KEY} --add X1 --supersedes D01 ADR-1", "--supersedes"),
    ],
)
def test_a_second_value_is_not_taken_for_the_title(decided, command, flag):
    assert_writes_nothing(decided, f"{command} --why a", flag, "repeat")


def test_a_title_with_a_slash_is_still_a_title(decided):
    assert decided.guard("decide", KEY, "CI/CD", "--add", "X1", "--applies-to", "src/", "--why", "a").returncode == 0
