"""The calls that come most often, and the only modules that they may import."""

import json
import re
import sys
import time

from helpers import KEY, OUTLINE, PROJECT, confirmed, posix_only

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
QUIET_EDIT = f"""
    {IDLE_STOP} hook.stop.deferred hook.stop.turn
    check.ignored_records check.last_outlines check.snapshot_update ledger.context ledger.discussion
    markdown.commonmark markdown.document markdown.fields markdown.front_matter markdown.inline markdown.links
    markdown.parser outline.headings outline.sections rounds.combine rounds.compare
    sources.config.workspace sources.disk.lock sources.git.ignore_files sources.worktree.reader
    sources.snapshot.format sources.snapshot.lock sources.snapshot.store sources.snapshot.upgrade
    sources.snapshot.yaml_writer text.digest text.encoding text.terms text.wording
    workspace.config workspace.files workspace.globs workspace.layout workspace.values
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


def our_files(imported):
    ours = {name.removeprefix("discuss_guard.") for name in imported if name.startswith("discuss_guard.")}
    return {name for name in ours if not PROJECT.joinpath("discuss_guard", *name.split(".")).is_dir()}


def assert_imports_only(imported, expected):
    assert our_files(imported) == set(expected.split())
    packages = {name.partition(".")[0] for name in imported}
    assert packages.isdisjoint(SLOW_TO_IMPORT)
    assert packages - sys.stdlib_module_names == {"discuss_guard"}


def test_an_idle_stop(repo):
    repo.turns(1)
    time.sleep(0.02)
    repo.hook()
    assert_imports_only(imports_of(repo, "hook", stdin=json.dumps(repo.payload())), IDLE_STOP)


def test_an_edit_outside_the_confirmed_section(repo):
    repo.write(f".discuss/{KEY}/decisions/D01-redis.md", "# Use Redis\n\nIt is fast.\n")
    outline = confirmed("Use Redis ([D01](decisions/D01-redis.md))")
    repo.write(OUTLINE, outline)
    repo.hook()
    repo.write(OUTLINE, f"{outline}\n## Open\n\n- Which port?\n")
    assert our_files(imports_of(repo, "hook", stdin=json.dumps(repo.payload()))) == set(QUIET_EDIT.split())
    assert repo.saved_count() == 1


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
