"""`doctor` says "ok" only for a hook that works, on generated settings."""

import json
import random

import pytest

from helpers import Repo, held, posix_only, settings_with

PREFIXES = ["", "", "", "exit 0; ", "false && ", "echo hello; ", "cd . && ", "DISCUSS_GUARD=off "]
PROGRAMS = ["discuss-guard", "discuss-guard", "python3 -m discuss_guard", "/gone/discuss-guard", "echo discuss-guard"]
OPTIONS = ["", " --agent claude", " --agent claude", " --bogus", " >/dev/null"]
ENDINGS = ["; exit 0", " || exit 0", " || true", "; exit 2"]
pytestmark = posix_only


def really_reminds(repo, command):
    """Whether an agent that ran the command would be held at the turn that makes a discussion stale."""
    repo.turns(3)
    repo.edit()
    done = repo.run("sh", "-c", command, stdin=json.dumps(repo.payload()))
    return done.returncode == 0 and done.stdout.startswith("{") and held(json.loads(done.stdout))


def test_ok_means_that_the_agent_is_reminded(tmp_path):
    rng = random.Random(1)
    verdicts = set()
    for number in range(25):
        command = rng.choice(PREFIXES) + rng.choice(PROGRAMS) + " hook" + rng.choice(OPTIONS) + rng.choice(ENDINGS)
        is_switched_off = rng.random() < 0.1
        repo = Repo.create(tmp_path / str(number))
        repo.write(".claude/settings.json", settings_with(command))
        repo.write(".claude/settings.local.json", json.dumps({"disableAllHooks": is_switched_off}))
        is_ok = "ok      claude" in repo.guard("doctor").stdout
        if is_ok:
            assert not is_switched_off
            assert really_reminds(repo, command), command
        verdicts.add(is_ok)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("file", "text"),
    [
        (".git/hooks/pre-commit", "#!/bin/sh\nexit 0\ndiscuss-guard check --staged\n"),
        (".clinerules/hooks/TaskComplete", "#!/bin/sh\nexit 0\ndiscuss-guard hook --agent cline\n"),
        (".github/workflows/ci.yml", "steps:\n  - uses: someone/discuss-guard@main\n"),
        (".claude/settings.json", '{"enabledPlugins": {"discuss-guard@discuss-guard": true}}'),
        ("AGENTS.md", "<!-- discuss-guard:begin -->\n<!-- discuss-guard:end -->\n"),
    ],
)
def test_what_was_not_tried_is_never_ok(repo, file, text):
    repo.write(file, text).chmod(0o755)
    done = repo.guard("doctor")
    assert done.returncode == 0
    assert [line for line in done.stdout.splitlines() if line.startswith("ok") and "snapshot" not in line] == []
    assert "cannot be tried" in done.stdout
    assert "Nothing to mend" not in done.stdout
