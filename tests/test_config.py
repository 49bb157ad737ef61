import re

import pytest

from discuss_guard.core.config import Config
from discuss_guard.core.errors import GuardError
from discuss_guard.sources.site import parse_settings
from helpers import CONFIG, KEY, PROJECT, SNAPSHOT, held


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
        ("rules:\n\xa0\xa0broken-link:\xa0off", {"rules": {"broken-link": "off"}}),
        ("# nothing\n", {}),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_values_as_people_type_them(text, settings, encoding):
    assert parse_settings(text.replace("\n", "\r\n").encode(encoding)) == settings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\nstale_treshold: 3", ":2: unknown key 'stale_treshold'. Did you mean stale_threshold?"),
        ("rules:\n  broken-links: off", ":2: unknown key 'broken-links'. Did you mean broken-link?"),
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
        parse_settings(text.encode())


def test_flags_beat_the_config_which_beats_the_snapshot(stale_repo):
    stale_repo.write(SNAPSHOT, "version: 1\nconfig: {stale_threshold: 4}")
    assert stale_repo.rules() == []
    stale_repo.write(CONFIG, "stale_threshold: 3")
    assert stale_repo.rules() == ["stale-outline"]
    stale_repo.write(CONFIG, "overrides: {'*/cache-design': {stale_threshold: 5}}")
    assert stale_repo.rules() == []
    assert stale_repo.rules("--threshold", "2") == ["stale-outline"]


def test_an_excluded_discussion_keeps_its_count(nearly_stale):
    nearly_stale.write(CONFIG, "exclude: ['2026-01-*']")
    assert nearly_stale.turns(1) == {}
    assert nearly_stale.report("status")["discussions"] == []
    nearly_stale.write(CONFIG, "")
    assert held(nearly_stale.hook())


def test_the_second_default_root(repo):
    repo.commit_rounds(4, root=".codeflicker/discuss")
    assert repo.findings("--clock", "git")[0]["path"] == f".codeflicker/discuss/{KEY}/outline.md"


def documented(heading):
    page = (PROJECT / "docs/configuration.md").read_text(encoding="utf-8")
    return page.split(f"# {heading}\n")[1].split("```yaml\n")[1].split("```")[0]


def test_the_documented_defaults_are_the_defaults():
    settings = parse_settings(documented("Configuration").encode())
    assert settings.keys() == set(Config._fields)
    assert Config(**settings)._replace(root=None, rules={}) == Config()


@pytest.mark.parametrize(
    ("heading", "folder", "outline", "records"),
    [
        ("OpenSpec", "openspec/changes/add-cache", "proposal.md", ["design.md", "specs/cache/spec.md"]),
        ("spec-kit", "specs/001-cache", "spec.md", ["plan.md", "research.md"]),
    ],
)
def test_the_documented_layouts(repo, heading, folder, outline, records):
    repo.write(CONFIG, documented(heading))
    repo.write("openspec/changes/archive/2026-01-01-old/proposal.md", "Done")
    for fix in (*records, "decide", "ack"):
        for round in range(4):
            repo.write(f"{folder}/{outline}", f"{fix} {round}")
            repo.write(f"{folder}/tasks.md", f"{fix} {round}")
            repo.commit()
            reply = repo.hook(session_id=fix)
        assert held(reply)
        assert [finding["path"] for finding in repo.findings("--all", "--clock", "git")] == [f"{folder}/{outline}"]
        words = {"decide": ["Title", "--why", "x"], "ack": ["--reason", "x"]}.get(fix)
        repo.guard(fix, folder, *words) if words else repo.write(f"{folder}/{fix}", "Reason")
        assert [found["change_count"] for found in repo.report("status")["discussions"]] == [0]
