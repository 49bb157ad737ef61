"""Searching a transcript for many discussions."""

import json
import unicodedata

import pytest

from discuss_guard.hook.stop.transcript import _FEW_NAMES, unnamed_keys

KEYS = [f"day/topic-{number}" for number in range(30)] + ["day/缓存", unicodedata.normalize("NFD", "day/café")]


def named(path, keys=KEYS):
    unnamed = unnamed_keys(str(path), ".discuss", keys)
    return [key for key in keys if key not in unnamed]


@pytest.mark.parametrize("escapes", [True, False])
@pytest.mark.parametrize("more_names", [0, _FEW_NAMES], ids=["name by name", "by a list of words"])
def test_many_names_at_once_in_any_unicode_form(tmp_path, escapes, more_names):
    path = tmp_path / "t.jsonl"
    text = "day/topic-1/b\ntopic-2/outline.md xtopic-3/outline.md day/topic-44 topic-5 day/缓存 day/café"
    path.write_bytes(json.dumps(text, ensure_ascii=escapes).encode())
    keys = KEYS + [f"day/other-{number}" for number in range(more_names)]
    assert named(path, keys) == [KEYS[1], KEYS[2], KEYS[5], *KEYS[-2:]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("clear the cache", []),
        ("2026-03-01/cache-docs and memcache/outline.md", []),
        ("src/cache/store.py and ~/.cache", []),
        ("ls .discuss/2026-03-01/cache", ["2026-03-01/cache"]),
        (".discuss/2026-04-01/cache/outline.md", ["2026-04-01/cache"]),
        (r"C:\code\.discuss\2026-03-01\cache\outline.md", ["2026-03-01/cache"]),
        (json.dumps({"path": r".discuss\2026-03-01\cache"}), ["2026-03-01/cache"]),
        ("cd .discuss/cache", ["cache"]),
        ("edit cache/outline.md", ["2026-03-01/cache", "2026-04-01/cache", "cache"]),
    ],
)
def test_only_a_path_names_a_discussion_of_one_word(tmp_path, text, expected):
    path = tmp_path / ".discuss/t.jsonl"
    path.parent.mkdir()
    path.write_text(json.dumps(text))
    assert named(path, ["2026-03-01/cache", "2026-04-01/cache", "cache"]) == expected


def test_a_name_of_several_words_needs_no_path_but_not_another_date(tmp_path):
    path = tmp_path / "t.jsonl"
    path.write_text("Go on with cache-design, and see 2026-04-01/api-design.")
    assert named(path, ["2026-03-01/cache-design", "2026-03-01/api-design"]) == ["2026-03-01/cache-design"]
