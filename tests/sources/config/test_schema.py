"""The config's values, and its errors."""

import json
import re

import pytest

from discuss_guard.errors import GuardError
from discuss_guard.sources.config.schema import read_config_values
from discuss_guard.sources.config.workspace import parse_config
from discuss_guard.workspace.config import Config
from fuzzing import ROUNDS, attempt, mutants
from helpers import CONFIG, PROJECT


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ('stale_threshold: "5"', {"stale_threshold": 5}),
        ("stale_threshold: 010", {"stale_threshold": 10}),
        ("window_hours: 0.5\nexclude:\nrules: ~", {"window_hours": 0.5}),
        ("rules: {broken-link: off, duplicate-id: Error}", {"rules": {"broken-link": "off", "duplicate-id": "error"}}),
        ("exclude: 2026-01-30", {"exclude": ("2026-01-30",)}),
        ("root: .\\docs\\talks\\", {"root": "docs/talks"}),
        ("notes: [./research/, 'a\\*.md']", {"notes": ("research/**", "a/*.md")}),
        ("# a:\xa0b\nexclude: [a\xa0b, 'c:\xa0d']", {"exclude": ("a\xa0b", "c:\xa0d")}),
        ("# nothing\n", {}),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_as_people_type_them(text, settings, encoding):
    assert parse_config(text.replace("\n", "\r\n").encode(encoding)) == settings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("later: 1\nrules:\n  broken-link: loud", ":3: broken-link must be error, warning or off"),
        ("overrides:\n  x:\n    stale_threshold: -1", ":3: stale_threshold must be a whole number"),
        ("remind: always", ":1: remind must be on-change, every-stop or notify"),
        ("root: ../elsewhere", ":1: root must be a folder inside"),
        ("outline: a/b.md", ":1: outline must be a file name"),
        ("exclude:\n  - */old", ":2: not valid YAML"),
        ("rules:\n\tbroken-link: off", ":2: not valid YAML"),
        ("compare: mtime\ncompare: content", ":2: compare is given twice"),
        ("stale_threshold:5", ":1: the file must be a mapping"),
        ("a: 1\n<<<<<<< HEAD\n", ":2: a merge conflict"),
    ],
)
def test_errors_name_the_line_and_the_cure(text, words):
    with pytest.raises(GuardError, match=re.escape(CONFIG + words)):
        parse_config(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "rules:\n\xa0\xa0broken-link: off",
        "rules:\n  broken-link:\xa0off",
        "root: a\ncompare:\xa0mtime\nremind: notify",
        "exclude:\n  -\xa0a\n  -\xa0b",
        "exclude:\n\xa0\xa0- a",
        "\nexclude: [a,\xa0b]",
        "\nroot: docs\xa0",
        "\nroot: docs\xa0# ours",
        "root: docs\n \xa0",
    ],
)
def test_a_no_break_space_that_stands_for_a_space_is_refused_by_line(text):
    with pytest.raises(GuardError, match=r":2: .*no-break space"):
        parse_config(text.encode())


def documented(heading):
    page = (PROJECT / "docs/configuration.md").read_text(encoding="utf-8")
    return page.split(f"# {heading}\n")[1].split("```yaml\n")[1].split("```")[0]


def test_the_documented_defaults_are_the_defaults():
    settings = parse_config(documented("Configuration").encode())
    assert settings.keys() == set(Config._fields) - {"confirmed_headings", "unknown_key_messages"}
    assert Config(**settings)._replace(root=None, rules={}) == Config()


def test_a_mutated_config_is_refused_by_line_or_means_the_same_when_written_out():
    sample = (
        b"root: a\nwindow_hours: 1.5\nnotes: [a, b]\nrules: {broken-link: off}\noverrides:\n  x: {stale_threshold: 5}\n"
    )
    accepted = 0
    for data in mutants(sample):
        values, error = attempt(parse_config, data)
        if error:
            assert re.match(r"\.discuss-guard\.yaml:\d+: ", error), data
        else:
            accepted += 1
            values.pop("unknown_key_messages", None)
            assert read_config_values(json.loads(json.dumps(values))) == values, data
    assert accepted > ROUNDS / 20
