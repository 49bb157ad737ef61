"""`revise` and `decide --proposed`: a decision's whole life, with no edit by hand."""

import os
import shlex
from operator import itemgetter

import pytest

from helpers import KEY, OUTLINE, assert_refused, confirmed

REDIS, POSTGRES = "docs/adr/0001-use-redis.md", "docs/adr/0002-use-postgres.md"
D01 = f".discuss/{KEY}/decisions/D01-use-redis.md"
LINK = "([D01](decisions/D01-use-redis.md))"
RETIRED = "other"  # as the JSON has it
TITLES = ["Use Redis", "Use Postgres"]


def run(workspace, command):
    done = workspace.guard(*shlex.split(command))
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def statuses(workspace):
    return [decision["status"] for decision in sorted(workspace.report("list")["decisions"], key=itemgetter("path"))]


def step(repo, command, expected, applying=(), file="src/cache/a.py"):
    """Runs it twice. `expected` has the status of each of TITLES, and `applying` the titles for the file."""
    run(repo, command)
    files = repo.files()
    assert "nothing was written" in run(repo, command)
    assert repo.files() == files

    assert statuses(repo) == expected
    in_force = [title for title, status in zip(TITLES, expected, strict=False) if status == "confirmed"]
    assert [each["title"] for each in repo.report("list", "--in-force")["decisions"]] == in_force
    brief = run(repo, "list --format brief")
    assert [title for title in TITLES if title in brief] == in_force
    assert [each["title"] for each in repo.report("why", file)["files"][0]["decisions"]] == list(applying)
    run(repo, "check --all --strict")
    repo.commit()


def give_a_scope_and_move_it(repo, name):
    repo.write("src/cache/a.py", "a = 1\n")
    step(repo, f"revise {name} --applies-to src/cache/", ["confirmed"], ["Use Redis"])
    repo.git("mv", "src/cache", "src/store")
    step(repo, f"revise {name} --applies-to src/store/", ["confirmed"], ["Use Redis"], "src/store/a.py")
    assert repo.report("why", "src/cache/a.py")["files"][0]["decisions"] == []


def test_the_whole_life_of_an_adr(repo):
    file = "src/store/a.py"
    step(repo, "decide --adr 'Use Redis' --proposed --why 'We run it'", ["proposed"])
    step(repo, "revise ADR-0001 --status accepted", ["confirmed"])
    give_a_scope_and_move_it(repo, "1")
    old = repo.read(REDIS)
    propose = "decide --adr 'Use Postgres' --proposed --supersedes ADR-1 --applies-to src/ --why 'One store less'"
    step(repo, propose, ["confirmed", "proposed"], ["Use Redis"], file)
    assert repo.read(REDIS) == old
    step(repo, f"revise {POSTGRES} --status confirmed", ["superseded", "confirmed"], ["Use Postgres"], file)
    assert "Superseded by [2. Use Postgres](0002-use-postgres.md)" in repo.read(REDIS)
    step(repo, "revise 2 --status retired --why 'No cache'", ["superseded", RETIRED], [], file)
    assert "Deprecated" in repo.read(POSTGRES)
    assert repo.read(POSTGRES).endswith(": Retired. No cache\n")


def test_the_whole_life_of_a_discussions_decision(repo):
    file = "src/store/a.py"
    step(repo, f"decide {KEY} --add 'Use Redis' --why 'We run it'", ["confirmed"])
    give_a_scope_and_move_it(repo, "cache-design/D01")
    replace = f"decide {KEY} --add 'Use Postgres' --replaces Redis --supersedes {KEY}/D01 --applies-to src/ --why Less"
    step(repo, replace, ["superseded", "confirmed"], ["Use Postgres"], file)
    step(repo, f"revise {KEY}/D02 --status retired --why 'No cache'", ["superseded", RETIRED], [], file)
    assert repo.read(OUTLINE).endswith(
        "## Confirmed\n\n## Rejected\n\n- Use Postgres ([D02](decisions/D02-use-postgres.md))\n  - Why: No cache\n"
    )


@pytest.fixture
def log(folder):
    """ADRs 1 to 5, each with another status."""
    for number, status in enumerate(["Accepted", "Proposed", "Rejected", "Deprecated", "Superseded by ADR-0001"], 1):
        folder.write(f"docs/adr/000{number}-a.md", f"# Title {number}\n\nStatus: {status}\n\nA reason.\n")
    return folder


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("1 --status rejected", "--status retired --why"),
        ("2 --status retired --why a", "--status rejected"),
        *((f"{number} --status accepted", "decide --adr") for number in (3, 4, 5)),
        ("3 --status retired --why a", "is rejected"),
        ("5 --status rejected", "is superseded"),
        ("1 --status proposed", "--proposed"),
        ("1 --status superseded", "--supersedes"),
        ("1 --status retired", "--why"),
        ("1", "--status or --applies-to"),
        ("9 --status accepted", "names no decision"),
        ("2 --status accepted --applies-to 'src/[a'", "--applies-to"),
        ("1 --applies-to '' --applies-to src/", "--applies-to"),
    ],
)
def test_what_is_refused(log, arguments, advice):
    files = log.files()
    assert_refused(log.guard("revise", *shlex.split(arguments)), advice)
    assert log.files() == files


