"""`list`, `why`, the context hook and `check --base` give the same answer about a decision."""

import os
import random
import re
import uuid

import pytest

from discuss_guard.hook.context import index_update, note, note_text
from helpers import KEY, OUTLINE, confirmed

APP = "src/app.py"
DECLARES = "Applies to: `src/`"


@pytest.fixture(autouse=True)
def stamps_are_trusted(monkeypatch):
    """Otherwise the index reads again whatever a test has just written, and hides a missed update."""
    monkeypatch.setattr(index_update, "_CLOCK_TICK_SECONDS", 0)


def path_of(number):
    return f"docs/adr/{number:04}-a.md"


def write_adr(repo, number, *fields, status="Accepted"):
    paragraphs = [f"# Option {number}", f"Status: {status}", *fields, "## Decision", f"We take way {number}."]
    repo.write(path_of(number), "\n\n".join(paragraphs) + "\n")


def told(repo, file=APP, reader=None):
    with repo.entered():
        return note.note_on([str(repo.path / file)], [str(repo.path)], reader or uuid.uuid4().hex) or ""


def numbers_in(text):
    return [int(number) for number in re.findall(r"docs/adr/(\d+)-a", text)]


def applying(repo, file=APP):
    """The numbers of the ADRs that `why` gives. The hook must give the same."""
    (answer,) = repo.report("why", file)["files"]
    numbers = numbers_in(" ".join(each["path"] for each in answer["decisions"]))
    assert numbers_in(told(repo, file)) == numbers
    return numbers


def listed(repo):
    return {each["id"]: each for each in repo.report("list")["decisions"]}


IN_FORCE = ["Accepted", "Draft -> Accepted", "Done (reviewed)", "Living"]
CANNOT_SUPERSEDE = ["RFC", "Dropped"]
FILES = ["src/a.py", "src/old/b.py", "lib/c.py"]
FITS = {"`src/`": FILES[:2], "`src/`, `!src/old/`": FILES[:1], "`lib/*.py`": FILES[2:]}


@pytest.mark.parametrize("seed", range(8))
def test_every_command_agrees(repo, monkeypatch, seed):
    monkeypatch.setattr(note_text, "_MAX_IN_FULL", 100)
    monkeypatch.setattr(note_text, "_ROOM_FOR_FULL", 100_000)
    choose = random.Random(seed).choice
    statuses, supersedes = {}, {}

    def generate(number):
        statuses[number] = choose([*IN_FORCE, *IN_FORCE, *CANNOT_SUPERSEDE, "Accepted → Deprecated"])
        verb, old = choose([None, "Supersedes", "Partially supersedes"]), choose(range(number))
        supersedes[number] = old if verb == "Supersedes" and statuses[number] not in CANNOT_SUPERSEDE else None
        fields = [f"{verb} [{old}]({old:04}-a.md)"] if verb else []
        fields.append(choose(["", f"{choose(['Applies to', '适用于'])}: {choose(list(FITS))}"]))
        fields.append(choose(["", f"## Code\n\nSee `{choose(FILES)}`."]))
        write_adr(repo, number, *fields, status=statuses[number])

    for number in range(1, 9):
        generate(number)
    for _ in range(4):  # the hook's index is brought up to date step by step
        told(repo)
        generate(choose(range(1, 11)))
    base = repo.commit()
    for file in FILES:
        repo.write(file, f"# ADR-{choose(range(1, 9))}\n")
    repo.commit()

    decisions = listed(repo)
    in_force = {number for number, status in statuses.items() if status in IN_FORCE} - set(supersedes.values())
    assert {int(id[4:]) for id, each in decisions.items() if each["in_force"]} == in_force
    for_change = repo.report("check", "--base", base)["applicable"]
    for file, answer in zip(FILES, repo.report("why", *FILES)["files"], strict=True):
        paths = [each["path"] for each in answer["decisions"]]
        assert all(each == decisions[each["id"]] | {"by": each["by"]} for each in answer["decisions"])
        lines = told(repo, file).splitlines()
        assert numbers_in(" ".join(line for line in lines if "cites a proposed" not in line)) == numbers_in(
            " ".join(paths)
        )
        assert set(numbers_in(" ".join(paths))) <= in_force
        assert {each["path"] for each in for_change if file in each["files"]} == set(paths)
        for each in decisions.values():
            if each["in_force"] and file in FITS.get(", ".join(f"`{glob}`" for glob in each["applies_to"]), ()):
                assert each["path"] in paths


