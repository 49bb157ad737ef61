"""The readers, on mutated input. FUZZ_ROUNDS=1000000 in the environment runs for minutes."""

import contextlib
import json
import os
import random

import yaml

from discuss_guard.agents import detect
from discuss_guard.core.config import Config
from discuss_guard.core.errors import GuardError
from discuss_guard.core.links import candidates
from discuss_guard.core.markdown import find_links, read_blocks
from discuss_guard.core.meta import read_meta
from discuss_guard.core.outline import confirmed_items
from discuss_guard.hook.payload import parse_payload
from discuss_guard.hook.stop import Stop
from discuss_guard.sources.cache import Cache
from discuss_guard.sources.site import parse_settings
from discuss_guard.sources.snapshot import SnapshotFile
from discuss_guard.sources.yaml_read import read_yaml
from discuss_guard.sources.yaml_write import block
from helpers import PROJECT

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1000))
PIECES = [
    *(char.encode() for char in "{}[]()<>,:-#*&!|~`'\"\\/%? \t\r\n\0\x85\ufeff缓😀"),
    *(b"\xff", b"\xff\xfe", b"null", b"1e999", b"-1", b"9" * 5000, b".nan", b"2026-13-45", b"\\ud800", b"\\u0000"),
    *(
        b"!!set ",
        b"!!binary ",
        b"!!int ",
        b"!!bool ",
        b"&a ",
        b"*a",
        b"<<: ",
        b"//",
        b"/*",
        b"~~",
        b"**",
        b"\n## ",
        b"\n- ",
    ),
]


def mutants(sample, rounds=ROUNDS):
    rng = random.Random(sample)
    for _ in range(rounds):
        data = bytearray(sample)
        for _ in range(rng.randint(1, 3)):
            at, other = rng.randint(0, len(data)), rng.randint(0, len(data))
            data[at : at + rng.choice([0, 0, 1, 3, 20])] = rng.choice(
                [rng.choice(PIECES), b"", data[other : other + 30]]
            )
        yield bytes(data)


def test_payload(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sample = {
        "cwd": "a",
        "workspace_roots": ["b"],
        "session_id": "s",
        "turn": {"status": "x"},
        "hook_event_name": "Stop",
    }
    for data in mutants(json.dumps(sample).encode()):
        if (payload := parse_payload(data)) is not None:
            assert Stop(payload, detect(payload, None), "mtime", 0).workspaces(None) == []


def test_snapshot_is_read_or_rebuilt_and_then_reads_back_the_same(tmp_path):
    for data in mutants((PROJECT / "tests/data/snapshot-1.yaml").read_bytes(), ROUNDS // 4):
        (tmp_path / ".snapshot.yaml").write_bytes(data)
        file = SnapshotFile(str(tmp_path), ".discuss", Cache(str(tmp_path)))
        try:
            snapshot, _ = file.load_or_rebuild()
        except GuardError:  # past a limit, or from a newer version
            continue
        for key, state in list(snapshot.states.items()):
            snapshot.put(key, state)
        file.save(snapshot)
        without_cache = SnapshotFile(str(tmp_path), ".discuss", Cache(str(tmp_path / "none")))
        assert without_cache.load().states == snapshot.states, data
        for copy in tmp_path.glob(".cache/damaged-*"):
            assert copy.read_bytes() == data
            copy.unlink()


def test_what_we_write_as_yaml_is_what_pyyaml_reads():
    for data in mutants(b"no 1.5 text", ROUNDS // 4):
        text = data.decode(errors="surrogateescape")[:1500]
        document = {text: {text: [{text: text}], "n": [1e-7, 1e22, -0.5, None, True, {}]}}
        assert yaml.safe_load("".join(block(document, 2)).encode()) == document


def test_config_and_meta():
    config = (
        b"root: a\nwindow_hours: 1.5\nnotes: [a, b]\nrules: {broken-link: off}\noverrides:\n  x: {stale_threshold: 5}\n"
    )
    meta = b"current_round: 3\nconfig: {stale_threshold: 4}\ndecisions:\n- {doc_path: a.md, confirmed_at: 2}\n"
    for data in mutants(config):
        with contextlib.suppress(GuardError):
            assert Config(**parse_settings(data)).for_discussion("x").level(0) == "ok"
    for data in mutants(meta):
        with contextlib.suppress(GuardError):
            assert read_yaml(data, "meta.yaml", read_meta).round >= 0


def test_outline():
    sample = (
        "---\na: b\n---\n## ✅ Confirmed\n- One [a](a b.md)\n  - ~~x~~ <a href='c.md'>c</a>\n\n"
        "| a | b |\n|-|-|\n| 1 | ![i](i%20.png) |\n\n"
        "### D1: 二\n> q [r]\n\n**D2**: x\n**Why**: [d](d.md)\n\n```\nc\n```\n[r]: r.md\n"
    )
    for data in mutants(sample.encode()):
        lines = [item.line for item in confirmed_items(data, Config().confirmed_headings)]
        assert lines == sorted(lines), data
        assert all(0 < line <= len(data.splitlines()) for line in lines), data
        links = [link for each in read_blocks(data) for link in each.links if candidates("a/b.md", link.target)]
        assert find_links(data, lambda target: bool(candidates("a/b.md", target))) == links, data
