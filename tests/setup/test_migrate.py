import pytest
import yaml

from helpers import CONFIG, KEY, SNAPSHOT, assert_refused

META = f".discuss/{KEY}/meta.yaml"


@pytest.fixture
def old(folder):
    folder.edit()
    for name in ("decisions/D01-a.md", "decisions/D02-b.md", "notes/n.md"):
        folder.record(name)
    return folder


@pytest.mark.parametrize(
    ("meta", "rounds", "thresholds"),
    [
        (
            "current_round: 11\nmax_stale_rounds: 3\ndecisions:\n"
            "- {confirmed_at: 4, doc_path: ./decisions/D01-a.md}\n- {confirmed_at: 6, doc_path: decisions/D01-a.md}\n"
            "- {confirmed_at: 9, doc_path: null}\n- {confirmed_at: 2026-01-30, doc_path: decisions/D02-b.md}",
            [11, 6, 1, 1],
            None,
        ),
        (
            "current_run: 5\nconfig: {suggest_update_runs: 4, force_update_runs: 8}\n"
            "file_status: {outline: {last_modified_run: 5}, decisions: {last_modified_run: 2}}",
            [5, 2, 2, 1],
            {"stale_threshold": 4, "force_threshold": 8},
        ),
        (
            "current_round: '8'\ncurrent_run: 99\nmax_stale_rounds: 9\nconfig: {stale_threshold: 5}\ndecisions:\n"
            "- {path: decisions/D01-a.md, last_updated_round: 3, confirmed_at: 7}\n"
            "file_status: {decisions: {last_modified_run: 6}}\nnotes: [{name: n.md, last_updated_round: 8}]",
            [8, 3, 6, 8],
            {"stale_threshold": 5},
        ),
    ],
)
def test_each_shape(old, meta, rounds, thresholds):
    old.write(META, meta)
    before = old.files()
    assert f"round {rounds[0]}" in old.guard("migrate", "--dry-run").stdout
    assert old.files() == before
    old.guard("migrate")
    found = old.status("--clock", "mtime")
    assert [found["round"], *(record["last_updated_round"] for record in found["decisions"] + found["notes"])] == rounds
    assert found["change_count"] == 0
    after = old.files()
    assert yaml.safe_load(after.get(CONFIG, "")) == (thresholds and {"overrides": {KEY: thresholds}})
    assert old.guard("migrate").stdout == "Nothing to import.\n"
    assert old.files() == after
    assert after[META] == before[META]


def test_the_config_keeps_what_it_had(old):
    old.write(META, "max_stale_rounds: 7")
    old.write(CONFIG, "# mine\noverrides:\n    other: {stale_threshold: 1}  # why\nexclude: []")
    old.guard("migrate")
    assert yaml.safe_load(old.read(CONFIG))["overrides"] == {
        "other": {"stale_threshold": 1},
        KEY: {"stale_threshold": 7},
    }
    assert "# why" in old.read(CONFIG)


def test_a_count_in_the_old_hooks_snapshot_stays(folder):
    entry = {"outline": {"mtime": folder.edit().stat().st_mtime, "change_count": 2}}
    folder.write(SNAPSHOT, yaml.safe_dump({"version": 1, "discussions": {KEY: entry}}))
    folder.write(META, "current_round: 9")
    folder.guard("migrate")
    assert folder.counts("--clock", "mtime") == (2, 9)


def test_one_bad_file_does_not_stop_the_others(old):
    old.write(META, "current_round: 4")
    old.edit("bad")
    old.write(".discuss/bad/meta.yaml", "topic: x\ncurrent_round: many")
    assert_refused(old.guard("migrate"), "bad/meta.yaml:2")
    assert old.counts("--clock", "mtime") == (0, 4)


def test_a_threshold_that_the_team_has_set_stands(old):
    old.write(META, "max_stale_rounds: 7")
    old.write(CONFIG, "overrides: {'*/cache-design': {stale_threshold: 2}}")
    assert old.guard("migrate").stdout == "Nothing to import.\n"