def test_the_json_of_a_decision(folder):
    write_adr(folder, 1, DECLARES, "## Why", "It is fast.", status="Accepted → Deprecated")
    assert listed(folder)["ADR-0001"] == {
        "id": "ADR-0001",
        "title": "Option 1",
        "path": path_of(1),
        "discussion": None,
        "date": None,
        "status": "other",
        "status_text": "Accepted → Deprecated",
        "in_force": False,
        "superseded_by": None,
        "statement": "We take way 1.",
        "reason": "It is fast.",
        "applies_to": ["src/"],
    }
    assert "\nDeprecated " in folder.guard("list").stdout


def test_anothers_supersedes_field_counts_once_that_one_is_accepted(folder):
    write_adr(folder, 1, DECLARES)
    assert applying(folder) == [1]
    for status, number in [("Proposed", 1), ("Accepted", 2), ("Rejected", 1), ("Approved", 2)]:
        write_adr(folder, 2, "**Supersedes [1](0001-a.md)**", status=status)
        assert applying(folder) == [number]
    old, new = listed(folder)["ADR-0001"], listed(folder)["ADR-0002"]
    assert (old["status"], old["superseded_by"], old["in_force"]) == ("confirmed", None, False)
    assert new["applies_to"] == ["src/"]
    assert re.search(r"Superseded .* Option 1\n.*\n +Successor: 0002-a.md", folder.guard("list").stdout)
    os.remove(folder.path / path_of(2))
    assert applying(folder) == [1]


def test_the_index_finds_a_successor_that_comes_later(folder):
    write_adr(folder, 1, DECLARES, status="Superseded by ADR-2")
    assert applying(folder) == []
    write_adr(folder, 2)
    assert applying(folder) == [2]


def test_the_index_finds_an_id_that_comes_later(folder):
    folder.write(APP, "# ADR-2\n")
    write_adr(folder, 1)
    assert applying(folder) == []
    write_adr(folder, 2)
    assert applying(folder) == [2]


def test_the_index_reads_again_what_it_read_in_the_tick_of_its_last_change(folder, monkeypatch):
    monkeypatch.setattr(index_update, "_CLOCK_TICK_SECONDS", 1000)
    monkeypatch.setattr("discuss_guard.hook.context.index._stamps", lambda *_: {path_of(1): "the same"})
    write_adr(folder, 1, DECLARES)
    assert applying(folder) == [1]
    write_adr(folder, 1, DECLARES, status="Rejected")
    assert applying(folder) == []


def test_an_amended_decision_is_told_again(folder):
    write_adr(folder, 1, DECLARES)
    assert "way 1" in told(folder, reader="one")
    assert told(folder, reader="one") == ""
    folder.write(path_of(1), folder.read(path_of(1)).replace("way 1", "another way"))
    assert "another way" in told(folder, reader="one")


def test_a_successor_with_patterns_has_only_its_own(folder):
    write_adr(folder, 1, DECLARES, status="Superseded by ADR-2")
    write_adr(folder, 2, "Applies to: `lib/`", status="Superseded by ADR-3")
    write_adr(folder, 3)
    assert (applying(folder), applying(folder, "lib/a.py")) == ([], [3])


def test_a_negated_pattern_also_excludes_cited_and_named_files(folder):
    write_adr(folder, 1, "Applies to: `!src/old/`", "See `src/old/named.py` and `src/named.py`.")
    for name in ("src/old/cited.py", "src/cited.py"):
        folder.write(name, "# ADR-1\n")
    assert applying(folder, "src/old/cited.py") == applying(folder, "src/old/named.py") == []
    assert applying(folder, "src/cited.py") == applying(folder, "src/named.py") == [1]


