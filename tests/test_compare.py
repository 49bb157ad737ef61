"""Each row of the comparison's table, and the merge rule."""

import pytest

from discuss_guard.core.compare import compare, merge, predecessors
from discuss_guard.core.config import Config
from discuss_guard.core.layout import Layout
from discuss_guard.core.state import File, sight_of
from discuss_guard.core.text import content_of, digest


def sight(outline, mtime=1.0, **records):
    files = {f"decisions/{name}.md": File("decisions", text, 1.0) for name, text in records.items()}
    return sight_of("outline.md", File("outline", outline, mtime), files)


def play(*sights, **options):
    state = None
    for each in sights:
        state = compare(state, each, **options)
    return state


@pytest.mark.parametrize(
    ("sights", "count", "round"),
    [
        pytest.param([sight("a")], 0, 1, id="first sight"),
        pytest.param([sight("a"), sight("b"), sight("b", mtime=9)], 1, 2, id="touched"),
        pytest.param([sight("a"), sight("b"), sight("c"), sight("b")], 1, 3, id="back as it was"),
        pytest.param([sight("a"), sight("b"), sight("b", D1="x"), sight("b")], 1, 2, id="record taken back"),
        pytest.param([sight("a"), sight("b"), sight("b", D1="x")], 0, 2, id="record added"),
        pytest.param([sight("a", D1="x"), sight("b", D1="x"), sight("c", D1="y")], 0, 3, id="both edited"),
        pytest.param([sight("a", D1="x"), sight("b", D1="x"), sight("b")], 0, 2, id="record deleted"),
        pytest.param([sight("a", mtime=5), sight("b", mtime=4)], 0, 1, id="mtime decreased"),
        pytest.param([sight("a"), sight("b"), sight("c")], 2, 3, id="outline only"),
    ],
)
def test_table(sights, count, round):
    state = play(*sights, mtimes="content")
    assert (state.change_count, state.round) == (count, round)


def test_an_earlier_time_means_nothing_off_the_mtime_clock():
    assert play(sight("a", mtime=5), sight("b", mtime=4)).change_count == 1


@pytest.mark.parametrize(("later", "count"), [(20, 0), (21, 22)])
def test_twenty_states_are_remembered(later, count):
    assert play(sight("a"), *(sight(str(n)) for n in range(later)), sight("a")).change_count == count


def test_compare_mtime_counts_a_touch_and_misses_an_edit_that_keeps_the_time():
    assert play(sight("a"), sight("a", mtime=2), mtimes="mtime").change_count == 1
    assert play(sight("a"), sight("b"), mtimes="mtime").change_count == 0


def test_a_continuation_counts_no_round_but_takes_a_record():
    state = compare(play(sight("a"), sight("b")), sight("c"), new_turn=False)
    assert (state.change_count, state.round) == (1, 2)
    state = compare(state, sight("d", D1="x"), new_turn=False)
    assert (state.change_count, state.round) == (0, 2)


def test_each_record_keeps_its_round():
    state = play(sight("a", D1="x"), sight("b", D1="x"), sight("c", D1="x", D2="y"), sight("d", D1="x", D2="y"))
    assert state.updated == {"decisions/D1.md": 1, "decisions/D2.md": 3}


def test_a_move_keeps_the_state_and_a_copy_does_not():
    state = play(sight("a"), sight("b"))
    assert predecessors({"old": state}, {"new": sight("b"), "other": sight("z")}) == {"new": state}
    assert predecessors({"old": state}, {"old": sight("b"), "copy": sight("b")}) == {"old": state}


def test_merge():
    one, two = play(sight("a"), sight("b")), play(sight("a"), sight("c"), sight("d"))
    recorded = play(sight("a"), sight("e", D1="x"))
    assert merge([two, one], sight("b")) is one
    assert merge([one, two], sight("bd"))[1:3] == (3, 2)
    assert merge([two, recorded], sight("de", D1="x")).change_count == 0


@pytest.mark.parametrize(
    ("settings", "count", "level"),
    [
        ({}, 2, "ok"),
        ({}, 3, "suggest"),
        ({}, 9, "suggest"),
        ({}, 10, "force"),
        ({"stale_threshold": 12}, 11, "ok"),
        ({"stale_threshold": 12}, 12, "force"),
        ({"stale_threshold": 0}, 99, "ok"),
    ],
)
def test_level(settings, count, level):
    assert Config(**settings).level(count) == level


@pytest.mark.parametrize(
    "data",
    [b"a\r\n  b\r\n", b"\xef\xbb\xbfa\n  b", b"\n\na \t\n\n  b\n\n", b"a\r  b\r", "a\n  b\n".encode("utf-16")],
)
def test_digest_ignores_how_a_file_was_saved(data):
    assert digest(data) == digest(b"a\n  b\n")


def test_digest_sees_indentation_and_bytes_that_are_not_text():
    assert len({digest(data) for data in (b"a\nb", b"a\n b", b"a\xff\nb", b"a\xfe\nb")}) == 4


def test_a_large_file_has_a_digest_that_does_not_depend_on_how_it_arrives():
    chunk = b"line\n" * 1_000_000
    whole = content_of([chunk * 3])
    assert whole.data is None
    assert whole == content_of([chunk.replace(b"\n", b"\r\n")] * 3) != content_of([chunk * 3, b"x"])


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
    assert Layout(Config()).guarded({"topic", "topic/notes", "2026-01-30/notes"}) == ["2026-01-30/notes", "topic"]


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
