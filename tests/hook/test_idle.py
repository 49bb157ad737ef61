"""When the hook may take the idle path."""

import json
import os
import time

from discuss_guard.hook.event import HookArguments, StopEvent
from discuss_guard.hook.stop.idle import IdleCheck
from helpers import CONFIG, KEY, OUTLINE, held, posix_only

pytestmark = posix_only


CACHE = ".discuss/.cache"


def test_an_edit_that_keeps_the_size_and_the_mtime_is_seen(nearly_stale):
    nearly_stale.hook()
    before = (nearly_stale.path / OUTLINE).stat()
    os.utime(nearly_stale.edit(), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (nearly_stale.path / OUTLINE).stat().st_size == before.st_size
    assert held(nearly_stale.hook())


def test_a_file_that_could_still_change_within_its_clock_tick_is_read_again(repo):
    """To the hook, a file that is dated in the future is one whose tick has not ended."""
    os.utime(repo.edit(), (4e9, 4e9))
    repo.hook()
    assert not IdleCheck(str(repo.path), StopEvent({}, HookArguments([]), 0)).is_idle
    assert KEY not in repo.read(f"{CACHE}/stamps.json")
    os.utime(repo.path / OUTLINE, (time.time() - 9, time.time() - 9))
    time.sleep(0.02)
    repo.hook()
    assert IdleCheck(str(repo.path), StopEvent({}, HookArguments([]), 0)).is_idle


def loaded(repo):
    done = repo.installed("hook", stdin=json.dumps(repo.payload()), env={"PYTHONPROFILEIMPORTTIME": "1"})
    return {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}


def test_what_the_hook_loads(nearly_stale):
    nearly_stale.write(CONFIG, "root: .discuss")
    nearly_stale.edit()
    first = loaded(nearly_stale)
    assert "yaml" in first
    assert not first & {"click", "rich", "git"}
    nearly_stale.edit()
    assert not loaded(nearly_stale) & {"click", "rich", "git", "yaml"}
    nearly_stale.hook()
    assert not loaded(nearly_stale) & {"click", "rich", "git", "yaml", "pyromark", "hashlib"}
