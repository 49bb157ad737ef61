"""Each row of the comparison's table, and the merge rule."""

import pytest

from discuss_guard.rounds.combine import combine, snapshot_count_holds, with_commit_times, with_unedited_from
from discuss_guard.rounds.compare import EarlierState, compare, earlier_states, merge
from discuss_guard.sources.snapshot.upgrade import with_digests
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


def with_file(discussion, name, digest="x", mtime=1.0):
    records = {**discussion.records, name: File(FileKind.DECISION, digest, mtime)}
    return DiscussionFiles.of("outline.md", discussion.outline, records)


def linking_an_adr(discussion):
    return discussion._replace(outline=discussion.outline._replace(linked_adrs=frozenset(["docs/adr/1.md"])))


def test_a_renamed_record_keeps_its_round_and_equal_texts_pair_in_order():
    state = play(files("a", D1="x"), files("b", D1="x", D2="x"), files("c", D3="x", D4="x"))
    assert (state.change_count, state.record_rounds) == (2, {"decisions/D3.md": 1, "decisions/D4.md": 2})


def test_only_an_edit_that_links_an_adr_resets_the_count():
    assert play(files("a"), files("b"), linking_an_adr(files("c"))).change_count == 0
    assert play(files("a", D1="x"), files("b", D1="x"), linking_an_adr(files("b", D2="x"))).change_count == 1


@pytest.mark.parametrize(
    ("now", "count"),
    [
        pytest.param(files("b", mtime=2, D1="x"), 1, id="record untouched"),
        pytest.param(with_file(files("b", mtime=2), "decisions/D1.md", mtime=2), 0, id="record touched"),
        pytest.param(files("b", mtime=2), 0, id="record deleted"),
        pytest.param(with_file(files("b", mtime=2, D1="x"), "D2.md", "y", mtime=0), 0, id="old file added"),
    ],
)
def test_records_by_mtime(now, count):
    assert play(files("a", D1="x"), now, compare_by="mtime").change_count == count


@pytest.mark.parametrize(
    ("name", "mtime", "count"),
    [("decisions/a.md", 1, 0), ("decisions/a.png", 1, 1), ("D01.md", 1, 1), ("D01.md", 2, 0)],
)
def test_a_record_that_an_entry_without_digests_lacks(name, mtime, count):
    now = with_file(files("b", mtime=3), name, mtime=mtime)
    assert compare(with_digests(play(files("")), now), now).change_count == count


def test_a_merge_that_brings_a_record_has_a_count_of_zero():
    assert merge([play(files("a"), files("b"))], files("b", D1="x")).change_count == 0


def test_the_higher_count_wins_and_gits_wins_a_tie():
    one, same, two = play(files("a"), files("b")), play(files("c"), files("b")), play(*map(files, "acb"))
    for from_git, from_snapshot, winner in [(one, two, two), (two, one, two), (one, same, one), (None, one, one)]:
        assert combine(files("b"), from_git, from_snapshot) is winner
    assert combine(files("b"), None, None).round == 1


@pytest.mark.parametrize(
    ("staged", "holds"),
    [
        (files("c", D1="x"), True),
        (files("c", D2="x"), True),
        (files("c", D1="y"), False),
        (files("c"), False),
        (linking_an_adr(files("c", D1="x")), False),
    ],
)
def test_the_snapshots_count_holds_unless_the_commit_changes_a_record(staged, holds):
    committed = files("a", D1="x")
    assert snapshot_count_holds(play(committed, files("b", D1="x")), staged, staged, committed) == holds


def test_a_file_is_edited_only_if_git_says_so():
    on_disk, committed = files("b", D1="y", D2="ignored"), files("a", D1="x")
    assert with_unedited_from(on_disk, committed, {"outline.md"}) == files("b", D1="x")
    assert with_unedited_from(on_disk, committed, {"decisions/D1.md"}) == files("a", D1="y")


@pytest.mark.parametrize(
    ("on_disk", "changed_at"),
    [
        pytest.param(files("a", mtime=50, D1="x"), 7, id="checked out"),
        pytest.param(files("b", mtime=50, D1="x"), 50, id="edited"),
        pytest.param(files("a", mtime=50), 99, id="record deleted"),
    ],
)
def test_the_time_of_the_last_change(on_disk, changed_at):
    committed = files("a", mtime=5, D1="x")._replace(changed_at=7)
    assert with_commit_times(on_disk, committed, now=99).changed_at == changed_at


def test_a_discussion_is_active_for_24_hours():
    assert [Config().is_active(1000, 1000 + 24 * 3600 + extra) for extra in (0, 1)] == [True, False]


@pytest.mark.parametrize("compare_by", [None, "content", "mtime"])
def test_a_copy_resets_the_count_only_once_it_is_edited(compare_by):
    copied = [files("a", D1="x"), files("b", 2, D1="x"), files("c", 3, D1="x", D2="x")]
    assert play(*copied, compare_by=compare_by).change_count == 2
    assert play(*copied, files("c", 3, D2="x"), compare_by=compare_by).change_count == 2
    assert play(*copied, files("c", 3), compare_by=compare_by).change_count == 0
    assert play(*copied, files("c", 3, D1="x", D2="y")).change_count == 0


def test_a_merge_that_brings_a_copy_keeps_the_count():
    parent = play(files("a", D1="x"), files("b", D1="x"))
    assert merge([parent], files("b", D1="x", D2="x")).change_count == 1


def test_a_count_that_an_earlier_release_reset_for_an_index_stays_reset():
    before_the_index = play(files("a"), files("b"), files("c"))
    earlier = (EarlierState(before_the_index.files.fingerprint, 2),)
    stored = compare(None, files("c", index="x"))._replace(earlier=earlier)
    assert compare(stored, files("c"), compare_by="content").change_count == 0
