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


KILL_AT = """
calls = iter(range({}))
def watch(frame, event, function):
    if event == "c_call" and frame.f_code.co_name == "write_file":
        if function.__name__ in ("open", "write", "flush", "fsync", "replace") and next(calls, None) is None:
            os.kill(os.getpid(), 9)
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
        assert copy.git("ls-files", "-o", "--exclude-standard").split() == [SNAPSHOT, OUTLINE]
    assert seen == {2, 3}


def test_a_lock_holder_that_hangs_or_dies(nearly_stale):
    code = "import fcntl, sys; f = open(sys.argv[1]); fcntl.flock(f, fcntl.LOCK_EX); print(flush=True); input()"
    command = [sys.executable, "-c", code, nearly_stale.path / CACHE / "lock"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert "holds this lock" in nearly_stale.turns(1)["systemMessage"]
        holder.kill()
    assert held(nearly_stale.hook())


def conflict(line):
    return lambda text: text.replace(line, f"<<<<<<< HEAD\n{line}=======\n{line[:-2]}9\n>>>>>>> theirs\n")


DAMAGE = {
    "conflict": conflict("    round: 3\n"),
    "conflict in config": conflict("  stale_threshold: 5\n"),
    "cut in a line": lambda text: text[: text.index("change_count")],
    "cut at a line end": lambda text: text[: text.index("    round")],
    "wrong type": lambda text: text.replace("change_count: 2", "change_count: [2]"),
    "bad threshold": lambda text: text.replace("config:\n", "config:\n  force_threshold: ten\n"),
    "no mapping": lambda text: text.replace("notes: []", "notes: [7]"),
    "zeros": lambda text: text[:200] + "\0" * 99,
    "empty": lambda text: "",
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_snapshot(nearly_stale, kind):
    damaged = DAMAGE[kind](nearly_stale.read(SNAPSHOT).replace("stale_threshold: 3", "stale_threshold: 5"))
    nearly_stale.write(SNAPSHOT, damaged)
    for command in ("check", "status"):
        assert_refused(nearly_stale.guard(command), f"{SNAPSHOT}:")
    copy = nearly_stale.hook()["systemMessage"].split()[-1].rstrip(".")
    assert nearly_stale.read(copy) == damaged
    assert nearly_stale.snapshot()["config"] == {"stale_threshold": 3 if kind == "empty" else 5}
    assert nearly_stale.hook() == {}


def test_a_snapshot_saved_by_windows_is_read(nearly_stale):
    nearly_stale.write(SNAPSHOT, nearly_stale.read(SNAPSHOT).replace("\n", "\r\n").encode("utf-16"))
    assert held(nearly_stale.turns(1))


@pytest.mark.parametrize("text", ["version: 2\ndiscussions: [\n", "version: 1.1", "{version: 2, discussions: 7}"])
def test_a_newer_snapshot_is_never_overwritten(nearly_stale, text):
    nearly_stale.write(SNAPSHOT, text)
    assert "Upgrade" in nearly_stale.turns(1)["systemMessage"]
    assert_refused(nearly_stale.guard("check"), "Upgrade")
    assert nearly_stale.read(SNAPSHOT) == text


@pytest.mark.parametrize("name", [SNAPSHOT, ".discuss", OUTLINE])
def test_a_symlink_out_of_the_workspace_is_not_followed(nearly_stale, tmp_path, name):
    (tmp_path / "outside").mkdir()
    (nearly_stale.path / name).rename(tmp_path / "outside/it")
    (nearly_stale.path / name).symlink_to(tmp_path / "outside/it")
    before = Repo(tmp_path / "outside").files()
    assert name in nearly_stale.hook()["systemMessage"]
    assert nearly_stale.guard("check").returncode == 2
    assert Repo(tmp_path / "outside").files() == before


@pytest.mark.parametrize("damage", ["deleted", "a file", "a symlink", "junk", "folders", "fifos"])
def test_a_damaged_cache_changes_nothing(nearly_stale, tmp_path, damage):
    cache = nearly_stale.path / CACHE
    names = [path.name for path in cache.iterdir()] + ["holds.json", "snapshot.tmp"]
    shutil.rmtree(cache)
    (tmp_path / "outside").mkdir()
    if damage == "a file":
        cache.touch()
    elif damage == "a symlink":
        cache.symlink_to(tmp_path / "outside")
    elif damage != "deleted":
        cache.mkdir()
        for name in names:
            {"junk": lambda path: path.write_bytes(b'\xff{"'), "folders": os.mkdir, "fifos": os.mkfifo}[damage](
                cache / name
            )
    assert list(nearly_stale.turns(1)) == ["decision", "reason"]
    assert ".cache" not in nearly_stale.git("status", "--porcelain", "-uall")
    assert not list((tmp_path / "outside").iterdir())


def test_an_edit_that_keeps_the_size_and_the_mtime_is_seen(nearly_stale):
    nearly_stale.hook()
    before = (nearly_stale.path / OUTLINE).stat()
    os.utime(nearly_stale.edit(), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (nearly_stale.path / OUTLINE).stat().st_size == before.st_size
    assert held(nearly_stale.hook())


STOPPED_CLOCK = """
from discuss_guard.sources import cache, scan
real, touch = scan.scan, cache.Cache.touch
scan.scan = lambda *args: [(path, mode, 2e9, 2e9, size) for path, mode, _, _, size in real(*args)]
cache.Cache.touch = lambda *args: touch(*args) and 2e9
"""


def test_edits_within_one_clock_tick_are_all_seen(repo):
    for count in range(3):
        repo.edit()
        hook_after(repo, STOPPED_CLOCK)
        assert repo.saved_count() == count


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
    assert "disk space" in json.loads(nearly_stale.guard("hook", **full).stdout)["systemMessage"]
    before = nearly_stale.files()
    for words in (
        ["install", "claude"],
        ["decide", KEY, "Title", "--why", "x" * 99],
        ["ack", KEY, "--reason", "x" * 99],
    ):
        assert_refused(nearly_stale.guard(*words, **full), "disk space")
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


def test_a_fifo_and_symlink_loops_among_the_records(nearly_stale):
    notes = nearly_stale.path / ".discuss" / KEY / "notes"
    notes.mkdir()
    os.mkfifo(notes / "fifo.md")
    (notes / "loop.md").symlink_to("loop.md")
    (notes / "up").symlink_to("..")
    reply = nearly_stale.turns(1)
    assert held(reply)
    assert reply["systemMessage"].count("is skipped") == 3
    assert nearly_stale.guard("check").stderr.count("is skipped") == 3


def test_a_linked_record_inside_the_workspace_counts_under_every_clock(stale_repo):
    (stale_repo.path / ".discuss" / KEY / "notes.md").symlink_to("../../../adr.md")
    stale_repo.write("adr.md", "Reason")
    stale_repo.commit()
    stale_repo.commit_rounds(2)
    assert [len(stale_repo.status("--clock", clock)["notes"]) for clock in ("git", "mtime", "auto")] == [1, 1, 1]
    assert stale_repo.counts()[0] == 2


def test_bytes_that_are_not_text_are_compared(repo):
    key = os.fsdecode(b"caf\xe9") if sys.platform == "linux" else "cafe"
    for byte in range(0xF0, 0xF4):
        repo.write(f".discuss/{key}/outline.md", b"## Confirmed\n- \x00" + bytes([byte]))
        repo.commit()
        shutil.rmtree(repo.path / CACHE, ignore_errors=True)
        reply = repo.hook()
    assert held(reply)
    assert repo.rules("--clock", "git") == ["stale-outline"]


@pytest.mark.parametrize("stdin", ["junk", "[]", '{"a": ' * 99_999 + "1" + "}" * 99_999], ids=range(3))
def test_a_payload_that_is_junk_is_told_and_leaves_the_round(nearly_stale, stdin):
    nearly_stale.edit()
    done = nearly_stale.guard("hook", stdin=stdin)
    assert (done.returncode, list(json.loads(done.stdout))) == (0, ["systemMessage"])
    assert "not a JSON object" in done.stderr
    assert held(nearly_stale.hook())


@pytest.mark.parametrize("stdin", ["", "\ufeff\ufeff{}\r\n", '{"cwd": 7, "session_id": [], "turn": 1}', '{"cwd": "."}'])
def test_a_payload_that_says_little_means_this_folder(nearly_stale, stdin):
    nearly_stale.edit()
    assert held(json.loads(nearly_stale.guard("hook", stdin=stdin).stdout))


@pytest.mark.parametrize("sent", [b"{}", b""])
def test_stdin_that_stays_open(nearly_stale, sent):
    nearly_stale.edit()
    with start_hook(nearly_stale) as hook:
        hook.stdin.write(sent)
        hook.stdin.flush()
        assert hook.wait(60) == 0
        assert held(json.load(hook.stdout))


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
    assert_refused(nearly_stale.guard("check", preexec_fn=within_caps), name, words)
    assert words in json.loads(nearly_stale.guard("hook", preexec_fn=within_caps).stdout)["systemMessage"]
    assert path.stat().st_size == size
    if name == CONFIG:
        nearly_stale.commit()
        assert_refused(nearly_stale.guard("check", "--clock", "git", preexec_fn=within_caps), name, words)


def test_a_payload_past_the_limit_is_refused_by_name(repo):
    done = repo.guard("hook", stdin=json.dumps({"text": "x" * (33 << 20)}), preexec_fn=within_caps)
    assert "32 MiB" in json.loads(done.stdout)["systemMessage"]


def test_a_large_outline_is_compared_without_being_parsed(repo):
    for round in range(2):
        repo.write(OUTLINE, confirmed(*"abc") + "- x\n" * (3 << 20) + str(round))
        repo.commit()
        assert "8 MiB" in json.loads(repo.guard("hook", preexec_fn=within_caps).stdout)["systemMessage"]
    for clock in ("git", "mtime"):
        done = repo.guard("check", "--clock", clock, "--threshold", "1", preexec_fn=within_caps)
        assert ("stale-outline" in done.stdout, "unrecorded" in done.stdout, "8 MiB" in done.stderr) == (
            True,
            False,
            True,
        )
