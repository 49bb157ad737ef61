"""The one cache of the parsed config."""

import pathlib

import pytest

from discuss_guard.sources.config import discovery
from discuss_guard.sources.config.workspace import parse_config
from discuss_guard.sources.disk.user_cache import cache_folder

CONFIG = b"root: talks/\nadr_dirs: adr\nwindow_hours: 0.00001\n"
VALUES = {"root": "talks", "adr_dirs": ("adr",), "window_hours": 0.00001}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def test_the_second_reading_parses_nothing_and_gives_the_same(monkeypatch):
    assert parse_config(CONFIG) == VALUES
    monkeypatch.delattr(discovery, "_parse_config")
    assert parse_config(CONFIG) == VALUES
    assert discovery.load_config(CONFIG)[1] == ["talks", "adr"]


@pytest.mark.parametrize("length", [0, 1, 40, -1])
def test_a_damaged_entry_is_made_again(length):
    parse_config(CONFIG)
    (entry,) = pathlib.Path(cache_folder(), "configs").iterdir()
    entry.write_bytes(entry.read_bytes()[:length])
    assert parse_config(CONFIG) == VALUES


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "cache").write_text("a file")
    assert parse_config(CONFIG) == VALUES
