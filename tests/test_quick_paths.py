"""The three calls that come most often, and the only modules that they may import."""

import json
import re
import sys
import time

from helpers import PROJECT, posix_only

pytestmark = posix_only

EVERY_CALL = """
    __main__ agents errors names
    sources.config.discovery sources.disk.files sources.disk.git_folder sources.disk.paths
"""
EVERY_HOOK = "hook.event hook.main hook.payload sources.worktree.scan"
IDLE_STOP = f"""
    {EVERY_CALL} {EVERY_HOOK} hook.stop.handler hook.stop.idle hook.stop.loop_guard hook.stop.traces
    check.git_activity sources.snapshot.cache
"""
QUIET_CONTEXT_HOOK = f"""
    {EVERY_CALL} {EVERY_HOOK} hook.context.handlers hook.context.index hook.context.note hook.context.tool_files
    decisions.applies decisions.citations decisions.pattern_match decisions.summary
    hook.context.shown sources.disk.user_cache
"""
UNRELATED_COMMIT = f"{EVERY_CALL} check.unrelated_commit"
SLOW_TO_IMPORT = {"dataclasses", "hashlib", "logging", "pathlib", "shutil", "tempfile", "typing", "urllib"}


def imports_of(repo, *args, stdin=""):
    done = repo.installed(*args, stdin=stdin, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (done.returncode, done.stdout.strip()) in [(0, ""), (0, "{}")], done.stdout + done.stderr
    after_start_up = done.stderr.split("| site\n")[1]
    return set(re.findall(r"(?m)^import time:.*\| +([\w.]+)$", after_start_up))


def assert_imports_only(imported, expected):
    ours = {name.removeprefix("discuss_guard.") for name in imported if name.startswith("discuss_guard.")}
    files = {name for name in ours if not PROJECT.joinpath("discuss_guard", *name.split(".")).is_dir()}
    assert files == set(expected.split())
    packages = {name.partition(".")[0] for name in imported}
    assert packages.isdisjoint(SLOW_TO_IMPORT)
    assert packages - sys.stdlib_module_names == {"discuss_guard"}


def test_an_idle_stop(repo):
    repo.turns(1)
    time.sleep(0.02)
    repo.hook()
    assert_imports_only(imports_of(repo, "hook", stdin=json.dumps(repo.payload())), IDLE_STOP)


def test_a_context_hook_with_nothing_to_say(repo):
    repo.edit()
    repo.write(".discuss/2026-01-30/cache-design/decisions/D01-a.md", "# A\n\nApplies to: `src/**`\n")
    file = repo.write("other.py", "pass\n")
    payload = repo.payload(hook_event_name="PostToolUse", tool_name="Read", tool_input={"file_path": str(file)})
    imports_of(repo, "context", stdin=json.dumps(payload))  # builds the index
    assert_imports_only(imports_of(repo, "context", stdin=json.dumps(payload)), QUIET_CONTEXT_HOOK)


def test_an_unrelated_commit(repo):
    repo.commit_rounds(1)
    repo.write("other.py", "pass\n")
    repo.git("add", ".")
    assert_imports_only(imports_of(repo, "check", "--staged"), UNRELATED_COMMIT)
