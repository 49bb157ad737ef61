"""What arrives on the hook's stdin."""

import json
import subprocess

import pytest

from discuss_guard.hook.event import HookArguments, StopEvent
from discuss_guard.hook.main import answer
from discuss_guard.hook.payload import parse_payload
from fuzzing import ROUNDS, mutants
from helpers import GUARD, held, posix_only


def test_a_mutated_payload_is_answered_and_finds_the_workspace_that_it_names(folder):
    folder.edit(root="a/.discuss")
    folder.write("b/file", "")
    sample = {
        "cwd": "a",
        "workspace_roots": ["b"],
        "session_id": "s",
        "turn": {"status": "x"},
        "hook_event_name": "Stop",
    }
    payloads = [payload for payload in map(parse_payload, mutants(json.dumps(sample).encode())) if payload]
    assert len(payloads) > ROUNDS / 20
    with folder.entered():
        for payload in payloads:
            assert answer("hook", [], payload.copy) == ({}, None), payload
            if payload.get("cwd") == "a":
                assert StopEvent(payload, HookArguments([]), 0).workspaces() == [str(folder.path / "a")]


pytestmark = posix_only


def start_hook(repo):
    return subprocess.Popen([GUARD, "hook"], cwd=repo.path, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


@pytest.mark.parametrize("stdin", ["junk", "[]", '{"a": ' * 99_999 + "1" + "}" * 99_999], ids=range(3))
def test_a_payload_that_is_junk_is_told_and_leaves_the_round(nearly_stale, stdin):
    nearly_stale.edit()
    done = nearly_stale.installed("hook", stdin=stdin)
    assert (done.returncode, list(json.loads(done.stdout))) == (0, ["systemMessage"])
    assert "not a JSON object" in done.stderr
    assert held(nearly_stale.hook())


@pytest.mark.parametrize("stdin", ["", "\ufeff\ufeff{}\r\n", '{"cwd": 7, "session_id": [], "turn": 1}', '{"cwd": "."}'])
def test_a_payload_that_says_little_means_this_folder(nearly_stale, stdin):
    nearly_stale.edit()
    assert held(json.loads(nearly_stale.installed("hook", stdin=stdin).stdout))


@pytest.mark.parametrize("sent", [b"{}", b""])
def test_stdin_that_stays_open(nearly_stale, sent):
    nearly_stale.edit()
    with start_hook(nearly_stale) as hook:
        hook.stdin.write(sent)
        hook.stdin.flush()
        assert hook.wait(60) == 0
        assert held(json.load(hook.stdout))


def test_a_large_payload_with_many_closing_braces_is_read(nearly_stale):
    nearly_stale.edit()
    done = nearly_stale.installed("hook", stdin=json.dumps(nearly_stale.payload(text="}" * (30 << 20))))
    assert held(json.loads(done.stdout))
