"""A command that is interrupted, or whose write fails, leaves the workspace as it was."""

import os
import signal
import sys
from pathlib import Path

import pytest

from helpers import GUARD, KEY, OUTLINE, assert_refused, confirmed, posix_only

pytestmark = posix_only
SUPERSEDE = ["decide", KEY, "--item", "Postgres", "--supersedes", "D01"]
SIGNAL_AT = """
import os, sys
from discuss_guard.commands.main import run_cli

real, calls = os.{function}, []

def signalling(*args):
    real(*args)
    calls.append(args)
    if len(calls) >= {call}:  # the later signals arrive while the writes are being undone
        os.kill(os.getpid(), {number})

os.{function} = signalling
sys.exit(run_cli(sys.argv[1:]))
"""


@pytest.fixture
def workspace(folder):
    folder.write(OUTLINE, confirmed("Use Postgres", *(f"Point {number}" for number in range(300))))
    folder.write(f".discuss/{KEY}/D01-redis.md", "# Use Redis\n\nStatus: Confirmed\n\nWe run it.\n")
    folder.hook()
    return folder


@pytest.fixture
def editor(tmp_path):
    return {"EDITOR": """sh -c 'echo Typed words >> "$0"' """, "TMPDIR": str(tmp_path)}


def contents(workspace):
    """Folders too."""
    paths = (workspace.path / ".discuss" / KEY).rglob("*")
    return {path: path.is_file() and path.read_bytes() for path in paths}


def interrupted(workspace, words, number, function="fsync", call=1, **options):
    script = SIGNAL_AT.format(function=function, call=call, number=int(number))
    options.setdefault("preexec_fn", lambda: signal.signal(number, signal.SIG_DFL))
    return workspace.run(sys.executable, "-c", script, *words, **options)


@pytest.mark.parametrize("function", ["fsync", "replace"])
@pytest.mark.parametrize("call", [1, 2, 3])
def test_ctrl_c_at_each_write_of_decide(workspace, function, call):
    before = contents(workspace)
    assert_refused(interrupted(workspace, [*SUPERSEDE, "--why", "x"], signal.SIGINT, function, call), "interrupted")
    assert contents(workspace) == before


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("words", [SUPERSEDE, ["ack", KEY]])
def test_the_message_says_where_the_typed_text_is(workspace, editor, words, name):
    before = contents(workspace)
    done = interrupted(workspace, words, signal.Signals[name], env=editor)
    assert_refused(done, "interrupted", "kept in")
    assert "Typed words" in Path(done.stderr.split()[-1]).read_text()
    assert contents(workspace) == before


def test_sigterm_while_the_editor_is_open(workspace, editor):
    script = workspace.write("editor", '#!/bin/sh\necho Typed words >> "$1"\nkill -TERM "$(cat pid)"\n')
    script.chmod(0o755)
    with_pid = ["sh", "-c", 'echo $$ > pid; exec "$@"', "sh"]
    done = workspace.run(*with_pid, GUARD, *SUPERSEDE, env=editor | {"EDITOR": str(script)})
    assert_refused(done, "interrupted", "kept in")
    assert "Typed words" in Path(done.stderr.split()[-1]).read_text()


def test_an_ignored_signal_stays_ignored(workspace):
    nohup = {"preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)}
    assert interrupted(workspace, ["ack", KEY, "--reason", "x"], signal.SIGHUP, **nohup).returncode == 0


@pytest.mark.parametrize("room", [-1000, 0, 10])
def test_a_hard_linked_outline_under_a_limit_on_size(workspace, room):
    import resource

    outline = workspace.path / OUTLINE
    os.link(outline, workspace.path / "twin.md")
    limit = outline.stat().st_size + room
    before = contents(workspace)
    done = workspace.installed(
        *SUPERSEDE,
        "--why",
        "x",
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert_refused(done, "disk space")
    assert contents(workspace) == before
    assert outline.samefile(workspace.path / "twin.md")


@pytest.mark.parametrize(
    ("words", "call"),
    [
        (["decide", "login", "--add", "Use passkeys"], 2),
        (["decide", KEY, "--add", "Use S3", "--adr"], 2),
        (["decide", KEY, "--add", "Use S3", "--replaces", "Redis"], 2),
        (["decide", KEY, "--item", "Postgres", "--supersedes", "D01"], 3),
    ],
)
def test_the_same_command_finishes_what_sigkill_left(repo, words, call):
    repo.write(OUTLINE, confirmed("Use Redis", "Encrypt it", "Use Postgres"))
    repo.guard("decide", KEY, "Store", "--item", "Redis", "--item", "Encrypt", "--why", "Fast")
    repo.commit()
    unbroken = repo.clone("unbroken")
    words = [*words, "--why", "x"]
    assert unbroken.guard(*words).returncode == 0
    assert interrupted(repo, words, signal.SIGKILL, call=call, preexec_fn=None).returncode == -signal.SIGKILL
    repo.git("add", "-A")
    assert all(name.endswith(".md") for name in repo.git("ls-files").split())
    assert repo.guard(*words).returncode == 0
    files, wanted = (
        {name: data for name, data in each.files().items() if ".cache" not in name} for each in (repo, unbroken)
    )
    assert files == wanted
