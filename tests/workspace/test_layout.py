"""Which files are outlines and records."""

import pytest

from discuss_guard.workspace.config import Config
from discuss_guard.workspace.globs import has_magic, matches_key
from discuss_guard.workspace.layout import Layout


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, "decisions") for name in ("decisions/a.md", "decisions/x/y.png", "decisions.md", "D08-log.md")),
        *((name, "notes") for name in ("notes/a.md", "Notes/a.md", "notes.md")),
        ("Outline.MD", "outline"),
        *((name, None) for name in ("meta.yaml", "draft.md", "x/D01-a.md", "notes/.a.md", "notes/.x/a.md")),
        *((f"notes/{name}", None) for name in ("README.md", "a~", "a.swp", "a.orig", "a.bak", "#a#", "Thumbs.db")),
        ("notes/a (conflicted copy 2026-01-30).md", None),
    ],
)
def test_what_is_a_record(name, kind):
    assert Layout(Config()).kind(name) == kind


def test_a_note_called_outline_is_no_discussion_but_a_topic_called_notes_is():
    assert Layout(Config()).discussion_keys({"topic", "topic/notes", "2026-01-30/notes"}) == [
        "2026-01-30/notes",
        "topic",
    ]


@pytest.mark.parametrize(
    ("glob", "yes", "no"),
    [
        ("*.md", "a.md", "x/a.md"),
        ("**/*.md", "x/y/a.md", "x/a.txt"),
        ("x/**/a?.md", "x/a1.md", "x/a/.md"),
        ("[!a-c]*(1).md", "d(1).md", "b(1).md"),
        ("[z-a", "[z-a", "z"),
    ],
)
def test_record_globs(glob, yes, no):
    layout = Layout(Config(notes=(glob,)))
    assert (layout.kind(yes), layout.kind(no)) == ("notes", None)


@pytest.mark.parametrize(
    "name",
    [
        "desktop.ini",
        "~$a.docx",
        "a.md:Zone.Identifier",
        "_template.md",
        "D00-template.md",
        "a.md.tmp",
        "a.sync-conflict-1.md",
        *("D01-a.md.save", "D01-a.md.save.1", "D01-a.md.bak2", "D01-a.md.orig.1", "D01-a.md.rej"),
        *("index.md", "_index.md", "TOC.md", "模板.md", "决策记录模板.md", "D00-决策模板.md", "ADR模版.md"),
    ],
)
def test_litter_and_templates_are_no_records(name):
    assert Layout(Config()).kind(f"decisions/{name}") is None
    assert Layout(Config()).kind("decisions/D04-email-template.md") == "decisions"


@pytest.mark.parametrize("name", ["D04-邮件模板.md", "D05-index.md", "redis/index.md", "auto-save.md"])
def test_a_name_that_only_resembles_them_is_a_record(name):
    assert Layout(Config()).kind(f"notes/{name}") == "notes"


def test_a_discussion_lies_one_or_two_folders_deep():
    layout = Layout(Config(exclude=("old",)))
    folders = ("a", "b/c", "d/e/f", ".hidden", "d/.hidden/f", "old/e/f", "b/c/notes")
    paths = ["outline.md", "g/h/i/other.md", *(f"{folder}/outline.md" for folder in folders)]
    assert layout.folders_with_outline(paths) == {"a", "b/c"}
    assert layout.outlines_too_deep(paths) == ["d/e/f/outline.md"]


def test_only_a_name_with_a_hash_at_both_ends_is_an_editors():
    layout = Layout(Config())
    assert [layout.kind(f"notes/{name}") for name in ("#a.md#", "#12.md", "c#")] == [None, "notes", "notes"]


@pytest.mark.parametrize(("glob", "matches"), [("ca*", True), ("cach?", True), ("[bc]ache", True), ("x*", False)])
def test_globs_for_keys(glob, matches):
    assert has_magic(glob)
    assert matches_key("day/cache", glob) == matches


@pytest.mark.parametrize(
    ("path", "key"),
    [
        ("day/gone/decisions/a.md", "day/gone"),
        ("day/gone/D01-a.md", "day/gone"),
        ("gone/decisions/D01-a.md", "gone"),
        ("kept/decisions/D01-a.md", "kept"),
        ("kept/gone/decisions/D01-a.md", "kept/gone"),
        *((path, None) for path in ("gone/notes/D01-a.md", "kept/drafts/D01-a.md", "old/decisions/a.md")),
    ],
)
def test_a_decision_needs_no_outline(path, key):
    assert Layout(Config(exclude=("old",))).decision_key(path, {"kept"}) == key
