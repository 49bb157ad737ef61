"""Real processes, in trouble. Each case ends with nothing lost and the user told."""

import contextlib
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys

import pytest

from helpers import CONFIG, GUARD, KEY, OUTLINE, SNAPSHOT, Repo, assert_refused, confirmed, held, posix_only

pytestmark = posix_only


CACHE = ".discuss/.cache"


MTIME = ("--clock", "mtime")


def start_hook(repo):
    return subprocess.Popen([GUARD, "hook"], cwd=repo.path, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def hook_after(repo, prelude):
    """Runs the hook in a process that `prelude` has rigged."""
    code = f"import os, sys\n{prelude}\nfrom discuss_guard.__main__ import main\nmain()"
    return repo.run(sys.executable, "-c", code, "hook", stdin=json.dumps(repo.payload()))


def capped(limit, value):
    import resource

    return lambda: resource.setrlimit(getattr(resource, limit), (value, value))


@pytest.fixture
def unprivileged():
    """A command prefix under which permissions count, also for root."""
    if os.geteuid():
        return [GUARD]
    prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]
    if not shutil.which("setpriv") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("root ignores permissions")
    return [*prefix, GUARD]


@pytest.mark.parametrize("fields", [{"stop_hook_active": False}, {"loop_count": 0}])
def test_eight_hooks_at_once_count_one_round_and_remind_once(nearly_stale, fields):
    nearly_stale.edit()
    hooks = [start_hook(nearly_stale) for _ in range(8)]
    for hook in hooks:
        with hook.stdin:
            hook.stdin.write(json.dumps({"cwd": str(nearly_stale.path), **fields}).encode())
    replies = []
    for hook in hooks:
        with hook:
            replies.append(json.load(hook.stdout))
    assert (sum(map(held, replies)), replies.count({})) == (1, 7)
    assert nearly_stale.counts(*MTIME) == (3, 4)


def test_a_second_call_for_the_same_stop_does_not_pass_for_the_continuation(nearly_stale):
    cursor = {"workspace_roots": [str(nearly_stale.path)], "loop_count": 0}
    nearly_stale.edit()
    with start_hook(nearly_stale) as twin:
        twin.stdin.write(b" " * (1 << 20))  # more than a pipe holds, so it has started
        assert held(nearly_stale.hook(payload=cursor))
        assert twin.communicate(json.dumps(cursor).encode())[0] == b"{}\n"
    assert (nearly_stale.turns(1, payload=cursor), nearly_stale.saved_count()) == ({}, 3)


# Kills the process just before its Nth write, sync or rename of a file.
KILL_AT = """
calls = iter(range({}))
def watch(frame, event, function):
    if event == "c_call" and (function in (os.fsync, os.replace) or function.__name__ == "write"):
        if next(calls, None) is None:
            os.kill(os.getpid(), 9)
sys.dont_write_bytecode = True
sys.setprofile(watch)
"""


def test_a_kill_at_any_point_of_a_save_leaves_the_old_or_the_new_snapshot(nearly_stale, tmp_path):
    nearly_stale.edit()
    seen = set()
    for point in itertools.count():
        copy = Repo(shutil.copytree(nearly_stale.path, tmp_path / str(point)))
        if hook_after(copy, KILL_AT.format(point)).returncode != -signal.SIGKILL:
            break
        seen.add(copy.saved_count())
        assert "systemMessage" not in copy.hook()
        assert copy.saved_count() == 3
        assert copy.git("ls-files", "-o", "--exclude-standard").split() == [OUTLINE]
    assert seen == {2, 3}