def test_a_successor_says_which_cited_decision_it_stands_for(folder):
    write_adr(folder, 1, status="Superseded by ADR-2")
    write_adr(folder, 2)
    folder.write(APP, "# ADR-1\n")
    assert "It is the successor of ADR-0001, which the file cites." in told(folder)
    assert "(cited, as the successor of ADR-0001)" in folder.guard("why", APP).stdout


def test_a_partly_superseded_record_shows_only_what_is_left(repo):
    repo.write(OUTLINE, confirmed("Retry 3 times", "Time out after 5 s"))
    items = ["--item", "Retry", "--item", "Time"]
    repo.guard("decide", KEY, "Retry 3 times, briefly", *items, "--why", "Three do.", "--applies-to", "src/")
    repo.guard("decide", KEY, "--add", "Retry 8 times", "--replaces", "Retry 3", "--why", "It is flaky.")
    base = repo.commit()
    repo.write(APP, "x")
    repo.commit()
    reports = [repo.guard("check", "--base", base, "--format", format).stdout for format in ("text", "markdown")]
    for text in (told(repo), repo.guard("why", APP).stdout, *reports):
        assert re.search(r"(?s)Retry 8 times.*Time out after 5 s.*Partly superseded by D02", text)
        assert ("Retry 3" in text, "Three do" in text) == (False, False)


def test_partially_supersedes_leaves_the_rest_in_force(repo):
    write_adr(repo, 1, DECLARES)
    base = repo.commit()
    write_adr(repo, 2, "Partially supersedes [ADR 1](0001-a.md)")
    repo.commit()
    assert applying(repo) == [2, 1]
    assert "Partly superseded by 0002-a.md." in told(repo)
    (finding,) = repo.report("check", "--base", base)["findings"]
    assert "to: Partly superseded by [" in finding["fix"]


@pytest.mark.parametrize(
    ("status", "other", "count"),
    [("Deprecated", "", 1), ("Dropped", "", 1), ("Accepted", "Supersedes: ADR-1", 1), ("Proposed", "", 0)],
)
def test_an_item_is_newly_linked_to_an_adr_that_has_ended(repo, status, other, count):
    write_adr(repo, 1, status=status)
    write_adr(repo, 2, other)
    base = repo.commit()
    repo.write(OUTLINE, confirmed(f"Take way 1: [ADR 1](../../../{path_of(1)})"))
    repo.commit()
    findings = repo.report("check", "--base", base)["findings"]
    assert [finding["rule"] for finding in findings] == ["outdated-record"] * count


def test_a_worktree_inside_the_checkout_has_only_its_own_decisions(repo):
    write_adr(repo, 1, "Applies to: `*.py`")
    repo.commit()
    repo.git("worktree", "add", "-q", ".claude/worktrees/one")
    file = f".claude/worktrees/one/{APP}"
    assert applying(repo, file) == [1]
    assert f"(.claude/worktrees/one/{path_of(1)})" in told(repo, file)


def test_an_unknown_status_is_named_and_stops_nothing(folder):
    write_adr(folder, 1, DECLARES, status="Living")
    for command in (["why", APP], ["list"]):
        done = folder.guard(*command)
        assert (done.returncode, "Option 1" in done.stdout) == (0, True)
        assert f'{path_of(1)}:3: the status "Living" is unknown' in done.stderr


def test_a_decision_over_a_limit_is_named_with_the_limit(folder):
    write_adr(folder, 1, "Applies to: " + ", ".join(f"`packages/a{number}/**`" for number in range(1000)))
    assert re.search(f"{path_of(1)}:5: .* limit of 10,000 characters", folder.guard("why", APP).stderr)
    write_adr(folder, 1, DECLARES, "x" * (9 << 20))
    for command in (["why", APP], ["list"]):
        done = folder.guard(*command)
        assert (done.returncode, "over the limit of 8 MiB" in done.stderr) == (2, True)
