"""Searching a transcript for many discussions, and again after it has grown."""

import json
import unicodedata

import pytest

from discuss_guard.hook.transcript import _FEW_NAMES, Transcript
from discuss_guard.sources.snapshot.cache import Cache

KEYS = [f"day/topic-{number}" for number in range(30)] + ["day/缓存", unicodedata.normalize("NFD", "day/café")]


def named(path, keys=KEYS):
    transcript = Transcript(str(path), Cache(str(path.parent)))
    transcript.search(keys)
    return [key for key in keys if transcript.may_have_touched(key)]


@pytest.mark.parametrize("escapes", [True, False])
@pytest.mark.parametrize("more_names", [0, _FEW_NAMES], ids=["name by name", "by a list of words"])
def test_many_names_at_once_in_any_unicode_form(tmp_path, escapes, more_names):
    path = tmp_path / "t.jsonl"
    path.write_bytes(json.dumps("a/topic-1/b\ntopic-2 xtopic-3 topic-44 缓存 café", ensure_ascii=escapes).encode())
    keys = KEYS + [f"day/other-{number}" for number in range(more_names)]
    assert named(path, keys) == [KEYS[1], KEYS[2], *KEYS[-2:]]


def test_a_large_transcript_is_searched_only_where_it_has_grown_unless_it_was_rewritten(tmp_path):
    path = tmp_path / "t.jsonl"
    filler = b"other things " * 350_000
    path.write_bytes(b"topic-x " + filler)
    assert named(path) == []
    path.write_bytes(b"topic-1 " + filler + b"topic-2")
    assert named(path) == [KEYS[2]]
    path.write_bytes(b"topic-1 " + filler + b"a new ending")
    assert named(path) == [KEYS[1]]