def test_a_lock_holder_that_hangs_or_dies(nearly_stale):
    code = "import fcntl, sys; f = open(sys.argv[1]); fcntl.flock(f, fcntl.LOCK_EX); print(flush=True); input()"
    command = [sys.executable, "-c", code, nearly_stale.path / CACHE / "lock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert "holds this lock" in nearly_stale.turns(1)["systemMessage"]
        holder.kill()
    assert held(nearly_stale.hook())


def test_a_read_only_workspace_and_home(nearly_stale, home, unprivileged):
    nearly_stale.edit()
    nearly_stale.run("chmod", "-R", "a-w", ".", home)
    try:
        reply = json.loads(nearly_stale.run(*unprivileged, "hook").stdout)
        assert list(reply) == ["systemMessage"]
        assert nearly_stale.run(*unprivileged, "check").returncode == 1
        assert_refused(nearly_stale.run(*unprivileged, "install", "claude", "--user"), "Permission denied")
        assert_refused(nearly_stale.run(*unprivileged, "ack", KEY, "--reason", "x"), "Permission denied")
    finally:
        nearly_stale.run("chmod", "-R", "u+w", ".", home)
    assert held(nearly_stale.hook())


def test_a_full_disk(nearly_stale):
    nearly_stale.edit()
    nearly_stale.write(".claude/settings.json", '{"mine": 1}')
    full = {"preexec_fn": capped("RLIMIT_FSIZE", 20), "env": {"PYTHONDONTWRITEBYTECODE": "1"}}
    assert "disk space" in json.loads(nearly_stale.installed("hook", **full).stdout)["systemMessage"]
    before = nearly_stale.files()
    for words in (
        ["install", "claude"],
        ["decide", KEY, "Title", "--why", "x" * 99],
        ["ack", KEY, "--reason", "x" * 99],
    ):
        assert_refused(nearly_stale.installed(*words, **full), "disk space")
    assert nearly_stale.files() == before
    assert held(nearly_stale.hook())


def test_a_hold_that_cannot_be_remembered_is_not_made(nearly_stale):
    nearly_stale.edit()
    prelude = "def deny(event, args):\n if event == 'open' and 'holds.json.' in str(args[0]): raise OSError(28, 'Full')"
    assert list(json.loads(hook_after(nearly_stale, f"{prelude}\nsys.addaudithook(deny)").stdout)) == ["systemMessage"]


@pytest.mark.parametrize("name", ["a", "a/bad", "a/bad/notes", "a/bad/notes/x.md", "a/bad/outline.md"])
def test_one_unreadable_discussion_keeps_its_count_and_does_not_stop_the_others(nearly_stale, unprivileged, name):
    nearly_stale.record("notes/x.md", "a/bad")
    nearly_stale.turns(2, key="a/bad")
    nearly_stale.edit()
    path = nearly_stale.path / ".discuss" / name
    path.chmod(0)
    try:
        reply = json.loads(nearly_stale.run(*unprivileged, "hook").stdout)
        done = nearly_stale.run(*unprivileged, "check")
    finally:
        path.chmod(0o700)
    assert held(reply)
    assert name in reply["systemMessage"]
    assert_refused(done, name)
    assert "stale-outline" in done.stdout
    assert nearly_stale.saved_count("a/bad") == 1


def test_a_file_that_vanishes_during_the_scan(nearly_stale):
    outline = nearly_stale.edit()
    vanish = "def vanish(event, args):\n if event == 'open' and str(args[0]).endswith('outline.md'): os.unlink(args[0])"
    assert (
        OUTLINE in json.loads(hook_after(nearly_stale, f"{vanish}\nsys.addaudithook(vanish)").stdout)["systemMessage"]
    )
    assert not outline.exists()
    assert held(nearly_stale.turns(1))


def within_caps():
    capped("RLIMIT_CPU", 20)()
    with contextlib.suppress(ValueError, OSError):  # macOS has no cap on memory
        capped("RLIMIT_DATA", 256 << 20)()


BOMB = "a0: &a0 [x, x, x, x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))


@pytest.mark.parametrize("name", [CONFIG, SNAPSHOT])
@pytest.mark.parametrize(
    ("text", "words"),
    [(None, "64 MiB"), (BOMB, "aliases"), ("a: &a [*a]", "aliases"), ("a: " + "[" * 999_999, "nest")],
    ids=range(4),
)
def test_a_document_past_a_limit_is_refused_by_name(nearly_stale, name, text, words):
    path = nearly_stale.write(name, text or "")
    if text is None:
        os.truncate(path, (64 << 20) + 1)
    size = path.stat().st_size
    assert_refused(nearly_stale.installed("check", preexec_fn=within_caps), name, words)
    assert words in json.loads(nearly_stale.installed("hook", preexec_fn=within_caps).stdout)["systemMessage"]
    assert path.stat().st_size == size
    if name == CONFIG:
        nearly_stale.commit()
        assert_refused(nearly_stale.installed("check", "--clock", "git", preexec_fn=within_caps), name, words)


def test_a_payload_past_the_limit_is_refused_by_name(repo):
    done = repo.installed("hook", stdin=json.dumps({"text": "x" * (33 << 20)}), preexec_fn=within_caps)
    assert "32 MiB" in json.loads(done.stdout)["systemMessage"]


def test_a_large_outline_is_compared_without_being_parsed(repo):
    for round in range(2):
        repo.write(OUTLINE, confirmed(*"abc") + "- x\n" * (3 << 20) + str(round))
        repo.commit()
        assert "8 MiB" in json.loads(repo.installed("hook", preexec_fn=within_caps).stdout)["systemMessage"]
    for clock in ("git", "mtime"):
        done = repo.installed("check", "--clock", clock, "--threshold", "1", preexec_fn=within_caps)
        assert ("stale-outline" in done.stdout, "unrecorded" in done.stdout, "8 MiB" in done.stderr) == (
            True,
            False,
            True,
        )
