"""Each row of the comparison's table, and the merge rule."""

import pytest

from discuss_guard.rounds.compare import compare, earlier_states, merge
from discuss_guard.workspace.config import Config
from discuss_guard.workspace.files import DiscussionFiles, File, FileKind


def files(outline, mtime=1.0, **records):
    decisions = {f"decisions/{name}.md": File(FileKind.DECISION, text, 1.0) for name, text in records.items()}
    return DiscussionFiles.of("outline.md", File(FileKind.OUTLINE, outline, mtime), decisions)


def play(*moments, **options):
    state = None
    for each in moments:
        state = compare(state, each, **options)
    return state


@pytest.mark.parametrize(
    ("moments", "count", "round"),
    [
        pytest.param([files("a")], 0, 1, id="first sight"),
        pytest.param([files("a"), files("b"), files("b", mtime=9)], 1, 2, id="touched"),
        pytest.param([files("a"), files("b"), files("c"), files("b")], 1, 3, id="back as it was"),
        pytest.param([files("a"), files("b"), files("b", D1="x"), files("b")], 1, 2, id="record taken back"),
        pytest.param([files("a"), files("b"), files("b", D1="x")], 0, 2, id="record added"),
        pytest.param([files("a", D1="x"), files("b", D1="x"), files("c", D1="y")], 0, 3, id="both edited"),
        pytest.param([files("a", D1="x"), files("b", D1="x"), files("b")], 0, 2, id="record deleted"),
        pytest.param([files("a", mtime=5), files("b", mtime=4)], 0, 1, id="mtime decreased"),
        pytest.param([files("a"), files("b"), files("c")], 2, 3, id="outline only"),
    ],
)
def test_table(moments, count, round):
    state = play(*moments, compare_by="content")
    assert (state.change_count, state.round) == (count, round)


def test_an_earlier_time_means_nothing_off_the_mtime_clock():
    assert play(files("a", mtime=5), files("b", mtime=4)).change_count == 1


@pytest.mark.parametrize(("later", "count"), [(20, 0), (21, 22)])
def test_twenty_states_are_remembered(later, count):
    assert play(files("a"), *(files(str(n)) for n in range(later)), files("a")).change_count == count


def test_compare_mtime_counts_a_touch_and_misses_an_edit_that_keeps_the_time():
    assert play(files("a"), files("a", mtime=2), compare_by="mtime").change_count == 1
    assert play(files("a"), files("b"), compare_by="mtime").change_count == 0


def test_a_continuation_counts_no_round_but_takes_a_record():
    state = compare(play(files("a"), files("b")), files("c"), new_turn=False)
    assert (state.change_count, state.round) == (1, 2)
    state = compare(state, files("d", D1="x"), new_turn=False)
    assert (state.change_count, state.round) == (0, 2)


def test_each_record_keeps_its_round():
    state = play(files("a", D1="x"), files("b", D1="x"), files("c", D1="x", D2="y"), files("d", D1="x", D2="y"))
    assert state.record_rounds == {"decisions/D1.md": 1, "decisions/D2.md": 3}


def test_a_move_keeps_the_state_and_a_copy_does_not():
    state = play(files("a"), files("b"))
    assert earlier_states({"old": state}, {"new": files("b"), "other": files("z")}) == {"new": state}
    assert earlier_states({"old": state}, {"old": files("b"), "copy": files("b")}) == {"old": state}


def test_merge():
    one, two = play(files("a"), files("b")), play(files("a"), files("c"), files("d"))
    recorded = play(files("a"), files("e", D1="x"))
    assert merge([two, one], files("b")) is one
    assert merge([one, two], files("bd"))[1:3] == (3, 2)
    assert merge([two, recorded], files("de", D1="x")).change_count == 0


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
