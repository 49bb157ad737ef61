"""`doctor` says "ok" for a pre-commit entry only if every commit runs what it tried."""

import pytest
import yaml

from helpers import posix_only

CONFIG = ".pre-commit-config.yaml"
pytestmark = posix_only


@pytest.fixture
def guarded(repo):
    repo.guard("install", "pre-commit")
    repo.run("pre-commit", "install")
    return repo


def verdict(repo, **options):
    (line,) = [
        line for line in repo.guard("doctor", **options).stdout.splitlines() if line[8:].startswith("pre-commit: ")
    ]
    return line.split()[0]


@pytest.mark.parametrize(
    ("top_level", "fields", "level"),
    [
        ({}, {}, "ok"),
        ({}, {"args": ["--strict"], "stages": ["commit"]}, "ok"),
        ({"default_stages": ["pre-push"], "exclude": "^.discuss"}, {}, "ok"),
        ({}, {"stages": ["commit-msg"]}, "problem"),
        ({"default_stages": ["pre-push"]}, {"stages": None}, "note"),
        ({}, {"args": ["--stritc"]}, "problem"),
        ({}, {"args": ["-C", "app"]}, "note"),
        ({}, {"args": ["--threshold", "99"]}, "note"),
        ({}, {"always_run": None, "exclude": "^.discuss"}, "note"),
        ({"exclude": "^.discuss"}, {"always_run": None}, "note"),
        ({}, {"pass_filenames": None}, "note"),
        ({}, {"language": "pygrep"}, "note"),
        ({}, {"entry": "sh -c 'touch ~/ran; discuss-guard check --staged'"}, "note"),
        ({}, {"entry": "discuss-guard install claude --user"}, "note"),
    ],
)
def test_the_entrys_keys(guarded, home, top_level, fields, level):
    config = yaml.safe_load(guarded.read(CONFIG)) | top_level
    hooks = config["repos"][0]["hooks"]
    hooks[0] = {key: value for key, value in (hooks[0] | fields).items() if value is not None}
    guarded.write(CONFIG, yaml.safe_dump(config))
    assert verdict(guarded) == level
    assert not {"ran", ".claude"} & {path.name for path in home.iterdir()}


def test_skip(guarded):
    assert verdict(guarded, env={"SKIP": "lint, discuss-guard"}) == "note"
    assert verdict(guarded, env={"SKIP": "lint"}) == "ok"


def test_a_git_hook_that_is_not_executable_and_its_fix(guarded):
    (guarded.path / ".git/hooks/pre-commit").chmod(0o644)
    assert verdict(guarded) == "problem"
    guarded.paste(guarded.guard("doctor").stdout.split("Fix: ")[1].splitlines()[0])
    assert verdict(guarded) == "ok"
