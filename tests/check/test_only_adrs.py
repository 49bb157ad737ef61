"""A repository with ADRs and no root."""

import pytest

from helpers import KEY, OUTLINE, confirmed, posix_only

BASE = ("--clock", "git", "--base", "main")


def adr(body="It is simple.", status="Accepted"):
    return f"# Title\n\nStatus: {status}\n\n{body}\n"


@pytest.fixture
def old(repo):
    """A branch, in a folder with an old duplicate, an old broken link and an old unmarked status."""
    repo.write("docs/adr/0001-a.md", adr("[gone](gone.md) [code](../../src/a.py) [folder](../../lib/)"))
    repo.write("docs/adr/0001-b.md", adr())
    repo.write("docs/adr/0002-c.md", adr("Supersedes: [a](0001-a.md)"))
    repo.write("docs/adr/0003-d.md", adr("Fast."))
    repo.write("src/a.py", "one\ntwo\n")
    repo.write("lib/b.py", "b\n")
    repo.commit()
    repo.git("checkout", "-b", "topic")
    return repo


def found(repo):
    """The findings, which must be the same before staging, in the commit hook and in the Action."""
    on_disk = repo.findings()
    repo.git("add", "-A")
    staged = repo.findings("--staged")
    repo.commit()
    in_git = repo.findings(*BASE)
    places = [[(each["rule"], each["path"]) for each in findings] for findings in (on_disk, staged, in_git)]
    assert places[0] == places[1] == places[2]
    assert not (repo.path / ".discuss").exists()
    return [(each["rule"], each["path"].rpartition("/")[2], each["fix"]) for each in in_git]


def test_old_faults_block_nobody(old):
    for name in ("0001-a.md", "0001-b.md", "0002-c.md"):
        old.write(f"docs/adr/{name}", old.read(f"docs/adr/{name}") + "\nMore.\n")
    old.git("mv", "docs/adr/0001-b.md", "docs/adr/0001-better.md")
    old.write("docs/adr/0004-e.md", adr("New."))
    assert found(old) == []
    assert [each["kind"] for each in old.report("check", *BASE)["changes"]] == [
        *["decision-edited"] * 3,
        "decision-added",
    ]
    assert "Checked 4 new or edited ADRs: no findings." in old.guard("check", *BASE).stdout


def test_moving_the_whole_folder_adds_no_fault(old):
    old.git("mv", "docs/adr", "docs/decisions")
    assert found(old) == []


def test_each_new_fault_is_found(old):
    old.write("docs/adr/0003-a.md", adr("Supersedes: [d](0003-d.md)\n\n[c](0007-c.md)"))
    assert [(rule, name) for rule, name, _ in found(old)] == [
        ("duplicate-id", "0003-a.md"),
        ("broken-link", "0003-a.md"),
        ("outdated-record", "0003-d.md"),
    ]
    assert {each["discussion"] for each in old.findings(*BASE)} == {None}
    for format in ("text", "markdown", "github", "sarif", "gitlab"):
        assert "0002-c.md" in old.guard("check", *BASE, "--format", format).stdout


def test_taking_the_status_back_is_found(old):
    old.write("docs/adr/0001-a.md", adr(status="Superseded by ADR-2"))
    old.git("branch", "-f", "main", old.commit())
    old.write("docs/adr/0001-a.md", adr())
    assert [rule for rule, _, _ in found(old)] == ["outdated-record"]


@posix_only
def test_a_number_that_the_base_has_taken_since(old):
    old.git("checkout", "main")
    old.write("docs/adr/0004-theirs.md", adr("1"))
    old.write("docs/adr/0005-theirs.md", adr("2"))
    old.commit()
    old.git("checkout", "topic")
    old.write("docs/adr/0004-ours.md", adr())
    old.commit()
    (finding,) = old.findings(*BASE)
    old.paste(finding["fix"])
    assert old.findings(*BASE) == []
    assert "docs/adr/0006-ours.md" in old.files()
    assert old.git("status", "--porcelain") == ""


def test_a_moved_file_and_a_deleted_folder_break_links(old):
    old.git("mv", "src/a.py", "src/moved.py")
    old.git("rm", "-r", "lib")
    assert [fix for _, _, fix in found(old)] == [
        "Change the link to ../../src/moved.py",
        "Write that file, or correct or remove the link",
    ]


@posix_only
def test_the_commit_hook_sees_a_move_that_breaks_a_link_in_an_untouched_discussion(repo):
    repo.write(OUTLINE, confirmed("See [it](../../../src/a.py)"))
    repo.write("src/a.py", "one\n")
    repo.write("src/b.py", "two\n")
    repo.commit()
    repo.guard("install", "git")
    repo.git("rm", "src/b.py")
    assert "broken-link" not in repo.run("git", "commit", "-m", "Other").stderr
    repo.git("mv", "src/a.py", "a.py")
    assert [each["discussion"] for each in repo.findings("--staged")] == [KEY]
    assert "Change the link to ../../../a.py" in repo.run("git", "commit", "-m", "Move").stderr


@pytest.mark.parametrize("cwd", [".", "app"])
def test_a_deleted_adr_above_a_workspace_fails_from_any_folder(repo, cwd):
    repo.write("app/.discuss-guard.yaml", "adr_dirs: [../docs/adr]\n")
    repo.write(f"app/{OUTLINE}", confirmed("Use Redis [ADR](../../../../docs/adr/0001-a.md)"))
    repo.write("docs/adr/0001-a.md", adr())
    repo.commit()
    repo.git("rm", "docs/adr/0001-a.md")
    assert repo.installed("check", "--staged", "--strict", cwd=cwd).returncode == 1


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("---\nstatus: accepted\npartially-superseded-by: ADR-0002\n---\n", "partly-superseded"),
        ("---\nstatus: accepted\npartly_superseded_by: [0002]\n---\n", "partly-superseded"),
        ("---\nsuperseded-in-part-by:\n  - ADR-2\n---\n", "partly-superseded"),
        ("---\nstatus: accepted\npartially-superseded-by: []\n---\n", "confirmed"),
        ("---\nstatus: partially-superseded\n---\n", "partly-superseded"),
        ("Status: accepted (the retry part superseded by ADR 0002)", "partly-superseded"),
        ("Status: Accepted (ADR-0001 is superseded by this one)", "confirmed"),
        ("Status: Accepted, but later superseded by ADR-2", "superseded"),
    ],
)
def test_statuses(folder, text, status):
    folder.write("docs/adr/0001-a.md", text)
    assert folder.report("list")["decisions"][0]["status"] == status


@posix_only
def test_doctor_is_content_and_no_root_appears(old):
    old.guard("install", "claude", "git")
    lines = old.guard("doctor").stdout.splitlines()
    assert {line.split()[0] for line in lines[:-2]} == {"ok"}
    assert lines[-1] == "Nothing to mend."
    old.write("docs/adr/0004-e.md", adr())
    old.commit()
    assert not (old.path / ".discuss").exists()