def test_an_id_that_fits_two_is_refused(log):
    log.write("docs/adr/0002-b.md", "# B\n\nStatus: Proposed\n")
    assert_refused(log.guard("revise", "ADR-2", "--status", "accepted"), "0002-a.md", "0002-b.md")


def test_a_number_in_a_discussion_never_means_an_adr(log):
    log.write(OUTLINE, confirmed())
    assert_refused(log.guard("revise", f"{KEY}/2", "--status", "accepted"), "names no decision")


def test_rejecting_a_proposal_leaves_what_it_would_supersede(log):
    run(log, "decide --adr New --proposed --supersedes 1 --why a")
    run(log, "revise 6 --status rejected --why 'Too dear'")
    assert statuses(log)[::5] == ["confirmed", "rejected"]
    assert log.read("docs/adr/0006-new.md").endswith(": Rejected. Too dear\n")


def test_only_one_of_two_rival_proposals_can_be_accepted(log):
    for title in "AB":
        run(log, f"decide --adr {title} --proposed --supersedes 1 --why a")
    run(log, "revise 6 --status accepted")
    files = log.files()
    assert_refused(log.guard("revise", "7", "--status", "accepted"), "superseded already")
    assert log.files() == files


def test_accepting_what_supersedes_a_part_leaves_the_rest(log):
    log.write("docs/adr/0002-a.md", "# B\n\n- Status: Proposed\n- Partly supersedes: ADR-0001\n")
    run(log, "revise 2 --status accepted")
    assert "Partly superseded by [ADR-0002]" in log.read("docs/adr/0001-a.md")


def test_an_empty_pattern_removes_them_all(log):
    files = log.files()
    run(log, "revise 1 --applies-to src/ --applies-to lib/")
    assert "Took out these patterns:\n  src/\n  lib/\n" in run(log, "revise 1 --applies-to ''")
    assert log.files() == files


def test_renumber_takes_an_id_in_a_discussion(folder):
    run(folder, f"decide {KEY} --add 'Use Redis' --why a")
    assert "D02-use-redis.md" in run(folder, "renumber cache-design/D01")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- Keep\n- % @\n  - v7\n", "- Keep\n\n## Rejected\n\n- % @\n  - v7\n  - Why: Gone\n"),
        ("1. % @\n\n2. Keep\n\n## Rejected\n\n* Old\n", "2. Keep\n\n## Rejected\n\n* Old\n* % @\n  - Why: Gone\n"),
        ("- % @\n\n## Rejected\n\nNone yet\n\n## Open\n", "## Rejected\n\n- % @\n  - Why: Gone\n\n## Open\n"),
        ("### % @\n\nv7\n\n## Rejected\n", "## Rejected\n\n- % @\n\n  v7\n  - Why: Gone\n"),
        ("|A|B|\n|-|-|\n| % | @ |\n|Keep|b|\n", "|A|B|\n|-|-|\n|Keep|b|\n\n## Rejected\n\n- % | @\n  - Why: Gone\n"),
    ],
)
def test_a_retired_item_moves_with_its_detail(folder, before, after, line_end):
    def outline(text):
        return f"# T\n\n## Confirmed\n\n{text}".replace("%", "Use Redis").replace("@", LINK).replace("\n", line_end)

    folder.write(OUTLINE, outline(before))
    folder.write(D01, "# Use Redis\n\nWe run it.\n")
    run(folder, f"revise {D01} --status retired --why Gone")
    assert folder.read(OUTLINE) == outline(after)


def test_an_item_that_another_decision_holds_stays(folder):
    outline = confirmed(f"Use Redis {LINK} ([D02](decisions/D02-b.md))")
    folder.write(OUTLINE, outline)
    for path in (D01, f".discuss/{KEY}/decisions/D02-b.md"):
        folder.write(path, "# Use Redis\n\nWe run it.\n")
    run(folder, f"revise {D01} --status retired --why Gone")
    assert folder.read(OUTLINE) == outline


@pytest.mark.parametrize("arguments", ["2 --status accepted", "1 --status retired --why b"])
def test_a_failure_at_the_second_file_leaves_every_file_as_it_was(folder, monkeypatch, arguments):
    run(folder, f"decide {KEY} --adr --add 'Use Redis' --why a")
    run(folder, "decide --adr 'Use Postgres' --proposed --supersedes 1 --why a")
    files, replace, written = folder.files(), os.replace, []

    def failing_once(source, target):
        written.append(target)
        if len(written) == 2:
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", failing_once)
    assert_refused(folder.guard("revise", *shlex.split(arguments)), "No space left")
    assert len(written) == 3  # the third puts the first file back
    assert folder.files() == files


def test_deciding_what_is_proposed_already_leads_to_revise(folder):
    run(folder, "decide --adr 'Use Redis' --proposed --why 'We run it'")
    done = folder.guard("decide", "--adr", "use redis", "--why", "The team agreed")
    assert_refused(done, "is a proposal with this title")
    run(folder, done.stderr.rpartition("discuss-guard ")[2])
    assert statuses(folder) == ["confirmed"]


def test_removing_a_successors_patterns_names_those_that_it_inherits(folder):
    run(folder, "decide --adr 'Use Redis' --applies-to src/ --why 'We run it'")
    run(folder, "decide --adr 'Use Postgres' --supersedes ADR-1 --why 'One store less'")
    assert "supersedes apply: src/" in folder.guard("revise", "ADR-2", "--applies-to", "").stderr
