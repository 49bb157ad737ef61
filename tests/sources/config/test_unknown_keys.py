"""A key that this release does not know gets a warning, and the rest of the config holds."""

import pytest

from discuss_guard.sources.config.workspace import parse_config
from discuss_guard.workspace.config import Config
from helpers import CONFIG, OUTLINE, confirmed, held

WARNING = f"{CONFIG}: the unknown key 'breif' is ignored. Did you mean brief?"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("stale_treshold: 3", "key 'stale_treshold' is ignored. Did you mean stale_threshold?"),
        ("rules: {broken-links: [x]}", "rule 'broken-links' is ignored. Did you mean broken-link?"),
        ("overrides: {a: {force_treshold: 1}}", "override 'force_treshold' is ignored. Did you mean force_threshold?"),
    ],
)
def test_the_warning_names_the_nearest_key(text, words):
    config = Config(**parse_config(f"{text}\nwindow_hours: 5".encode()))
    assert (config.warnings(), config.window_hours) == ([f"{CONFIG}: the unknown {words}"], 5)


def test_commands_warn_once_and_work(repo):
    repo.write(CONFIG, "breif: no")
    repo.write(OUTLINE, confirmed())
    for command in ("decide cache-design --add Redis --why a", "check", "status", "list", "why a.py", "new other"):
        done = repo.guard(*command.split())
        assert (done.returncode, done.stderr.count(WARNING)) == (0, 1), command


def test_the_commit_hook_warns_and_passes(repo):
    repo.guard("install", "git")
    repo.write(CONFIG, "breif: no")
    repo.edit()
    repo.git("add", ".")
    done = repo.run("git", "commit", "-m", "a")
    assert (done.returncode, WARNING in done.stderr) == (0, True)


def test_the_stop_hook_uses_the_other_keys(repo):
    repo.write(CONFIG, "breif: no\nstale_threshold: 1")
    assert held(repo.turns(2))
