"""Today's build opens what releases 0.1.0, 0.2.0 and 0.3.0 wrote."""

import pytest
import yaml

from helpers import OUTLINE, PROJECT, held, posix_only


def pinned(name):
    return yaml.safe_load((PROJECT / f"tests/data/{name}.yaml").read_bytes())


DISCUSSION = pinned("discussion-0.2.0")
RELEASES = {release: pinned(f"installed-{release}") for release in ("0.1.0", "0.2.0", "0.3.0")}
INSTALLS = [
    pytest.param(target, files, id=f"{release}-{target}")
    for release, targets in RELEASES.items()
    for target, files in targets.items()
]


def write_all(repo, files):
    for name, text in files.items():
        repo.write(name, text).chmod(0o755 if text.startswith("#!") else 0o644)


def read_all(repo, names):
    return {name: repo.read(name) for name in names if (repo.path / name).exists()}


def test_the_counts_decision_and_note_of_0_1_0_open_whole(repo):
    write_all(repo, pinned("discussion-0.1.0"))
    found = repo.status("--clock", "mtime")
    assert (found["round"], found["change_count"]) == (4, 2)
    [decision], [note] = found["decisions"], found["notes"]
    assert (decision["title"], decision["date"]) == ("Use Redis", "2026-12-29")
    assert (decision["last_updated_round"], note["last_updated_round"]) == (1, 2)
    # Its `ack` named no item, so it waives none.
    assert [item["state"] for item in found["items"]] == ["matched", "unrecorded", "unrecorded"]
    assert "We already run it" in repo.guard("list", "redis", "--format", "json").stdout


def test_its_counts_decision_and_waiver_open_whole(repo):
    write_all(repo, DISCUSSION)
    found = repo.status("--clock", "mtime")
    assert (found["round"], found["change_count"]) == (4, 2)
    assert [item["state"] for item in found["items"]] == ["linked", "linked", "waived", "waived", "unrecorded"]
    [decision], [waiver] = found["decisions"], found["notes"]
    assert (decision["title"], decision["status"], decision["date"]) == ("Storage", "confirmed", "2026-12-26")
    assert decision["last_updated_round"] == waiver["last_updated_round"] == 2


def test_its_decision_records_the_items_that_it_quotes_without_their_links(repo):
    write_all(repo, DISCUSSION)
    repo.write(OUTLINE, repo.read(OUTLINE).replace(" ([D01](decisions/D01-storage.md))", ""))
    assert "D01" not in repo.read(OUTLINE)
    assert [item["text"] for item in repo.status("--clock", "mtime")["unrecorded"]] == ["Encrypt at rest"]


def test_the_successors_waivers_and_patterns_of_0_3_0_open_whole(repo):
    write_all(repo, pinned("discussion-0.3.0"))
    found = repo.status("--clock", "mtime")
    assert (found["round"], found["change_count"]) == (4, 2)
    assert [item["state"] for item in found["items"]] == ["linked", "linked", "waived", "unrecorded", "linked"]
    statuses = [decision["status"] for decision in found["decisions"]]
    assert statuses == ["partly-superseded", "confirmed", "superseded", "confirmed"]
    assert repo.rules("--all") == ["unrecorded-decision"]
    files = repo.report("why", "src/cache/a.py", "src/log.py")["files"]
    titles = [[decision["title"] for decision in file["decisions"]] for file in files]
    assert titles == [["Retry 8 times", "Calls"], ["Log as text"]]


@pytest.mark.parametrize("release", RELEASES)
def test_the_stop_hook_counts_on_from_its_snapshot(repo, release):
    write_all(repo, pinned(f"discussion-{release}"))
    assert (repo.hook(), repo.saved_count()) == ({}, 2)
    repo.write(OUTLINE, repo.read(OUTLINE) + "- Who pays?\n")
    assert held(repo.hook())
    assert repo.saved_count() == 3


@posix_only
@pytest.mark.parametrize(("target", "installed"), [each for each in INSTALLS if not each.id.endswith("-skill")])
def test_doctor_accepts_its_hooks(repo, installed, target):
    write_all(repo, installed)
    repo.write(".gitignore", "/.discuss/.snapshot.yaml\n")
    if target == "pre-commit":
        repo.run("pre-commit", "install", check=True)
    done = repo.guard("doctor")
    assert next(iter(installed)) in done.stdout
    problems = [line for line in done.stdout.splitlines() if line.startswith("problem")]
    assert [line for line in problems if "YOUR_ORG" not in line] == []


@posix_only
@pytest.mark.parametrize(("target", "installed"), INSTALLS)
def test_install_makes_of_its_entries_what_it_would_write_today(repo, installed, target):
    assert repo.guard("install", target).returncode == 0
    todays = read_all(repo, installed)
    write_all(repo, installed)
    assert repo.guard("install", target).returncode == 0
    upgraded = read_all(repo, installed)
    if installed in (RELEASES["0.1.0"]["codex"], RELEASES["0.1.0"]["pre-commit"]):
        # It lacked a key, which is added last, and a comment, which is not added.
        assert list(map(yaml.safe_load, upgraded.values())) == list(map(yaml.safe_load, todays.values()))
    else:
        assert upgraded == todays


@posix_only
@pytest.mark.parametrize("is_upgraded", [False, True])
@pytest.mark.parametrize(("target", "installed"), INSTALLS)
def test_uninstall_removes_its_entries(repo, installed, target, is_upgraded):
    write_all(repo, installed)
    if is_upgraded:
        repo.guard("install", target)
    assert repo.guard("uninstall", target).returncode == 0
    # Release 0.1.0 did not mark the config that it created, so that file may be the user's.
    left = {".pre-commit-config.yaml": "repos: []\n"} if installed is RELEASES["0.1.0"]["pre-commit"] else {}
    assert read_all(repo, installed) == left
    assert set(repo.files()) <= {".gitignore", *left}
